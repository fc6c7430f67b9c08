//! Cutting modes short and rounding them up, for ragged edges.
//!
//! Law: `domain_offset` keeps the indices from a start on, the tiles of a tiling hold each index once,
//! and `masked` rounds each mode up to whole tiles. Only a mode that coalesces to one leaf can be cut.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
