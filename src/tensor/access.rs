//! Indexing a tensor that has a typed layout. None of it needs a bound in generic code: a
//! coordinate of the wrong shape stops the build.

#![allow(unsafe_code)]

use super::{Readable, Storage, Tensor, Writable};
use crate::{
    Layout, LayoutError,
    error::{
        Rule, or_stop_at, refuse,
        site::{Finding, rule_of},
    },
    op,
    ops::coordinate::types::NamesElement,
    types::{
        number::{True, Truth},
        request::{Coord, Tree},
        tree::{Guide, Swizzling},
        verdict::Verdict,
    },
};
use core::ops::{Index, IndexMut};

/// Whether the coordinate `C` names one element of the tree `A`, and lies within it if `Confined`.
pub const fn names_element<Confined: Truth, A: Tree, C: Coord>() -> Finding {
    NamesElement::<C::Guide, A, Confined>::RESULT
}

impl<S: Storage, A: Tree, Z: Swizzling> Tensor<S, Layout<A, Z>> {
    /// Where a coordinate leads, whether or not it is within the shape.
    #[inline(always)]
    pub(crate) fn place_of<C: Coord>(&self, coordinate: C) -> S::Place<Z> {
        let mut place = self.storage.start(self.layout.swizzle);
        coordinate.guide().seek(self.layout.tree, &mut place);
        place
    }

    /// The element at a coordinate, each of whose indices is checked against its own mode.
    #[inline(always)]
    fn into_item<C: Coord>(self, coordinate: C) -> Result<S::Item, Rule> {
        const { rule_of(names_element::<True, A, C>()) }?;
        coordinate.guide().check_range(self.layout.tree)?;
        // SAFETY: the coordinate was just checked, and the tensor is consumed.
        Ok(unsafe { self.storage.item(self.place_of(coordinate)) })
    }

    #[inline(always)]
    pub(crate) fn into_optional_item<C: Coord>(self, coordinate: C) -> Option<S::Item> {
        const { names_element::<True, A, C>().is_ok() }.then_some(())?;
        coordinate.guide().check_range(self.layout.tree).ok()?;
        // SAFETY: the coordinate was just checked, and the tensor is consumed.
        unsafe { self.storage.some_item(self.place_of(coordinate)) }
    }
}

impl<S: Readable, A: Tree, Z: Swizzling> Tensor<S, Layout<A, Z>> {
    /// The element at a coordinate, or `None` if an index is outside its mode.
    #[inline(always)]
    pub fn get<C: Coord>(&self, coordinate: C) -> Option<&S::Element> {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        self.view().into_optional_item(coordinate)
    }

    /// The element at a coordinate, with no check.
    ///
    /// # Safety
    ///
    /// Each index must be below the size of its mode.
    #[inline(always)]
    pub unsafe fn get_unchecked<C: Coord>(&self, coordinate: C) -> &S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        let view = self.view();
        // SAFETY: the caller keeps the coordinate within the shape.
        unsafe { super::Movable::item(&view.storage, view.place_of(coordinate)) }
    }

    /// The address of the element at a coordinate, with no check. It may be read if the coordinate
    /// is within the shape.
    #[inline(always)]
    pub fn ptr_at<C: Coord>(&self, coordinate: C) -> *const S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        self.storage.origin().wrapping_offset(self.view().place_of(coordinate).offset())
    }
}

impl<S: Writable, A: Tree, Z: Swizzling> Tensor<S, Layout<A, Z>> {
    /// The element at a coordinate, or `None` if an index is outside its mode.
    #[inline(always)]
    pub fn get_mut<C: Coord>(&mut self, coordinate: C) -> Option<&mut S::Element> {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        self.view_mut().into_optional_item(coordinate)
    }

    /// The element at a coordinate, with no check.
    ///
    /// # Safety
    ///
    /// Each index must be below the size of its mode.
    #[inline(always)]
    pub unsafe fn get_unchecked_mut<C: Coord>(&mut self, coordinate: C) -> &mut S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        let view = self.view_mut();
        // SAFETY: the caller keeps the coordinate within the shape, and `self` is borrowed mutably.
        unsafe { super::Movable::item(&view.storage, view.place_of(coordinate)) }
    }

    /// Like [`ptr_at`](Self::ptr_at), for writing too.
    #[inline(always)]
    pub fn mut_ptr_at<C: Coord>(&mut self, coordinate: C) -> *mut S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        let offset = self.view().place_of(coordinate).offset();
        self.storage.origin_mut().wrapping_offset(offset)
    }
}

#[inline(always)]
#[track_caller]
fn or_refuse_index<T>(item: Result<T, Rule>) -> T {
    match item {
        Ok(item) => item,
        Err(rule) => refuse(LayoutError::new("index", rule)),
    }
}

impl<S: Readable, A: Tree, Z: Swizzling, C: Coord> Index<C> for Tensor<S, Layout<A, Z>> {
    type Output = S::Element;

    #[inline(always)]
    #[track_caller]
    fn index(&self, coordinate: C) -> &S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        or_refuse_index(self.view().into_item(coordinate))
    }
}

impl<S: Writable, A: Tree, Z: Swizzling, C: Coord> IndexMut<C> for Tensor<S, Layout<A, Z>> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, coordinate: C) -> &mut S::Element {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        or_refuse_index(self.view_mut().into_item(coordinate))
    }
}
