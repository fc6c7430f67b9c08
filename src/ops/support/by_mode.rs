//! The walk that applies a tiler mode by mode, at run-time rank.

use crate::{
    error::{Rule, require},
    value::{
        LeafValue,
        nested::{Branch, Token, TokenTree},
    },
};

/// What becomes of the modes past the end of a tiler's tuple.
#[derive(Clone, Copy, PartialEq)]
pub enum Rest {
    Kept,
    Dropped,
}

/// Writes `layout` to `out`, with `operation` applied to each mode that `tiler` has a layout for.
pub fn by_mode(
    layout: Branch<'_, LeafValue>,
    tiler: Branch<'_, LeafValue>,
    rest: Rest,
    out: &mut TokenTree<LeafValue>,
    operation: &impl Fn(
        Branch<'_, LeafValue>,
        Branch<'_, LeafValue>,
        &mut TokenTree<LeafValue>,
    ) -> Result<(), Rule>,
) -> Result<(), Rule> {
    match tiler.first_token() {
        Token::Wildcard => out.push_branch(layout),
        Token::OpenByMode => {
            let (length, rank) = (tiler.rank(), layout.rank());
            require(length <= rank, Rule::TilerTooLong { tiler: length, rank })?;
            let mut modes = layout.modes();
            out.open();
            for (tile, mode) in tiler.modes().zip(&mut modes) {
                by_mode(mode, tile, rest, out, operation)?;
            }
            if rest == Rest::Kept {
                out.push_each(modes);
            }
            out.close();
        }
        _ => operation(layout, tiler, out)?,
    }
    Ok(())
}
