//! Generic code: the bounds that were enough stay enough.

use modewise::{
    Check, Holds, IntTuple, Layouts, Output, Selection, ShapeOf, Strides, Unstrided,
    algorithm::{Source, Target},
    op,
    prelude::*,
    tensor::{AnyLayout, Borrowed, Readable, Storage},
};

fn tiles<A: Tree, Z: Swizzling, T: Tiler>(
    layout: Layout<A, Z>,
    tiler: T,
) -> Output<op::zipped_divide, Layout<A, Z>, T>
where
    Check<op::zipped_divide, Layout<A, Z>, T>: Holds,
{
    layout.zipped_divide(tiler)
}

fn made<S: Shape, D: Strides>(shape: S, stride: D) -> Output<op::make_layout, Unstrided<S>, D>
where
    Check<op::make_layout, Unstrided<S>, D>: Holds,
{
    make_layout(shape, stride)
}

fn quotient<S: Shape, T: Shape>(shape: S, by: T) -> Output<op::shape_div, ShapeOf<S>, T>
where
    Check<op::shape_div, ShapeOf<S>, T>: Holds,
{
    shape_div(shape, by)
}

fn second<A: Tree>(layout: Layout<A>) -> Output<op::mode, Layout<A>, Const<1>>
where
    Check<op::mode, Layout<A>, Const<1>>: Holds,
{
    layout.mode::<1>()
}

fn inverse<A: Tree>(layout: Layout<A>) -> Output<op::right_inverse, Layout<A>>
where
    Check<op::right_inverse, Layout<A>>: Holds,
{
    layout.right_inverse()
}

fn tile_of<S: Storage, A: Tree, T: Tiler, C: Coord>(
    tensor: Tensor<S, Layout<A>>,
    tiler: T,
    at: C,
) -> Output<op::local_tile, Tensor<S, Layout<A>>, (T, C)>
where
    Check<op::local_tile, Tensor<S, Layout<A>>, (T, C)>: Holds,
{
    tensor.local_tile(tiler, at)
}

#[test]
fn one_check_is_the_only_bound_of_a_short_form() {
    let rows = 8;
    pinned! {
        tiles(layout!((rows, 6) : (6, 1)), tiler!(4, 3)) => "((_4,_3),(2,_2)):((_6,_1),(_24,_3))";
        made(shape!(2, rows), stride!(1, 2)) => "(_2,8):(_1,_2)";
        quotient(shape!(6, 2), shape!(3)) => "(_2,_2)";
        second(layout!((2, rows) : (1, 2))) => "8:_2";
        inverse(layout!((2, 4) : (4, 1))) => "(_4,_2):(_2,_1)";
        tile_of(View::new(&[0; 8], layout!(rows : 1)), shape!(2), 1).layout() => "(_2):(_1)";
    }
}

/// A chain of `try_` forms needs no bound at all.
fn chain<A: Tree, T: Tiler, B: Layouts, S: Selection, W: AnySwizzle>(
    layout: Layout<A>,
    (tiler, grid, modes, swizzle): (T, B, S, W),
) -> Result<Layout<impl Tree, impl Swizzling>, LayoutError> {
    let product = layout.try_compose(tiler)?.coalesce().try_blocked_product(grid)?;
    product.try_select(modes)?.try_swizzled(swizzle)
}

/// Nor do indexing, fragments and algorithms.
fn total<S: Borrowed + Readable<Element = u32>, A: Tree, C: Coord>(
    view: Tensor<S, Layout<A>>,
    at: C,
) -> u32 {
    let mut registers = view.make_fragment_like::<u32>();
    copy(&view, &mut registers);
    view.layout().at(0) as u32 + view[at] + registers.iter().sum::<u32>()
}

fn copied<T: Copy>(source: impl Source<T>, target: impl Target<T>) -> Result<(), LayoutError> {
    try_copy(source, target)
}

fn described<S, L: AnyLayout>(tensor: &Tensor<S, L>, shape: IntTuple<impl Tree>) -> String {
    format!("{} {} {} {shape}", tensor.layout(), tensor.size(), tensor.rank())
}

#[test]
fn other_forms_need_no_bound() {
    let arguments = (shape!(4), layout!(2 : 1), modes!(0), Swizzle::<1, 0, 2>);
    let view = View::new(&[1, 2, 3, 4], row_major(shape!(2, 2)));
    let mut heap = HeapTensor::filled(DynLayout::column_major((2, 2)), 0);
    copied(view, &mut heap).unwrap();
    pinned! {
        chain(layout!(8 : 1), arguments).unwrap() => "Sw<1,0,2> o _0 o ((_4,_2)):((_1,_4))";
        total(view, (1, 0)) => "13";
        described(&heap, view.shape()) => "(2,2):(1,2) 4 2 (_2,_2)";
    }
}
