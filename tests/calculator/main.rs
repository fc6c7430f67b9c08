//! The calculator: its language, the conformance rows, and the `modewise` binary.

#![cfg(feature = "alloc")]

#[cfg(feature = "cli")]
mod binary;
mod conformance;
mod corrected;
#[cfg(feature = "cli")]
mod demangle;
mod language;
#[path = "../support/rows.rs"]
mod rows;

use rows::eval;
