//! Total arithmetic on typenum's unsigned integers.
//!
//! typenum's own operators are partial, so each use would need a `where` clause. These are not,
//! and they are several times quicker to compile. Factors of two are handled here, by adding and
//! dropping bits. The rest is done in `hex`.

use super::{
    hex::{
        Hex, HexDigit, LongDivision, Nibble, Nought, Numeral, OneDigit, QuotientOf, RemainderOf,
        Trial,
    },
    stride::Step,
    truth::{False, True, Truth},
};
use crate::types::forward::RepeatsMode;
use typenum::{B0, B1, NInt, U0, U1, UInt};

/// A binary digit, with the steps of arithmetic that depend on one. Only the arm taken is computed.
pub trait Bit: Truth {
    /// `Self & R`.
    type Both<R: Bit>: Bit;
    /// `Self | R`.
    type Either<R: Bit>: Bit;
    /// `!Self & R`.
    type Unless<R: Bit>: Bit;
    /// `!Self`.
    type Flipped: Bit;
    /// `Then` if set, else `Else`.
    type Pick<Then, Else>;
    /// The same choice, between two bits.
    type PickBit<Then: Bit, Else: Bit>: Bit;
    /// `N` if set, else `N - 1`, without its borrow.
    type KeepOrLower<N: Nibble>: Nibble;
    /// `N + Self`.
    type AddTo<N: Binary>: Binary;
    /// `N + Self`.
    type AddToHex<N: Hex>: Hex;
    /// `N + Self`, without its carry.
    type AddToDigit<N: Nibble>: Nibble;
    /// `Self & (A == B)`.
    type AndSameHex<A: Hex, B: Hex>: Bit;
    /// Zero if set, else `N - M`.
    type ZeroOrDifference<N: Binary, M: Binary>: Binary;
    /// `(N, Self)`, the result of a division that is exact only if set.
    type Exactly<N: Binary>: Ratio;
    /// `N / D`, where this is set if `N < D`.
    type Divide<N: Binary, D: Binary>: Ratio;
    /// `N / D`, where this is set if `D` divides `N`.
    type DivideKnowing<N: Binary, D: Binary>: Ratio;
    /// The long division after `Quotient`, whose new remainder `N` holds `D` only if set.
    type NextDigit<Quotient: Hex, N: Hex, D: Hex>: LongDivision;
    /// `(Digit + 1, N - Multiple)` if set, else `(Digit, N)`.
    type TakeMultiple<Digit: Nibble, N: Hex, Multiple: Hex>: Trial;
}

impl Bit for B0 {
    type Both<R: Bit> = B0;
    type Either<R: Bit> = R;
    type Unless<R: Bit> = R;
    type Flipped = B1;
    type Pick<Then, Else> = Else;
    type PickBit<Then: Bit, Else: Bit> = Else;
    type KeepOrLower<N: Nibble> = N::Previous;
    type AddTo<N: Binary> = N;
    type AddToHex<N: Hex> = N;
    type AddToDigit<N: Nibble> = N;
    type AndSameHex<A: Hex, B: Hex> = B0;
    type ZeroOrDifference<N: Binary, M: Binary> =
        <<N::Hex as Hex>::Minus<M::Hex, B1> as Hex>::Binary;
    type Exactly<N: Binary> = (N, B0);
    type Divide<N: Binary, D: Binary> =
        <<<D::ShiftDown<N::LowestBit> as Binary>::IsNought as Bit>::Unless<
            <OddRatio<N, D> as Ratio>::IsExact,
        > as Bit>::DivideKnowing<N, D>;
    type DivideKnowing<N: Binary, D: Binary> = <<N as Binary>::IsNought as Bit>::Exactly<
        <<OddHalf<D> as Binary>::DivideByOdd<D::ShiftDown<N>> as Ratio>::Floor,
    >;
    type NextDigit<Quotient: Hex, N: Hex, D: Hex> = (Quotient::Shifted, N);
    type TakeMultiple<Digit: Nibble, N: Hex, Multiple: Hex> = (Digit, N);
}

