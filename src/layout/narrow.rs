//! Evaluation in 32 bits, which GPUs do faster.

use super::Layout;
use crate::{
    error::fallible,
    ops::{
        op,
        support::{measure::ForwardReach, signs::IntegerStrides},
    },
    types::{
        number::{Binary, Less, One, Truth},
        request::{Check, Coord, Request, Tree},
        tree::{Guide, Node, Position, Size, SwizzleState, Swizzling, Unswizzled},
        verdict::{AllThree, Holds, Need, rule},
    },
    value::check_narrow,
};
use core::fmt;

/// A layout whose size and offsets are known to fit `i32`. See [`Layout::narrow`].
#[derive(Clone, Copy)]
#[must_use]
pub struct Narrow<A, Z = Unswizzled>(Layout<A, Z>);

type Fits<N> = Need<Less<N, <crate::Int![31] as Binary>::Shifting<One>>, rule::TooWideFor32Bits, N>;

impl Request<()> for op::narrow {
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth> =
        AllThree<IntegerStrides<A>, Fits<ForwardReach<A>>, Fits<Size<A>>>;
    type Tree<A: Node> = A;
    type Swizzle<Z: SwizzleState> = Z;
}

impl<A: Tree, Z: Swizzling> Layout<A, Z> {
    fallible!(
        /// Checks once that the size and all offsets fit `i32`, so that evaluation may use 32 bits.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let rows = 536_870_911;
        /// assert_eq!(layout!((rows, 4) : (4, 1)).narrow().at((rows - 1, 3)), 2_147_483_643);
        /// assert!(layout!((rows + 2, 4) : (4, 1)).try_narrow().is_err());
        /// ```
        #[try_form(try_narrow)]
        pub fn narrow(self) -> Narrow<A, Z>
        where
            Check<op::narrow, Self, ()>: Holds,
        {
            check_narrow(&self.tree, Z::BITS, self.swizzle.inner_offset()).map(|()| Narrow(self))
        }
    );
}

impl<A: Tree, Z: Swizzling> Narrow<A, Z> {
    /// [`Layout::at`] in 32-bit arithmetic: exact within the shape.
    #[inline(always)]
    pub fn at<C: Coord>(self, coordinate: C) -> i32
    where
        Check<op::at, Layout<A, Z>, C>: Holds,
    {
        let mut position = Position::start_narrow(self.0.swizzle);
        coordinate.guide().seek(self.0.tree, &mut position);
        position.narrow_offset()
    }

    /// The layout that was checked.
    #[inline(always)]
    pub fn layout(self) -> Layout<A, Z> {
        self.0
    }
}

impl<A: Tree, Z: Swizzling> fmt::Debug for Narrow<A, Z> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
