//! Every index at one offset.
//!
//! Digits are chosen from the largest stride down. A digit is tried only if the smaller strides can
//! reach what it leaves, and their greatest common divisor divides that. When the strides nest, at
//! most one digit passes at each leaf.

use super::{
    leaf::{LEAF_CAPACITY, LeafValue},
    overlap::bezout,
};
use arrayvec::ArrayVec;
use core::ops::ControlFlow;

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

/// A layout, prepared for finding the indices at one offset after another.
pub struct Locator {
    /// By rising stride.
    levels: ArrayVec<LocateLevel, LEAF_CAPACITY>,
    /// The least offset, and its index.
    least: i128,
    origin: i128,
    reach: i128,
}

impl Locator {
    /// Takes the coalesced leaves of a layout with integer strides.
    pub fn new(leaves: &[LeafValue]) -> Self {
        let mut this = Self { levels: ArrayVec::new(), least: 0, origin: 0, reach: 0 };
        let (mut position, mut divisor) = (1, 0);
        for leaf in leaves {
            let (extent, stride) = (leaf.extent as i128, leaf.stride as i128);
            if stride < 0 {
                this.least += (extent - 1) * stride;
                this.origin += (extent - 1) * position;
            }
            this.levels.push(LocateLevel {
                extent,
                stride: stride.abs(),
                position: if stride < 0 { -position } else { position },
                reach_below: 0,
                divisor_below: 0,
            });
            position *= extent;
        }
        this.levels.sort_unstable_by_key(|level| level.stride);
        for level in &mut this.levels {
            (level.reach_below, level.divisor_below) = (this.reach, divisor);
            this.reach += (level.extent - 1) * level.stride;
            divisor = bezout(level.stride, divisor).0;
        }
        this
    }

    /// Gives `visit` each index at `offset`, in no fixed order, until it breaks. It breaks with `None`
    /// itself once `steps` are used up.
    pub fn each_index<B>(
        &self,
        offset: i128,
        steps: &mut usize,
        visit: &mut impl FnMut(usize) -> ControlFlow<Option<B>>,
    ) -> ControlFlow<Option<B>> {
        if !(0..=self.reach).contains(&(offset - self.least)) {
            return ControlFlow::Continue(());
        }
        descend(&self.levels, offset - self.least, self.origin, steps, visit)
    }
}

fn descend<B>(
    levels: &[LocateLevel],
    target: i128,
    index: i128,
    steps: &mut usize,
    visit: &mut impl FnMut(usize) -> ControlFlow<Option<B>>,
) -> ControlFlow<Option<B>> {
    let [below @ .., level] = levels else {
        return if target == 0 { visit(index as usize) } else { ControlFlow::Continue(()) };
    };
    level.digits(target).try_for_each(|digit| {
        let Some(left) = steps.checked_sub(1) else { return ControlFlow::Break(None) };
        *steps = left;
        descend(below, target - digit * level.stride, index + digit * level.position, steps, visit)
    })
}