impl Bit for B1 {
    type Both<R: Bit> = R;
    type Either<R: Bit> = B1;
    type Unless<R: Bit> = B0;
    type Flipped = B0;
    type Pick<Then, Else> = Then;
    type PickBit<Then: Bit, Else: Bit> = Then;
    type KeepOrLower<N: Nibble> = N;
    type AddTo<N: Binary> = <<N::Hex as Hex>::Next as Hex>::Binary;
    type AddToHex<N: Hex> = N::Next;
    type AddToDigit<N: Nibble> = N::Next;
    type AndSameHex<A: Hex, B: Hex> = A::Is<B>;
    type ZeroOrDifference<N: Binary, M: Binary> = U0;
    type Exactly<N: Binary> = (N, B1);
    type Divide<N: Binary, D: Binary> = <N::IsNought as Bit>::Exactly<U0>;
    type DivideKnowing<N: Binary, D: Binary> =
        (<D::ShiftDown<N::LowestBit> as Binary>::ShiftUp<<OddRatio<N, D> as Ratio>::Floor>, B1);
    type NextDigit<Quotient: Hex, N: Hex, D: Hex> =
        (Numeral<<OneDigit<N, D> as Trial>::Digit, Quotient>, <OneDigit<N, D> as Trial>::Remainder);
    type TakeMultiple<Digit: Nibble, N: Hex, Multiple: Hex> = (Digit::Next, N::Minus<Multiple, B1>);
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
    /// `4 * Self`.
    type Quadruple: Binary;
    /// `Self + 1`.
    type Next: Binary;
    /// One less, but no less than zero.
    type Previous: Binary;
    /// `-Self`, as a stride.
    type Negative: Step;

    /// `2 * Self + 1`.
    type DoublePlusOne: Binary;
    /// The same number in hexadecimal digits.
    type Hex: Hex;
    /// `Self % 4`.
    type TwoBits: Nibble;
    /// `Self % 8`.
    type ThreeBits: Nibble;

    /// `Self` without its trailing zeros.
    type OddPart: Binary;
    /// `N`, with as many zeros added as `Self` has at its end.
    type ShiftUp<N: Binary>: Binary;
    /// `N`, with that many bits dropped.
    type ShiftDown<N: Binary>: Binary;
    /// The greatest power of two that divides `Self`.
    type LowestBit: Binary;

    /// `Self + R`.
    type Plus<R: Binary>: Binary;
    /// `Self * R`.
    type Product<R: Binary>: Binary;
    /// `Self == R`.
    type Is<R: Binary>: Bit;
    /// `Self < R`.
    type Below<R: Binary>: Bit;
    /// `N * (2 * Self + 1)`. This and the next take no work where that factor is 1.
    type OddProduct<N: Binary>: Binary;
    /// `N / (2 * Self + 1)`.
    type DivideByOdd<N: Binary>: Ratio;

    /// `N * 2^Self`.
    type Shifting<N: Binary>: Binary;
    /// The number of trailing zeros.
    type Twos: Binary;
    /// A type laid out as `[T; Self]`.
    type Array<T>;
}

/// The odd part of `N`, less one, halved.
type OddHalf<N> = <<N as Binary>::OddPart as Binary>::Half;

/// The result of a division, as `(quotient, whether it is exact)`.
pub trait Ratio {
    /// The quotient, rounded down.
    type Floor: Binary;
    /// The quotient, rounded up.
    type Ceiling: Binary;
    /// Whether the two are equal.
    type IsExact: Bit;
}

impl<Floor: Binary> Ratio for (Floor, B1) {
    type Floor = Floor;
    type Ceiling = Floor;
    type IsExact = B1;
}

impl<Floor: Binary> Ratio for (Floor, B0) {
    type Floor = Floor;
    type Ceiling = <B1 as Bit>::AddTo<Floor>;
    type IsExact = B0;
}

/// `N / D`, where a `D` of 0 counts as 1. Most divisions in the algebra are exact or give 0, so those
/// two cases come first, and take no long division of `N`.
pub type RatioOf<N, D> = <<N as Binary>::Below<D> as Bit>::Divide<N, D>;

/// The odd part of `N`, divided by that of `D`.
type OddRatio<N, D> = <OddHalf<D> as Binary>::DivideByOdd<<N as Binary>::OddPart>;

impl Binary for U0 {
    const SATURATED: usize = 0;

    type IsNought = True;
    type IsOdd = False;
    type IsEven = True;
    type Half = U0;
    type Double = U0;
    type Quadruple = U0;
    type Next = U1;
    type Previous = U0;
    type Negative = U0;
    type DoublePlusOne = U1;
    type Hex = Nought;
    type TwoBits = HexDigit<0>;
    type ThreeBits = HexDigit<0>;

    type OddPart = U0;
    type ShiftUp<N: Binary> = N;
    type ShiftDown<N: Binary> = N;
    type LowestBit = U0;

    type Plus<R: Binary> = R;
    type Product<R: Binary> = U0;
    type Is<R: Binary> = R::IsNought;
    type Below<R: Binary> = <R::IsNought as Bit>::Flipped;
    type OddProduct<N: Binary> = N;
    type DivideByOdd<N: Binary> = (N, B1);

    type Shifting<N: Binary> = N;
    type Twos = U0;
    type Array<T> = [T; 0];
}

