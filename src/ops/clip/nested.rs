//! Ragged edges on trees of run-time rank.

use crate::{
    error::{Rule, require},
    ops::{coalesce::values::coalesce_into, coordinate::nested::check_tuple_fits},
    value::{
        LeafList, LeafValue,
        nested::{Branch, Entry, TokenTree},
    },
};

/// `mode` as one leaf, if it coalesces to one.
pub fn one_leaf(mode: Branch<'_, LeafValue>) -> Result<LeafValue, Rule> {
    if let [leaf] = mode.leaves {
        return Ok(*leaf);
    }
    let mut list = LeafList::new();
    coalesce_into(mode.leaves, &mut list);
    require(list.len() <= 1, Rule::NestedMode { leaves: list.len() })?;
    Ok(list.first().copied().unwrap_or(LeafValue::UNIT))
}

/// Writes what follows `from` in `mode`, and gives the offset of `from`.
pub fn write_from(
    mode: Branch<'_, LeafValue>,
    from: Branch<'_, Entry>,
    out: &mut TokenTree<LeafValue>,
) -> Result<isize, Rule> {
    if from.is_tuple() {
        check_tuple_fits(from, mode)?;
        out.open();
        let offset = mode.modes().zip(from.modes()).try_fold(0isize, |sum, (mode, from)| {
            write_from(mode, from, out).map(|offset| sum.wrapping_add(offset))
        });
        out.close();
        return offset;
    }
    let index = from.leaves.first().map_or(Ok(0), |entry| entry.extent())?;
    if index == 0 {
        out.push_branch(mode);
        return Ok(0);
    }
    let LeafValue { extent, stride, .. } = one_leaf(mode)?;
    require(index <= extent, Rule::OutOfRange { index, extent })?;
    out.push(LeafValue::new(extent - index, stride));
    Ok(stride.wrapping_mul(index as isize))
}
