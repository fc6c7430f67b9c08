//! Tensors that own their elements on the heap.
#![allow(unsafe_code)]

use super::{
    AnyLayout, Readable, Tensor, Writable,
    storage::{ReadOrigin, WriteOrigin},
    view::{Contiguous, check_exclusive, least_origin, needed_length, suits_buffer},
};
use crate::{
    LayoutError,
    error::{Rule, or_panic, or_stop_at, require},
    op,
};
use alloc::{vec, vec::Vec};

/// A tensor that owns a `Vec`. Its layout may have run-time leaves or rank, but repeats no offset.
///
/// ```
/// use modewise::prelude::*;
///
/// let mut matrix = HeapTensor::filled(row_major((2, 3)), 0);
/// matrix[(1, 0)] = 5;
/// assert_eq!(matrix.into_vec(), [0, 0, 0, 5, 0, 0]);
/// ```
pub type HeapTensor<T, L> = Tensor<Heap<T>, L>;

/// The storage of a [`HeapTensor`].
#[derive(Clone)]
pub struct Heap<T> {
    elements: Vec<T>,
    origin: usize,
}

impl<T> Readable for Heap<T> {
    type Element = T;
}

impl<T> Writable for Heap<T> {}

impl<T> ReadOrigin<T> for Heap<T> {
    #[inline(always)]
    fn origin(&self) -> *const T {
        self.elements.as_ptr().wrapping_add(self.origin)
    }
}

impl<T> WriteOrigin<T> for Heap<T> {
    #[inline(always)]
    fn origin_mut(&mut self) -> *mut T {
        self.elements.as_mut_ptr().wrapping_add(self.origin)
    }
}

impl<T, L: AnyLayout> HeapTensor<T, L> {
    /// Checks I1 to I3 for the elements that `make` gives, when told how many are needed.
    fn checked(layout: L, make: impl FnOnce(usize) -> Vec<T>) -> Result<Self, LayoutError> {
        let attempt = || {
            let bounds = layout.checked_bounds()?;
            check_exclusive(&layout)?;
            let origin = least_origin(bounds);
            let needed = needed_length(bounds, origin);
            let fits = needed
                .checked_mul(size_of::<T>())
                .is_some_and(|bytes| bytes <= isize::MAX as usize);
            require(fits, Rule::OffsetOverflow {})?;
            let elements = make(needed);
            require(needed <= elements.len(), Rule::TooShort { needed, length: elements.len() })?;
            // SAFETY: I1 to I3 were just checked.
            Ok(unsafe { Self::from_parts(Heap { elements, origin }, layout) })
        };
        attempt().map_err(|rule| LayoutError::new("tensor", rule))
    }

    /// Takes `elements` as [`ViewMut::new`](super::ViewMut) would borrow them.
    ///
    /// # Panics
    ///
    /// If an offset lies outside them, or two coordinates share one.
    #[track_caller]
    pub fn new(elements: Vec<T>, layout: L) -> Self {
        const { or_stop_at::<op::tensor>(suits_buffer::<L>(None, true)) };
        or_panic(Self::checked(layout, |_| elements))
    }

    /// [`new`](Self::new) as a `Result`. To keep the elements on failure, try a view of them first.
    ///
    /// # Errors
    ///
    /// If an offset lies outside them, or two coordinates share one.
    pub fn try_new(elements: Vec<T>, layout: L) -> Result<Self, LayoutError> {
        const { or_stop_at::<op::tensor>(suits_buffer::<L>(None, true)) };
        Self::checked(layout, |_| elements)
    }

    /// A tensor with `value` everywhere, in any gaps too.
    ///
    /// # Panics
    ///
    /// If two coordinates share an offset, or the elements would not fit in memory.
    #[track_caller]
    pub fn filled(layout: L, value: T) -> Self
    where
        T: Clone,
    {
        const { or_stop_at::<op::tensor>(suits_buffer::<L>(None, true)) };
        or_panic(Self::checked(layout, |length| vec![value; length]))
    }

    /// [`filled`](Self::filled) as a `Result`.
    ///
    /// # Errors
    ///
    /// If two coordinates share an offset, or the size in bytes does not fit `isize`.
    pub fn try_filled(layout: L, value: T) -> Result<Self, LayoutError>
    where
        T: Clone,
    {
        const { or_stop_at::<op::tensor>(suits_buffer::<L>(None, true)) };
        Self::checked(layout, |length| vec![value; length])
    }

    /// The elements in memory order, gaps included.
    pub fn as_slice(&self) -> &[T] {
        &self.storage.elements
    }

    /// The elements in memory order, gaps included.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.storage.elements
    }

    /// The elements in memory order, gaps included.
    pub fn into_vec(self) -> Vec<T> {
        self.storage.elements
    }
}

impl<T, L> Contiguous<T> for HeapTensor<T, L> {
    #[inline(always)]
    fn elements(&self) -> &[T] {
        &self.storage.elements
    }

    #[inline(always)]
    fn elements_mut(&mut self) -> &mut [T] {
        &mut self.storage.elements
    }
}
