//! Whether strides are integers, and whether they count up: on values, and as verdicts.

use crate::{
    error::{Rule, require},
    types::{
        number::{IsNegative, IsTrivial, Magnitude, Nat, Not, Or, Step},
        tree::{Checked, Flat, IsScalar, LeafCheck, Node},
        verdict::{Both, Need, rule},
    },
    value::Leaves,
};

#[inline(always)]
pub fn check_integer_strides(leaves: &(impl Leaves + ?Sized)) -> Result<(), Rule> {
    leaves.try_each(|mode| require(mode.axis.is_scalar(), Rule::BasisStride {}))
}

#[inline(always)]
pub fn check_not_negative(leaves: &(impl Leaves + ?Sized)) -> Result<(), Rule> {
    leaves.try_each(
        #[inline(always)]
        |mode| {
            let magnitude = mode.stride.unsigned_abs();
            require(mode.stride >= 0 || mode.extent <= 1, Rule::NegativeStride { magnitude })
        },
    )
}

/// Fails if a stride of `A` has a basis.
pub type IntegerStrides<A> = Need<IsScalar<A>, rule::BasisStride>;
/// Fails if a leaf of `A` steps backward.
pub type NoNegativeStride<A> = Checked<Flat<A>, CountsUp>;
/// Offsets are integers, and none is below 0.
pub type CountsUpFromZero<A> = Both<IntegerStrides<A>, NoNegativeStride<A>>;

/// Checks that a leaf does not step backward.
pub enum CountsUp {}

impl LeafCheck for CountsUp {
    type Verdict<E: Nat, D: Step, Later: Node> =
        Need<Or<Not<IsNegative<D>>, IsTrivial<E>>, rule::NegativeStride, Magnitude<D>>;
    type Next<E: Nat, D: Step> = Self;
}
