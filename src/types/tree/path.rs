//! The basis of a stride, read as a path to one mode of a tree: `1@0@1` leads to mode 0 of mode 1.

use super::{
    choice::IfNode,
    list::{ModeAt, Padded, Rank, Replaced, mode_at},
    node::{IsLeaf, Nil, Node, Number},
};
use crate::types::{
    number::{Basis, Binary, Less, Step},
    verdict::{Both, Need, Pass, Verdict, rule},
};
use typenum::{NInt, NonZero};

/// What a stride does with trees. An integer stride has the empty path, which names the whole tree.
pub trait NamesMode {
    /// The mode of `A` at the end of the path.
    type ModeIn<A: Node>: Node;
    /// Whether `A` has that mode.
    type ModeExistsIn<A: Node>: Verdict;
    /// The coordinate tree `P`, widened to have a leaf at the end of the path.
    type Widened<P: Node>: Node;

    fn mode_in<A: Node>(layout: A) -> Self::ModeIn<A>;
}

macro_rules! empty_paths {
    ($([$($generics:tt)*] $stride:ty;)*) => {$(
        impl<$($generics)*> NamesMode for $stride {
            type ModeIn<A: Node> = A;
            type ModeExistsIn<A: Node> = Pass;
            type Widened<P: Node> = P;

            #[inline(always)]
            fn mode_in<A: Node>(layout: A) -> A {
                layout
            }
        }
    )*};
}
empty_paths! {
    [N: Binary] N;
    [N: Binary + NonZero] NInt<N>;
    [] isize;
}

impl<D: Step, I: Binary> NamesMode for Basis<D, I> {
    type ModeIn<A: Node> = D::ModeIn<ModeAt<A, I>>;
    type ModeExistsIn<A: Node> =
        Both<Need<Less<I, Rank<A>>, rule::NoSuchMode, I, Rank<A>>, D::ModeExistsIn<ModeAt<A, I>>>;
    type Widened<P: Node> = Replaced<Roomy<P, I>, I, D::Widened<ModeAt<Roomy<P, I>, I>>>;

    #[inline(always)]
    fn mode_in<A: Node>(layout: A) -> Self::ModeIn<A> {
        D::mode_in(mode_at::<A, I>(layout))
    }
}

/// The coordinate tree `P` as a tuple that has a mode `I`.
type Roomy<P, I> = Padded<IfNode<IsLeaf<P>, Nil, P>, <I as Binary>::Next, Number<usize>>;

/// The mode of `A` that the basis of the stride `D` names.
pub type ModeIn<D, A> = <D as NamesMode>::ModeIn<A>;
