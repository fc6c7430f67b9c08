//! Common runs on typed trees.
//!
//! ```text
//! count = 1
//! for each leaf of the right inverse of B, whose stride is an index:
//!     find the leaf of A that has stride `count`, and whose digit 1 is at that index
//!     count *= the lesser of the two extents; stop unless that is the inverse's
//! the result is the first `count` indices of the inverse
//! ```
//!
//! Run-time leaves may merge, so with any of them the count is a run-time value.

use super::values::{common_layout_into, common_run};
use crate::{
    error::Rule,
    ops::{
        coalesce::types::{Coalesced, CoalescedLeaves, coalesced},
        compose::types::AllStatic,
        inverse::{types::confirmed, verdict::Invertible},
        op,
        product::types::Joined,
        support::signs::IntegerStrides,
    },
    types::{
        number::{
            And, CeilDiv, Equal, Forward, If, Magnitude, Min, Mul, Nat, One, Step, True, Truth,
        },
        request::{Derived, Layouts, Operation, Request, Subject, derive},
        tree::{
            Cursor, Guide, IsStatic, Leaf, LeafInContext, LeafMap, Mapped, MappedInContext, Nil,
            Node, Number, Pair, Size, SwizzleState, always_copy, mapped,
        },
        verdict::{AllThree, Both},
    },
};
use core::marker::PhantomData;

impl<L: Subject> Request<L> for op::max_common_vector {
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth> =
        Both<IntegerStrides<A>, IntegerStrides<L::Tree>>;
    type Tree<A: Node> = Nil;
    type Swizzle<Z: SwizzleState> = Z;
}

/// The right inverse of `B`.
type InverseOf<B> = Derived<B, op::right_inverse, ()>;

/// How many offsets from 0 up `A` and `B` share.
type CommonCount<A, B> = If<
    IsStatic<Pair<A, B>>,
    Size<Mapped<InverseOf<B>, SharedWith<CoalescedLeaves<A>, One, True>>>,
    usize,
>;

/// Replaces each leaf of an inverse by how many of its steps the flat tuple `Leaves` shares. Earlier
/// leaves gave `Count` offsets, and were all shared whole if `Unbroken`. Only the type is used.
pub struct SharedWith<Leaves, Count, Unbroken>(PhantomData<(Leaves, Count, Unbroken)>);

/// The steps of the inverse's leaf `E:D` that are shared.
type SharedSteps<Leaves, Count, Unbroken, E, D> =
    If<Unbroken, Min<E, Size<MappedInContext<Leaves, ExtentIfAt<Count, Magnitude<D>>>>>, One>;

impl<Leaves: Node, Count: Nat, Unbroken: Truth> LeafMap for SharedWith<Leaves, Count, Unbroken> {
    type Out<E: Nat, D: Step> = Number<SharedSteps<Leaves, Count, Unbroken, E, D>>;
    type Next<E: Nat, D: Step> =
        SharedWith<Leaves, Mul<Count, E>, Equal<SharedSteps<Leaves, Count, Unbroken, E, D>, E>>;

    fn step<E: Nat, D: Step>(self, _: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        (Node::BLANK, SharedWith(PhantomData))
    }
}

/// Keeps the extent of the leaf that has this `Stride`, and its digit 1 at this `Index`. Any other
/// becomes 1. Only the type is used.
pub struct ExtentIfAt<Stride, Index>(PhantomData<(Stride, Index)>);

always_copy!(SharedWith<Leaves, Count, Unbroken>, ExtentIfAt<Stride, Index>);

impl<Stride: Nat, Index: Nat> LeafInContext for ExtentIfAt<Stride, Index> {
    type Out<E: Nat, D: Step, Earlier: Node, Later: Node> =
        Number<If<And<Equal<Forward<D>, Stride>, Equal<Size<Earlier>, Index>>, E, One>>;

    fn step<E: Nat, D: Step, Earlier: Node, Later: Node>(
        self,
        _: Leaf<E, D>,
        _: Earlier,
        _: Later,
    ) -> Self::Out<E, D, Earlier, Later> {
        Node::BLANK
    }
}

/// Cuts a layout down to its first `Count` indices.
#[derive(Clone, Copy)]
pub struct FirstIndices<Count: Nat>(Number<Count>);

impl<Count: Nat> LeafMap for FirstIndices<Count> {
    type Out<E: Nat, D: Step> = Leaf<Min<E, Count>, D>;
    type Next<E: Nat, D: Step> = FirstIndices<CeilDiv<Count, E>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let (extent, count) = (leaf.size(), self.0.size());
        (
            Leaf::new(Min(extent, count), leaf.stride()),
            FirstIndices(Leaf::new(CeilDiv(count, extent), 0)),
        )
    }
}

impl<B: Layouts> Operation<B> for op::max_common_layout {
    type Shortcut<A: Node> = AllStatic<A, B>;
    type Output<A: Node> =
        Coalesced<Mapped<InverseOf<Joined<B>>, FirstIndices<CommonCount<A, Joined<B>>>>>;
    type Verdict<A: Node, Confined: Truth> = AllThree<
        Both<IntegerStrides<A>, IntegerStrides<Joined<B>>>,
        Invertible<A>,
        Invertible<Joined<B>>,
    >;

    fn run<A: Node, Confined: Truth>(
        layout: A,
        other: B,
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        let other = other.guide().trees();
        let count = Leaf::new(common_run(&layout, &other)?, 0);
        let inverse = derive::<op::right_inverse, _, ()>(other, ())?;
        let typed = coalesced(mapped(inverse, FirstIndices::<CommonCount<A, Joined<B>>>(count)));
        confirmed(typed, |list| common_layout_into(&layout, &other, list))
    }
}
