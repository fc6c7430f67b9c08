//! What static leaves say of a recast.

use super::formulas::{StepsWithin, UpcastRule};
use crate::{
    ops::{
        compose::formulas::ReachBelow,
        recast::types::{Spares, Units},
        support::signs::IntegerStrides,
    },
    types::{
        number::{
            Add, Backward, Forward, If, IsTrivial, IsZero, Least, Less, Magnitude, Nat, Not, Or,
            Step, Zero,
        },
        tree::{Checked, Flat, IsEmpty, LeafCheck, Node, Sum},
        verdict::{AllThree, Both, Need, When, rule},
    },
};
use core::marker::PhantomData;

/// The rules of each leaf. Those before it reach `Reached` inside one element.
pub struct Widens<F, Reached>(PhantomData<(F, Reached)>);

/// `Reached`, plus how far the static leaf `E:D` reaches inside one element.
type ReachedAfter<F, Reached, E, D> =
    Add<Reached, Least<If<StepsWithin<F, Forward<D>>, ReachBelow<F, E, Forward<D>>, Zero>>>;

impl<F: Nat, Reached: Nat> LeafCheck for Widens<F, Reached> {
    type Verdict<E: Nat, D: Step, Later: Node> = AllThree<
        Need<UpcastRule<F, E, Magnitude<D>>, rule::UpcastStride, Magnitude<D>, F>,
        Need<
            Or<IsTrivial<E>, Not<StepsWithin<F, Backward<D>>>>,
            rule::NegativeStride,
            Magnitude<D>,
        >,
        When<
            IsEmpty<Later>,
            Need<
                Less<ReachedAfter<F, Reached, E, D>, F>,
                rule::UpcastCarry,
                ReachedAfter<F, Reached, E, D>,
                F,
            >,
        >,
    >;
    type Next<E: Nat, D: Step> = Widens<F, ReachedAfter<F, Reached, E, D>>;
}

/// Whether `A` has integer strides, and the factor is not 0.
type Recastable<A, F> = Both<IntegerStrides<A>, Need<Not<IsZero<F>>, rule::ZeroDivisor>>;
/// Whether each leaf steps within a wider element or by whole ones, with no carry.
pub type Upcastable<A, F> = Both<Recastable<A, F>, Checked<Flat<A>, Widens<F, Zero>>>;

/// Whether some leaf can take the parts of each element.
pub type Downcastable<A, F> = Both<
    Recastable<A, F>,
    Need<Not<IsZero<Add<Sum<A, Units>, Sum<A, Spares>>>>, rule::NoUnitStride>,
>;
