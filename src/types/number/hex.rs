//! Long arithmetic, on lists of hexadecimal digits.
//!
//! Each step of a recursion costs the compiler two or three levels of its limit of 128. A step for
//! each bit would use them up, so numbers are added, multiplied and divided four bits at a time, by
//! tables that the build script writes.

use super::binary::{Binary, Bit};
use core::marker::PhantomData;
use typenum::{B0, B1, U0};

/// The digit `VALUE`, from 0 to 15.
pub struct HexDigit<const VALUE: u16>;

/// A [`HexDigit`]. `Tables` has its sum and its product with each other digit.
pub trait Nibble: Tables {
    /// `Self - 1`, without its borrow.
    type Previous: Nibble;
    /// `2 * Self`, without its carry.
    type Doubled: Nibble;
    /// `Self + 1`, without its carry.
    type Next: Nibble;
    /// `Self + R`, without its carry.
    type Plus<R: Nibble>: Nibble;
    /// `Self - R`, without its borrow.
    type Minus<R: Nibble>: Nibble;
    /// Whether `Self + R + Carry` is 16 or more.
    type Carries<R: Nibble, Carry: Bit>: Bit;
    /// `Self > R`, or `Self >= R` if `OrEqual`.
    type Above<R: Nibble, OrEqual: Bit>: Bit;
    /// `Self == R`.
    type Is<R: Nibble>: Bit;
    /// `Self * R % 16`.
    type TimesLow<R: Nibble>: Nibble;
    /// `Self * R / 16`.
    type TimesHigh<R: Nibble>: Nibble;
    /// `Self * N`.
    type TimesNumber<N: Hex>: Hex;
    /// `Self + 16 * High`.
    type Before<High: Hex>: Hex;
    /// `Self + 16 * High`, in binary.
    type AppendTo<High: Binary>: Binary;
    /// This digit, which must be below ten, before the `Higher` decimal digits.
    type Decimal<Higher>;
}

include!(concat!(env!("OUT_DIR"), "/digits.rs"));

/// The number 0: a list of no digits.
pub enum Nought {}

/// The number `Low + 16 * High`, which is not 0.
pub struct Numeral<Low, High>(PhantomData<(Low, High)>);

/// [`Nought`], or a [`Numeral`].
pub trait Hex {
    /// `Self == 0`.
    type IsNought: Bit;
    /// `Self % 16`.
    type Low: Nibble;
    /// `Self / 16`.
    type High: Hex;
    /// `Self * 16`.
    type Shifted: Hex;
    /// `Self + 1`.
    type Next: Hex;
    /// `Self + R + Carry`.
    type Plus<R: Hex, Carry: Bit>: Hex;
    /// `Self - R`, less 1 unless `NoBorrow`. It must not fall below 0.
    type Minus<R: Hex, NoBorrow: Bit>: Hex;
    /// `Self > R`, or `Self >= R` if `OrEqual`.
    type Above<R: Hex, OrEqual: Bit>: Bit;
    /// `Self == R`.
    type Is<R: Hex>: Bit;
    /// `Self * Factor + Carry`, for a `Factor` that is not 0.
    type Scaled<Factor: Nibble, Carry: Nibble>: Hex;
    /// `Self * R`.
    type Product<R: Hex>: Hex;
    /// The quotient and remainder by a `D` that is not 0.
    type DividedBy<D: Hex>: LongDivision;
    /// The same number, as typenum spells it.
    type Binary: Binary;
    /// The decimal digits, least significant first; none for zero.
    type Decimal;
}

impl Hex for Nought {
    type IsNought = B1;
    type Low = HexDigit<0>;
    type High = Self;
    type Shifted = Self;
    type Next = Numeral<HexDigit<1>, Self>;
    type Plus<R: Hex, Carry: Bit> = Carry::AddToHex<R>;
    type Minus<R: Hex, NoBorrow: Bit> = Self;
    type Above<R: Hex, OrEqual: Bit> = OrEqual::Both<R::IsNought>;
    type Is<R: Hex> = R::IsNought;
    type Scaled<Factor: Nibble, Carry: Nibble> = Carry::Before<Self>;
    type Product<R: Hex> = Self;
    type DividedBy<D: Hex> = (Self, Self);
    type Binary = U0;
    type Decimal = ();
}

