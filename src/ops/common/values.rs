//! Common runs on flat lists of leaves.

use crate::{
    error::{Rule, require},
    ops::{
        inverse::values::{right_inverse_into, sorted_with_positions},
        support::signs::{check_integer_strides, check_not_negative},
    },
    value::{LeafList, LeafValue, Leaves, Locator, SwizzleBits},
};
use core::ops::ControlFlow;

/// The steps after which the search for a longer run settles for the one that it has.
const SEARCH_STEPS: usize = 1 << 20;

/// A count `n` such that the offsets `0..n` sit at the same indices in `a` and in `b`.
///
/// It follows `b`'s right inverse through the modes of `a`, and is 0 if either is empty. No greater
/// count exists, unless a layout repeats an offset or has a negative stride.
pub fn common_run(a: &(impl Leaves + ?Sized), b: &(impl Leaves + ?Sized)) -> Result<usize, Rule> {
    check_integer_strides(a)?;
    check_integer_strides(b)?;
    if a.is_empty_layout() || b.is_empty_layout() {
        return Ok(0);
    }
    let (modes, mut inverse, mut run) = (sorted_with_positions(a), LeafList::new(), 1);
    right_inverse_into(b, &mut inverse)?;
    for step in inverse {
        let wanted = (run as isize, step.stride);
        let shared = modes.iter().find(|(mode, position)| (mode.stride, *position) == wanted);
        let extent = shared.map_or(1, |(mode, _)| mode.extent.min(step.extent));
        run *= extent;
        if extent < step.extent {
            break;
        }
    }
    Ok(run)
}

/// Fills the empty `list` with the first [`common_run`] indices of `b`'s right inverse, coalesced.
pub fn common_layout_into(
    a: &(impl Leaves + ?Sized),
    b: &(impl Leaves + ?Sized),
    list: &mut LeafList,
) -> Result<(), Rule> {
    let mut left = common_run(a, b)?;
    require(left > 0, Rule::Empty {})?;
    right_inverse_into(b, list)?;
    list.retain(|leaf| {
        leaf.extent = leaf.extent.min(left);
        left /= leaf.extent;
        leaf.extent > 1
    });
    Ok(())
}

/// [`common_run`] of two layouts, each given with its swizzle and the offset inside that.
#[inline]
pub fn common_vector(
    (a, a_swizzle, a_start): (&(impl Leaves + ?Sized), SwizzleBits, isize),
    (b, b_swizzle, b_start): (&(impl Leaves + ?Sized), SwizzleBits, isize),
) -> Result<usize, Rule> {
    let run = common_run(a, b)?;
    require(a_start == 0 && b_start == 0, Rule::Swizzled {})?;
    let counts_up = check_not_negative(a).and(check_not_negative(b)).is_ok();
    if run == 0 || (counts_up && a_swizzle.bits == 0 && b_swizzle.bits == 0) {
        return Ok(run);
    }
    let swizzles = [a_swizzle, b_swizzle];
    Ok(extend_run(&a.nontrivial(), &b.nontrivial(), swizzles, sure_run(swizzles, run)))
}

/// The first offset that the swizzles send to different places, or to one at or past `run`.
fn sure_run([a, b]: [SwizzleBits; 2], run: usize) -> usize {
    let (mut count, mut bit) = (0isize, isize::BITS - 2);
    // Take aligned blocks, each of a power of two, for as long as the whole block passes.
    loop {
        let free = (1 << bit) - 1;
        let agree =
            (0..bit).map(|place| 1 << place).chain([count]).all(|x| a.apply(x) == b.apply(x));
        let fits =
            agree && count & free == 0 && ((a.apply(count) | a.affected_by(free)) as usize) < run;
        match (fits, bit) {
            (true, _) => count += free + 1,
            (false, 0) => return count as usize,
            (false, _) => bit -= 1,
        }
        if fits {
            bit = count.trailing_zeros();
        }
    }
}

/// Counts on from `run`, for as long as the index of each offset in `a` gives it in `b` too.
fn extend_run(
    a: &[LeafValue],
    b: &[LeafValue],
    swizzles: [SwizzleBits; 2],
    mut run: usize,
) -> usize {
    let (locator, mut steps) = (Locator::new(a), SEARCH_STEPS);
    loop {
        let [in_a, in_b] = swizzles.map(|swizzle| swizzle.apply(run as isize));
        let first = locator
            .each_index(in_a as i128, &mut steps, &mut |index| ControlFlow::Break(Some(index)));
        let ControlFlow::Break(Some(mut index)) = first else { return run };
        let mut offset = 0;
        for leaf in b {
            offset += (index % leaf.extent) as isize * leaf.stride;
            index /= leaf.extent;
        }
        if index > 0 || offset != in_b {
            return run;
        }
        run += 1;
    }
}
