//! Sorting leaves by stride. Where a run-time stride decides the order, the leaves become dynamic.

use crate::types::{
    number::{AsStep, Forward, If, Less, Magnitude, Max, Min, Nat, Step, saturating_signed},
    tree::{Cons, Folded, Leaf, LeafFold, LeafScan, Nil, Node, Scanned, Single, folded},
};

/// The leaves, with negative strides read as 0, by rising stride. Equal ones keep their order.
pub type Sorted<A> = Folded<A, Insert>;

#[inline(always)]
pub fn sorted<A: Node>(layout: A) -> Sorted<A> {
    folded::<Insert, A>(layout)
}

/// Puts a leaf in its place among the sorted ones that follow it.
pub enum Insert {}

impl LeafFold for Insert {
    type Out<E: Nat, D: Step, Later: Node> = Scanned<Later, Sink<E, Forward<D>>>;

    #[inline(always)]
    fn step<E: Nat, D: Step, Later: Node>(
        leaf: Leaf<E, D>,
        later: Later,
    ) -> Self::Out<E, D, Later> {
        later.scan_leaves(Sink(keyed(leaf.size(), Forward(leaf.stride()))))
    }
}

/// An extent with the number `Key` for its stride.
pub type Keyed<E, Key> = Leaf<E, AsStep<Key>>;

#[inline(always)]
pub fn keyed<E: Nat, D: Step>(extent: usize, key: usize) -> Leaf<E, D> {
    Leaf::new(extent, saturating_signed(key))
}

/// Carries a leaf down a sorted list, leaving the lesser of the two at each place.
#[derive(Clone, Copy)]
pub struct Sink<Extent: Nat, Key: Nat>(Keyed<Extent, Key>);

impl<Extent: Nat, Key: Nat> LeafScan for Sink<Extent, Key> {
    type Out<E: Nat, D: Step> =
        Keyed<If<Less<Magnitude<D>, Key>, E, Extent>, Min<Magnitude<D>, Key>>;
    type Next<E: Nat, D: Step> =
        Sink<If<Less<Magnitude<D>, Key>, Extent, E>, Max<Magnitude<D>, Key>>;
    type Ending = Single<Keyed<Extent, Key>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let (met, carried) = ((leaf.size(), leaf.stride()), (self.0.size(), self.0.stride()));
        let (lesser, greater) = if met.1 < carried.1 { (met, carried) } else { (carried, met) };
        (Leaf::new(lesser.0, lesser.1), Sink(Leaf::new(greater.0, greater.1)))
    }

    #[inline(always)]
    fn ending(self) -> Self::Ending {
        Cons(self.0, Nil)
    }
}

/// Sorts a few items, keeping equal ones in order, without a heap.
#[inline]
pub fn insertion_sort<T>(items: &mut [T], key: impl Fn(&T) -> isize) {
    for end in 1..items.len() {
        let mut slot = end;
        while slot > 0 && key(&items[slot - 1]) > key(&items[slot]) {
            items.swap(slot - 1, slot);
            slot -= 1;
        }
    }
}
