//! Picking, regrouping and adding modes.
//!
//! Law: no leaf changes. At run-time rank these are a few lines each, in `dynamic/structure.rs`.

pub mod types;
