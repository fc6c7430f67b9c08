//! Size and extreme offsets, with every overflow caught.

use super::{
    leaf::{LeafValue, Leaves},
    swizzle::SwizzleBits,
};
use crate::error::{Rule, require};

const LIMIT: usize = isize::MAX as usize;

/// The least and greatest offset of a layout that has elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub least: isize,
    pub greatest: isize,
}

/// Running totals over leaves. An extent of 0 counts as 1, so that every part of a layout that
/// passes the check would pass too.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    product: usize,
    empty: bool,
    below: usize,
    above: usize,
    /// `isize::MAX` and its negative stand for strides that overflowed when they were made.
    saturated_stride: bool,
}

impl Measure {
    pub const NOTHING: Self =
        Self { product: 1, empty: false, below: 0, above: 0, saturated_stride: false };

    #[inline(always)]
    pub fn of(leaves: &(impl Leaves + ?Sized)) -> Self {
        let mut measure = Self::NOTHING;
        leaves.each(
            #[inline(always)]
            |leaf| measure = measure.with(leaf),
        );
        measure
    }

    #[inline(always)]
    pub const fn with(self, leaf: LeafValue) -> Self {
        let (below, above) = if leaf.stride < 0 { (leaf.reach(), 0) } else { (0, leaf.reach()) };
        Self {
            product: self.product.saturating_mul(if leaf.extent == 0 { 1 } else { leaf.extent }),
            empty: self.empty | (leaf.extent == 0),
            below: self.below.saturating_add(below),
            above: self.above.saturating_add(above),
            saturated_stride: self.saturated_stride | (leaf.stride.unsigned_abs() >= LIMIT),
        }
    }

    /// Passes if the size, each stride and the cosize fit `isize`.
    #[inline(always)]
    pub const fn check(self) -> Result<(), Rule> {
        if self.product > LIMIT {
            Err(Rule::SizeOverflow {})
        } else if self.saturated_stride || self.below.saturating_add(self.above) >= LIMIT {
            Err(Rule::OffsetOverflow {})
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub const fn size(self) -> usize {
        if self.empty { 0 } else { self.product }
    }

    /// The size with each extent of 0 counted as 1.
    #[inline(always)]
    pub const fn padded_size(self) -> usize {
        self.product
    }

    /// `None` for an empty layout. Exact once `check` has passed.
    #[inline(always)]
    pub const fn bounds(self) -> Option<Bounds> {
        let bounds =
            Bounds { least: (self.below as isize).wrapping_neg(), greatest: self.above as isize };
        if self.empty { None } else { Some(bounds) }
    }
}

impl Bounds {
    /// Greatest minus least offset, plus one.
    #[inline(always)]
    pub const fn cosize(bounds: Option<Self>) -> usize {
        match bounds {
            Some(Self { least, greatest }) => greatest.abs_diff(least).wrapping_add(1),
            None => 0,
        }
    }
}

/// The invariant of every layout: size, strides and cosize fit `isize`.
#[inline(always)]
pub fn check_fits(leaves: &(impl Leaves + ?Sized)) -> Result<(), Rule> {
    Measure::of(leaves).check()
}

/// The invariant of a swizzled layout, given that of its leaves: `swizzle(start + offset)` fits
/// `isize`. Extents of 0 are left out, so that each mode of an empty layout would pass too.
#[inline(always)]
pub fn check_fits_under(
    leaves: &(impl Leaves + ?Sized),
    swizzle: SwizzleBits,
    start: isize,
) -> Result<(), Rule> {
    let Measure { below, above, .. } = Measure::of(leaves);
    let inner = start.checked_sub_unsigned(below).zip(start.checked_add_unsigned(above));
    let (least, greatest) = inner.ok_or(Rule::OffsetOverflow {})?;
    let Bounds { least, greatest } = swizzle.safe_bounds(Bounds { least, greatest });
    require(greatest.abs_diff(least) < LIMIT, Rule::OffsetOverflow {})
}

/// Passes if the size and every `swizzle(start + offset)` of a layout that fits `isize` fit `i32`.
#[inline(always)]
pub fn check_narrow(
    leaves: &(impl Leaves + ?Sized),
    swizzle: SwizzleBits,
    start: isize,
) -> Result<(), Rule> {
    let fits =
        |magnitude| require(magnitude <= i32::MAX as usize, Rule::TooWideFor32Bits { magnitude });
    let measure = Measure::of(leaves);
    if let Some(Bounds { least, greatest }) = measure.bounds() {
        let bounds =
            swizzle.safe_bounds(Bounds { least: start + least, greatest: start + greatest });
        fits(bounds.greatest.unsigned_abs().max(bounds.least.unsigned_abs()))?;
    }
    fits(measure.padded_size())
}
