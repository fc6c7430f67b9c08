//! Total arithmetic on typenum's unsigned integers.
//!
//! typenum's own operators are partial, so each use would need a `where` clause. These are not,
//! and they are several times quicker to compile. Each recursion takes one level for each bit.

use super::{
    stride::Step,
    truth::{False, True, Truth},
};
use crate::types::forward::RepeatsMode;
use core::marker::PhantomData;
use generic_array::GenericArray;
use typenum::{B0, B1, NInt, U0, U1, U2, U10, UInt};

/// A binary digit, with the steps of arithmetic that depend on one.
pub trait Bit: Truth {
    /// `Self & R`.
    type Both<R: Bit>: Bit;
    /// `Self | R`.
    type Either<R: Bit>: Bit;
    /// `!Self`.
    type Flipped: Bit;
    /// `Then` if set, else `Else`.
    type Pick<Then, Else>;
    /// `2 * N + Self`.
    type AppendTo<N: Binary>: Binary;
    /// `N + Self`.
    type AddTo<N: Binary>: Binary;
    /// `N - Self`.
    type TakeFrom<N: Binary>: Binary;
    /// `N` if set, else `N - M`.
    type KeepOrSubtract<N: Binary, M: Binary>: Binary;
    /// Zero if set, else `N / D`.
    type ZeroOrQuotient<N: Binary, D: Binary>: Binary;
    /// `N` if set, else `N % D`.
    type KeepOrRemainder<N: Binary, D: Binary>: Binary;
}

impl Bit for B0 {
    type Both<R: Bit> = B0;
    type Either<R: Bit> = R;
    type Flipped = B1;
    type Pick<Then, Else> = Else;
    type AppendTo<N: Binary> = N::Double;
    type AddTo<N: Binary> = N;
    type TakeFrom<N: Binary> = N;
    type KeepOrSubtract<N: Binary, M: Binary> = N::Minus<M>;
    type ZeroOrQuotient<N: Binary, D: Binary> = N::LongQuotient<D>;
    type KeepOrRemainder<N: Binary, D: Binary> = N::LongRemainder<D>;
}

impl Bit for B1 {
    type Both<R: Bit> = R;
    type Either<R: Bit> = B1;
    type Flipped = B0;
    type Pick<Then, Else> = Then;
    type AppendTo<N: Binary> = UInt<N, B1>;
    type AddTo<N: Binary> = N::Next;
    type TakeFrom<N: Binary> = N::Previous;
    type KeepOrSubtract<N: Binary, M: Binary> = N;
    type ZeroOrQuotient<N: Binary, D: Binary> = U0;
    type KeepOrRemainder<N: Binary, D: Binary> = N;
}

/// A typenum unsigned integer without leading zeros: zero, an even number or an odd one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a static integer of the kind needed here",
    label = "a run-time extent or index is a `usize`; a static one is a literal or a typenum unsigned integer"
)]
pub trait Binary: typenum::Unsigned + RepeatsMode {
    /// The value; `usize::MAX` if it is larger.
    const SATURATED: usize;

    /// `Self == 0`.
    type IsNought: Bit;
    /// The lowest bit.
    type IsOdd: Bit;
    /// The lowest bit, flipped.
    type IsEven: Bit;
    /// `Self / 2`.
    type Half: Binary;
    /// `2 * Self`.
    type Double: Binary;
    /// `Self + 1`.
    type Next: Binary;
    /// One less, but no less than zero.
    type Previous: Binary;
    /// `-Self`, as a stride.
    type Negative: Step;

    /// `Self + R`.
    type Plus<R: Binary>: Binary;
    /// Needs `R <= Self`.
    type Minus<R: Binary>: Binary;
    /// `Self * R`.
    type Product<R: Binary>: Binary;
    /// `Self == R`.
    type Is<R: Binary>: Bit;
    /// `Self < R`, or `Self <= R` if `OrEqual`.
    type Below<R: Binary, OrEqual: Bit>: Bit;

