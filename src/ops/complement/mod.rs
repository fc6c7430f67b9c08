//! Complement: where copies of a layout go to fill a range.
//!
//! Law: the result's offsets rise, copies of the layout placed at them never meet, and together they
//! reach the bound. Sorted by stride, each mode must start at or past the end of the one before.

pub mod formulas;
pub mod types;
pub mod values;
pub mod verdict;
