//! What static leaves say of an inverse.

use super::types::IfMoves;
use crate::{
    ops::support::signs::IntegerStrides,
    types::{
        number::{Divides, IsZero, Less, Magnitude, Moves, Mul, Nat, Not, Step, Truth},
        tree::{LeafCheck, Node, Size},
        verdict::{Both, Need, When, rule},
    },
};
use core::marker::PhantomData;

/// The rules of a left inverse. Divisibility is judged only if `AllStatic`: merging can mend it.
pub struct StrideFollows<Extent, Stride, AllStatic>(PhantomData<(Extent, Stride, AllStatic)>);

impl<Extent: Nat, Stride: Nat, AllStatic: Truth> LeafCheck
    for StrideFollows<Extent, Stride, AllStatic>
{
    type Verdict<E: Nat, D: Step, Later: Node> = When<
        Moves<E, Magnitude<D>>,
        Both<
            Need<
                Not<Less<Magnitude<D>, Mul<Extent, Stride>>>,
                rule::Interleaved,
                Magnitude<D>,
                Mul<Extent, Stride>,
            >,
            When<
                AllStatic,
                Need<Divides<Stride, Magnitude<D>>, rule::StridesDoNotDivide, Magnitude<D>, Stride>,
            >,
        >,
    >;
    type Next<E: Nat, D: Step> =
        StrideFollows<IfMoves<E, D, E, Extent>, IfMoves<E, D, Magnitude<D>, Stride>, AllStatic>;
}

/// Whether `A` has integer strides, and an element.
pub type Invertible<A> = Both<IntegerStrides<A>, Need<Not<IsZero<Size<A>>>, rule::Empty>>;
