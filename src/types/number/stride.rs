//! Strides: signed integers, static or not, alone or along an axis of a coordinate.

use super::{
    binary::Binary,
    nat::{AsStep, Equal, Inert, IsZero, Mul, Nat},
    truth::{And, False, If, IfStep, Not, Or, Proven, True, Truth, Unknown},
};
use crate::{
    error::{Named, or_stop_build},
    types::forward::NamesMode,
    value::Axis,
};
use core::marker::PhantomData;
use typenum::{NInt, NonZero, U0, U1};

/// The stride `D@I`: `D` along mode `I` of a coordinate. `D` may have a basis of its own.
pub struct Basis<D, I>(PhantomData<(D, I)>);

/// A typenum unsigned or negative integer, `isize`, or a [`Basis`] of one of them.
pub trait Step: NamesMode + 'static {
    /// The static value, or 0.
    const SIGNED: isize;
    const AXIS: Axis = Axis::SCALAR;
    const UNSET: Self::Held;

    /// What a leaf stores: nothing, or the value.
    type Held: Inert;
    /// The absolute value, without the basis.
    type Magnitude: Nat;
    /// `Self < 0`.
    type IsNegative: Truth;
    /// `-Self`.
    type Negated: Step;
    /// `Self * N`.
    type Times<N: Nat>: Step;
    /// `Self@I`. Zero is zero along every axis.
    type Along<I: Binary>: Step;

    /// Whether it is a plain integer, with no basis.
    type IsScalar: Truth;
    /// The stride 1 along the same axis.
    type Direction: Step;
    /// For `D@I`, `I`.
    type Index: Binary;
    /// For `D@I`, `D`.
    type Inner: Step;
    /// Whether `Other` lies along this stride's axis, or along a part of it.
    type Encloses<Other: Step>: Truth;

    fn hold(value: isize) -> Self::Held;
    fn read(held: Self::Held) -> isize;
}

macro_rules! scalar {
    () => {
        type IsScalar = True;
        type Direction = U1;
        type Index = U0;
        type Inner = Self;
        type Encloses<Other: Step> = True;
    };
}

macro_rules! static_scalar {
    () => {
        scalar!();

        const UNSET: () = ();

        type Held = ();

        #[inline(always)]
        fn hold(value: isize) {
            let overflowed = Self::SIGNED.abs() == isize::MAX;
            debug_assert!(value == Self::SIGNED || overflowed, "a type and its formula disagree");
        }

        #[inline(always)]
        fn read((): ()) -> isize {
            Self::SIGNED
        }
    };
}

impl<N: Binary> Step for N {
    static_scalar!();

    const SIGNED: isize = saturating_signed(N::SATURATED);

    type Magnitude = N;
    type IsNegative = False;
    type Negated = N::Negative;
    type Times<M: Nat> = AsStep<Mul<M, N>>;
    type Along<I: Binary> = IfStep<N::IsNought, U0, Basis<N, I>>;
}

impl<N: Binary + NonZero> Step for NInt<N> {
    static_scalar!();

    const SIGNED: isize = -N::SIGNED;

    type Magnitude = N;
    type IsNegative = True;
    type Negated = N;
    type Times<M: Nat> = <Mul<M, N> as Nat>::AsNegativeStep;
    type Along<I: Binary> = Basis<Self, I>;
}

impl Step for isize {
    scalar!();

    const SIGNED: isize = 0;
    const UNSET: isize = 0;

    type Held = isize;
    type Magnitude = usize;
    type IsNegative = Unknown;
    type Negated = isize;
    type Times<M: Nat> = AsStep<Mul<M, usize>>;
    type Along<I: Binary> = Basis<isize, I>;

    #[inline(always)]
    fn hold(value: isize) -> isize {
        value
    }

    #[inline(always)]
    fn read(held: isize) -> isize {
        held
    }
}

impl<D: Step, I: Binary> Step for Basis<D, I> {
    const SIGNED: isize = D::SIGNED;
    const AXIS: Axis = match D::AXIS.within(I::SATURATED) {
        Ok(axis) => axis,
        Err(rule) => {
            or_stop_build::<BasisOfStride>(Err(rule));
            Axis::SCALAR
        }
    };
    const UNSET: D::Held = D::UNSET;

    type Held = D::Held;
    type Magnitude = D::Magnitude;
    type IsNegative = D::IsNegative;
    type Negated = Basis<D::Negated, I>;
    type Times<M: Nat> = <D::Times<M> as Step>::Along<I>;
    type Along<J: Binary> = Basis<Self, J>;
    type IsScalar = False;
    type Direction = Basis<D::Direction, I>;
    type Index = I;
    type Inner = D;
    type Encloses<Other: Step> =
        And<And<Not<Other::IsScalar>, I::Is<Other::Index>>, D::Encloses<Other::Inner>>;

    #[inline(always)]
    fn hold(value: isize) -> D::Held {
        D::hold(value)
    }

    #[inline(always)]
    fn read(held: D::Held) -> isize {
        D::read(held)
    }
}

/// `value` as a stride. `isize::MAX` stands for anything larger, and no layout accepts it.
#[inline(always)]
pub const fn saturating_signed(value: usize) -> isize {
    if value > isize::MAX as usize { isize::MAX } else { value as isize }
}

/// The absolute value of the stride `D`.
pub type Magnitude<D> = <D as Step>::Magnitude;
/// `D < 0`.
pub type IsNegative<D> = <D as Step>::IsNegative;
/// `D * N`.
pub type Times<D, N> = <D as Step>::Times<N>;
/// The stride `D@I`.
pub type Along<D, I> = <D as Step>::Along<I>;
/// The stride 1 along the axis of `D`.
pub type Direction<D> = <D as Step>::Direction;
/// `D`, negated if `Sign` is a static negative stride.
pub type SignedLike<D, Sign> = IfStep<IsNegative<Sign>, <D as Step>::Negated, D>;
/// The stride if it is positive, else zero.
pub type Forward<D> = If<IsNegative<D>, U0, Magnitude<D>>;
/// Minus the stride if it is negative, else zero.
pub type Backward<D> = If<IsNegative<D>, Magnitude<D>, U0>;
/// Whether two strides have the same basis.
pub type SameAxis<D, E> = And<<D as Step>::Encloses<E>, <E as Step>::Encloses<D>>;
/// Whether two strides are equal.
pub type SameStep<D, E> = <D as ComparesSteps>::Is<E>;

/// A named step, so that a stride which takes work is not computed deep inside the comparison.
pub trait ComparesSteps {
    /// Whether `Self` and `E` are equal.
    type Is<E: Step>: Truth;
}

impl<D: Step> ComparesSteps for D {
    type Is<E: Step> = And<
        And<Equal<Magnitude<D>, Magnitude<E>>, Or<IsZero<Magnitude<D>>, SameAxis<D, E>>>,
        Or<And<IsNegative<D>, IsNegative<E>>, Not<Or<IsNegative<D>, IsNegative<E>>>>,
    >;
}
/// Whether the stride `D` is known at compile time.
pub type IsStaticStep<D> = <Magnitude<D> as Nat>::IsStatic;
/// Whether it is known to be 0.
pub type IsStaticZero<D> = Proven<IsZero<Magnitude<D>>>;

#[inline(always)]
pub const fn Forward(stride: isize) -> usize {
    if stride < 0 { 0 } else { stride as usize }
}

/// Names the refusal of a basis that is too deep or too wide.
enum BasisOfStride {}

impl Named for BasisOfStride {
    const NAME: &'static str = "make_layout";

    type Title = ();
}
