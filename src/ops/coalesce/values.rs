//! Coalescing on flat lists of leaves.

use crate::value::{LeafList, LeafValue, Leaves};

/// Appends `mode`, merging it into the last leaf if it continues that one.
#[inline]
pub fn push_merged(list: &mut LeafList, mode: LeafValue) {
    match list.last_mut() {
        Some(last) if last.is_continued_by(mode) => last.extent *= mode.extent,
        _ if mode.stride == 0 => list.push(LeafValue::new(mode.extent, 0)),
        _ => list.push(mode),
    }
}

/// Fills the empty `list` with the fewest leaves that have the same offsets: none for size 1, and
/// `0:0` for size 0.
#[inline]
pub fn coalesce_into(leaves: &(impl Leaves + ?Sized), list: &mut LeafList) {
    if leaves.is_empty_layout() {
        return list.push(LeafValue::new(0, 0));
    }
    leaves.each(|mode| {
        if mode.extent > 1 {
            push_merged(list, mode);
        }
    });
}

/// Like [`coalesce_into`], but also keeps the function past the size: the last leaf stays, whatever its
/// extent. Any other extent of 0 counts as 1. The list never ends up empty.
#[inline]
pub fn coalesce_open_into(leaves: &(impl Leaves + ?Sized), list: &mut LeafList) {
    let mut remaining = leaves.leaf_count();
    leaves.each(|mode| {
        remaining -= 1;
        if mode.extent > 1 || remaining == 0 {
            push_merged(list, mode);
        }
    });
    if list.is_empty() {
        list.push(LeafValue::UNIT);
    }
}

/// Whether two layouts have the same size and the same offset at every index.
pub fn same_function(a: &(impl Leaves + ?Sized), b: &(impl Leaves + ?Sized)) -> bool {
    let (mut left, mut right) = (LeafList::new(), LeafList::new());
    coalesce_into(a, &mut left);
    coalesce_into(b, &mut right);
    left == right
}