/// The quotient and remainder of `N` by ten.
type ByTen<N> = <N as Hex>::DividedBy<Numeral<HexDigit<10>, Nought>>;

impl<Low: Nibble, High: Hex> Hex for Numeral<Low, High> {
    type IsNought = B0;
    type Low = Low;
    type High = High;
    type Shifted = Numeral<HexDigit<0>, Self>;
    type Next = Self::Plus<Nought, B1>;
    type Plus<R: Hex, Carry: Bit> = Numeral<
        Carry::AddToDigit<Low::Plus<R::Low>>,
        High::Plus<R::High, Low::Carries<R::Low, Carry>>,
    >;
    type Minus<R: Hex, NoBorrow: Bit> =
        <NoBorrow::KeepOrLower<Low::Minus<R::Low>> as Nibble>::Before<
            High::Minus<R::High, Low::Above<R::Low, NoBorrow>>,
        >;
    type Above<R: Hex, OrEqual: Bit> = High::Above<R::High, Low::Above<R::Low, OrEqual>>;
    type Is<R: Hex> = <Low::Is<R::Low> as Bit>::AndSameHex<High, R::High>;
    type Scaled<Factor: Nibble, Carry: Nibble> = Numeral<
        Carry::Plus<Low::TimesLow<Factor>>,
        High::Scaled<
            Factor,
            <Carry::Carries<Low::TimesLow<Factor>, B0> as Bit>::AddToDigit<Low::TimesHigh<Factor>>,
        >,
    >;
    type Product<R: Hex> =
        <<High::Product<R> as Hex>::Shifted as Hex>::Plus<Low::TimesNumber<R>, B0>;
    type DividedBy<D: Hex> = <High::DividedBy<D> as LongDivision>::BringDown<Low, D>;
    type Binary = Low::AppendTo<High::Binary>;
    type Decimal = <<RemainderOf<ByTen<Self>> as Hex>::Low as Nibble>::Decimal<
        <QuotientOf<ByTen<Self>> as Hex>::Decimal,
    >;
}

/// A long division so far, as `(quotient, remainder)`.
pub trait LongDivision {
    /// The quotient.
    type Quotient: Hex;
    /// The remainder.
    type Remainder: Hex;
    /// The division by `D`, once it has taken the dividend's next digit.
    type BringDown<Digit: Nibble, D: Hex>: LongDivision;
}

/// The quotient of a division.
pub type QuotientOf<Division> = <Division as LongDivision>::Quotient;

/// The remainder of a division.
pub type RemainderOf<Division> = <Division as LongDivision>::Remainder;

impl<Quotient: Hex, Remainder: Hex> LongDivision for (Quotient, Remainder) {
    type Quotient = Quotient;
    type Remainder = Remainder;
    type BringDown<Digit: Nibble, D: Hex> =
        <<Digit::Before<Remainder> as Hex>::Above<D, B1> as Bit>::NextDigit<
            Quotient,
            Digit::Before<Remainder>,
            D,
        >;
}

/// The search for one digit of a quotient, as `(its bits so far, remainder)`.
pub trait Trial {
    /// The bits so far.
    type Digit: Nibble;
    /// What is left.
    type Remainder: Hex;
    /// Takes `Multiple` from the remainder if it fits, and adds that as the next bit.
    type Try<Multiple: Hex>: Trial;
}

impl<Digit: Nibble, Remainder: Hex> Trial for (Digit, Remainder) {
    type Digit = Digit;
    type Remainder = Remainder;
    type Try<Multiple: Hex> =
        <Remainder::Above<Multiple, B1> as Bit>::TakeMultiple<Digit::Doubled, Remainder, Multiple>;
}

/// Tries `FACTOR * D` after the trial `Earlier`.
type Then<Earlier, const FACTOR: u16, D> =
    <Earlier as Trial>::Try<<D as Hex>::Scaled<HexDigit<FACTOR>, HexDigit<0>>>;

/// `N / D` and `N % D`, where the quotient is one digit.
pub type OneDigit<N, D> = <Then<Then<Then<(HexDigit<0>, N), 8, D>, 4, D>, 2, D> as Trial>::Try<D>;

/// A decimal digit, and the more significant ones.
pub struct Digit<const VALUE: u16, Higher>(PhantomData<Higher>);
