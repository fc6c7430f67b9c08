//! Division: a layout as (place in a tile, which tile).
//!
//! Law: `divide(a, t) = compose(a, (t, complement(t, size(a))))`. Copies of the tile must leave no gaps,
//! and their number rounds up.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
