//! A layout as plain values: what typed and run-time-rank layouts have in common.

#![cfg_attr(not(feature = "alloc"), allow(unused, reason = "parts serve only run-time rank"))]

mod bounds;
mod leaf;
#[cfg(feature = "alloc")]
pub mod nested;
mod outline;
mod overlap;
mod swizzle;

pub use self::{
    bounds::{Bounds, Measure, check_fits, check_fits_under, check_narrow},
    leaf::{Axis, LEAF_CAPACITY, LeafList, LeafValue, Leaves},
    outline::Outline,
    overlap::{bezout, check_injective},
    swizzle::SwizzleBits,
};
