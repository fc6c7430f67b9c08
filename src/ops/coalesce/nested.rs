//! Coalescing on trees of run-time rank.

use super::values::coalesce_into;
use crate::value::{LeafList, LeafValue, nested::TokenTree};

pub fn write_coalesced(leaves: &[LeafValue], out: &mut TokenTree<LeafValue>) {
    let mut list = LeafList::new();
    coalesce_into(leaves, &mut list);
    out.push_flat(&list);
}

pub fn write_filtered(leaves: &[LeafValue], out: &mut TokenTree<LeafValue>) {
    let kept = leaves.iter().filter(|leaf| leaf.stride != 0 || leaf.extent == 0);
    write_coalesced(&kept.copied().collect::<smallvec::SmallVec<[LeafValue; 8]>>(), out);
}
