//! The loops of type-level code. An algorithm is a small type that one of these runs at each leaf.

use super::{
    list::Tail,
    node::{Cons, Leaf, Nil, Node},
};
use crate::types::{
    number::{Add, Nat, Step, Zero},
    verdict::{Both, Pass, Verdict},
};

/// Replaces each leaf by a tree, left to right, carrying a state: the type and value of `Self`.
pub trait LeafMap: Copy {
    /// The tree that this step gives for the leaf `E:D`.
    type Out<E: Nat, D: Step>: Node;
    /// The state for the next leaf.
    type Next<E: Nat, D: Step>: LeafMap;

    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>);
}

/// Like [`LeafMap`] on a flat tuple, with more modes to add once the leaves run out.
pub trait LeafScan: Copy {
    /// The tree that this step gives for the leaf `E:D`.
    type Out<E: Nat, D: Step>: Node;
    /// The state for the next leaf.
    type Next<E: Nat, D: Step>: LeafScan;
    /// The modes to add after the last leaf.
    type Ending: Node;

    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>);
    fn ending(self) -> Self::Ending;
}

/// Adds each leaf, right to left, to the tree built from those after it.
pub trait LeafFold {
    /// The tree that this step gives for the leaf `E:D`.
    type Out<E: Nat, D: Step, Later: Node>: Node;

    fn step<E: Nat, D: Step, Later: Node>(leaf: Leaf<E, D>, later: Later)
    -> Self::Out<E, D, Later>;
}

/// A number for each leaf, to be summed. Types only.
pub trait LeafTerm {
    /// The number for the leaf `E:D`.
    type Term<E: Nat, D: Step>: Nat;
}

/// A verdict for each leaf of a flat tuple, left to right, given the leaves after it. Types only.
pub trait LeafCheck {
    /// The verdict on the leaf `E:D`.
    type Verdict<E: Nat, D: Step, Later: Node>: Verdict;
    /// The state for the next leaf.
    type Next<E: Nat, D: Step>: LeafCheck;
}

/// How a tree runs each kind of loop.
pub trait Traversable {
    /// This tree, with each leaf replaced by what `F` gives.
    type Mapped<F: LeafMap>: Node;
    /// The state of `F` after the last leaf.
    type After<F: LeafMap>: LeafMap;
    /// This flat tuple, with each leaf replaced by what `F` gives, and then its ending.
    type Scanned<F: LeafScan>: Node;
    /// `Later`, with each leaf added by `F`, right to left.
    type Folded<F: LeafFold, Later: Node>: Node;
    /// `Earlier`, plus the terms of `F`.
    type Sum<F: LeafTerm, Earlier: Nat>: Nat;
    /// `Earlier` if that failed, else the first refusal of `F` on this flat tuple.
    type Checked<F: LeafCheck, Earlier: Verdict>: Verdict;

    fn map_leaves<F: LeafMap>(self, map: F) -> (Self::Mapped<F>, Self::After<F>);
    fn scan_leaves<F: LeafScan>(self, scan: F) -> Self::Scanned<F>;
    fn fold_leaves<F: LeafFold, Later: Node>(self, later: Later) -> Self::Folded<F, Later>;
}

impl<E: Nat, D: Step> Traversable for Leaf<E, D> {
    type Mapped<F: LeafMap> = F::Out<E, D>;
    type After<F: LeafMap> = F::Next<E, D>;
    type Scanned<F: LeafScan> = Scanned<Cons<Self, Nil>, F>;
    type Folded<F: LeafFold, Later: Node> = F::Out<E, D, Later>;
    type Sum<F: LeafTerm, Earlier: Nat> = Add<Earlier, F::Term<E, D>>;
    type Checked<F: LeafCheck, Earlier: Verdict> = Both<Earlier, F::Verdict<E, D, Nil>>;

    #[inline(always)]
    fn map_leaves<F: LeafMap>(self, map: F) -> (Self::Mapped<F>, Self::After<F>) {
        map.step(self)
    }

    #[inline(always)]
    fn scan_leaves<F: LeafScan>(self, scan: F) -> Self::Scanned<F> {
        Cons(self, Nil).scan_leaves(scan)
    }

    #[inline(always)]
    fn fold_leaves<F: LeafFold, Later: Node>(self, later: Later) -> Self::Folded<F, Later> {
        F::step(self, later)
    }
}

impl Traversable for Nil {
    type Mapped<F: LeafMap> = Nil;
    type After<F: LeafMap> = F;
    type Scanned<F: LeafScan> = F::Ending;
    type Folded<F: LeafFold, Later: Node> = Later;
    type Sum<F: LeafTerm, Earlier: Nat> = Earlier;
    type Checked<F: LeafCheck, Earlier: Verdict> = Earlier;

    #[inline(always)]
    fn map_leaves<F: LeafMap>(self, map: F) -> (Nil, F) {
        (Nil, map)
    }

    #[inline(always)]
    fn scan_leaves<F: LeafScan>(self, scan: F) -> F::Ending {
        scan.ending()
    }

    #[inline(always)]
    fn fold_leaves<F: LeafFold, Later: Node>(self, later: Later) -> Later {
        later
    }
}

impl<H: Node, T: Node> Traversable for Cons<H, T> {
    type Mapped<F: LeafMap> = Cons<H::Mapped<F>, T::Mapped<H::After<F>>>;
    type After<F: LeafMap> = T::After<H::After<F>>;
    type Scanned<F: LeafScan> =
        Cons<F::Out<H::Size, H::Stride>, T::Scanned<F::Next<H::Size, H::Stride>>>;
    type Folded<F: LeafFold, Later: Node> = H::Folded<F, T::Folded<F, Later>>;
    type Sum<F: LeafTerm, Earlier: Nat> = T::Sum<F, H::Sum<F, Earlier>>;
    type Checked<F: LeafCheck, Earlier: Verdict> =
        T::Checked<F::Next<H::Size, H::Stride>, Both<Earlier, F::Verdict<H::Size, H::Stride, T>>>;

