//! Products: copies of a block, laid out as a second layout says.
//!
//! Law: `product(a, b) = (a, compose(complement(a), b))`. The blocked and raked forms pair each mode of
//! the block with the same mode of its copies.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
