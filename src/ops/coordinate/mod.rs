//! Coordinates: whether one fits a shape, splitting it into digits, and slicing by it.
//!
//! Law: an index counts through a mode with its leftmost leaf fastest, and the last leaf absorbs any
//! excess. A slice's offsets, plus the offset of the fixed entries, are the layout's at those entries.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
