//! The spelling of each kind of type.

use super::{assert_has, demangle};
use modewise::{
    atom::{SM80_16x8x16_F32F16F16F32_TN, TiledMma},
    prelude::*,
};
use std::any::type_name_of_val;

fn name<T>(value: T) -> String {
    demangle(type_name_of_val(&value))
}

#[test]
fn a_static_type_reads_as_its_value_prints() {
    macro_rules! check {
        ($($value:expr,)*) => {$(assert_eq!(name($value), $value.to_string());)*};
    }
    check!(
        layout!(1 : 0),
        layout!(() : ()),
        layout!((4) : (1)),
        layout!((4, (2, (3, 1000))) : (-2, (1, (0, 1000000)))),
        layout!((4, (2, 3)) : (1@0, (2@0@1, 1@1@1))),
        layout!((8, 64) : (64, 1)).swizzled(Swizzle::<3, 3, 3>),
        layout!((8, 64) : (64, 1)).swizzled(Swizzle::<2, 0, -3>),
        shape!(4, (2, 3)),
        layout!((4, 8) : (8, 1)).stride(),
    );
}

#[test]
fn run_time_leaves_tensors_and_tiled_atoms() {
    let (n, ld) = (3, 8);
    assert_eq!(name(layout!((4, n) : (ld, 1))), "(_4,?):(?,_1)");
    let tensor = name(View::new(&[0.0f32; 32], layout!((4, 8) : (8, 1))));
    assert!(tensor.starts_with("Tensor<Shared<") && tensor.ends_with("f32>, (_4,_8):(_8,_1)>"));
    let mma = TiledMma::new(SM80_16x8x16_F32F16F16F32_TN, column_major(shape!(2, 2)));
    assert_has(&name(mma), &["TiledMma<SM80_16x8x16_F32F16F16F32_TN, (_2,_2):(_1,_2)"]);
}

#[test]
fn other_types_and_quoted_code_are_left_alone() {
    let text = "`Layout<A, Z>` `Leaf<E, D>` `Cons<u8, Nil>` `Layout<...>` std::alloc::Layout\n\
                `GenericArray<u8, UInt<UTerm, B1>>` burn::Tensor<B, 2> a < b > c Layout<int>\n\
                12 | let a: Layout<Leaf<usize, isize>>;\n12 + let a: Layout<Leaf<usize, isize>>;\n";
    assert_eq!(demangle(text), text);
}

#[test]
fn output_of_gcc() {
    assert_has(
        &demangle(include_str!("gcc.txt")),
        &[
            "from ‘...:(?,_1)’ to non-scalar type ‘...:(_8,_1)’ requested \
             (the stride of mode 0 differs: expected _8, found a run-time value)",
            "6 |   Layout<Shape<_4,_8>,Stride<_8,_1>> a",
            "‘Tensor<ViewEngine<gmem_ptr<float*> >, (?,(_2,_3)):(_1,(?,?))>’",
            "‘Sw<3,3,3> o _0 o (_8,_64):(_64,_1)’",
            "(_4,(_2,_8)):(_1@0,(_1@0@1,_1@1@1))",
            "‘TiledMMA<MMA_Atom<SM80_16x8x16_F32F16F16F32_TN>, (_2,_2,_1):(_1,_2,_0), (_,_,_)>’",
            "(_128,_1):(_1,_0), (_32,_4)>’",
            "‘Tensor<ArrayEngine<float, 4>, (_2,_2):(_-1,_2)>’",
            "‘Sw<3,4,3> o smem_ptr[16b](unset) o (_8,_64):(_64,_1)’",
        ],
    );
}

#[test]
fn output_of_nvcc() {
    assert_has(
        &demangle(include_str!("nvcc.txt")),
        &[
            "argument types are: ((_4,_8):(?,_1))",
            "(const cute::Layout<Shape, Stride> &)",
            "void take(Layout<Shape<_4,_8>, Stride<_8,_1>>);",
            "from \"Tensor<ViewEngine<gmem_ptr<float *>>, Sw<3,3,3> o _0 o (_8,_64):(_64,_1)>\"",
        ],
    );
}

#[test]
fn aliases_and_defaults_of_cute() {
    for (text, layout) in [
        ("cute::tuple<cute::_4, int32_t>, cute::tuple<cute::_m1, unsigned long>", "(_4,?):(_-1,?)"),
        (
            "cute::Shape<cute::Int<4>, cute::C<8UL>>, cute::Stride<int, cute::E<1>>",
            "(_4,_8):(?,_1@1)",
        ),
        ("cute::tuple<cute::_4, cute::_1, int, cute::_2>", "(_4,_1,?,_2):(_1,_0,_4,?)"),
    ] {
        assert_eq!(demangle(&format!("\"cute::Layout<{text}>\"")), format!("\"{layout}\""));
    }
}
