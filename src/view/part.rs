//! The result of an operation on a view of run-time rank, with its promises.

use crate::dynamic::DynLayout;

/// Whether two coordinates of a result can come from one coordinate of its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Never,
    Possibly,
}

/// Some of a parent layout's elements. A view believes it, so only `unsafe` code can make one.
pub struct Part {
    layout: DynLayout,
    start: isize,
    repeats: Repeats,
}

impl Part {
    /// The elements at `start` plus each offset of `layout`.
    ///
    /// # Safety
    ///
    /// If the parent has elements, each of those sums must be one of its offsets, and `repeats` must
    /// be true to its words. The part may go only to a view of that parent.
    pub unsafe fn new(layout: DynLayout, start: isize, repeats: Repeats) -> Self {
        Self { layout, start, repeats }
    }

    /// The layout, the start and the promise.
    pub fn open(self) -> (DynLayout, isize, Repeats) {
        (self.layout, self.start, self.repeats)
    }
}
