//! Dividing one shape by another, and comparing two shapes.
//!
//! Law: the divisor is taken out of the extents from left to right. `shape_div` needs, at each leaf, one
//! of the two to divide the other; `ceil_div` rounds up.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
