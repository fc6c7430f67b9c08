//! Views that are rounded up to whole tiles, and mask the overhang.
//!
//! The layout gives coordinates of the parent view, as a coordinate tensor's does. It is confined
//! and kept free of repeats as a view's is, so distinct coordinates reach distinct elements.

#![allow(unsafe_code)]

use super::{
    Borrowed, Coordinates, Iter, Movable, Readable, Shared, Tensor, Unique, View, ViewMut,
    Writable, access::names_element, storage::Confining,
};
use crate::{
    Layout,
    error::{fallible, or_stop_at},
    ops::{clip::types::RoundedUp, op},
    types::{
        number::True,
        request::{Check, Coord, Derived, Point, Shape, Tree, derive, valid_and},
        tree::{Coordinate, Guide, Moved, Node, Plain, SwizzleState, Swizzling},
        verdict::Holds,
    },
};

/// The storage of a [`masked`](Tensor::masked) view: the parent view `V`, and the coordinate in it,
/// of type `P`, of the first element.
#[derive(Clone, Copy)]
pub struct Masked<V, P> {
    parent: V,
    origin: Coordinates<P>,
}

impl<V, P> Confining for Masked<V, P> {}

impl<S: Borrowed, B: Tree, Y: Swizzling, P: Point> Movable for Masked<Tensor<S, Layout<B, Y>>, P> {
    const EXCLUSIVE: bool = S::EXCLUSIVE;

    type Confined = True;
    type Place<Z: SwizzleState> = Coordinate<P::ShapeTree>;
    type Item = Option<S::Item>;

    #[inline(always)]
    fn start<Z: SwizzleState>(&self, swizzle: Z) -> Self::Place<Z> {
        self.origin.start(swizzle)
    }

    #[inline(always)]
    unsafe fn moved<Z: SwizzleState>(&self, place: Self::Place<Z>) -> (Self, Moved<Z>) {
        // SAFETY: the parent is reached only through `item`, at coordinates that the caller keeps
        // apart. Borrowed storage has nothing to drop.
        let parent = unsafe { core::ptr::read(&self.parent) };
        let (origin, swizzle) = self.origin.moved_to(place);
        (Self { parent, origin }, swizzle)
    }

    #[inline(always)]
    unsafe fn item<Z: SwizzleState>(&self, place: Self::Place<Z>) -> Option<S::Item> {
        let (guide, Tensor { storage, layout, .. }) =
            (Coordinates::<P>::point(place).guide(), &self.parent);
        guide.check_range(layout.tree).ok()?;
        let mut place = storage.start(layout.swizzle);
        guide.seek(layout.tree, &mut place);
        // SAFETY: the coordinate has one index for each mode of the parent, and each was just
        // checked. The caller's exclusive use of this coordinate is exclusive use of that one.
        unsafe { storage.some_item(place) }
    }
}

/// The view `V` of a `Layout<A>`, grown to whole tiles of the shape `T`. Its elements are `Option`s.
pub type MaskedView<V, A, T> =
    Tensor<Masked<V, Plain<RoundedUp<A, T>>>, Layout<Derived<A, op::masked, T>>>;

impl<S: Borrowed, A: Tree, Z: Swizzling> Tensor<S, Layout<A, Z>> {
    fallible!(
        /// This view with each mode rounded up to a multiple of `tile`'s. The added elements read as
        /// `None`, so the result can be tiled and partitioned exactly, into static shapes.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let data: Vec<usize> = (0..15).collect();
        /// let padded = View::new(&data, row_major((5, 3))).masked(shape!(4, 2));
        /// let corner = padded.local_tile(tiler!(4, 2), (1, 1));
        /// assert_eq!((corner.get((0, 0)), corner.get((1, 0))), (Some(&14), None));
        /// ```
        #[try_form(try_masked)]
        #[at_build(const { or_stop_at::<op::masked>(valid_and::<op::masked, Layout<A>, T>(RoundedUp::<A, T>::OUTLINE.check_tuple_width())) })]
        pub fn masked<T: Shape>(self, tile: T) -> MaskedView<Self, A, T>
        where
            Check<op::masked, Layout<A>, T>: Holds,
        {
            let layout = Layout::plain(derive::<op::masked, A, T>(self.layout.tree, tile)?);
            let storage = Masked { parent: self, origin: Coordinates(Default::default()) };
            // SAFETY: an identity layout repeats no coordinate, and `item` checks each against the parent.
            Ok(unsafe { Tensor::from_parts(storage, layout) })
        }
    );
}

impl<S: Readable, B: Tree, Y: Swizzling, P: Point, A: Tree>
    Tensor<Masked<Tensor<S, Layout<B, Y>>, P>, Layout<A>>
{
    /// Borrows the elements as a shared masked view.
    #[inline(always)]
    pub fn view(&self) -> Tensor<Masked<View<'_, S::Element, Layout<B, Y>>, P>, Layout<A>> {
        let Masked { parent, origin } = &self.storage;
        // SAFETY: the layout is unchanged, and the parent is borrowed.
        unsafe {
            Tensor::from_parts(Masked { parent: parent.view(), origin: *origin }, self.layout)
        }
    }

    /// The element at a coordinate, or `None` if it is in the overhang or outside the shape.
    #[inline(always)]
    pub fn get<C: Coord>(&self, coordinate: C) -> Option<&S::Element> {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        self.view().into_optional_item(coordinate)?
    }

    /// Each element in index order, with `None` for the overhang.
    #[inline(always)]
    pub fn iter(&self) -> Iter<Masked<Tensor<Shared<'_, S::Element>, Layout<B, Y>>, P>, A> {
        self.view().into_iter()
    }
}

impl<S: Writable, B: Tree, Y: Swizzling, P: Point, A: Tree>
    Tensor<Masked<Tensor<S, Layout<B, Y>>, P>, Layout<A>>
{
    /// Borrows the elements as a mutable masked view.
    #[inline(always)]
    pub fn view_mut(
        &mut self,
    ) -> Tensor<Masked<ViewMut<'_, S::Element, Layout<B, Y>>, P>, Layout<A>> {
        let Masked { parent, origin } = &mut self.storage;
        // SAFETY: the layout is unchanged, and the parent is borrowed mutably.
        unsafe {
            Tensor::from_parts(Masked { parent: parent.view_mut(), origin: *origin }, self.layout)
        }
    }

    /// The element at a coordinate, or `None` if it is in the overhang or outside the shape.
    #[inline(always)]
    pub fn get_mut<C: Coord>(&mut self, coordinate: C) -> Option<&mut S::Element> {
        const { or_stop_at::<op::index>(names_element::<True, A, C>()) };
        self.view_mut().into_optional_item(coordinate)?
    }

    /// Each element in index order, with `None` for the overhang.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> Iter<Masked<Tensor<Unique<'_, S::Element>, Layout<B, Y>>, P>, A> {
        self.view_mut().into_iter()
    }
}
