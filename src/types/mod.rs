//! How layouts are held in types. Nothing here is public but the argument traits.
//!
//! A *sort* is a sealed trait whose members are the values of one kind: `Nat` for numbers, `Node` for
//! trees. A generic associated type of it is a function, and its impls are the arms of a `match`. Every
//! such function is defined for all inputs, so no algorithm has a `where` clause. Most have a twin on
//! values with the same name.
//!
//! Each of `number`, `verdict`, `tree` and `request` imports only from those before it, and from `forward`.

#![allow(non_snake_case, non_upper_case_globals, reason = "a value twin is named after its type")]

pub mod forward;
pub mod number;
pub mod request;
pub mod tree;
pub mod verdict;
