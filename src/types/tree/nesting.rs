//! Walks that follow a tree's nesting, where a loop over its leaves will not do.

use super::{
    choice::{ChoosesTree, IfGuide},
    guide::{Guide, GuideCons, Whole},
    list::{Head, Tail},
    node::{Cons, IsLeaf, Leaf, Nil, Node},
    traverse::{LeafMap, Mapped, leaf_map, mapped},
};
use crate::types::number::{Along, Binary, Nat, One, Step, Zero};
use core::marker::PhantomData;

/// What a tree does by following its brackets.
pub trait Nesting {
    /// A guide that takes each top-level mode, whole, to the same mode of another tree.
    type EachMode: Guide;
    /// A guide that descends only where both this tree and `Other` have tuples.
    type GuideWithin<Other: Node>: Guide;
    /// The same extents, each with stride 1 along its own path. Modes are numbered from `First`.
    type Identity<First: Binary>: Node;

    fn each_mode(self) -> Self::EachMode;
    fn guide_within<Other: Node>(self) -> Self::GuideWithin<Other>;
    fn identity<First: Binary>(self) -> Self::Identity<First>;
}

impl<E: Nat, D: Step> Nesting for Leaf<E, D> {
    type EachMode = GuideCons<Whole<Self>, Nil>;
    type GuideWithin<Other: Node> = Whole<Self>;
    type Identity<First: Binary> = Leaf<E, One>;

    #[inline(always)]
    fn each_mode(self) -> Self::EachMode {
        GuideCons(Whole(self), Nil)
    }

    #[inline(always)]
    fn guide_within<Other: Node>(self) -> Whole<Self> {
        Whole(self)
    }

    #[inline(always)]
    fn identity<First: Binary>(self) -> Leaf<E, One> {
        Leaf::new(self.size(), 1)
    }
}

impl Nesting for Nil {
    type EachMode = Nil;
    type GuideWithin<Other: Node> = IfGuide<IsLeaf<Other>, Whole<Nil>, Nil>;
    type Identity<First: Binary> = Nil;

    #[inline(always)]
    fn each_mode(self) -> Nil {
        Nil
    }

    #[inline(always)]
    fn guide_within<Other: Node>(self) -> Self::GuideWithin<Other> {
        IsLeaf::<Other>::if_guide(Whole(Nil), Nil)
    }

    #[inline(always)]
    fn identity<First: Binary>(self) -> Nil {
        Nil
    }
}

impl<H: Node, T: Node> Nesting for Cons<H, T> {
    type EachMode = GuideCons<Whole<H>, T::EachMode>;
    type GuideWithin<Other: Node> = IfGuide<
        IsLeaf<Other>,
        Whole<Self>,
        GuideCons<H::GuideWithin<Head<Other>>, T::GuideWithin<Tail<Other>>>,
    >;
    type Identity<First: Binary> =
        Cons<Mapped<H::Identity<Zero>, IntoMode<First>>, T::Identity<First::Next>>;

    #[inline(always)]
    fn each_mode(self) -> Self::EachMode {
        GuideCons(Whole(self.0), self.1.each_mode())
    }

    #[inline(always)]
    fn guide_within<Other: Node>(self) -> Self::GuideWithin<Other> {
        let modes =
            GuideCons(self.0.guide_within::<Head<Other>>(), self.1.guide_within::<Tail<Other>>());
        IsLeaf::<Other>::if_guide(Whole(self), modes)
    }

    #[inline(always)]
    fn identity<First: Binary>(self) -> Self::Identity<First> {
        let head = mapped(self.0.identity::<Zero>(), IntoMode::<First>(PhantomData));
        Cons(head, self.1.identity::<First::Next>())
    }
}

/// Appends `@I` to each stride.
#[derive(Clone, Copy)]
pub struct IntoMode<I>(pub PhantomData<I>);

leaf_map!([I: Binary] IntoMode<I>, |_, leaf| -> Leaf<E, Along<D, I>> {
    Leaf::new(leaf.size(), leaf.stride())
});

/// The guide that takes each mode of `A`, whole, to the same mode of another tree.
pub type EachMode<A> = <A as Nesting>::EachMode;
/// `A` as a guide that descends only where `Other` has tuples too.
pub type GuideWithin<A, Other> = <A as Nesting>::GuideWithin<Other>;
/// The layout of the shape of `A` that sends each coordinate to itself.
pub type Identity<A> = <A as Nesting>::Identity<Zero>;