/// `N` divided by `2 * Half + 1`.
type ByOdd<N, Half> = <<N as Binary>::Hex as Hex>::DividedBy<<UInt<Half, B1> as Binary>::Hex>;

/// The digit whose low bit is that of `N`, and whose other bits are `Higher`.
type WithLowBit<N, Higher> = <<N as Binary>::IsOdd as Bit>::AddToDigit<<Higher as Nibble>::Doubled>;

/// `N / 2`.
type Half<N> = <N as Binary>::Half;

/// What every number but zero has in common.
macro_rules! positive {
    ($half:ty) => {
        const SATURATED: usize =
            <$half>::SATURATED.saturating_mul(2).saturating_add(Self::IsOdd::PROVEN as usize);

        type IsNought = False;
        type Half = $half;
        type Quadruple = UInt<UInt<Self, B0>, B0>;
        type Negative = NInt<Self>;
        type DoublePlusOne = UInt<Self, B1>;
        type Hex = Numeral<
            WithLowBit<Self, <$half as Binary>::ThreeBits>,
            <Half<Half<Half<$half>>> as Binary>::Hex,
        >;
        type TwoBits = WithLowBit<Self, WithLowBit<$half, HexDigit<0>>>;
        type ThreeBits = WithLowBit<Self, <$half as Binary>::TwoBits>;

        type Plus<R: Binary> = <<Self::Hex as Hex>::Plus<R::Hex, B0> as Hex>::Binary;
        type Product<R: Binary> =
            Self::ShiftUp<R::ShiftUp<<OddHalf<Self> as Binary>::OddProduct<R::OddPart>>>;
        type Is<R: Binary> = <Self::Hex as Hex>::Is<R::Hex>;
        type Below<R: Binary> = <R::Hex as Hex>::Above<Self::Hex, B0>;
        type OddProduct<N: Binary> =
            <<N::Hex as Hex>::Product<<UInt<Self, B1> as Binary>::Hex> as Hex>::Binary;
        type DivideByOdd<N: Binary> =
            <<RemainderOf<ByOdd<N, Self>> as Hex>::IsNought as Bit>::Exactly<
                <QuotientOf<ByOdd<N, Self>> as Hex>::Binary,
            >;
    };
}

/// What every even number but zero has in common.
macro_rules! even {
    ($half:ty) => {
        positive!($half);

        type IsOdd = False;
        type IsEven = True;
        type Next = <$half as Binary>::DoublePlusOne;
        type Previous = <<$half as Binary>::Previous as Binary>::DoublePlusOne;
        type LowestBit = Self::ShiftUp<U1>;
        type Shifting<N: Binary> = <$half as Binary>::Shifting<<$half as Binary>::Shifting<N>>;
        type Array<T> = [<$half as Binary>::Array<T>; 2];
    };
}

/// Twice an odd number.
impl<U: Binary> Binary for UInt<UInt<U, B1>, B0> {
    even!(UInt<U, B1>);

    type Double = UInt<Self, B0>;

    type OddPart = UInt<U, B1>;
    type ShiftUp<N: Binary> = N::Double;
    type ShiftDown<N: Binary> = N::Half;
    type Twos = U1;
}

/// A multiple of four. Taking two zeros in each step halves the depth of the compiler's recursion.
impl<U, B> Binary for UInt<UInt<UInt<U, B>, B0>, B0>
where
    UInt<U, B>: Binary,
{
    even!(<UInt<U, B> as Binary>::Double);

    type Double = <<UInt<U, B> as Binary>::Double as Binary>::Quadruple;

    type OddPart = <UInt<U, B> as Binary>::OddPart;
    type ShiftUp<N: Binary> = <<UInt<U, B> as Binary>::ShiftUp<N> as Binary>::Quadruple;
    type ShiftDown<N: Binary> = Half<Half<<UInt<U, B> as Binary>::ShiftDown<N>>>;
    type Twos = <<<UInt<U, B> as Binary>::Twos as Binary>::Next as Binary>::Next;
}

impl<U: Binary> Binary for UInt<U, B1> {
    positive!(U);

    type Double = UInt<Self, B0>;

    type IsOdd = True;
    type IsEven = False;
    type Next = <U::Next as Binary>::Double;
    type Previous = U::Double;

    type OddPart = Self;
    type ShiftUp<N: Binary> = N;
    type ShiftDown<N: Binary> = N;
    type LowestBit = U1;

    type Shifting<N: Binary> = U::Shifting<U::Shifting<N::Double>>;
    type Twos = U0;
    type Array<T> = OddArray<U::Array<T>, T>;
}

/// Two halves and one more element, without padding.
#[repr(C)]
pub struct OddArray<Half, T>([Half; 2], T);