    /// `N / Self`. The divisor's trailing zeros are stripped first, which settles powers of two.
    type QuotientOf<N: Binary>: Binary;
    /// Whether `N` is a multiple of `Self`.
    type IsFactorOf<N: Binary>: Bit;
    /// `N / (2 * Self + 1)`.
    type OddQuotientOf<N: Binary>: Binary;
    /// Whether `N` is a multiple of `2 * Self + 1`.
    type IsOddFactorOf<N: Binary>: Bit;
    /// `Self / D` by long division.
    type LongQuotient<D: Binary>: Binary;
    /// `Self % D` by long division.
    type LongRemainder<D: Binary>: Binary;

    /// `N * 2^Self`.
    type Shifting<N: Binary>: Binary;
    /// The number of trailing zeros.
    type Twos: Binary;
    /// The decimal digits, least significant first; none for zero.
    type Digits;
    /// A type laid out as `[T; Self]`. An `ArrayLength` cannot be promised for every result.
    type Array<T>;
}

impl Binary for U0 {
    const SATURATED: usize = 0;

    type IsNought = True;
    type IsOdd = False;
    type IsEven = True;
    type Half = U0;
    type Double = U0;
    type Next = U1;
    type Previous = U0;
    type Negative = U0;
    type Plus<R: Binary> = R;
    type Minus<R: Binary> = U0;
    type Product<R: Binary> = U0;
    type Is<R: Binary> = R::IsNought;
    type Below<R: Binary, OrEqual: Bit> = OrEqual::Either<<R::IsNought as Bit>::Flipped>;
    type QuotientOf<N: Binary> = N;
    type IsFactorOf<N: Binary> = N::IsNought;
    type OddQuotientOf<N: Binary> = N;
    type IsOddFactorOf<N: Binary> = True;
    type LongQuotient<D: Binary> = U0;
    type LongRemainder<D: Binary> = U0;
    type Shifting<N: Binary> = N;
    type Twos = U0;
    type Digits = ();
    type Array<T> = GenericArray<T, U0>;
}

/// What every number but zero has in common.
macro_rules! positive {
    () => {
        const SATURATED: usize =
            Self::Half::SATURATED.saturating_mul(2).saturating_add(Self::IsOdd::PROVEN as usize);

        type IsNought = False;
        type Double = UInt<Self, B0>;
        type Negative = NInt<Self>;
        type OddQuotientOf<N: Binary> =
            <N::Below<UInt<Self, B1>, False> as Bit>::ZeroOrQuotient<N, UInt<Self, B1>>;
        type IsOddFactorOf<N: Binary> = <Remainder<N, UInt<Self, B1>> as Binary>::IsNought;
        type LongQuotient<D: Binary> = <<FallsShort<Self, D> as Bit>::Flipped as Bit>::AppendTo<
            <Self::Half as Binary>::LongQuotient<D>,
        >;
        type LongRemainder<D: Binary> =
            <FallsShort<Self, D> as Bit>::KeepOrSubtract<BroughtDown<Self, D>, D>;
        type Digits =
            DigitOf<Self::LongRemainder<U10>, <Self::LongQuotient<U10> as Binary>::Digits>;
    };
}

/// `N % D`, with no long division if `N < D`.
type Remainder<N, D> = <<N as Binary>::Below<D, False> as Bit>::KeepOrRemainder<N, D>;
/// The partial remainder of a long division, once the lowest bit of `N` is brought down.
type BroughtDown<N, D> =
    <<N as Binary>::IsOdd as Bit>::AppendTo<<Half<N> as Binary>::LongRemainder<D>>;
/// Whether that partial remainder is below `D`, so that the quotient's bit is 0.
type FallsShort<N, D> = <BroughtDown<N, D> as Binary>::Below<D, False>;

/// Any number but zero. The compiler carries each bound of an impl through every step that uses it,
/// so this is one bound where three would do.
pub trait Positive: Binary {}

