//! Inverses on typed trees.
//!
//! Both walk the coalesced leaves by rising stride, each with its *position*: the index of its
//! digit 1. Run-time leaves may coalesce further than their types show, so a result that is not
//! static is compared with the one on values.

use super::{
    values::{left_inverse_into, right_inverse_into},
    verdict::{Invertible, StrideFollows},
};
use crate::{
    error::{Rule, require},
    ops::{
        coalesce::{
            types::{Coalesced, CoalescedLeaves, coalesced, coalesced_leaves},
            values::same_function,
        },
        op,
        support::{
            measure::{StaticLeaves, size_of_tree},
            signs::NoNegativeStride,
            sort::{Keyed, Sorted, keyed, sorted},
        },
    },
    types::{
        number::{
            And, CountIf, Div, Equal, If, Magnitude, Moves, Mul, Nat, One, SameStep, Step, Truth,
        },
        request::Operation,
        tree::{
            Checked, Cons, Cursor, Head, IsEmpty, IsStatic, Leaf, LeafInContext, LeafMap, LeafScan,
            Mapped, MappedInContext, Nil, Node, Number, Scanned, Single, Size, StrideOf, Tail,
            Traversable, mapped, mapped_in_context,
        },
        verdict::AllThree,
    },
    value::{LeafList, check_fits},
};

/// The coalesced leaves, by rising stride.
type LeavesByStride<A> = Sorted<CoalescedLeaves<A>>;
/// The positions, as extents, in the order of [`LeavesByStride`].
type PlaceValues<A> = Sorted<MappedInContext<CoalescedLeaves<A>, PlaceValue>>;

/// Replaces each extent by the size of the leaves before it.
#[derive(Clone, Copy)]
pub struct PlaceValue;

impl LeafInContext for PlaceValue {
    type Out<E: Nat, D: Step, Earlier: Node, Later: Node> = Leaf<Size<Earlier>, D>;

    #[inline(always)]
    fn step<E: Nat, D: Step, Earlier: Node, Later: Node>(
        self,
        leaf: Leaf<E, D>,
        earlier: Earlier,
        _: Later,
    ) -> Leaf<Size<Earlier>, D> {
        Leaf::new(earlier.size(), leaf.stride())
    }
}

#[inline(always)]
fn by_stride<A: Node>(layout: A) -> (LeavesByStride<A>, PlaceValues<A>) {
    let leaves = coalesced_leaves(layout);
    (sorted(leaves), sorted(mapped_in_context(leaves, PlaceValue)))
}

/// Takes each leaf that starts where those taken so far end, at `Run`.
#[derive(Clone, Copy)]
pub struct ExtendRun<Run: Nat, Places>(Number<Run>, Places);

/// The extent of the leaf `E:D` if it starts at `Run`, else 1.
type Extension<Run, E, D> = If<Equal<Magnitude<D>, Run>, E, One>;

impl<Run: Nat, Places: Node> LeafMap for ExtendRun<Run, Places> {
    type Out<E: Nat, D: Step> = Keyed<Extension<Run, E, D>, Size<Head<Places>>>;
    type Next<E: Nat, D: Step> = ExtendRun<Mul<Run, Extension<Run, E, D>>, Tail<Places>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let Self(run, places) = self;
        let extent = If(leaf.stride().unsigned_abs() == run.size(), leaf.size(), 1);
        let next = ExtendRun(Leaf::new(Mul(run.size(), extent), 0), places.tail());
        (keyed(extent, places.head().size()), next)
    }
}

/// Stretches the last leaf that moved, `Extent:Stride` at `Place`, up to the next one's stride.
#[derive(Clone, Copy)]
pub struct Stretch<Extent: Nat, Stride: Nat, Place: Nat, Places>(
    Number<Extent>,
    Number<Stride>,
    Number<Place>,
    Places,
);

