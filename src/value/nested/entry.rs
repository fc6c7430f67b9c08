//! One number of a run-time tuple.

use crate::{
    error::{Rule, require},
    value::leaf::Axis,
};

/// One leaf of a tuple. It is wide enough for any argument, so conversions cannot fail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Entry {
    pub value: i128,
    pub axis: Axis,
}

impl Entry {
    #[inline]
    pub const fn new(value: i128) -> Self {
        Self { value, axis: Axis::SCALAR }
    }

    #[inline]
    pub fn magnitude(self) -> Result<usize, Rule> {
        require(self.axis.is_scalar(), Rule::NotAnInteger {})?;
        usize::try_from(self.value.unsigned_abs()).map_err(|_| Rule::SizeOverflow {})
    }

    #[inline]
    pub fn extent(self) -> Result<usize, Rule> {
        let magnitude = self.magnitude()?;
        require(self.value >= 0, Rule::NegativeExtent { magnitude })?;
        Ok(magnitude)
    }
}
