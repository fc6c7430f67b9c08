//! Every index at one offset.
//!
//! Digits are chosen from the largest stride down. A digit is tried only if the smaller strides can
//! reach what it leaves, and their greatest common divisor divides that. When the strides nest, at
//! most one digit passes at each leaf.

use super::{STEP_LIMIT, function::OffsetMap};
use crate::{
    error::{Rule, require},
    value::bezout,
};
use alloc::vec::Vec;

/// One leaf, turned round if its stride is negative.
struct LocateLevel {
    extent: i128,
    stride: i128,
    /// What one step adds to the index.
    position: i128,
    /// The reach, and the greatest common divisor, of the strides below this one.
    reach_below: i128,
    divisor_below: i128,
}

impl LocateLevel {
    /// The digits that could be part of a sum to `target`.
    fn digits(&self, target: i128) -> impl Iterator<Item = i128> + use<> {
        let (mut first, mut last, mut period) = (0, self.extent - 1, 1);
        if self.stride != 0 {
            first = first.max(-(self.reach_below - target).div_euclid(self.stride));
            last = last.min(target.div_euclid(self.stride));
        }
        if self.divisor_below != 0 {
            let (common, inverse) = bezout(self.stride, self.divisor_below);
            period = self.divisor_below / common;
            first += (target / common % period * inverse - first).rem_euclid(period);
            last = if target % common == 0 { last } else { -1 };
        }
        (first..=last).step_by(period as usize)
    }
}

struct LocateSearch {
    found: Vec<usize>,
    steps: usize,
}

impl LocateSearch {
    fn descend(&mut self, levels: &[LocateLevel], target: i128, index: i128) -> Result<(), Rule> {
        let [below @ .., level] = levels else {
            self.found.extend((target == 0).then_some(index as usize));
            return Ok(());
        };
        for digit in level.digits(target) {
            self.steps += 1;
            require(self.steps <= STEP_LIMIT, Rule::SearchLimit { steps: STEP_LIMIT })?;
            self.descend(below, target - digit * level.stride, index + digit * level.position)?;
        }
        Ok(())
    }
}

impl OffsetMap {
    /// The indices at `offset`, in increasing order.
    pub fn locate(&self, offset: isize) -> Result<Vec<usize>, Rule> {
        self.check_integer_strides()?;
        let mut target = self.swizzle.apply(offset) as i128 - self.start as i128;
        let (mut levels, mut position, mut origin) = (Vec::new(), 1, 0);
        for mode in &self.modes {
            let (extent, stride) = (mode.extent as i128, mode.stride as i128);
            if stride < 0 {
                target -= (extent - 1) * stride;
                origin += (extent - 1) * position;
            }
            levels.push(LocateLevel {
                extent,
                stride: stride.abs(),
                position: if stride < 0 { -position } else { position },
                reach_below: 0,
                divisor_below: 0,
            });
            position *= extent;
        }
        levels.sort_unstable_by_key(|level| level.stride);
        let (mut reach, mut divisor) = (0, 0);
        for level in &mut levels {
            (level.reach_below, level.divisor_below) = (reach, divisor);
            reach += (level.extent - 1) * level.stride;
            divisor = bezout(level.stride, divisor).0;
        }
        let mut search = LocateSearch { found: Vec::new(), steps: 0 };
        if (0..=reach).contains(&target) {
            search.descend(&levels, target, origin)?;
        }
        search.found.sort_unstable();
        Ok(search.found)
    }
}
