//! The algebra on views of run-time rank.

use crate::{
    dynamic::{DynLayout, DynTiler, DynTuple},
    error::{Rule, fallible, require},
    ops::{grouping::nested::DynGrouping, partition::nested::projected_tree},
    tensor::{Borrowed, Tensor},
    value::{Leaves, check_injective},
    view::{
        dynamic as on_view,
        part::{Part, Repeats},
    },
};
use core::ops::Range;

impl<S: Borrowed> Tensor<S, DynLayout> {
    /// Applies one of the operations in `view::dynamic`, with the checks that keep I1 to I3.
    pub(super) fn narrowed(
        mut self,

        operation: impl FnOnce(&DynLayout) -> Result<Part, Rule>,
    ) -> Result<Self, Rule> {
        let swizzle = self.layout.swizzle.take();
        let (layout, start, repeats) = operation(&self.layout)?.open();
        self.layout.swizzle = swizzle;
        if layout.flat().is_empty_layout() {
            // Its start need not be an element, and its other modes may outreach the parent's.
            let layout = DynLayout::from_tree(layout.tree, swizzle)?;
            // SAFETY: it has no elements.
            return Ok(unsafe { Self::from_parts(self.storage, layout) });
        }
        require(!self.layout.flat().is_empty_layout(), Rule::Empty {})?;
        if S::EXCLUSIVE && repeats == Repeats::Possibly {
            check_injective(&layout.flat())?;
        }
        // SAFETY: `self` has elements, so the part lies among them, and `self` is consumed.
        Ok(unsafe { self.part(layout.tree, start) })
    }

    fn divided(self, tiler: DynTiler, grouping: DynGrouping) -> Result<Self, Rule> {
        self.narrowed(|layout| on_view::divide(layout, tiler, grouping))
    }

    /// See [`DynLayout::flatten`].
    pub fn flatten(self) -> Self {
        // SAFETY: the new layout has the same size, and the same offset at every index.
        unsafe { Tensor::from_parts(self.storage, self.layout.flatten()) }
    }

    /// See [`DynLayout::coalesce`].
    pub fn coalesce(self) -> Self {
        // SAFETY: the new layout has the same size, and the same offset at every index.
        unsafe { Tensor::from_parts(self.storage, self.layout.coalesce()) }
    }

