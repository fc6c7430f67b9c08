//! Whether two coordinates share an offset.

use super::leaf::{Axis, LEAF_CAPACITY, LeafValue, Leaves};
use crate::error::Rule;

/// The steps after which the exact search gives up.
const SEARCH_STEPS: usize = 1 << 20;

/// Passes if no two coordinates share an offset. The layout must fit `isize`.
///
/// Fails with `Overlap`, or with `SearchLimit` if that cannot be decided quickly.
#[inline(always)]
pub fn check_injective(leaves: &(impl Leaves + Copy)) -> Result<(), Rule> {
    if strides_nest(leaves) || leaves.is_empty_layout() {
        return Ok(());
    }
    // Beside one unit stride, a second that does not nest surely overlaps. The search then only
    // finds the indices for the error, and saying so keeps its call off the path that goes on.
    let mut spread = 0;
    leaves.each(
        #[inline(always)]
        |leaf| spread += usize::from(leaf.stride.unsigned_abs() != 1),
    );
    let found = search_leaves(*leaves);
    if leaves.leaf_count() <= 2 && spread <= 1 {
        found.and(Err(Rule::Overlap { first: 0, second: 0 }))
    } else {
        found
    }
}

#[cold]
#[inline(never)]
fn search_leaves(leaves: impl Leaves) -> Result<(), Rule> {
    find_overlap(&leaves.nontrivial(), SEARCH_STEPS)
}

/// The cheap test: each stride exceeds the reach of all the others that are no larger.
#[inline(always)]
fn strides_nest(leaves: &impl Leaves) -> bool {
    let (mut nested, mut index) = (true, 0);
    leaves.each(
        #[inline(always)]
        |leaf| {
            let (stride, mut reach, mut other_index) = (leaf.stride.unsigned_abs(), 0, 0);
            leaves.each(
                #[inline(always)]
                |other| {
                    let is_below = other.axis == leaf.axis && other.stride.unsigned_abs() <= stride;
                    if other_index != index && is_below {
                        reach += other.reach();
                    }
                    other_index += 1;
                },
            );
            nested &= leaf.extent <= 1 || stride > reach;
            index += 1;
        },
    );
    nested
}

/// The exact test, on the leaves of extent 2 or more.
pub const fn find_overlap(leaves: &[LeafValue], limit: usize) -> Result<(), Rule> {
    let (mut index, mut position) = (0, 1);
    while index < leaves.len() {
        if leaves[index].stride == 0 {
            return Err(Rule::Overlap { first: 0, second: position });
        }
        let mut first_on_axis = 0;
        while leaves[first_on_axis].axis.0 != leaves[index].axis.0 {
            first_on_axis += 1;
        }
        if first_on_axis == index {
            let mut search = Search::new(leaves, leaves[index].axis, limit);
            if let Err(rule) = search.differences(0, 0, 0, 0) {
                return Err(rule);
            }
        }
        position *= leaves[index].extent;
        index += 1;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Level {
    most: i128,
    stride: i128,
    /// The index of digit 1, negated if the leaf's stride is negative.
    position: i128,
    /// The reach, and the greatest common divisor of the strides, of this level and all later ones.
    reach: i128,
    divisor: i128,
}

/// Looks for digit differences, not all zero, whose offsets sum to zero: largest stride first.
struct Search {
    levels: [Level; LEAF_CAPACITY],
    count: usize,
    steps: usize,
    limit: usize,
}

impl Search {
    const fn new(leaves: &[LeafValue], axis: Axis, limit: usize) -> Self {
        let blank = Level { most: 0, stride: 0, position: 0, reach: 0, divisor: 0 };
        let (mut levels, mut count, mut index, mut position) = ([blank; LEAF_CAPACITY], 0, 0, 1);
        while index < leaves.len() {
            let leaf = leaves[index];
            if leaf.axis.0 == axis.0 && leaf.stride != 0 {
                let (stride, mut slot) = (leaf.stride.unsigned_abs() as i128, count);
                while slot > 0 && levels[slot - 1].stride < stride {
                    levels[slot] = levels[slot - 1];
                    slot -= 1;
                }
                let position = position * leaf.stride.signum() as i128;
                levels[slot] = Level { most: leaf.extent as i128 - 1, stride, position, ..blank };
                count += 1;
            }
            position *= leaf.extent as i128;
            index += 1;
        }
        let mut level = count;
        while level > 0 {
            let (later, this) = (levels[level], &mut levels[level - 1]);
            this.reach = later.reach + this.most * this.stride;
            this.divisor = bezout(this.stride, later.divisor).0;
            level -= 1;
        }
        Self { levels, count, steps: 0, limit }
    }

    /// Tries each difference at `level` that later levels could complete to `target`. Earlier
    /// differences put the two coordinates at the indices `first` and `second`.
    const fn differences(
        &mut self,
        level: usize,
        target: i128,
        first: i128,
        second: i128,
    ) -> Result<(), Rule> {
        if level == self.count {
            let (first, second) = if first < second { (first, second) } else { (second, first) };
            let overlap = Rule::Overlap { first: first as usize, second: second as usize };
            return if first == second { Ok(()) } else { Err(overlap) };
        }
        let (Level { most, stride, position, .. }, later) =
            (self.levels[level], self.levels[level + 1]);
        // By symmetry, the first difference that is not zero is positive.
        let floor = if first == second { 0 } else { -most };
        let lowest = -(later.reach - target).div_euclid(stride);
        let mut difference = if lowest < floor { floor } else { lowest };
        // What is left must be a multiple of the later strides' divisor, which fixes a residue.
        let mut period = 1;
        if later.divisor != 0 {
            let (common, inverse) = bezout(stride, later.divisor);
            period = later.divisor / common;
            difference += (target / common % period * inverse - difference).rem_euclid(period);
        }
        while difference <= most && difference * stride <= target + later.reach {
            self.steps += 1;
            if self.steps > self.limit {
                return Err(Rule::SearchLimit { steps: self.limit });
            }
            let moved = difference * position;
            let (first, second) =
                if moved > 0 { (first + moved, second) } else { (first, second - moved) };
            if let Err(rule) =
                self.differences(level + 1, target - difference * stride, first, second)
            {
                return Err(rule);
            }
            difference += period;
        }
        Ok(())
    }
}

/// The greatest common divisor `g`, and an `x` with `a * x = g` modulo `b`.
pub const fn bezout(mut a: i128, mut b: i128) -> (i128, i128) {
    let (mut x, mut next_x) = (1, 0);
    while b != 0 {
        (x, next_x) = (next_x, x - a / b * next_x);
        (a, b) = (b, a % b);
    }
    (a, x)
}
