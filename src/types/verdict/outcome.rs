//! What static leaves say of an operation, kept apart from its result.
//!
//! Results are total, so generic code needs no bound to name them. A verdict is total too. It stops
//! a program in one of two ways: through the bound `Holds`, or through a `const` assertion.

use super::report::Broken;
use crate::{
    error::{
        Named, Rule, Title,
        site::{Culprit, Finding, Site, at},
    },
    types::number::{
        Add, Binary, Bit, False, Least, Max, Nat, Not, One, True, Truth, Unknown, Zero,
    },
};
use core::marker::PhantomData;

/// No rule is broken as far as static leaves can tell.
pub enum Pass {}

/// The rule `R` is broken by the numbers `A` and `B`, in the operands `Who` and in their `Mode`, which is
/// `usize` if none is to blame.
pub struct Fail<R, A, B, Who = culprit::Nobody, Mode = usize>(PhantomData<(R, A, B, Who, Mode)>);

/// [`Pass`], or a [`Fail`].
pub trait Verdict {
    const RESULT: Finding;

    /// The first failure of the two.
    type Then<Next: Verdict>: Verdict;
    /// `Pass` if this passes, and only otherwise the verdict of `J`.
    type OrAsk<J: Judge>: Verdict;
    /// The type that implements `Holds` if this is `Pass`, and explains itself if not.
    type Report<O: Named>;
    /// Like `Then`, for the verdicts on the first mode of a tuple and on the others. A failure gets its mode.
    type ThenLaterModes<Others: Verdict>: Verdict;
    /// The same verdict, with modes counted from one further left.
    type InNextMode: Verdict;
    /// The same verdict, blaming `Who`.
    type Blaming<Who: StaticCulprit>: Verdict;
}

impl Verdict for Pass {
    const RESULT: Finding = Ok(());

    type Then<Next: Verdict> = Next;
    type OrAsk<J: Judge> = Pass;
    type Report<O: Named> = Pass;
    type ThenLaterModes<Others: Verdict> = Others::InNextMode;
    type InNextMode = Pass;
    type Blaming<Who: StaticCulprit> = Pass;
}

impl<R: StaticRule<A, B>, A: Nat, B: Nat, Who: StaticCulprit, Mode: Nat> Verdict
    for Fail<R, A, B, Who, Mode>
{
    const RESULT: Finding = at(
        Site::of(Who::CULPRIT, if Mode::IsStatic::PROVEN { Some(Mode::VALUE) } else { None }),
        Err(R::RULE),
    );

    type Then<Next: Verdict> = Self;
    type OrAsk<J: Judge> = J::Verdict;
    type Report<O: Named> = Broken<
        O,
        R,
        A::Decimal,
        B::Decimal,
        <AreSmall<A, B> as Bit>::Pick<
            (O::Title, Who, Mode::Decimal),
            (Title<0>, culprit::Nobody, ()),
        >,
    >;
    type ThenLaterModes<Others: Verdict> = Fail<R, A, B, Who, Zero>;
    type InNextMode = Fail<R, A, B, Who, Add<Mode, One>>;
    type Blaming<Other: StaticCulprit> = Fail<R, A, B, Other, Mode>;
}

/// Whether both numbers are below 2^19. Only for those does the build script write each place.
type AreSmall<A, B> = <Least<Max<A, B>> as Binary>::Below<typenum::U524288>;

/// A type that stands for a variant of [`Culprit`].
pub trait StaticCulprit {
    const CULPRIT: Culprit;
}

/// One type for each culprit.
#[allow(dead_code, reason = "generated for every row of the table")]
pub mod culprit {
    use super::{Culprit, StaticCulprit};

    include!(concat!(env!("OUT_DIR"), "/culprit_markers.rs"));
}

/// The verdict `V`, blaming `Who`.
pub type Blaming<Who, V> = <V as Verdict>::Blaming<Who>;

/// The verdict `V`, blaming mode 0.
pub type InFirstMode<V> = <V as Verdict>::ThenLaterModes<Pass>;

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
