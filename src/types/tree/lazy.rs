//! Long chains of steps that stay one small, opaque type until their inputs are concrete.

use super::node::Node;
use crate::types::{
    number::{False, True, Unknown},
    verdict::Verdict,
};

/// A type that stands for the steps that give a tree.
pub trait Recipe {
    /// The result of the steps.
    type Tree: Node;
}

/// A type that stands for the steps that give a verdict.
pub trait Valid {
    /// The result of the steps.
    type Verdict: Verdict;
}

/// Every truth value takes the steps; one that generic code cannot evaluate holds them back.
pub trait Lazy {
    /// The tree of `R`.
    type Made<R: Recipe>: Node;
    /// The verdict of `V`.
    type Assessed<V: Valid>: Verdict;
}

macro_rules! takes_the_steps {
    ($($truth:ty)*) => {$(
        impl Lazy for $truth {
            type Made<R: Recipe> = R::Tree;
            type Assessed<V: Valid> = V::Verdict;
        }
    )*};
}

takes_the_steps!(True False Unknown);

/// The tree of the recipe `R`, unevaluated for as long as `Known` is.
pub type Made<Known, R> = <Known as Lazy>::Made<R>;
/// The verdict of `V`, unevaluated for as long as `Known` is.
pub type Assessed<Known, V> = <Known as Lazy>::Assessed<V>;
