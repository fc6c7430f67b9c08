//! The four ways to group a division or product, whose modes come as `(tile, rest)` pairs.
//!
//! Law: no leaf changes. Only their order and nesting do.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
