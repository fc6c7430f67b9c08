//! Recasts on flat lists of leaves.

use super::formulas::{StepsWithin, UpcastExtent, UpcastRule};
use crate::{
    error::{Rule, require},
    ops::{compose::formulas::ReachBelow, support::signs::check_integer_strides},
    value::{LeafValue, Leaves},
};

/// Checks that dividing each offset by `factor` can be done leaf by leaf.
#[inline(always)]
pub fn check_upcast(leaves: &(impl Leaves + ?Sized), factor: usize) -> Result<(), Rule> {
    check_integer_strides(leaves)?;
    require(factor > 0, Rule::ZeroDivisor {})?;
    let mut reach = 0usize;
    leaves.try_each(
        #[inline(always)]
        |mode| {
            let stride = mode.stride.unsigned_abs();
            require(
                UpcastRule(factor, mode.extent, stride),
                Rule::UpcastStride { stride, factor },
            )?;
            if mode.moves() && StepsWithin(factor, stride) {
                require(mode.stride > 0, Rule::NegativeStride { magnitude: stride })?;
                reach = reach.saturating_add(ReachBelow(factor, mode.extent, stride));
            }
            Ok(())
        },
    )?;
    require(reach < factor, Rule::UpcastCarry { reach, factor })
}

/// One leaf of a checked upcast.
#[inline(always)]
pub fn upcast_leaf(mode: LeafValue, factor: usize) -> LeafValue {
    let stride = mode.stride.unsigned_abs();
    let extent = UpcastExtent(factor, mode.extent, stride);
    LeafValue::new(extent, stride.div_ceil(factor.max(1)) as isize * mode.stride.signum())
}

/// The number of the leaf that a downcast widens: of those with stride 1, the last of the longest.
/// Failing that it is the last of extent 0 or 1, whose stride is never used. Its stride becomes 1, and all
/// others are multiplied by the factor.
#[inline(always)]
pub fn unit_leaf(leaves: &(impl Leaves + ?Sized)) -> Result<usize, Rule> {
    check_integer_strides(leaves)?;
    let (mut best, mut spare, mut index) = (None::<(usize, usize)>, None, 0);
    leaves.each(
        #[inline(always)]
        |mode| {
            if mode.stride == 1 {
                best = best.max(Some((mode.extent, index)));
            } else if mode.extent <= 1 {
                spare = Some(index);
            }
            index += 1;
        },
    );
    best.map(|(_, index)| index).or(spare).ok_or(Rule::NoUnitStride {})
}
