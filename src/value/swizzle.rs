//! A swizzle's arithmetic, on parameters given as values.

use super::bounds::Bounds;
use crate::error::{Rule, require};
use core::fmt;

/// XORs one field of `bits` bits into another. The lower field starts at bit `base` and the other
/// `|shift|` bits higher; a positive `shift` changes the lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwizzleBits {
    pub bits: usize,
    pub base: usize,
    pub shift: isize,
}

impl SwizzleBits {
    pub const NONE: Self = Self { bits: 0, base: 0, shift: 0 };
    /// The bits that a swizzle may span, so that its period is a valid stride.
    pub const MAX_WIDTH: usize = isize::BITS as usize - 2;

    pub const fn check(self) -> Result<(), Rule> {
        let shift = self.shift.unsigned_abs();
        let top = self.bits.saturating_add(self.base).saturating_add(shift);
        if shift < self.bits {
            return Err(Rule::SwizzleOverlap { bits: self.bits, shift });
        }
        require(top <= Self::MAX_WIDTH, Rule::SwizzleTooWide { top, limit: Self::MAX_WIDTH })
    }

    /// Its own inverse, for negative offsets too.
    #[inline(always)]
    pub const fn apply(self, offset: isize) -> isize {
        let lower = ((1 << self.bits) - 1) << self.base;
        if self.shift >= 0 {
            offset ^ ((offset >> self.shift) & lower)
        } else {
            offset ^ ((offset & lower) << -self.shift)
        }
    }

    /// The least power of two whose multiples can be added before or after the swizzle alike.
    #[inline(always)]
    pub const fn period(self) -> isize {
        if self.bits == 0 { 1 } else { 1 << (self.bits + self.base + self.shift.unsigned_abs()) }
    }

    /// The size of the aligned blocks that the swizzle maps to themselves.
    #[inline(always)]
    pub const fn block(self) -> isize {
        if self.bits > 0 && self.shift > 0 { 1 << (self.bits + self.base) } else { self.period() }
    }

    /// Passes if aligned groups of `factor` offsets stay together and in order.
    #[inline(always)]
    pub const fn check_keeps_groups(self, factor: usize) -> Result<(), Rule> {
        let run = 1usize << self.base;
        require(
            self.bits == 0 || run.is_multiple_of(factor),
            Rule::SwizzleSplitsVector { run, factor },
        )
    }

    /// The same swizzle for elements `factor` times as wide.
    pub const fn upcast(self, factor: usize) -> Result<Self, Rule> {
        match self.check_keeps_groups(factor) {
            Ok(()) => Ok(Self {
                base: self.base.saturating_sub(factor.trailing_zeros() as usize),
                ..self
            }),
            Err(rule) => Err(rule),
        }
    }

    /// The same swizzle for elements `factor` times as narrow.
    pub fn downcast(self, factor: usize) -> Result<Self, Rule> {
        let run = 1usize << self.base;
        require(
            self.bits == 0 || factor.is_power_of_two(),
            Rule::SwizzleSplitsVector { run, factor },
        )?;
        let finer = Self { base: self.base + factor.trailing_zeros() as usize, ..self };
        finer.check().map(|()| finer)
    }

    /// Bounds that hold every swizzled offset, given those of the unswizzled ones.
    #[inline(always)]
    pub const fn safe_bounds(self, inner: Bounds) -> Bounds {
        Bounds { least: inner.least & -self.block(), greatest: inner.greatest | (self.block() - 1) }
    }

    /// The bits of a swizzled offset that can change when only these bits of the offset do.
    pub const fn affected_by(self, bits: isize) -> isize {
        bits | (self.apply(bits) ^ bits)
    }
}

impl fmt::Display for SwizzleBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sw<{},{},{}>", self.bits, self.base, self.shift)
    }
}
