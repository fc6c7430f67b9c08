//! Whether two layouts, swizzled or not, are one function.

use super::{STEP_LIMIT, function::OffsetMap};
use crate::{
    error::{Rule, require},
    ops::coalesce::values::same_function,
    value::{LeafList, LeafValue},
};
use alloc::vec::Vec;

impl OffsetMap {
    /// Whether the sizes, and the offsets at every index, are equal.
    pub fn equals(&self, other: &Self) -> Result<bool, Rule> {
        if self.size() != other.size() || self.size() == 0 {
            return Ok(self.size() == other.size());
        }
        if self.swizzle == other.swizzle {
            return Ok(self.start == other.start && same_function(&*self.modes, &*other.modes));
        }
        // Only one of them can have basis strides, since the other has a swizzle.
        if self.check_integer_strides().and(other.check_integer_strides()).is_err() {
            return Ok(false);
        }
        let mut pair = [self, other].map(|whole| Self { modes: LeafList::new(), ..*whole });
        let Some(leaves) = common_leaves(&self.modes, &other.modes) else {
            return self.equals_at_each_index(other);
        };
        // After `period` steps along a leaf, both swizzles are back where they began, and each side
        // has moved by a plain multiple of its stride. So one period of each leaf decides.
        for [left, right] in leaves {
            let period = self.period(left.stride).max(other.period(right.stride));
            if left.extent > period && left.stride != right.stride {
                return Ok(false);
            }
            pair[0].modes.push(LeafValue::new(left.extent.min(period), left.stride));
            pair[1].modes.push(LeafValue::new(left.extent.min(period), right.stride));
        }
        pair[0].equals_at_each_index(&pair[1])
    }

    /// The fewest steps of `stride` that add up to a multiple of the swizzle's period.
    fn period(&self, stride: isize) -> usize {
        let bits = self.swizzle.period().trailing_zeros();
        1 << bits.saturating_sub(stride.trailing_zeros())
    }

    fn equals_at_each_index(&self, other: &Self) -> Result<bool, Rule> {
        let size = self.size();
        // Taking indices from both ends finds a difference in a high digit early.
        let mut indices = (0..size.min(STEP_LIMIT) / 2 + 1).flat_map(|low| [low, size - 1 - low]);
        if indices.any(|index| self.at(index) != other.at(index)) {
            return Ok(false);
        }
        require(size <= STEP_LIMIT, Rule::SearchLimit { steps: STEP_LIMIT }).map(|()| true)
    }
}

/// Cuts two coalesced lists of one size into leaves of equal extents, if they can be.
fn common_leaves(left: &[LeafValue], right: &[LeafValue]) -> Option<Vec<[LeafValue; 2]>> {
    let mut stacks = [left, right].map(|modes| modes.iter().rev().copied().collect::<LeafList>());
    let mut pairs = Vec::new();
    while let [Some(a), Some(b)] = stacks.each_mut().map(LeafList::pop) {
        let extent = a.extent.min(b.extent);
        for (stack, mode) in stacks.iter_mut().zip([a, b]) {
            if !mode.extent.is_multiple_of(extent) {
                return None;
            }
            if mode.extent > extent {
                stack.push(LeafValue::new(mode.extent / extent, mode.stride * extent as isize));
            }
        }
        pairs.push([a, b].map(|mode| LeafValue::new(extent, mode.stride)));
    }
    Some(pairs)
}
