//! The run of offsets that two layouts hold at the same indices.
//!
//! Law: `r = max_common_layout(a, b)` has `a(r(i)) = b(r(i)) = i` at each of its indices. For
//! `n = max_common_vector(a, b)`, each offset below `n` has an index at which both layouts give it.

pub mod types;
pub mod values;
