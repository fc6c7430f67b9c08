//! One tile of a layout, and one thread's element of every tile.
//!
//! Law: both are slices of a zipped division. `local_tile` fixes which tile, and `local_partition` the
//! place in it, at which the layout of threads gives that thread's number.

#[cfg(feature = "alloc")]
pub mod nested;
pub mod types;
