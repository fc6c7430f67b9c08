//! Chooses how `copy` moves its elements.

use super::{
    TARGET_SOURCE_KEYS,
    blocked::copy_nest,
    nest::Nest,
    operand::{Loads, Stores},
    plan::has_basis,
    walk::{Group, PLANS_AT_RUN_TIME, follow_plan, planned, walk, with_keys},
};
use crate::{
    error::site::Finding,
    tensor::{AnyLayout, Tensor},
    value::SwizzleBits,
};

/// Up to this size, loops that are planned at compile time beat blocks that are planned at run time.
const INLINE_BYTES: usize = 4096;

/// Checks the shapes, then copies each element that neither side masks.
#[inline(always)]
pub fn copy_tensor<T, S, D, From, To>(source: Tensor<S, From>, target: Tensor<D, To>) -> Finding
where
    T: Copy,
    S: Loads<Element = T>,
    D: Stores<Element = T>,
    From: AnyLayout,
    To: AnyLayout,
{
    let has_offsets = const {
        !(From::MAY_SWIZZLE && From::OUTLINE.is_some() || has_basis(From::OUTLINE))
            && !(To::MAY_SWIZZLE && To::OUTLINE.is_some() || has_basis(To::OUTLINE))
    };
    let unswizzled = |layout: (SwizzleBits, isize)| layout.0.bits == 0 && layout.1 == 0;
    let group = (target, source);
    if has_offsets
        && unswizzled(group.0.layout.swizzle())
        && unswizzled(group.1.layout.swizzle())
        && let (Some(to), Some(from)) = (group.0.storage.address(), group.1.storage.address())
    {
        // SAFETY: these are the origins of two safe views, whose keys are offsets. By I3 the
        // source cannot reach an element of the target.
        return unsafe { copy_memory(&group, to, from) };
    }
    walk(
        group,
        TARGET_SOURCE_KEYS,
        #[inline(always)]
        |(mut to, from)| {
            if let (Some(to), Some(from)) = (D::element_mut(&mut to), S::element(&from)) {
                *to = *from;
            }
        },
    )
}

/// # Safety
/// For each coordinate of `group`, `to` plus its first key is writable and `from` plus its second
/// is readable. No element is both.
#[inline(always)]
unsafe fn copy_memory<T: Copy, G: Group<2>>(group: &G, to: *mut T, from: *const T) -> Finding {
    let size = group.check(TARGET_SOURCE_KEYS)?;
    if size == 0 {
        return Ok(());
    }
    let is_small = !PLANS_AT_RUN_TIME || size <= INLINE_BYTES / size_of::<T>().max(1);
    // A run is one access, as wide as the compiler can make it.
    let has_runs = const { matches!(G::PLAN, Some([inner, ..]) if inner.is_contiguous()) };
    let run = if has_runs { planned::<2, G, 0>(group).0 } else { 1 };
    let copy_run = with_keys(
        #[inline(always)]
        |[to_key, from_key]| {
            // SAFETY: the keys are those of a coordinate, and of the next `run - 1` in both tensors.
            unsafe {
                let (to, from) = (to.offset(to_key), from.offset(from_key));
                if has_runs {
                    to.copy_from_nonoverlapping(from, run)
                } else {
                    to.write(from.read())
                }
            }
        },
    );
    if const { G::PLAN.is_some() } && (is_small || run == size) {
        if const { matches!(G::PLAN, Some([inner, ..]) if inner.is_contiguous()) } {
            follow_plan::<2, G, true>(group, copy_run);
        } else {
            follow_plan::<2, G, false>(group, copy_run);
        }
    // SAFETY: the caller's duty, and the shapes agree.
    } else if !(const { PLANS_AT_RUN_TIME } && unsafe { copy_in_blocks(group, to, from) }) {
        for index in 0..size {
            let [to_key, from_key] = group.keys_of(index);
            // SAFETY: the keys are those of a coordinate.
            unsafe { to.offset(to_key).write(from.offset(from_key).read()) };
        }
    }
    Ok(())
}

/// Returns false, with nothing copied, if the leaves of the two layouts do not nest.
///
/// # Safety
/// As for `copy_memory`. The shapes agree, and have elements.
#[inline(never)]
unsafe fn copy_in_blocks<T: Copy>(group: &impl Group<2>, to: *mut T, from: *const T) -> bool {
    let mut nest = Nest::EMPTY;
    let nests = group.plan_now(&mut nest);
    if nests {
        // SAFETY: the nest gives the keys of each coordinate.
        unsafe { copy_nest(to, from, &nest) };
    }
    nests
}
