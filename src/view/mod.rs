//! What makes an operation safe on a view. Nothing else may give a view a new layout.
//!
//! A view reads memory with no check of the final offset, because each of its coordinates is known
//! to name one of its elements. An operation can break that: negate every stride and leave the
//! origin, and the view reads before its buffer. So each operation that views offer makes two
//! promises about its result, and making them is `unsafe`:
//!
//! - **Inside.** Each coordinate names an element of the parent. This keeps I1.
//! - **Distinct**, if claimed. No two coordinates come from one coordinate of the parent. This keeps
//!   I3; without the claim, a mutable view searches the result for repeats.
//!
//! A typed operation promises by implementing [`ViewOperation`], and one of run-time rank by making
//! a `Part`. `docs/safety.md` has the invariants.
#![allow(unsafe_code)]

#[cfg(feature = "alloc")]
pub mod dynamic;
#[cfg(feature = "alloc")]
pub mod part;
mod typed;

pub use self::typed::{ViewOperation, derive_for};
