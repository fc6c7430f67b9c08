//! Evaluation: splitting an index into one digit for each leaf, and looping over all of them.

use super::node::{Cons, Leaf, Nil, Node};
use crate::types::number::{AtLeastOne, Nat, Step, Truth};

/// A position that digits move: an offset, a swizzled offset, or a coordinate.
pub trait Cursor: Copy {
    /// Whether indices and extents are known to fit 32 bits, so that division may be narrow.
    const NARROW: bool = false;

    /// Moves by `steps` times `stride`, whose type is `D`. Wraps, so a negative count works too.
    fn advance<D: Step>(&mut self, steps: usize, stride: isize);
}

impl Cursor for isize {
    #[inline(always)]
    fn advance<D: Step>(&mut self, steps: usize, stride: isize) {
        *self = self.wrapping_add((steps as isize).wrapping_mul(stride));
    }
}

impl Cursor for i32 {
    const NARROW: bool = true;

    #[inline(always)]
    fn advance<D: Step>(&mut self, steps: usize, stride: isize) {
        *self = self.wrapping_add((steps as i32).wrapping_mul(stride as i32));
    }
}

/// For operations whose origin nobody follows.
impl Cursor for () {
    #[inline(always)]
    fn advance<D: Step>(&mut self, _: usize, _: isize) {}
}

/// How a tree turns indices into moves of a cursor.
pub trait Indexable {
    /// Moves `cursor` by the digits of `index` and returns what is left of it. If `absorbs`, the
    /// last leaf takes it all. An extent of 0 counts as 1.
    fn split_index<C: Cursor>(self, index: usize, absorbs: bool, cursor: &mut C) -> usize;

    /// Folds over `start` moved to each index in turn: one nested loop for each leaf.
    fn fold_positions<C: Cursor, B>(
        self,
        start: C,
        init: B,
        visit: &mut impl FnMut(B, C) -> B,
    ) -> B;
}

impl<E: Nat, D: Step> Indexable for Leaf<E, D> {
    #[inline(always)]
    fn split_index<C: Cursor>(self, index: usize, absorbs: bool, cursor: &mut C) -> usize {
        let (digit, rest) = if absorbs {
            (index, 0)
        } else if C::NARROW {
            let (index, extent) = (index as u32, (self.size() as u32).max(1));
            ((index % extent) as usize, (index / extent) as usize)
        } else {
            let extent = AtLeastOne(self.size());
            // With `%`, a static extent that is no power of two costs a second multiplication.
            let rest = index / extent;
            let reuses = E::IsStatic::PROVEN && !extent.is_power_of_two();
            (
                if reuses { index.wrapping_sub(rest.wrapping_mul(extent)) } else { index % extent },
                rest,
            )
        };
        cursor.advance::<D>(digit, self.stride());
        rest
    }

    #[inline(always)]
    fn fold_positions<C: Cursor, B>(
        self,
        start: C,
        init: B,
        visit: &mut impl FnMut(B, C) -> B,
    ) -> B {
        let mut state = init;
        for digit in 0..self.size() {
            let mut cursor = start;
            cursor.advance::<D>(digit, self.stride());
            state = visit(state, cursor);
        }
        state
    }
}

impl Indexable for Nil {
    #[inline(always)]
    fn split_index<C: Cursor>(self, index: usize, _: bool, _: &mut C) -> usize {
        index
    }

    #[inline(always)]
    fn fold_positions<C: Cursor, B>(
        self,
        start: C,
        init: B,
        visit: &mut impl FnMut(B, C) -> B,
    ) -> B {
        visit(init, start)
    }
}

impl<H: Node, T: Node> Indexable for Cons<H, T> {
    #[inline(always)]
    fn split_index<C: Cursor>(self, index: usize, absorbs: bool, cursor: &mut C) -> usize {
        let rest = self.0.split_index(index, absorbs && T::LEAF_COUNT == 0, cursor);
        self.1.split_index(rest, absorbs, cursor)
    }

    #[inline(always)]
    fn fold_positions<C: Cursor, B>(
        self,
        start: C,
        init: B,
        visit: &mut impl FnMut(B, C) -> B,
    ) -> B {
        let mut inner = inlined(
            #[inline(always)]
            |state, outer| self.0.fold_positions(outer, state, visit),
        );
        self.1.fold_positions(start, init, &mut inner)
    }
}

/// A place where a closure may carry an attribute.
#[inline(always)]
pub fn inlined<B, C, F: FnMut(B, C) -> B>(closure: F) -> F {
    closure
}
