//! Iteration over the elements of a tensor of run-time rank, and over its slices.

use super::item_at;
use crate::{
    dynamic::DynLayout,
    error::{Rule, fallible},
    ops::coalesce::values::coalesce_into,
    tensor::{
        Borrowed, Mapping, Readable, Shared, Tensor, Unique, Writable, iter::counted_iterator,
    },
    value::{LeafList, LeafValue, SwizzleBits, nested::TokenTree, odometer::Odometer},
    view::dynamic as on_view,
};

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
        let offset = self.swizzle.apply(self.offsets.next()?);
        // SAFETY: each coordinate of the consumed tensor comes once, so by I3 no element twice.
        Some(unsafe { item_at(&self.storage, offset) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.offsets.size_hint()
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
        let start = self.starts.next()?;
        // SAFETY: `others` and the mode that `starts` counts through are together the consumed
        // view's layout, and each index comes once. So each slice is inside it, and by I3 no two meet.
        Some(unsafe { self.parent.part(self.others.clone(), start) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.starts.size_hint()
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
            self.narrowed(|layout| on_view::partitions(layout, &threads.into()))?.into_slices(0)
        }
    );
}
