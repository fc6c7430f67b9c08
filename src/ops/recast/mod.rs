//! Upcast and downcast: the same memory, counted in wider or narrower elements.
//!
//! Laws: the offsets of `upcast(a, n)` are those of `a`, divided by `n`. In `downcast(a, n)`, each offset
//! `x` of `a` becomes the offsets `x * n..(x + 1) * n`.

pub mod formulas;
pub mod types;
pub mod values;
pub mod verdict;