    fallible!(
        /// The modes at which `coordinate` has `..`, starting at its other entries.
        #[try_form(try_slice)]
        pub fn slice(self, coordinate: impl Into<DynTuple>) -> Self {
            self.narrowed(|layout| on_view::slice(layout, coordinate.into()))
        }

        /// Mode `index`, with every other index at 0.
        #[try_form(try_mode)]
        pub fn mode(self, index: usize) -> Self {
            self.narrowed(|layout| on_view::mode_at(layout, &[index]))
        }

        /// The mode at the end of `path`, with every other index at 0.
        #[try_form(try_mode_at)]
        pub fn mode_at(self, path: &[usize]) -> Self {
            self.narrowed(|layout| on_view::mode_at(layout, path))
        }

        /// See [`DynLayout::select`]. No mode may be named twice; those left out stay at index 0.
        #[try_form(try_select)]
        pub fn select(self, modes: &[usize]) -> Self {
            self.narrowed(|layout| on_view::select(layout, modes))
        }

        /// Swaps the two modes of a matrix, with no copy.
        #[try_form(try_transpose)]
        pub fn transpose(self) -> Self {
            self.narrowed(on_view::transpose)
        }

        /// The modes in `range`, with every other index at 0.
        #[try_form(try_take)]
        pub fn take(self, range: Range<usize>) -> Self {
            self.narrowed(|layout| on_view::take(layout, range))
        }

        /// See [`DynLayout::group`].
        #[try_form(try_group)]
        pub fn group(self, range: Range<usize>) -> Self {
            self.narrowed(|layout| on_view::group(layout, range))
        }

        /// See [`DynLayout::coalesce_by`].
        #[try_form(try_coalesce_by)]
        pub fn coalesce_by(self, profile: impl Into<DynTiler>) -> Self {
            self.narrowed(|layout| on_view::coalesce_by(layout, profile.into()))
        }

        /// See [`DynLayout::compose`]. Each offset of `tiler` must be an index of the view, and on a
        /// mutable view no offset may repeat.
        #[try_form(try_compose)]
        pub fn compose(self, tiler: impl Into<DynTiler>) -> Self {
            self.narrowed(|layout| on_view::compose(layout, tiler.into()))
        }

        /// See [`DynLayout::logical_divide`]. The tiles must fit exactly; `tiles` clips ragged ones.
        #[try_form(try_logical_divide)]
        pub fn logical_divide(self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(tiler.into(), DynGrouping::Logical)
        }

        /// See [`DynLayout::zipped_divide`]. The tiles must fit exactly.
        #[try_form(try_zipped_divide)]
        pub fn zipped_divide(self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(tiler.into(), DynGrouping::Zipped)
        }

        /// See [`DynLayout::tiled_divide`]. The tiles must fit exactly.
        #[try_form(try_tiled_divide)]
        pub fn tiled_divide(self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(tiler.into(), DynGrouping::Tiled)
        }

        /// See [`DynLayout::flat_divide`]. The tiles must fit exactly.
        #[try_form(try_flat_divide)]
        pub fn flat_divide(self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(tiler.into(), DynGrouping::Flat)
        }

        /// The tile at `coordinate` in the grid of tiles. Each `..` there, and each mode past its
        /// end, adds a mode that counts tiles. Every tile kept must be whole.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let data: Vec<usize> = (0..48).collect();
        /// let band = View::new(&data, DynLayout::row_major((6, 8))).local_tile((2, 4), (1, ..));
        /// assert_eq!(band.layout().to_string(), "(2,4,2):(8,1,4)");
        /// assert_eq!(band[(0, 0, 1)], 20);
        /// ```
        #[try_form(try_local_tile)]
        pub fn local_tile(
            self,
            tiler: impl Into<DynTiler>,
            coordinate: impl Into<DynTuple>,
        ) -> Self {
            let (tiler, coordinate) = (tiler.into(), coordinate.into());
            self.narrowed(|layout| on_view::local_tile(layout, tiler, coordinate))
        }

        /// `local_tile`, without the entries of `tiler` and `coordinate` at which `projection` has
        /// `..`. CuTe's `Step<_1, X, _1>` is `(1, .., 1)`.
        #[try_form(try_local_tile_projected)]
        pub fn local_tile_projected(
            self,
            tiler: impl Into<DynTiler>,
            coordinate: impl Into<DynTuple>,
            projection: impl Into<DynTuple>,
        ) -> Self {
            let (mut tiler, projection): (DynTiler, DynTuple) = (tiler.into(), projection.into());
            tiler.tree = projected_tree(&tiler.tree, projection.0.root())?;
            let coordinate = DynTuple(projected_tree(&coordinate.into().0, projection.0.root())?);
            self.narrowed(|layout| on_view::local_tile(layout, tiler, coordinate))
        }

        /// One thread's elements: the same place in each tile that has the shape of `threads`. That
        /// layout sends each place to its thread, and must number them from 0 without gaps.
        #[try_form(try_local_partition)]
        pub fn local_partition(self, threads: impl Into<DynLayout>, thread: usize) -> Self {
            let (threads, all) = (threads.into(), 1.into());
            self.narrowed(|layout| on_view::local_partition(layout, &threads, thread, &all))
        }

        /// `local_partition`, without the modes of `threads` at which `projection` has `..`.
        /// Threads that differ only there share their elements.
        #[try_form(try_local_partition_projected)]
        pub fn local_partition_projected(
            self,
            threads: impl Into<DynLayout>,
            thread: usize,
            projection: impl Into<DynTuple>,
        ) -> Self {
            let (threads, kept) = (threads.into(), projection.into());
            self.narrowed(|layout| on_view::local_partition(layout, &threads, thread, &kept))
        }

        /// The view from `start` on: each mode loses that many leading indices. With `compose`, this
        /// gives any window.
        #[try_form(try_domain_offset)]
        pub fn domain_offset(self, start: impl Into<DynTuple>) -> Self {
            self.narrowed(|layout| on_view::domain_offset(layout, start.into()))
        }
    );
}
