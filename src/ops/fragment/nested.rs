//! Fragment layouts on trees of run-time rank.

use crate::value::{LeafValue, nested::TokenTree};
use alloc::vec::Vec;

/// Gives `tree` the strides of a compact layout. Its first `leading` leaves come first, in order.
/// The others follow by rising stride, but last of all those whose stride is not a multiple of the
/// swizzle's `period`, or has a basis.
pub fn pack_like(tree: &mut TokenTree<LeafValue>, leading: usize, period: isize) {
    let mut order: Vec<&mut LeafValue> = tree.leaves.iter_mut().collect();
    order[leading..].sort_by_key(|leaf| {
        let is_steady = leaf.axis.is_scalar() && leaf.stride % period == 0;
        if is_steady { leaf.stride.unsigned_abs() } else { usize::MAX }
    });
    let mut stride = 1;
    for leaf in order {
        *leaf = LeafValue::new(leaf.extent, if leaf.extent == 1 { 0 } else { stride });
        stride *= leaf.extent.max(1) as isize;
    }
}
