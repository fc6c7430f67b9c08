//! The rules for safe views, on values.

use crate::error::{Rule, require};

/// Passes if tiles that span `tile` indices fill `extent` exactly, or if tile `index` is whole.
#[inline(always)]
pub fn check_whole_tiles(extent: usize, tile: usize, index: Option<usize>) -> Result<(), Rule> {
    // Interleaved copies of a tile fill each span together, so there are at least as many whole
    // tiles as whole spans. For a tile without gaps the counts are equal.
    let is_whole = index.is_some_and(|index| index < extent / tile);
    require(is_whole || extent.is_multiple_of(tile), Rule::Ragged { extent, tile })
}
