//! Coalescing and filtering: the fewest leaves that give the same offsets.
//!
//! Law: `coalesce(a)(i) = a(i)` for every `i < size(a)`. `filter_zeros` gives extent 1 to each leaf of
//! stride 0, so it keeps the set of offsets and not their indices. `filter` does that, then coalesces.

pub mod formulas;
#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
pub mod values;
