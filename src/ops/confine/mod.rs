//! The extra rules for a tiler that is applied to a safe view.
//!
//! Law: if they pass, each offset of the tiler is an index of the mode that it meets. `view` rests on this.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod values;
pub mod verdict;
