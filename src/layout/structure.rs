//! The methods that pick, regroup and add modes.

use super::Layout;
use crate::{
    Applied,
    error::{fallible, refuse},
    layout::results::FragmentLayout,
    ops::{
        compact::types::layout_like,
        op,
        structure::types::{Path, flattened},
    },
    types::{
        number::Step,
        request::{Check, Const, Layouts, Selection, StaticInt, Tree, derive},
        tree::Swizzling,
        verdict::Holds,
    },
};

impl<A: Tree, Z: Swizzling> Layout<A, Z> {
    /// All leaves as one tuple, with the same function. A single leaf stays as it is.
    #[inline(always)]
    pub fn flatten(self) -> Applied<op::flatten, Self> {
        self.with_tree(flattened(self.tree))
    }

    /// The layout without gaps that has this shape, and whose strides rise in the same order, whatever
    /// their signs. Ties go left to right, a stride of 0 stays 0, and a swizzle is dropped.
    ///
    /// Where a run-time stride could change the order, the result's strides are run-time values.
    /// [`fragment_like`](Self::fragment_like) gives a static layout instead.
    ///
    /// ```
    /// use modewise::prelude::*;
    ///
    /// assert_eq!(layout!((2, 3, 4) : (0, 42, 1)).make_layout_like(), layout!((2, 3, 4) : (0, 4, 1)));
    /// ```
    #[inline(always)]
    pub fn make_layout_like(self) -> Applied<op::make_layout_like, Self> {
        Layout::plain(layout_like(self.tree))
    }

    /// The layout without gaps for registers that copy this one: mode 0 first and column-major, then
    /// the other leaves by rising stride. Run-time and basis strides, and those that the swizzle
    /// scrambles, come last.
    #[doc(alias = "make_fragment_like")]
    #[inline(always)]
    pub fn fragment_like(self) -> FragmentLayout<A, Z> {
        match derive::<op::fragment_like, A, Z>(self.tree, self.swizzle) {
            Ok(tree) => Layout::plain(tree),
            Err(rule) => refuse(crate::LayoutError::new("fragment_like", rule)),
        }
    }

    fallible!(
        /// Mode `I`, as a layout of its own.
        #[doc(alias = "get", alias = "layout")]
        #[try_form(try_mode)]
        pub fn mode<const I: usize>(self) -> Applied<op::mode, Self, Const<I>>
        where
            Check<op::mode, Self, Const<I>>: Holds,
            Const<I>: StaticInt,
        {
            self.derive::<op::mode, _>(Const::<I>)
        }

        /// The mode at the end of a [`path!`](crate::path): `path!(1, 0)` is mode 0 of mode 1.
        #[try_form(try_mode_at)]
        pub fn mode_at<D: Step>(self, path: Path<D>) -> Applied<op::mode_at, Self, Path<D>>
        where
            Check<op::mode_at, Self, Path<D>>: Holds,
        {
            self.derive::<op::mode_at, _>(path)
        }

        /// The modes that [`modes!`](crate::modes) lists, nested as it nests them.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let a = layout!(((2, 3), 4) : ((1, 2), 6));
        /// assert_eq!(a.select(modes!(1, 0)), layout!((4, (2, 3)) : (6, (1, 2))));
        /// assert_eq!(a.select(modes!(([0, 1], 1), [0, 0])), layout!(((3, 4), 2) : ((2, 6), 1)));
        /// ```
        #[try_form(try_select)]
        pub fn select<S: Selection>(self, modes: S) -> Applied<op::select, Self, S>
        where
            Check<op::select, Self, S>: Holds,
        {
            self.derive::<op::select, S>(modes)
        }

        /// Swaps the modes of a layout of rank 2.
        #[try_form(try_transpose)]
        pub fn transpose(self) -> Applied<op::transpose, Self>
        where
            Check<op::transpose, Self, ()>: Holds,
        {
            self.derive::<op::transpose, ()>(())
        }

        /// The modes `I..J`.
        #[try_form(try_take)]
        pub fn take<const I: usize, const J: usize>(
            self,
        ) -> Applied<op::take, Self, (Const<I>, Const<J>)>
        where
            Check<op::take, Self, (Const<I>, Const<J>)>: Holds,
            Const<I>: StaticInt,
            Const<J>: StaticInt,
        {
            self.derive::<op::take, _>((Const::<I>, Const::<J>))
        }

        /// Nests the modes `I..J` into one.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let a = layout!((2, (2, 3)) : (6, (3, 1)));
        /// assert_eq!(a.flatten().group::<1, 3>(), a);
        /// ```
        #[doc(alias = "group_modes")]
        #[try_form(try_group)]
        pub fn group<const I: usize, const J: usize>(
            self,
        ) -> Applied<op::group, Self, (Const<I>, Const<J>)>
        where
            Check<op::group, Self, (Const<I>, Const<J>)>: Holds,
            Const<I>: StaticInt,
            Const<J>: StaticInt,
        {
            self.derive::<op::group, _>((Const::<I>, Const::<J>))
        }

        /// Adds `mode` after the last mode.
        #[try_form(try_append)]
        pub fn append<B: Layouts>(self, mode: B) -> Applied<op::append, Self, B>
        where
            Check<op::append, Self, B>: Holds,
        {
            self.derive::<op::append, B>(mode)
        }

        /// Adds `mode` before the first mode.
        #[try_form(try_prepend)]
        pub fn prepend<B: Layouts>(self, mode: B) -> Applied<op::prepend, Self, B>
        where
            Check<op::prepend, Self, B>: Holds,
        {
            self.derive::<op::prepend, B>(mode)
        }

        /// Puts `mode` in place of mode `I`. Call it as `replace::<1, _>(mode)`.
        #[try_form(try_replace)]
        pub fn replace<const I: usize, B: Layouts>(
            self,
            mode: B,
        ) -> Applied<op::replace, Self, (Const<I>, B)>
        where
            Check<op::replace, Self, (Const<I>, B)>: Holds,
            Const<I>: StaticInt,
        {
            self.derive::<op::replace, _>((Const::<I>, mode))
        }
    );
}
