//! A swizzle's arithmetic, on parameters given as values.

use super::{
    bounds::{Bounds, Measure},
    leaf::{LEAF_CAPACITY, LeafValue, Leaves},
};
use crate::error::{Rule, require};
use core::fmt;

/// The steps after which the search for exact bounds settles for safe ones.
const SEARCH_STEPS: usize = 1 << 20;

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
    const fn block(self) -> isize {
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

    /// The bounds of `self(start + layout(i))`: exact, unless finding them takes a million steps.
    /// `start` plus each offset must fit `isize`.
    pub fn bounds(self, leaves: &(impl Leaves + ?Sized), start: isize) -> Option<Bounds> {
        let Bounds { least, greatest } = Measure::of(leaves).bounds()?;
        let inner = Bounds { least: start + least, greatest: start + greatest };
        self.search_bounds(&leaves.nontrivial(), start, SEARCH_STEPS)
            .or(Some(self.safe_bounds(inner)))
    }

    /// Exact bounds for these leaves of extent 2 or more, or `None` past `limit` steps.
    ///
    /// The swizzle keeps blocks, so only the offsets in the first and last block need a look.
    pub const fn search_bounds(
        self,
        leaves: &[LeafValue],
        start: isize,
        limit: usize,
    ) -> Option<Bounds> {
        let (mut sorted, mut index) = ([LeafValue::UNIT; LEAF_CAPACITY], 0);
        let mut inner = Bounds { least: start, greatest: start };
        while index < leaves.len() {
            let (leaf, mut slot) = (leaves[index], index);
            if leaf.stride < 0 {
                inner.least -= leaf.reach() as isize;
            } else {
                inner.greatest += leaf.reach() as isize;
            }
            while slot > 0 && sorted[slot - 1].stride < leaf.stride.abs() {
                sorted[slot] = sorted[slot - 1];
                slot -= 1;
            }
            sorted[slot] =
                LeafValue::new(if leaf.stride == 0 { 1 } else { leaf.extent }, leaf.stride.abs());
            index += 1;
        }
        let sorted = sorted.split_at(leaves.len()).0;
        let mut search = EdgeSearch { swizzle: self, steps_left: limit, flip: 0, best: isize::MIN };
        search.descend(sorted, inner.greatest, inner.greatest & -self.block());
        let greatest = search.best;
        // Complementing all bits reverses the order, so the least offset is found the same way.
        (search.flip, search.best) = (-1, isize::MIN);
        search.descend(sorted, !inner.least, !inner.least & -self.block());
        if search.steps_left == 0 { None } else { Some(Bounds { least: !search.best, greatest }) }
    }
}

/// Finds the greatest swizzled offset, with all bits complemented if `flip` is -1.
struct EdgeSearch {
    swizzle: SwizzleBits,
    steps_left: usize,
    flip: isize,
    best: isize,
}

impl EdgeSearch {
    const fn descend(&mut self, leaves: &[LeafValue], mut offset: isize, block_start: isize) {
        let [leaf, rest @ ..] = leaves else {
            let swizzled = self.swizzle.apply(offset ^ self.flip) ^ self.flip;
            self.best = if swizzled > self.best { swizzled } else { self.best };
            return;
        };
        let (mut left, block_end) = (leaf.extent, block_start | (self.swizzle.block() - 1));
        while self.best < block_end && self.steps_left > 0 {
            self.steps_left -= 1;
            self.descend(rest, offset, block_start);
            left -= 1;
            if left == 0 || offset - block_start < leaf.stride {
                return;
            }
            offset -= leaf.stride;
        }
    }
}

impl fmt::Display for SwizzleBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sw<{},{},{}>", self.bits, self.base, self.shift)
    }
}
