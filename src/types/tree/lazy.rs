//! Long chains of steps that stay one small, opaque type until their inputs are concrete.

use super::node::Node;
use crate::types::{
    number::{False, True, Unknown},
    verdict::Verdict,
};

/// A type that stands for the steps that give a tree.
pub trait Recipe {
    type Tree: Node;
}

/// A type that stands for the steps that give a verdict.
pub trait Valid {
    type Verdict: Verdict;
}

/// Every truth value takes the steps; one that generic code cannot evaluate holds them back.
pub trait Lazy {
    type Made<R: Recipe>: Node;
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

pub type Made<Known, R> = <Known as Lazy>::Made<R>;
pub type Assessed<Known, V> = <Known as Lazy>::Assessed<V>;
