//! Indexing a tensor of run-time rank.

use crate::{
    LayoutError,
    dynamic::{DynLayout, DynTuple},
    error::{attempt, or_panic},
    ops::coordinate::nested::Accept,
    tensor::{RawTensor, Readable, Tensor, Writable},
};
use core::ops::{Index, IndexMut};

impl<S: Readable> Tensor<S, DynLayout> {
    /// The offset of a coordinate, each of whose indices is checked against its own mode.
    fn checked_offset(&self, coordinate: DynTuple) -> Result<isize, LayoutError> {
        attempt("index", || self.layout.offset_of(&coordinate, Accept::InRange))
    }

    fn element_at(&self, coordinate: DynTuple) -> Result<&S::Element, LayoutError> {
        let offset = self.checked_offset(coordinate)?;
        // SAFETY: the coordinate was just checked, so by I1 its element can be read while `self` is borrowed.
        Ok(unsafe { &*self.storage.origin().wrapping_offset(offset) })
    }

    /// The element at a coordinate, or `None` if that does not name one.
    pub fn get(&self, coordinate: impl Into<DynTuple>) -> Option<&S::Element> {
        self.element_at(coordinate.into()).ok()
    }
}

impl<S: Writable> Tensor<S, DynLayout> {
    fn element_at_mut(&mut self, coordinate: DynTuple) -> Result<&mut S::Element, LayoutError> {
        let offset = self.checked_offset(coordinate)?;
        // SAFETY: the coordinate was just checked, so by I1 this is an element. By I3 nothing else
        // reaches it while `self` is borrowed mutably.
        Ok(unsafe { &mut *self.storage.origin_mut().wrapping_offset(offset) })
    }

    /// The element at a coordinate, or `None` if that does not name one.
    pub fn get_mut(&mut self, coordinate: impl Into<DynTuple>) -> Option<&mut S::Element> {
        self.element_at_mut(coordinate.into()).ok()
    }
}

impl<S: Readable, C: Into<DynTuple>> Index<C> for Tensor<S, DynLayout> {
    type Output = S::Element;

    #[track_caller]
    fn index(&self, coordinate: C) -> &S::Element {
        or_panic(self.element_at(coordinate.into()))
    }
}

impl<S: Writable, C: Into<DynTuple>> IndexMut<C> for Tensor<S, DynLayout> {
    #[track_caller]
    fn index_mut(&mut self, coordinate: C) -> &mut S::Element {
        or_panic(self.element_at_mut(coordinate.into()))
    }
}

impl<T> RawTensor<T, DynLayout> {
    /// The address of the element at a coordinate, which may lie past the shape.
    ///
    /// # Panics
    ///
    /// Where [`DynLayout::at`] does.
    #[track_caller]
    pub fn ptr_at(&self, coordinate: impl Into<DynTuple>) -> *mut T {
        self.storage.origin.wrapping_offset(self.layout.at(coordinate))
    }
}
