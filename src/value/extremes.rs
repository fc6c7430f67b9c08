//! The least and greatest offset under a swizzle, by branch and bound.
//!
//! A swizzle maps each aligned block to itself, so the greatest offset lies in the last block that
//! the layout reaches. The search halves the digits of one leaf at a time, from the largest stride
//! down. The offsets in a half agree in their high bits, and in the low bits that no stride touches.
//! Setting all other bits gives a ceiling, and a half whose ceiling cannot beat the best is skipped.

use super::{
    bounds::{Bounds, Measure},
    leaf::{LEAF_CAPACITY, LeafValue, Leaves},
    swizzle::SwizzleBits,
};

/// The steps after which the search for exact bounds settles for safe ones.
const SEARCH_STEPS: usize = 1 << 22;

impl SwizzleBits {
    /// The bounds of `self(start + layout(i))`: exact, unless the search runs out of steps. `start`
    /// plus each offset must fit `isize`.
    pub fn bounds(self, leaves: &(impl Leaves + ?Sized), start: isize) -> Option<Bounds> {
        let Bounds { least, greatest } = Measure::of(leaves).bounds()?;
        let inner = Bounds { least: start + least, greatest: start + greatest };
        self.search_bounds(&leaves.nontrivial(), start, SEARCH_STEPS)
            .or(Some(self.safe_bounds(inner)))
    }

    /// Exact bounds for these leaves of extent 2 or more, or `None` past `limit` steps.
    pub const fn search_bounds(
        self,
        leaves: &[LeafValue],
        start: isize,
        limit: usize,
    ) -> Option<Bounds> {
        let (mut search, mut inner) =
            (EdgeSearch::new(self, limit), Bounds { least: start, greatest: start });
        let mut rest = leaves;
        while let [leaf, others @ ..] = rest {
            if leaf.stride < 0 {
                inner.least -= leaf.reach() as isize;
            } else {
                inner.greatest += leaf.reach() as isize;
            }
            search.insert(*leaf);
            rest = others;
        }
        let greatest = search.greatest(inner.greatest, 0);
        // Complementing all bits reverses the order, so the least offset is found the same way.
        let least = !search.greatest(!inner.least, -1);
        if search.steps_left == 0 { None } else { Some(Bounds { least, greatest }) }
    }
}

/// A leaf with its stride made positive, and what the leaves of smaller stride add to it.
#[derive(Clone, Copy)]
struct EdgeLevel {
    extent: usize,
    stride: isize,
    reach_below: isize,
    /// The OR of the smaller strides.
    bits_below: isize,
}

/// The offsets `top - digit * stride`, for `digits` digits of one level, less all that later levels add.
#[derive(Clone, Copy)]
struct DigitRange {
    level: usize,
    digits: usize,
    top: isize,
}

/// Finds the greatest swizzled offset, with all bits complemented if `flip` is -1.
struct EdgeSearch {
    swizzle: SwizzleBits,
    /// By falling stride. Those past the last leaf have one digit.
    levels: [EdgeLevel; LEAF_CAPACITY],
    steps_left: usize,
    flip: isize,
    block_start: isize,
    best: isize,
}

impl EdgeSearch {
    const fn new(swizzle: SwizzleBits, steps_left: usize) -> Self {
        let levels =
            [EdgeLevel { extent: 1, stride: 0, reach_below: 0, bits_below: 0 }; LEAF_CAPACITY];
        Self { swizzle, levels, steps_left, flip: 0, block_start: 0, best: 0 }
    }

    const fn insert(&mut self, leaf: LeafValue) {
        let (stride, mut slot) = (leaf.stride.abs(), 0);
        while stride > 0 && self.levels[slot].stride >= stride {
            self.levels[slot].reach_below += leaf.reach() as isize;
            self.levels[slot].bits_below |= stride;
            slot += 1;
        }
        let next = self.levels[slot];
        let mut moved = EdgeLevel {
            extent: leaf.extent,
            stride,
            reach_below: next.reach_below + (next.extent as isize - 1) * next.stride,
            bits_below: next.bits_below | next.stride,
        };
        while moved.stride > 0 {
            moved = core::mem::replace(&mut self.levels[slot], moved);
            slot += 1;
        }
    }

    const fn greatest(&mut self, top: isize, flip: isize) -> isize {
        (self.flip, self.block_start) = (flip, top & -self.swizzle.block());
        self.best = self.swizzled(top);
        self.descend(DigitRange { level: 0, digits: self.levels[0].extent, top });
        self.best
    }

    const fn swizzled(&self, offset: isize) -> isize {
        self.swizzle.apply(offset ^ self.flip) ^ self.flip
    }

    /// A number that none of these offsets exceeds once it is swizzled.
    const fn ceiling(&self, DigitRange { level, digits, top }: DigitRange) -> isize {
        if top < self.block_start {
            return isize::MIN;
        }
        let EdgeLevel { stride, reach_below, bits_below, .. } = self.levels[level];
        let bottom = top - (digits as isize - 1) * stride - reach_below;
        let differing = top ^ if bottom < self.block_start { self.block_start } else { bottom };
        let strides = bits_below | if digits > 1 { stride } else { 0 };
        let free = if differing == 0 {
            0
        } else {
            (isize::MAX >> (differing.leading_zeros() - 1)) & (strides | -strides)
        };
        self.swizzled(top) | self.swizzle.affected_by(free)
    }

    const fn descend(&mut self, mut part: DigitRange) {
        while self.steps_left > 0 && self.ceiling(part) > self.best {
            self.steps_left -= 1;
            if self.swizzled(part.top) > self.best {
                self.best = self.swizzled(part.top);
            } else if part.digits == 1 {
                // A single offset is its own ceiling, so there is a further level.
                part = DigitRange {
                    level: part.level + 1,
                    digits: self.levels[part.level + 1].extent,
                    ..part
                };
            } else {
                let upper = DigitRange { digits: part.digits / 2, ..part };
                let top = part.top - upper.digits as isize * self.levels[part.level].stride;
                let lower = DigitRange { digits: part.digits - upper.digits, top, ..part };
                let (first, second) = if self.ceiling(lower) > self.ceiling(upper) {
                    (lower, upper)
                } else {
                    (upper, lower)
                };
                self.descend(first);
                part = second;
            }
        }
    }
}
