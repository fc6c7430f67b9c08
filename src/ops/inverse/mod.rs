//! Inverses.
//!
//! Laws: `a(right_inverse(a)(i)) = i` for every index of the inverse, and `a(left_inverse(a)(a(i))) = a(i)`
//! for every index of `a`.

pub mod types;
pub mod values;
pub mod verdict;
