//! Inverses on flat lists of leaves.

use crate::{
    error::{Rule, require},
    ops::{
        coalesce::values::{coalesce_into, push_merged},
        support::{
            signs::{check_integer_strides, check_not_negative},
            sort::insertion_sort,
        },
    },
    value::{LEAF_CAPACITY, LeafList, LeafValue, Leaves, check_fits},
};
use arrayvec::ArrayVec;

/// The coalesced modes of positive stride, sorted by it, each with the index of its digit 1.
pub fn sorted_with_positions(
    leaves: &(impl Leaves + ?Sized),
) -> ArrayVec<(LeafValue, isize), LEAF_CAPACITY> {
    let (mut coalesced, mut sorted, mut position) = (LeafList::new(), ArrayVec::new(), 1);
    coalesce_into(leaves, &mut coalesced);
    for &mode in &coalesced {
        sorted.extend((mode.stride > 0).then_some((mode, position)));
        position *= mode.extent as isize;
    }
    insertion_sort(&mut sorted, |(mode, _)| mode.stride);
    sorted
}

fn check_invertible(leaves: &(impl Leaves + ?Sized)) -> Result<(), Rule> {
    check_integer_strides(leaves)?;
    require(!leaves.is_empty_layout(), Rule::Empty {})
}

/// Fills the empty `list` with the coalesced `R` for which `layout(R(i)) = i`.
pub fn right_inverse_into(
    leaves: &(impl Leaves + ?Sized),
    list: &mut LeafList,
) -> Result<(), Rule> {
    check_invertible(leaves)?;
    let mut run = 1;
    for (mode, position) in sorted_with_positions(leaves) {
        if mode.stride == run {
            push_merged(list, LeafValue::new(mode.extent, position));
            run *= mode.extent as isize;
        }
    }
    Ok(())
}

/// Fills the empty `list` with the coalesced `L` for which `layout(L(layout(i))) = layout(i)`.
pub fn left_inverse_into(leaves: &(impl Leaves + ?Sized), list: &mut LeafList) -> Result<(), Rule> {
    check_invertible(leaves)?;
    let mut coalesced = LeafList::new();
    coalesce_into(leaves, &mut coalesced);
    check_not_negative(coalesced.as_slice())?;
    let (mut smaller, mut extent, mut position) = (1usize, 1usize, 0);
    let mut unmerged = LeafList::new();
    for (mode, next_position) in sorted_with_positions(leaves) {
        let (stride, span) = (mode.stride.unsigned_abs(), extent * smaller);
        require(stride >= span, Rule::Interleaved { stride, span })?;
        require(stride.is_multiple_of(smaller), Rule::StridesDoNotDivide { stride, smaller })?;
        unmerged.push(LeafValue::new(stride / smaller, position));
        (smaller, extent, position) = (stride, mode.extent, next_position);
    }
    if unmerged.is_empty() {
        // Every offset is 0, so any extent would do. This one is CuTe's.
        extent = coalesced.first().map_or(1, |mode| mode.extent);
    }
    unmerged.push(LeafValue::new(extent, position));
    check_fits(unmerged.as_slice())?;
    coalesce_into(unmerged.as_slice(), list);
    Ok(())
}
