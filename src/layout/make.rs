//! The functions that make a layout.

use super::Layout;
use crate::{
    Applied,
    error::{Rule, fallible},
    ops::op,
    types::{
        number::Zero,
        request::{Check, Derived, Layouts, Operation, Shape, ShapeTree, Strides, derive},
        tree::{ChoosesTree, Guide, IsStatic, Nesting, Node},
        verdict::Holds,
    },
    value::check_fits,
};

/// A shape, as the subject of an operation that gives it strides.
pub type Unstrided<S> = Layout<ShapeTree<S>>;

#[inline(always)]
fn fitting<A: Node>(tree: A) -> Result<Layout<A>, Rule> {
    check_fits(&tree).map(|()| Layout::plain(tree))
}

/// Runs `O` on a shape. For a static result no code is compiled. A `Shortcut` would do that too, but
/// would hide the result's leaves from generic code.
#[inline(always)]
fn strided<O: Operation<X>, S: Shape, X>(
    shape: S,
    argument: X,
) -> Result<Layout<Derived<S::ShapeTree, O, X>>, Rule> {
    let tree = IsStatic::<Derived<S::ShapeTree, O, X>>::blank_or(
        #[inline(always)]
        || derive::<O, _, X>(shape.shape_tree(), argument),
    );
    match tree {
        Ok(tree) => Ok(Layout::plain(tree)),
        Err(rule) => Err(rule),
    }
}

fallible!(
    /// The layout `shape:stride`. The two must be nested alike. [`layout!`](crate::layout) calls this.
    #[try_form(try_make_layout)]
    pub fn make_layout<S: Shape, D: Strides>(
        shape: S,
        stride: D,
    ) -> Applied<op::make_layout, Unstrided<S>, D>
    where
        Check<op::make_layout, Unstrided<S>, D>: Holds,
    {
        strided::<op::make_layout, S, D>(shape, stride)
    }

    /// The layout without gaps whose leftmost leaf has stride 1.
    ///
    /// ```
    /// use modewise::prelude::*;
    ///
    /// assert_eq!(column_major(shape!((2, (2, 3)))).stride().to_string(), "(_1,(_2,_4))");
    /// assert_eq!(row_major(shape!((2, (2, 3)))).stride().to_string(), "(_6,(_3,_1))");
    /// ```
    #[doc(alias = "LayoutLeft")]
    #[try_form(try_column_major)]
    pub fn column_major<S: Shape>(shape: S) -> Applied<op::column_major, Unstrided<S>>
    where
        Check<op::column_major, Unstrided<S>, ()>: Holds,
    {
        strided::<op::column_major, S, ()>(shape, ())
    }

    /// The layout without gaps whose rightmost leaf has stride 1.
    #[doc(alias = "LayoutRight")]
    #[try_form(try_row_major)]
    pub fn row_major<S: Shape>(shape: S) -> Applied<op::row_major, Unstrided<S>>
    where
        Check<op::row_major, Unstrided<S>, ()>: Holds,
    {
        strided::<op::row_major, S, ()>(shape, ())
    }

    /// The layout without gaps whose modes run from fastest to slowest by their numbers in `order`.
    /// One number may stand for a nested mode. Ties go left to right.
    ///
    /// ```
    /// use modewise::prelude::*;
    ///
    /// assert_eq!(ordered(shape!((4, 2, 3)), shape!((1, 2, 0))).stride(), (3, 12, 1));
    /// ```
    #[doc(alias = "make_ordered_layout")]
    #[try_form(try_ordered)]
    pub fn ordered<S: Shape, O: Shape>(shape: S, order: O) -> Applied<op::ordered, Unstrided<S>, O>
    where
        Check<op::ordered, Unstrided<S>, O>: Holds,
    {
        derive::<op::ordered, _, O>(shape.shape_tree(), order).map(Layout::plain)
    }

    /// The layout that sends each coordinate of `shape` to itself, through basis strides.
    ///
    /// ```
    /// use modewise::prelude::*;
    ///
    /// let tiles = identity(shape!((8, 6))).zipped_divide(tiler!(4, 2));
    /// assert_eq!(tiles.to_string(), "((_4,_2),(_2,_3)):((_1@0,_1@1),(_4@0,_2@1))");
    /// assert_eq!(tiles.coord_at(((3, 0), (1, 2))), (7, 4));
    /// ```
    #[doc(alias = "make_identity_layout")]
    #[try_form(try_identity)]
    pub fn identity<S: Shape>(shape: S) -> Applied<op::identity, Unstrided<S>>
    where
        Check<op::identity, Unstrided<S>, ()>: Holds,
    {
        fitting(shape.shape_tree().identity::<Zero>())
    }

    /// The layout whose modes are the given layouts: CuTe's `make_layout(a, b, ...)`.
    ///
    /// ```
    /// use modewise::prelude::*;
    ///
    /// assert_eq!(join((layout!(4 : 1), layout!(2 : 8))), layout!((4, 2) : (1, 8)));
    /// ```
    #[try_form(try_join)]
    pub fn join<L: Layouts>(layouts: L) -> Applied<op::join, Unstrided<()>, L>
    where
        Check<op::join, Unstrided<()>, L>: Holds,
    {
        fitting(layouts.guide().trees())
    }
);
