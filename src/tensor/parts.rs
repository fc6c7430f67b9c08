//! The tensor type, and the only two ways to put one together.
#![allow(unsafe_code)]

use super::Movable;
use crate::types::number::False;

/// The storage `S`, indexed through the layout `L`. The [module](super) lists the kinds.
///
/// Operations that derive a tensor consume it. Shared views, raw tensors and coordinate tensors are
/// `Copy`; from the others, borrow one with [`view`](Self::view) or [`view_mut`](Self::view_mut).
///
/// ```
/// use modewise::prelude::*;
///
/// let mut data = [0; 20];
/// let matrix = ViewMut::new(&mut data, layout!((3, 4) : (8, 1)));
/// let mut column = matrix.transpose().slice((2, ..));
/// column[1] = 7;
/// assert_eq!(data[10], 7);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Tensor<S, L> {
    pub(crate) storage: S,
    pub(crate) layout: L,
    /// Private, so that the rest of the crate must use the functions below.
    _assembled: (),
}

impl<S, L> Tensor<S, L> {
    /// # Safety
    ///
    /// If safe code can reach memory through `storage`, it must keep I1 to I3 under `layout`.
    #[inline(always)]
    pub(crate) unsafe fn from_parts(storage: S, layout: L) -> Self {
        Self { storage, layout, _assembled: () }
    }

    /// A raw or coordinate tensor, which keeps no invariant.
    #[inline(always)]
    pub(crate) fn unconfined(storage: S, layout: L) -> Self
    where
        S: Movable<Confined = False>,
    {
        Self { storage, layout, _assembled: () }
    }
}