    #[inline(always)]
    fn map_leaves<F: LeafMap>(self, map: F) -> (Self::Mapped<F>, Self::After<F>) {
        let (head, map) = self.0.map_leaves(map);
        let (tail, map) = self.1.map_leaves(map);
        (Cons(head, tail), map)
    }

    #[inline(always)]
    fn scan_leaves<F: LeafScan>(self, scan: F) -> Self::Scanned<F> {
        let (head, scan) =
            scan.step::<H::Size, H::Stride>(Leaf::new(self.0.size(), self.0.stride()));
        Cons(head, self.1.scan_leaves(scan))
    }

    #[inline(always)]
    fn fold_leaves<F: LeafFold, Later: Node>(self, later: Later) -> Self::Folded<F, Later> {
        self.0.fold_leaves::<F, _>(self.1.fold_leaves::<F, _>(later))
    }
}

/// `A`, with each leaf replaced by what `F` gives.
pub type Mapped<A, F> = <A as Traversable>::Mapped<F>;
/// The flat tuple `A`, with each leaf replaced by what `F` gives, and then its ending.
pub type Scanned<A, F> = <A as Traversable>::Scanned<F>;
/// The tree that `F` builds from the leaves of `A`, right to left.
pub type Folded<A, F> = <A as Traversable>::Folded<F, Nil>;
/// The sum of the terms of `F` over the leaves of `A`.
pub type Sum<A, F> = <A as Traversable>::Sum<F, Zero>;
/// Checks a tuple that is already flat.
pub type Checked<Flat, F> = <Flat as Traversable>::Checked<F, Pass>;
/// The tuple of all leaves.
pub type Flat<A> = Folded<A, Prepend>;

#[inline(always)]
pub fn mapped<A: Node, F: LeafMap>(tree: A, map: F) -> Mapped<A, F> {
    tree.map_leaves(map).0
}

#[inline(always)]
pub fn folded<F: LeafFold, A: Node>(tree: A) -> Folded<A, F> {
    tree.fold_leaves::<F, Nil>(Nil)
}

#[inline(always)]
pub fn flat<A: Node>(tree: A) -> Flat<A> {
    folded::<Prepend, A>(tree)
}

/// Puts each leaf before those that follow it.
pub enum Prepend {}

impl LeafFold for Prepend {
    type Out<E: Nat, D: Step, Later: Node> = Cons<Leaf<E, D>, Later>;

    #[inline(always)]
    fn step<E: Nat, D: Step, Later: Node>(
        leaf: Leaf<E, D>,
        later: Later,
    ) -> Self::Out<E, D, Later> {
        Cons(leaf, later)
    }
}

/// Replaces each leaf by a tree that may depend on the leaves before it and after it.
pub trait LeafInContext: Copy {
    /// The tree that this step gives for the leaf `E:D`.
    type Out<E: Nat, D: Step, Earlier: Node, Later: Node>: Node;

    fn step<E: Nat, D: Step, Earlier: Node, Later: Node>(
        self,
        leaf: Leaf<E, D>,
        earlier: Earlier,
        later: Later,
    ) -> Self::Out<E, D, Earlier, Later>;
}

/// Runs `F`, holding the leaves that it has passed and those that remain.
#[derive(Clone, Copy)]
pub struct Context<F, Passed, Remaining>(F, Passed, Remaining);

impl<F: LeafInContext, Passed: Node, Remaining: Node> LeafMap for Context<F, Passed, Remaining> {
    type Out<E: Nat, D: Step> = F::Out<E, D, Passed, Tail<Remaining>>;
    type Next<E: Nat, D: Step> = Context<F, Cons<Leaf<E, D>, Passed>, Tail<Remaining>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let Self(map, passed, remaining) = self;
        let later = remaining.tail();
        (map.step(leaf, passed, later), Context(map, Cons(leaf, passed), later))
    }
}

/// `A`, with each leaf replaced by what `F` gives for it and its neighbours.
pub type MappedInContext<A, F> = Mapped<A, Context<F, Nil, Flat<A>>>;

#[inline(always)]
pub fn mapped_in_context<A: Node, F: LeafInContext>(tree: A, map: F) -> MappedInContext<A, F> {
    mapped(tree, Context(map, Nil, flat(tree)))
}

/// Declares a [`LeafMap`] whose state never changes, from its result type and value.
macro_rules! leaf_map {
    ($(#[$doc:meta])* [$($generics:tt)*] $map:ty, |$this:pat_param, $leaf:pat_param| -> $out:ty $body:block) => {
        $(#[$doc])*
        impl<$($generics)*> LeafMap for $map {
            type Out<E: Nat, D: Step> = $out;
            type Next<E: Nat, D: Step> = Self;

            #[inline(always)]
            fn step<E: Nat, D: Step>(self, $leaf: Leaf<E, D>) -> ($out, Self) {
                let $this = self;
                ($body, self)
            }
        }
    };
}
pub(crate) use leaf_map;

/// `Clone` and `Copy` for a type whose parameters are only markers.
macro_rules! always_copy {
    ($($name:ident<$($parameter:ident $(: $bound:ident)?),*>),*) => {$(
        impl<$($parameter $(: $bound)?),*> Clone for $name<$($parameter),*> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($parameter $(: $bound)?),*> Copy for $name<$($parameter),*> {}
    )*};
}
pub(crate) use always_copy;