/// The inverse if no leaf moves: `size:0`. But `n:_1` is its own inverse, whatever `n` is.
type Unstretched<A> =
    Stretch<Size<A>, One, CountIf<IsOneUnitStride<LeavesByStride<A>>>, PlaceValues<A>>;
/// Whether there is just one leaf, and its stride is 1.
type IsOneUnitStride<Leaves> = And<IsEmpty<Tail<Leaves>>, SameStep<StrideOf<Head<Leaves>>, One>>;

/// `Then` if stepping through the leaf `E:D` changes the offset, else `Else`.
pub type IfMoves<E, D, Then, Else> = If<Moves<E, Magnitude<D>>, Then, Else>;

impl<Extent: Nat, Stride: Nat, Place: Nat, Places: Node> LeafScan
    for Stretch<Extent, Stride, Place, Places>
{
    type Out<E: Nat, D: Step> = Keyed<IfMoves<E, D, Div<Magnitude<D>, Stride>, One>, Place>;
    type Next<E: Nat, D: Step> = Stretch<
        IfMoves<E, D, E, Extent>,
        IfMoves<E, D, Magnitude<D>, Stride>,
        IfMoves<E, D, Size<Head<Places>>, Place>,
        Tail<Places>,
    >;
    type Ending = Single<Keyed<Extent, Place>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let Self(extent, smaller, place, places) = self;
        let stride = leaf.stride().unsigned_abs();
        let moves = Moves(leaf.size(), stride);
        let next = Stretch(
            Leaf::new(If(moves, leaf.size(), extent.size()), 0),
            Leaf::new(If(moves, stride, smaller.size()), 0),
            Leaf::new(If(moves, places.head().size(), place.size()), 0),
            places.tail(),
        );
        (keyed(If(moves, Div(stride, smaller.size()), 1), place.size()), next)
    }

    #[inline(always)]
    fn ending(self) -> Self::Ending {
        Cons(keyed(self.0.size(), self.2.size()), Nil)
    }
}

/// `typed`, if it has the function that `on_values` finds.
pub fn confirmed<A: Node>(
    typed: A,
    on_values: impl FnOnce(&mut LeafList) -> Result<(), Rule>,
) -> Result<A, Rule> {
    let mut expected = LeafList::new();
    on_values(&mut expected)?;
    let agrees = check_fits(&typed).is_ok() && same_function(&typed, expected.as_slice());
    require(agrees, Rule::NeedsDynLayout {}).map(|()| typed)
}

impl Operation<()> for op::right_inverse {
    type Shortcut<A: Node> = IsStatic<A>;
    type Output<A: Node> = Coalesced<Mapped<LeavesByStride<A>, ExtendRun<One, PlaceValues<A>>>>;
    type Verdict<A: Node, Confined: Truth> = Invertible<A>;

    fn run<A: Node, Confined: Truth>(
        layout: A,
        (): (),
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        let (leaves, places) = by_stride(layout);
        let typed = coalesced(mapped(leaves, ExtendRun::<One, _>(Node::BLANK, places)));
        confirmed(typed, |list| right_inverse_into(&layout, list))
    }
}

impl Operation<()> for op::left_inverse {
    type Shortcut<A: Node> = IsStatic<A>;
    type Output<A: Node> = Coalesced<Scanned<LeavesByStride<A>, Unstretched<A>>>;
    type Verdict<A: Node, Confined: Truth> = AllThree<
        Invertible<A>,
        NoNegativeStride<CoalescedLeaves<A>>,
        Checked<Sorted<StaticLeaves<CoalescedLeaves<A>>>, StrideFollows<One, One, IsStatic<A>>>,
    >;

    fn run<A: Node, Confined: Truth>(
        layout: A,
        (): (),
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        let (leaves, places) = by_stride(layout);
        let start: Unstretched<A> = Stretch(size_of_tree(layout), Node::BLANK, Node::BLANK, places);
        confirmed(coalesced(leaves.scan_leaves(start)), |list| left_inverse_into(&layout, list))
    }
}
