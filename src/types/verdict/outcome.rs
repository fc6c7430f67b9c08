//! What static leaves say of an operation, kept apart from its result.
//!
//! Results are total, so generic code needs no bound to name them. A verdict is total too. It stops
//! a program in one of two ways: through the bound `Holds`, or through a `const` assertion.

use super::report::Broken;
use crate::{
    error::Rule,
    types::number::{False, Nat, Not, True, Unknown, Zero},
};
use core::marker::PhantomData;

/// No rule is broken as far as static leaves can tell.
pub enum Pass {}

/// The rule `R` is broken by the numbers `A` and `B`.
pub struct Fail<R, A, B>(PhantomData<(R, A, B)>);

/// [`Pass`], or a [`Fail`].
pub trait Verdict {
    const RESULT: Result<(), Rule>;

    /// The first failure of the two.
    type Then<Next: Verdict>: Verdict;
    /// `Pass` if this passes, and only otherwise the verdict of `J`.
    type OrAsk<J: Judge>: Verdict;
    /// The type that implements `Holds` if this is `Pass`, and explains itself if not.
    type Report<Operation>;
}

impl Verdict for Pass {
    const RESULT: Result<(), Rule> = Ok(());

    type Then<Next: Verdict> = Next;
    type OrAsk<J: Judge> = Pass;
    type Report<Operation> = Pass;
}

impl<R: StaticRule<A, B>, A: Nat, B: Nat> Verdict for Fail<R, A, B> {
    const RESULT: Result<(), Rule> = Err(R::RULE);

    type Then<Next: Verdict> = Self;
    type OrAsk<J: Judge> = J::Verdict;
    type Report<Operation> = Broken<Operation, R, A::Decimal, B::Decimal>;
}

/// A verdict that is not worked out until it is asked for.
pub trait Judge {
    /// The verdict, worked out.
    type Verdict: Verdict;
}

/// A type that stands for a variant of [`Rule`].
pub trait StaticRule<A, B> {
    const RULE: Rule;
}

/// One type for each rule that static leaves can break.
#[allow(dead_code, reason = "generated for every static row of the table")]
pub mod rule {
    use super::{Nat, Rule, StaticRule};

    include!(concat!(env!("OUT_DIR"), "/rule_markers.rs"));
}

/// Breaks the rule `R`, with the numbers `A` and `B`, if `Condition` is disproven.
pub type Need<Condition, R, A = Zero, B = Zero> =
    <Condition as ChoosesVerdict>::OrElse<Fail<R, A, B>>;
/// The verdict `V` if `Condition` is proven, else `Pass`.
pub type When<Condition, V> = <Not<Condition> as ChoosesVerdict>::OrElse<V>;
/// The first failure of two verdicts.
pub type Both<V, W> = <V as Verdict>::Then<W>;
/// The first failure of three.
pub type AllThree<U, V, W> = Both<U, Both<V, W>>;

/// What a `Truth` does with verdicts.
pub trait ChoosesVerdict {
    /// `Failure` if this condition is disproven, else `Pass`.
    type OrElse<Failure: Verdict>: Verdict;
}

impl ChoosesVerdict for True {
    type OrElse<Failure: Verdict> = Pass;
}

impl ChoosesVerdict for False {
    type OrElse<Failure: Verdict> = Failure;
}

impl ChoosesVerdict for Unknown {
    type OrElse<Failure: Verdict> = Pass;
}
