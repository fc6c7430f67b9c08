//! Giving a shape its strides: those given, those that leave no gaps, or basis strides.
//!
//! Law: a compact layout reaches each offset below its size once. Each leaf's stride is the product of
//! the extents that come before it in the chosen order. `make_layout_like` takes that order from the
//! strides of a layout, and leaves its strides of 0 as they are.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
