//! From a constant expression to a static integer, for the macros.
//!
//! Only a table of impls can turn a const generic into a type, so the macro cuts the constant into
//! groups of bits that are few enough to list.

use crate::types::number::{Binary, Step};
use typenum::U0;

/// Ten bits of a number.
pub struct TenBits<const BITS: usize>;

/// Five bits of a number.
pub struct FiveBits<const BITS: usize>;

/// A number: its sign and its three highest bits, then a tuple of six [`TenBits`], highest first.
pub struct Signed<const TOP: usize, Bits>(Bits);

/// A group of bits. The build script writes the impls.
pub trait BitGroup {
    /// `High`, with these bits added at its low end.
    type After<High: Binary>: Binary;
}

/// A constant, spelled out in groups of bits.
pub trait Literal {
    /// Its static integer.
    type Type: Step;
}

/// `High`, with `Group` added at its low end.
type Appended<High, Group> = <Group as BitGroup>::After<High>;

include!(concat!(env!("OUT_DIR"), "/bit_groups.rs"));

macro_rules! literals {
    ($($top:literal)*) => {$(
        impl<Bits: BitGroup> Literal for Signed<$top, Bits> {
            type Type = Bits::After<Appended<U0, FiveBits<$top>>>;
        }

        impl<Bits: BitGroup> Literal for Signed<{ $top + 8 }, Bits> {
            type Type = <Bits::After<Appended<U0, FiveBits<$top>>> as Binary>::Negative;
        }
    )*};
}

literals!(0 1 2 3 4 5 6 7);

impl<A: BitGroup, B: BitGroup, C: BitGroup, D: BitGroup, E: BitGroup, F: BitGroup> BitGroup
    for (A, B, C, D, E, F)
{
    type After<High: Binary> = F::After<E::After<D::After<C::After<B::After<A::After<High>>>>>>;
}

/// Bits 60 to 62 of the magnitude of `value`, plus 8 if it is negative.
pub const fn top_bits(value: i128) -> usize {
    assert!(
        value.unsigned_abs() <= isize::MAX as u128,
        "overflow: a static leaf does not fit isize"
    );
    ten_bits(value, 6) + if value < 0 { 8 } else { 0 }
}

/// Group number `group` of the groups of ten bits in the magnitude of `value`.
pub const fn ten_bits(value: i128, group: u32) -> usize {
    (if value < 0 { -value } else { value } >> (10 * group)) as usize & 1023
}
