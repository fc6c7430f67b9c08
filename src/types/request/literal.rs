//! From a constant expression to a static integer, for the macros.

use super::argument::{Const, Lifted, StaticInt};
use crate::types::number::{Binary, Step};
use typenum::U10;

/// The low ten bits of a number, and the number that the higher bits make.
pub struct TenBits<const LOW: usize, High>(High);

/// A magnitude, negated if `NEGATIVE`.
pub struct Signed<const NEGATIVE: bool, Bits>(Bits);

/// A list of groups of ten bits.
pub trait Magnitudes {
    /// The number that they make.
    type Value: Binary;
}

impl Magnitudes for () {
    type Value = typenum::U0;
}

impl<const LOW: usize, High: Magnitudes> Magnitudes for TenBits<LOW, High>
where
    Const<LOW>: StaticInt,
{
    type Value = <Lifted<LOW> as Binary>::Plus<<U10 as Binary>::Shifting<High::Value>>;
}

/// A constant, spelled out in groups of bits.
pub trait Literal {
    /// Its static integer.
    type Type: Step;
}

impl<Bits: Magnitudes> Literal for Signed<false, Bits> {
    type Type = Bits::Value;
}

impl<Bits: Magnitudes> Literal for Signed<true, Bits> {
    type Type = <Bits::Value as Binary>::Negative;
}

/// Group number `group` of the seven groups of ten bits in the magnitude of `value`.
pub const fn ten_bits(value: i128, group: u32) -> usize {
    assert!(
        value.unsigned_abs() <= isize::MAX as u128,
        "overflow: a static leaf does not fit isize"
    );
    (value.unsigned_abs() >> (10 * group)) as usize & 1023
}
