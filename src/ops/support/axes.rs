//! Checks of a right operand, one axis of its strides at a time. Integer strides share one axis.

use crate::{
    error::Rule,
    types::{
        number::{And, Direction, IsStaticZero, Nat, Not, SameAxis, Step},
        tree::{
            Checked, ChoosesTree, Cons, Flat, Folded, IfNode, IsScalar, Leaf, LeafCheck, LeafFold,
            LeafMap, ModeIn, Nil, Node, Unit, leaf_map,
        },
        verdict::{Both, Verdict},
    },
    value::Axis,
};
use core::marker::PhantomData;

/// A check of the right operand's leaves along one axis, against the mode that it names.
pub trait AxisVisitor {
    fn visit<A: Node, B: Node>(mode: A, right: B, axis: Axis) -> Result<(), Rule>;
}

/// Runs `V` for the axis of each leaf of `right`.
#[inline(always)]
pub fn each_axis<V: AxisVisitor, A: Node, B: Node>(left: A, right: B) -> Result<(), Rule> {
    let mut result = Ok(());
    let outcome = core::cell::Cell::from_mut(&mut result);
    right.map_leaves(EachAxis::<V, A, B> { left, right, outcome, visitor: PhantomData });
    result
}

/// The loop of [`each_axis`]. It keeps the first refusal in `outcome`.
pub struct EachAxis<'a, V, A, B> {
    left: A,
    right: B,
    outcome: &'a core::cell::Cell<Result<(), Rule>>,
    visitor: PhantomData<V>,
}

impl<V, A: Node, B: Node> Clone for EachAxis<'_, V, A, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V, A: Node, B: Node> Copy for EachAxis<'_, V, A, B> {}

leaf_map!([V: AxisVisitor, A: Node, B: Node] EachAxis<'_, V, A, B>, |this, _| -> Nil {
    this.outcome.set(this.outcome.get().and(V::visit(D::mode_in(this.left), this.right, D::AXIS)));
    Nil
});

/// A verdict on the flat tuple `Right`, whose strides are integers, against a mode.
pub trait AxisCheck {
    type Verdict<Mode: Node, Right: Node>: Verdict;
}

/// Integer strides share one axis, so one leaf stands for them all.
pub type OnEachAxis<F, A, B> = Checked<IfNode<IsScalar<B>, Unit, Flat<B>>, AxisOfLeaf<F, A, B>>;

/// Runs the check `F` for the axis of each leaf.
pub struct AxisOfLeaf<F, A, B>(PhantomData<(F, A, B)>);

impl<F: AxisCheck, A: Node, B: Node> LeafCheck for AxisOfLeaf<F, A, B> {
    type Verdict<E: Nat, D: Step, Later: Node> =
        Both<D::ModeExistsIn<A>, F::Verdict<ModeIn<D, A>, Folded<B, OnAxis<Direction<D>>>>>;
    type Next<E: Nat, D: Step> = Self;
}

/// Keeps the leaves that lie along the same axis as `Unit`, but for those of stride 0.
pub struct OnAxis<Unit>(PhantomData<Unit>);

/// Whether the stride `D` moves along the same axis as `Unit`.
type LiesOn<D, Unit> = And<SameAxis<D, Unit>, Not<IsStaticZero<D>>>;

impl<Unit: Step> LeafFold for OnAxis<Unit> {
    type Out<E: Nat, D: Step, Later: Node> =
        IfNode<LiesOn<D, Unit>, Cons<Leaf<E, D>, Later>, Later>;

    fn step<E: Nat, D: Step, Later: Node>(
        leaf: Leaf<E, D>,
        later: Later,
    ) -> Self::Out<E, D, Later> {
        LiesOn::<D, Unit>::if_node(Cons(leaf, later), later)
    }
}
