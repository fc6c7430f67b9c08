//! The rules for safe views, on trees of run-time rank.

use crate::{
    error::{Rule, require},
    ops::{
        compose::nested::mode_along, confine::values::check_whole_tiles,
        support::signs::check_not_negative,
    },
    value::{
        LeafValue, Leaves,
        nested::{Branch, Entry, Token},
    },
};

/// Visits each layout of `tiler` with its mode, and with its index in `coordinate` if it has one.
/// Tuples of the wrong length are left for the operation itself to refuse.
pub fn each_tile(
    layout: Branch<'_, LeafValue>,
    tiler: Branch<'_, LeafValue>,
    coordinate: Option<Branch<'_, Entry>>,
    visit: fn(Branch<'_, LeafValue>, Branch<'_, LeafValue>, Option<usize>) -> Result<(), Rule>,
) -> Result<(), Rule> {
    match tiler.first_token() {
        Token::Wildcard => Ok(()),
        Token::OpenByMode => {
            let mut entries = coordinate.filter(|it| it.is_tuple()).map(Branch::modes);
            layout.modes().zip(tiler.modes()).try_for_each(|(mode, tile)| {
                each_tile(mode, tile, entries.as_mut().and_then(Iterator::next), visit)
            })
        }
        _ => {
            let entry = coordinate.filter(|it| it.first_token() == Token::Leaf);
            visit(layout, tiler, entry.map(|it| it.leaves[0].extent()).transpose()?)
        }
    }
}

/// Passes if each offset of `tile` is an index of `mode`.
pub fn check_inside(
    mode: Branch<'_, LeafValue>,
    tile: Branch<'_, LeafValue>,
    _: Option<usize>,
) -> Result<(), Rule> {
    if tile.leaves.is_empty_layout() {
        return Ok(());
    }
    check_not_negative(tile.leaves)?;
    tile.leaves.iter().try_for_each(|leaf| {
        let on_axis = tile.leaves.iter().filter(|other| other.axis == leaf.axis);
        let index = on_axis.fold(0usize, |sum, other| sum.saturating_add(other.reach()));
        let extent = mode_along(mode, leaf.axis)?.size();
        require(index < extent, Rule::LeavesView { index, extent })
    })
}

/// Where the leaf of greatest stride ends; 1 if no leaf moves.
pub fn span_of(leaves: &[LeafValue]) -> usize {
    let moving = leaves.iter().filter(|leaf| leaf.moves() && leaf.stride > 0);
    moving.map(|leaf| leaf.extent.saturating_mul(leaf.stride.unsigned_abs())).max().unwrap_or(1)
}

pub fn check_tiles_fit(
    mode: Branch<'_, LeafValue>,
    tile: Branch<'_, LeafValue>,
    index: Option<usize>,
) -> Result<(), Rule> {
    check_whole_tiles(mode.size(), span_of(tile.leaves), index)
}
