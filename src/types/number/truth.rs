//! Three-valued logic: what static leaves prove about a condition.
pub use typenum::{False, True};

use super::{
    nat::{Equal, Nat, One, Zero},
    stride::Step,
};
use crate::types::forward::{ChoosesTree, ChoosesVerdict, Lazy, Runner};

/// A condition that depends on a run-time value.
pub enum Unknown {}

/// [`True`], [`False`] or [`Unknown`].
///
/// The `If` choices are eager: both arms are computed, so neither may recurse without end.
pub trait Truth: ChoosesVerdict + ChoosesTree + Lazy + Runner + Send + Sync + 'static {
    const PROVEN: bool;

    /// `!Self`. What is unknown stays so.
    type Not: Truth;
    /// `Self && R`: false if either is, whatever the other.
    type And<R: Truth>: Truth;
    /// `Self || R`: true if either is, whatever the other.
    type Or<R: Truth>: Truth;
    /// `True` if proven, else `False`.
    type Proven: Truth;
    /// Always `False`, but only once `Self` is a concrete type.
    type Never: Truth;
    /// `Both` of two proven conditions, which stays unevaluated until both are concrete types.
    type StrictAnd<R: Truth>: Truth;
    /// `Unknown And Self`.
    type AtMostUnknown: Truth;
    /// `Unknown Or Self`.
    type AtLeastUnknown: Truth;

    /// Chooses a number; when unknown, a run-time one unless both arms agree.
    type IfNat<Then: Nat, Else: Nat>: Nat;
    /// Chooses `Then` only if proven.
    type IfStep<Then: Step, Else: Step>: Step;

    /// Unlike `if Self::PROVEN`, never compiles the arm that is not taken.
    fn branch<R>(proven: impl FnOnce() -> R, otherwise: impl FnOnce() -> R) -> R;
}

impl Truth for True {
    const PROVEN: bool = true;

    type Not = False;
    type And<R: Truth> = R;
    type Or<R: Truth> = True;
    type Proven = True;
    type Never = False;
    type StrictAnd<R: Truth> = R;
    type AtMostUnknown = Unknown;
    type AtLeastUnknown = True;
    type IfNat<Then: Nat, Else: Nat> = Then;
    type IfStep<Then: Step, Else: Step> = Then;

    #[inline(always)]
    fn branch<R>(proven: impl FnOnce() -> R, _: impl FnOnce() -> R) -> R {
        proven()
    }
}

macro_rules! not_proven {
    () => {
        const PROVEN: bool = false;

        type Proven = False;
        type Never = False;
        type StrictAnd<R: Truth> = R::Never;
        type AtLeastUnknown = Unknown;
        type IfStep<Then: Step, Else: Step> = Else;

        #[inline(always)]
        fn branch<R>(_: impl FnOnce() -> R, otherwise: impl FnOnce() -> R) -> R {
            otherwise()
        }
    };
}

impl Truth for False {
    not_proven!();

    type Not = True;
    type And<R: Truth> = False;
    type Or<R: Truth> = R;
    type AtMostUnknown = False;
    type IfNat<Then: Nat, Else: Nat> = Else;
}

impl Truth for Unknown {
    not_proven!();

    type Not = Unknown;
    type And<R: Truth> = R::AtMostUnknown;
    type Or<R: Truth> = R::AtLeastUnknown;
    type AtMostUnknown = Unknown;
    type IfNat<Then: Nat, Else: Nat> = If<Proven<Equal<Then, Else>>, Then, usize>;
}

/// `!A`.
pub type Not<A> = <A as Truth>::Not;
/// `A && B`.
pub type And<A, B> = <A as Truth>::And<B>;
/// `A || B`.
pub type Or<A, B> = <A as Truth>::Or<B>;
/// `True` if `A` is, and `False` if it is false or unknown.
pub type Proven<A> = <A as Truth>::Proven;
/// `False`, but unevaluated while `A` is generic.
pub type Never<A> = <A as Truth>::Never;
/// `A && B`, but unevaluated while either is generic.
pub type StrictAnd<A, B> = <A as Truth>::StrictAnd<B>;
/// The number `Then` or `Else`. If `C` is unknown it is a run-time number, unless they agree.
pub type If<C, Then, Else> = <C as Truth>::IfNat<Then, Else>;
/// The stride `Then` if `C` is proven, else `Else`.
pub type IfStep<C, Then, Else> = <C as Truth>::IfStep<Then, Else>;
/// 1 if the condition is proven, else 0. A sum of these is a static count.
pub type CountIf<C> = If<Proven<C>, One, Zero>;

#[inline(always)]
pub const fn Not(a: bool) -> bool {
    !a
}

#[inline(always)]
pub const fn And(a: bool, b: bool) -> bool {
    a && b
}

#[inline(always)]
pub const fn Or(a: bool, b: bool) -> bool {
    a || b
}

#[inline(always)]
pub const fn If(condition: bool, then: usize, otherwise: usize) -> usize {
    if condition { then } else { otherwise }
}
