//! Forward declarations: the only names that a folder of `types` takes from a later one.
//!
//! Generic code knows of a type only what its bound says. For `IfNode<C, A, B>` to be a tree with no
//! `where` clause, each `Truth` must promise that, although trees are built from truths. So an early
//! sort lists a later folder's trait among its bounds, and does nothing else with it.

pub use super::{
    request::{Deferred, Point, Runner, TupleBuilder},
    tree::{ChoosesTree, Lazy, NamesMode, RepeatsMode},
    verdict::ChoosesVerdict,
};