impl<U, B> Positive for UInt<U, B> where Self: Binary {}

impl<U: Positive> Binary for UInt<U, B0> {
    positive!();

    type IsOdd = False;
    type IsEven = True;
    type Half = U;
    type Next = UInt<U, B1>;
    type Previous = UInt<U::Previous, B1>;
    type Plus<R: Binary> = <R::IsOdd as Bit>::AppendTo<U::Plus<R::Half>>;
    type Minus<R: Binary> =
        <R::IsOdd as Bit>::AppendTo<<R::IsOdd as Bit>::TakeFrom<U::Minus<R::Half>>>;
    type Product<R: Binary> = <U::Product<R> as Binary>::Double;
    type Is<R: Binary> = <R::IsEven as Bit>::Both<U::Is<R::Half>>;
    type Below<R: Binary, OrEqual: Bit> = U::Below<R::Half, OrEqual::Either<R::IsOdd>>;
    type QuotientOf<N: Binary> = U::QuotientOf<N::Half>;
    type IsFactorOf<N: Binary> = <N::IsEven as Bit>::Both<U::IsFactorOf<N::Half>>;
    type Shifting<N: Binary> = U::Shifting<U::Shifting<N>>;
    type Twos = <U::Twos as Binary>::Next;
    type Array<T> = GenericArray<U::Array<T>, U2>;
}

impl<U: Binary> Binary for UInt<U, B1> {
    positive!();

    type IsOdd = True;
    type IsEven = False;
    type Half = U;
    type Next = <U::Next as Binary>::Double;
    type Previous = U::Double;
    type Plus<R: Binary> = <R::IsEven as Bit>::AppendTo<<R::IsOdd as Bit>::AddTo<U::Plus<R::Half>>>;
    type Minus<R: Binary> = <R::IsEven as Bit>::AppendTo<U::Minus<R::Half>>;
    type Product<R: Binary> = <<U::Product<R> as Binary>::Double as Binary>::Plus<R>;
    type Is<R: Binary> = <R::IsOdd as Bit>::Both<U::Is<R::Half>>;
    type Below<R: Binary, OrEqual: Bit> = U::Below<R::Half, OrEqual::Both<R::IsOdd>>;
    type QuotientOf<N: Binary> = U::OddQuotientOf<N>;
    type IsFactorOf<N: Binary> = U::IsOddFactorOf<N>;
    type Shifting<N: Binary> = U::Shifting<U::Shifting<N::Double>>;
    type Twos = U0;
    type Array<T> = OddArray<U::Array<T>, T>;
}

/// Two halves and one more element, without padding.
#[repr(C)]
pub struct OddArray<Half, T>(GenericArray<Half, U2>, T);

/// `N / 2`.
type Half<N> = <N as Binary>::Half;
/// `Then` if `N` is odd, else `Else`.
type IfOdd<N, Then, Else> = <<N as Binary>::IsOdd as Bit>::Pick<Then, Else>;
/// The digit `EVEN` or `ODD`, as `N` is.
type OneOfTwo<N, const EVEN: u16, const ODD: u16, Higher> =
    IfOdd<N, Digit<ODD, Higher>, Digit<EVEN, Higher>>;
/// The digit `N`, which is below ten, put before the `Higher` digits.
type DigitOf<N, Higher> = IfOdd<
    Half<Half<Half<N>>>,
    OneOfTwo<N, 8, 9, Higher>,
    IfOdd<
        Half<Half<N>>,
        IfOdd<Half<N>, OneOfTwo<N, 6, 7, Higher>, OneOfTwo<N, 4, 5, Higher>>,
        IfOdd<Half<N>, OneOfTwo<N, 2, 3, Higher>, OneOfTwo<N, 0, 1, Higher>>,
    >,
>;

/// A decimal digit, and the more significant ones.
pub struct Digit<const VALUE: u16, Higher>(PhantomData<Higher>);
