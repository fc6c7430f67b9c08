//! Inputs that were once answered wrongly, or not at all.

use crate::eval;
use modewise::{
    analysis::{Access, suggest_swizzle, try_suggest_swizzle},
    prelude::*,
};

#[test]
fn each_has_its_right_answer() {
    for (expression, answer) in [
        ("greatest_offset(Sw<1,21,1> o 1500000:1)", "1499999"),
        ("cosize(Sw<1,21,1> o 1500000:1)", "1500000"),
        ("max_common_vector(Sw<3,3,3> o 512:1, Sw<3,3,3> o 512:1)", "512"),
        ("max_common_vector(Sw<2,0,2> o (4,4):(1,4), Sw<2,0,2> o (4,4):(1,4))", "16"),
        ("downcast(1:-1, 2)", "2:1"),
        ("size(downcast((1,1):(0,0), 4))", "4"),
        ("is_contiguous(Sw<3,20,-3> o (8192,8192):(8192,1))", "1"),
    ] {
        assert_eq!(eval(expression).unwrap().to_string(), answer, "{expression}");
    }
}

#[test]
fn each_is_refused_for_its_own_reason() {
    for (expression, words) in [
        ("make_tiled_mma(SM70_8x8x4_F32F16F16F32_NT, (3,1,1))", "idle lanes"),
        ("offsets(65536:1@254@254@254@254@254@254@254@254)", "too many elements"),
        ("tile_to_shape((2,3):(1,2), 12)", "block of 2 modes cannot tile a layout or shape of 1"),
        ("left_inverse(2:-1)", "does not take the stride -1"),
    ] {
        let error = eval(expression).unwrap_err().to_string();
        assert!(error.contains(words), "{expression}: {error}");
    }
}

#[test]
fn a_view_that_fits_under_a_wide_swizzle_is_accepted() {
    let (data, n) = (vec![0u8; 1_500_000], 1_500_000);
    assert!(View::try_new(&data, layout!(n : 1).swizzled(Swizzle::<1, 21, 1>)).is_ok());
    assert!(View::try_new(&data[1..], layout!(n : 1).swizzled(Swizzle::<1, 21, 1>)).is_err());
}

#[test]
fn typed_layouts_judge_swizzles_and_downcasts_as_others_do() {
    let (zero, one, two, stride) = (0, 1, 2, isize::MAX - 4);
    let typed = layout!((zero, two) : (1, stride));
    let any = DynLayout::from(typed).try_swizzled(Swizzle::<3, 3, 3>);
    assert_eq!(typed.try_swizzled(Swizzle::<3, 3, 3>).unwrap_err(), any.unwrap_err());
    assert_eq!(layout!(1 : -1).downcast(shape!(2)).to_string(), "_2:_1");
    assert_eq!(layout!((one, one) : (0, 0)).downcast(shape!(4)).size(), 4);
}

#[test]
fn the_swizzle_search_tries_negative_shifts_and_ends() {
    let bytes = DynLayout::new(((2, 2), 1), ((129, 8194), 0));
    let advice = suggest_swizzle(&[(&bytes, Access::of::<u8>())]);
    assert_eq!((advice.before.wavefronts, advice.after.wavefronts), (4, 1));
    let wide = DynLayout::new((2, 524288), (1i64 << 40, 33));
    let advice = try_suggest_swizzle(&[(&wide, Access::of::<f32>())]).unwrap();
    assert_eq!(advice.after.conflicts(), 0);
}
