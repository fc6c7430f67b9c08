//! Divisions and products, and the ways to group their modes.

use super::{DynLayout, DynTiler, DynTuple};
use crate::{
    error::{Rule, fallible, require},
    ops::{
        compact::nested::in_order,
        divide::nested::write_divided,
        grouping::nested::{DynGrouping, push_unpacked, unzip},
        product::nested::{padded_modes, place_copies, write_product},
        support::by_mode::{Rest, by_mode},
    },
    value::{
        LeafValue,
        nested::{Branch, TokenTree},
    },
};

/// Writes a pair: (tile, rest) for a division, (block, copies) for a product.
type WritePair =
    fn(Branch<'_, LeafValue>, Branch<'_, LeafValue>, &mut TokenTree<LeafValue>) -> Result<(), Rule>;

impl DynLayout {
    fallible!(
        /// Splits each tiled mode into (tile, rest). A ragged last tile is rounded up.
        ///
        /// Copies of the tile must fill the mode without gaps, and obey the rules of
        /// [`compose`](Self::compose).
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// let matrix = DynLayout::column_major((8, 6));
        /// assert_eq!(matrix.logical_divide((4, 2)).shape(), ((4, 2), (2, 3)).into());
        /// assert_eq!(matrix.zipped_divide((4, 3)).shape(), ((4, 3), (2, 2)).into());
        /// assert_eq!(matrix.tiled_divide((4, 3)).shape(), ((4, 3), 2, 2).into());
        /// assert_eq!(matrix.flat_divide((4, 3)).shape(), (4, 3, 2, 2).into());
        /// ```
        #[try_form(try_logical_divide)]
        pub fn logical_divide(&self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(&tiler.into(), DynGrouping::Logical)
        }

        /// Divides into ((tile modes), (rest modes)).
        #[try_form(try_zipped_divide)]
        pub fn zipped_divide(&self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(&tiler.into(), DynGrouping::Zipped)
        }

        /// Divides into ((tile modes), rest modes...).
        #[try_form(try_tiled_divide)]
        pub fn tiled_divide(&self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(&tiler.into(), DynGrouping::Tiled)
        }

        /// Divides into (tile modes..., rest modes...).
        #[try_form(try_flat_divide)]
        pub fn flat_divide(&self, tiler: impl Into<DynTiler>) -> Self {
            self.divided(&tiler.into(), DynGrouping::Flat)
        }

        /// Makes each tiled mode (block, copies), the copies laid out as the tiler says.
        #[try_form(try_logical_product)]
        pub fn logical_product(&self, tiler: impl Into<DynTiler>) -> Self {
            self.tiled(&tiler.into(), write_product, DynGrouping::Logical)
        }

        /// Multiplies into ((block modes), (copy modes)).
        #[try_form(try_zipped_product)]
        pub fn zipped_product(&self, tiler: impl Into<DynTiler>) -> Self {
            self.tiled(&tiler.into(), write_product, DynGrouping::Zipped)
        }

        /// Multiplies into ((block modes), copy modes...).
        #[try_form(try_tiled_product)]
        pub fn tiled_product(&self, tiler: impl Into<DynTiler>) -> Self {
            self.tiled(&tiler.into(), write_product, DynGrouping::Tiled)
        }

        /// Multiplies into (block modes..., copy modes...).
        #[try_form(try_flat_product)]
        pub fn flat_product(&self, tiler: impl Into<DynTiler>) -> Self {
            self.tiled(&tiler.into(), write_product, DynGrouping::Flat)
        }

        /// Whole copies of this block side by side: each mode is (block, grid).
        #[try_form(try_blocked_product)]
        pub fn blocked_product(&self, grid: impl Into<Self>) -> Self {
            self.interleaved(grid.into().plain()?, |block, copies| [block, copies])
        }

        /// Copies of this block dealt out element by element: each mode is (grid, block).
        #[try_form(try_raked_product)]
        pub fn raked_product(&self, grid: impl Into<Self>) -> Self {
            self.interleaved(grid.into().plain()?, |block, copies| [copies, block])
        }

        /// Repeats this block, leftmost mode first, to fill `shape`, which it must divide.
        #[try_form(try_tile_to_shape)]
        pub fn tile_to_shape(&self, shape: impl Into<DynTuple>) -> Self {
            self.repeated(&shape.into(), &0.into())
        }

        /// Like [`tile_to_shape`](Self::tile_to_shape), with the copies [`ordered`](Self::ordered).
        #[try_form(try_tile_to_shape_ordered)]
        pub fn tile_to_shape_ordered(
            &self,
            shape: impl Into<DynTuple>,
            order: impl Into<DynTuple>,
        ) -> Self {
            self.repeated(&shape.into(), &order.into())
        }
    );

    pub(crate) fn divided(&self, tiler: &DynTiler, grouping: DynGrouping) -> Result<Self, Rule> {
        self.tiled(tiler, write_divided, grouping)
    }

    fn tiled(
        &self,
        tiler: &DynTiler,
        split: WritePair,
        grouping: DynGrouping,
    ) -> Result<Self, Rule> {
        let tiler = tiler.checked()?;
        Self::build(self.swizzle, |out| {
            if grouping == DynGrouping::Logical {
                return by_mode(self.root(), tiler, Rest::Kept, out, &split);
            }
            let (mut logical, mut inner, mut outer) =
                (TokenTree::new(), TokenTree::new(), TokenTree::new());
            by_mode(self.root(), tiler, Rest::Kept, &mut logical, &split)?;
            unzip(logical.root(), tiler, &mut inner, &mut outer)?;
            out.open();
            push_unpacked(inner.root(), grouping == DynGrouping::Flat, out);
            push_unpacked(outer.root(), grouping != DynGrouping::Zipped, out);
            out.close();
            Ok(())
        })
    }

    fn interleaved(
        &self,
        grid: Branch<'_, LeafValue>,
        order: for<'a> fn(
            Branch<'a, LeafValue>,
            Branch<'a, LeafValue>,
        ) -> [Branch<'a, LeafValue>; 2],
    ) -> Result<Self, Rule> {
        let (mut modes, mut copies) = (TokenTree::new(), TokenTree::new());
        modes.push_tuple(grid.modes());
        place_copies(self.root(), modes.root(), &mut copies)?;
        let pairs = padded_modes(self.root()).zip(padded_modes(copies.root()));
        Self::build(self.swizzle, |out| {
            out.open();
            for (block, copies) in pairs.take(self.rank().max(grid.rank())) {
                out.push_tuple(order(block, copies));
            }
            out.close();
            Ok(())
        })
    }

    fn repeated(&self, shape: &DynTuple, order: &DynTuple) -> Result<Self, Rule> {
        let shape = shape.extents()?;
        let (tiler, rank) = (self.rank(), shape.root().rank());
        require(tiler <= rank, Rule::TilerTooLong { tiler, rank })?;
        let mut counts = TokenTree::new();
        counts.open();
        for (target, block) in shape.root().modes().zip(padded_modes(self.root())) {
            let (target, block) = (target.size(), block.size());
            require(block > 0, Rule::ZeroDivisor {})?;
            require(target.is_multiple_of(block), Rule::BlockDoesNotDivide { block, target })?;
            counts.push(LeafValue::new(target / block, 0));
        }
        counts.close();
        self.interleaved(in_order(counts, order.numbers()?)?.root(), |block, copies| {
            [block, copies]
        })
    }
}
