//! Division on trees of run-time rank.

use crate::{
    error::{Rule, require},
    ops::{
        complement::values::{Packing, complement_into},
        compose::nested::write_composed,
    },
    value::{
        LeafList, LeafValue, Leaves,
        nested::{Branch, TokenTree},
    },
};

/// Writes (`tile`, its complement) for a mode of this size: the right operand of a division.
pub fn write_tiling(
    size: usize,
    tile: Branch<'_, LeafValue>,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    require(!tile.leaves.is_empty_layout(), Rule::ZeroDivisor {})?;
    let mut rest = LeafList::new();
    complement_into(tile.leaves, size, Packing::Exact, &mut rest)?;
    out.open();
    out.push_branch(tile);
    // Gaps stay even beside no copies, so that an empty mode obeys the rules that others do.
    rest.retain(|leaf| leaf.extent != 1);
    out.push_flat(&rest);
    out.close();
    Ok(())
}

pub fn write_divided(
    layout: Branch<'_, LeafValue>,
    tile: Branch<'_, LeafValue>,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    let mut tiling = TokenTree::new();
    write_tiling(layout.size(), tile, &mut tiling)?;
    write_composed(layout, tiling.root(), out)
}
