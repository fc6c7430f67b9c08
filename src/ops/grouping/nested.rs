//! Grouping on trees of run-time rank.

use crate::{
    error::Rule,
    value::{
        LeafValue,
        nested::{Branch, Token, TokenTree},
    },
};

/// One of the four groupings, as a value.
#[derive(Clone, Copy, PartialEq)]
pub enum DynGrouping {
    Logical,
    Zipped,
    Tiled,
    Flat,
}

/// Sorts the halves of the pairs in a logical division or product into two trees.
pub fn unzip(
    logical: Branch<'_, LeafValue>,
    tiler: Branch<'_, LeafValue>,
    inner: &mut TokenTree<LeafValue>,
    outer: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    let mut modes = logical.modes();
    if tiler.first_token() != Token::OpenByMode {
        let (Some(first), Some(second), None) = (modes.next(), modes.next(), modes.next()) else {
            return Err(Rule::WildcardNeedsPair { rank: logical.rank() });
        };
        inner.push_branch(first);
        outer.push_branch(second);
        return Ok(());
    }
    inner.open();
    outer.open();
    for (tile, mode) in tiler.modes().zip(&mut modes) {
        unzip(mode, tile, inner, outer)?;
    }
    outer.push_each(modes);
    inner.close();
    outer.close();
    Ok(())
}

/// Writes `half` as one mode, or as its modes. A 1-tuple stays whole, as in CuTe.
pub fn push_unpacked(half: Branch<'_, LeafValue>, unpack: bool, out: &mut TokenTree<LeafValue>) {
    if unpack && half.rank() != 1 {
        out.push_each(half.modes());
    } else {
        out.push_branch(half);
    }
}
