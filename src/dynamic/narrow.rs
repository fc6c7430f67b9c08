//! The check that a layout can be evaluated in 32 bits.

use super::{DynLayout, DynTuple};
use crate::{
    error::{attempt, fallible, or_panic},
    ops::support::signs::check_integer_strides,
    value::check_narrow,
};

/// A layout whose size and offsets are known to fit `i32`. See [`DynLayout::narrow`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DynNarrow(DynLayout);

impl DynLayout {
    fallible!(
        /// Checks that the size and all offsets fit `i32`, as a generator of GPU code must.
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// assert_eq!(DynLayout::row_major((1 << 28, 4)).narrow().at((1, 3)), 7);
        /// assert!(DynLayout::row_major((1 << 29, 4)).try_narrow().is_err());
        /// ```
        #[try_form(try_narrow)]
        pub fn narrow(&self) -> DynNarrow {
            check_integer_strides(self.flat())?;
            check_narrow(self.flat(), self.swizzle_bits(), self.inner_offset())?;
            Ok(DynNarrow(self.clone()))
        }
    );
}

impl DynNarrow {
    /// [`DynLayout::at`], as an `i32`.
    ///
    /// # Panics
    ///
    /// Where `DynLayout::at` does, and if an offset past the shape does not fit.
    #[track_caller]
    pub fn at(&self, coordinate: impl Into<DynTuple>) -> i32 {
        let offset = self.0.at(coordinate);
        let too_wide = |_| crate::Rule::TooWideFor32Bits { magnitude: offset.unsigned_abs() };
        or_panic(attempt("at", || offset.try_into().map_err(too_wide)))
    }

    /// The layout that was checked.
    pub fn layout(&self) -> &DynLayout {
        &self.0
    }
}
