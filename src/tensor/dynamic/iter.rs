//! Iteration over the elements of a tensor of run-time rank, and over its slices.

use super::{confine, derive::Overlaps, item_at};
use crate::{
    dynamic::DynLayout,
    error::{Rule, fallible},
    ops::coalesce::values::coalesce_into,
    tensor::{
        Borrowed, Mapping, Readable, Shared, Tensor, Unique, Writable, iter::counted_iterator,
    },
    value::{LeafList, LeafValue, SwizzleBits, nested::TokenTree},
};
use smallvec::SmallVec;

/// Counts through some leaves, leftmost fastest, and gives the offset of each index.
#[derive(Clone)]
pub struct Odometer {
    /// Each leaf, and its digit in the next index.
    pub digits: SmallVec<[(LeafValue, usize); 4]>,
    offset: isize,
    pub remaining: usize,
}

impl Odometer {
    pub fn new(leaves: &[LeafValue], offset: isize) -> Self {
        let remaining = leaves.iter().fold(1usize, |size, leaf| size.wrapping_mul(leaf.extent));
        Self { digits: leaves.iter().map(|&leaf| (leaf, 0)).collect(), offset, remaining }
    }

    #[inline]
    pub fn next_offset(&mut self) -> Option<isize> {
        self.remaining = self.remaining.checked_sub(1)?;
        let current = self.offset;
        for (leaf, digit) in &mut self.digits {
            if *digit + 1 < leaf.extent {
                (*digit, self.offset) = (*digit + 1, self.offset.wrapping_add(leaf.stride));
                break;
            }
            let back = leaf.stride.wrapping_mul(*digit as isize);
            (*digit, self.offset) = (0, self.offset.wrapping_sub(back));
        }
        Some(current)
    }

    /// The remaining offsets, with a plain loop over the first leaf.
    #[inline]
    fn fold<B>(mut self, mut state: B, mut visit: impl FnMut(B, isize) -> B) -> B {
        while self.remaining > 0 {
            // All of the first leaf but its last step, which carries.
            if let Some((leaf, digit)) = self.digits.first_mut() {
                let (steps, stride) = (leaf.extent - 1 - *digit, leaf.stride);
                for _ in 0..steps {
                    state = visit(state, self.offset);
                    self.offset = self.offset.wrapping_add(stride);
                }
                (*digit, self.remaining) = (leaf.extent - 1, self.remaining - steps);
            }
            state = self.next_offset().into_iter().fold(state, &mut visit);
        }
        state
    }
}

/// The elements of a tensor of run-time rank, in index order: the leftmost leaf counts fastest.
#[derive(Clone)]
#[must_use]
pub struct DynIter<S> {
    storage: S,
    swizzle: SwizzleBits,
    offsets: Odometer,
}

impl<S: Borrowed> Iterator for DynIter<S> {
    type Item = S::Item;

    #[inline]
    fn next(&mut self) -> Option<S::Item> {
        let offset = self.swizzle.apply(self.offsets.next_offset()?);
        // SAFETY: each coordinate of the consumed tensor comes once, so by I3 no element twice.
        Some(unsafe { item_at(&self.storage, offset) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.offsets.remaining, Some(self.offsets.remaining))
    }

    #[inline]
    fn fold<B, F: FnMut(B, S::Item) -> B>(self, init: B, mut visit: F) -> B {
        let Self { storage, swizzle, offsets } = self;
        // SAFETY: as in `next`.
        let mut visit = |state, offset| visit(state, unsafe { item_at(&storage, offset) });
        if swizzle.bits == 0 {
            offsets.fold(init, visit)
        } else {
            offsets.fold(init, |state, offset| visit(state, swizzle.apply(offset)))
        }
    }
}

counted_iterator!([S: Borrowed] DynIter<S>);

impl<S: Borrowed> IntoIterator for Tensor<S, DynLayout> {
    type Item = S::Item;
    type IntoIter = DynIter<S>;

    fn into_iter(self) -> DynIter<S> {
        let ((swizzle, start), mut leaves) = (Mapping::swizzle(&self.layout), LeafList::new());
        coalesce_into(self.layout.flat(), &mut leaves);
        DynIter { storage: self.storage, swizzle, offsets: Odometer::new(&leaves, start) }
    }
}

impl<'a, S: Readable> IntoIterator for &'a Tensor<S, DynLayout> {
    type Item = &'a S::Element;
    type IntoIter = DynIter<Shared<'a, S::Element>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, S: Writable> IntoIterator for &'a mut Tensor<S, DynLayout> {
    type Item = &'a mut S::Element;
    type IntoIter = DynIter<Unique<'a, S::Element>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<S: Readable> Tensor<S, DynLayout> {
    /// Each element, in index order.
    pub fn iter(&self) -> DynIter<Shared<'_, S::Element>> {
        self.view().into_iter()
    }
}

impl<S: Writable> Tensor<S, DynLayout> {
    /// Each element, in index order.
    pub fn iter_mut(&mut self) -> DynIter<Unique<'_, S::Element>> {
        self.view_mut().into_iter()
    }
}

/// Views of run-time rank, one for each index of a mode.
#[must_use]
pub struct DynSlices<S> {
    parent: Tensor<S, DynLayout>,
    others: TokenTree<LeafValue>,
    starts: Odometer,
}

impl<S: Borrowed> Iterator for DynSlices<S> {
    type Item = Tensor<S, DynLayout>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.starts.next_offset()?;
        // SAFETY: `others` and the mode that `starts` counts through are together the consumed
        // view's layout, and each index comes once. So each slice is inside it, and by I3 no two meet.
        Some(unsafe { self.parent.part(self.others.clone(), start) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.starts.remaining, Some(self.starts.remaining))
    }
}

counted_iterator!([S: Borrowed] DynSlices<S>);

impl<S: Borrowed> Tensor<S, DynLayout> {
    fn into_slices(self, mode: usize) -> Result<DynSlices<S>, Rule> {
        let root = self.layout.root();
        let starts = Odometer::new(root.mode(mode)?.leaves, 0);
        let modes = root.modes().take(mode).chain(root.modes().skip(mode + 1));
        let mut others = TokenTree::new();
        match root.rank() {
            1 => others.push(LeafValue::UNIT),
            2 => others.push_each(modes),
            _ => others.push_tuple(modes),
        }
        Ok(DynSlices { parent: self, others, starts })
    }

    fallible!(
        /// One view for each index of `mode`, with all the other modes. Mutable slices never meet,
        /// even if they interleave, so each can go to its own thread.
        #[try_form(try_slices)]
        pub fn slices(self, mode: usize) -> DynSlices<S> {
            self.into_slices(mode)
        }

        /// The `local_partition` of thread 0, of thread 1, and so on.
        #[try_form(try_partitions)]
        pub fn partitions(self, threads: impl Into<DynLayout>) -> DynSlices<S> {
            self.narrowed(Overlaps::Never, |layout| confine::partitions(layout, &threads.into()))?
                .into_slices(0)
        }
    );
}
