//! The questions, as methods of `DynLayout`.

use super::{Access, BankConflicts, Sectors, access::WarpRequests, function::OffsetMap};
use crate::{
    dynamic::{DynLayout, DynTuple, idx2crd},
    error::{Rule, fallible, require},
};
use alloc::vec::Vec;

/// The most coordinates that `locate` returns for a layout of up to 16 leaves.
const MATCH_LIMIT: usize = 1 << 16;

impl DynLayout {
    fallible!(
        /// Every coordinate at `offset`, nested as the shape is, in the order of the indices.
        ///
        /// It takes one step for each leaf if each stride exceeds the reach of the smaller ones,
        /// and otherwise searches. It refuses past [`STEP_LIMIT`](crate::analysis::STEP_LIMIT)
        /// steps, or past 65,536 coordinates (fewer, for a layout of more than 16 leaves).
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// assert_eq!(DynLayout::new((3, 2), (2, 3)).locate(4), [(2, 0).into()]);
        /// assert_eq!(DynLayout::new((2, 3), (0, 1)).locate(2), [(0, 2).into(), (1, 2).into()]);
        /// assert_eq!(DynLayout::new((3, 4), (8, 1)).locate(5), []);
        /// ```
        #[try_form(try_locate)]
        pub fn locate(&self, offset: isize) -> Vec<DynTuple> {
            self.coordinates_at(offset)
        }

        /// Two coordinates that share an offset, if any do: the one of lower index first.
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// assert_eq!(DynLayout::new((4, 2), (1, 3)).collision(), Some([(3, 0).into(), (0, 1).into()]));
        /// ```
        #[try_form(try_collision)]
        pub fn collision(&self) -> Option<[DynTuple; 2]> {
            let pair = OffsetMap::of(self).collision()?;
            Ok(pair.map(|indices| indices.map(|index| idx2crd(index, self.shape()))))
        }

        /// Whether no two coordinates share an offset. [`collision`](Self::collision) names two that do.
        #[try_form(try_is_injective)]
        pub fn is_injective(&self) -> bool {
            Ok(OffsetMap::of(self).collision()?.is_none())
        }

        /// Whether the offsets fill a range, each once, in any order. The range need not start at 0.
        #[try_form(try_is_contiguous)]
        pub fn is_contiguous(&self) -> bool {
            OffsetMap::of(self).is_contiguous()
        }

        /// Whether both layouts have one size, and the same offset at every index below it.
        ///
        /// Nesting plays no part. Only layouts under different swizzles take a search.
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// assert!(DynLayout::column_major((2, 3)).same_function(DynLayout::new(6, 1)));
        /// assert!(!DynLayout::row_major((2, 3)).same_function(DynLayout::new(6, 1)));
        /// ```
        #[try_form(try_same_function)]
        pub fn same_function(&self, other: impl Into<Self>) -> bool {
            OffsetMap::of(self).equals(&OffsetMap::of(&other.into()))
        }

        /// What it costs in shared memory for each thread to load or store all its values.
        ///
        /// Mode 0 is the thread and the other modes are its values, which it takes in order, one
        /// `access` at a time. Each vector must be contiguous and aligned. Offsets count elements
        /// from an address that is a multiple of 16 bytes; bank numbers assume a multiple of 128.
        ///
        /// ```
        /// # use modewise::{analysis::Access, dynamic::DynLayout};
        /// let column = |row_length: usize| DynLayout::new(32, row_length);
        /// assert_eq!(column(32).bank_conflicts(Access::of::<f32>()).ways(), 32);
        /// assert_eq!(column(33).bank_conflicts(Access::of::<f32>()).ways(), 1);
        /// ```
        #[try_form(try_bank_conflicts)]
        pub fn bank_conflicts(&self, access: Access) -> BankConflicts {
            let mut cost = BankConflicts::default();
            cost.add(&WarpRequests::new(self, access)?);
            Ok(cost)
        }

        /// What it costs in global memory for each thread to load or store all its values.
        ///
        /// The layout is read as for [`bank_conflicts`](Self::bank_conflicts). Offsets count
        /// elements from an address that is a multiple of 32 bytes.
        ///
        /// ```
        /// # use modewise::{analysis::Access, dynamic::DynLayout};
        /// let every_other = DynLayout::new(32, 2).sectors(Access::of::<f32>());
        /// assert_eq!((every_other.touched, every_other.ideal), (8, 4));
        /// ```
        #[try_form(try_sectors)]
        pub fn sectors(&self, access: Access) -> Sectors {
            WarpRequests::new(self, access).map(Sectors::of)
        }
    );

    fn coordinates_at(&self, offset: isize) -> Result<Vec<DynTuple>, Rule> {
        let indices = OffsetMap::of(self).locate(offset)?;
        let (size, limit) = (indices.len(), MATCH_LIMIT * 16 / self.flat().len().max(16));
        require(size <= limit, Rule::TooManyElements { size, limit })?;
        let shape = self.shape();
        Ok(indices.into_iter().map(|index| idx2crd(index, &shape)).collect())
    }
}
