//! Products on trees of run-time rank.

use crate::{
    error::Rule,
    ops::{
        complement::values::{Packing, complement_into},
        compose::nested::write_composed_flat,
        support::signs::{check_integer_strides, check_not_negative},
    },
    value::{
        LeafList, LeafValue,
        nested::{Branch, TokenTree},
    },
};

/// The modes of `layout`, and then `1:0` for ever.
pub fn padded_modes(layout: Branch<'_, LeafValue>) -> impl Iterator<Item = Branch<'_, LeafValue>> {
    layout.modes().chain(core::iter::repeat(Branch::single(&LeafValue::UNIT)))
}

pub fn write_product(
    block: Branch<'_, LeafValue>,
    grid: Branch<'_, LeafValue>,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    out.open();
    out.push_branch(block);
    place_copies(block, grid, out)?;
    out.close();
    Ok(())
}

/// Writes where each copy of `block` starts: its complement, composed with `grid`.
pub fn place_copies(
    block: Branch<'_, LeafValue>,
    grid: Branch<'_, LeafValue>,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    let mut starts = LeafList::new();
    // Composition extends the last mode as far as it needs, so the least bound will do.
    complement_into(block.leaves, 1, Packing::Padded, &mut starts)?;
    check_integer_strides(grid.leaves)?;
    check_not_negative(grid.leaves)?;
    write_composed_flat(&starts, grid, out)
}
