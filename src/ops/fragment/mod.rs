//! The layout of registers that hold a copy of a tensor.
//!
//! Law: it is compact, and has the tensor's shape.
//! Mode 0 comes first, column-major, since an atom takes it as one vector. The other leaves follow
//! by rising stride. Last come those whose stride says nothing of order: run-time strides, basis
//! strides, and those that the swizzle scrambles.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
