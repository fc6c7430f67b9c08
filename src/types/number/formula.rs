//! The per-leaf arithmetic of the algebra, written once for types and for values.
//!
//! Each formula becomes a type alias and a `const fn` of the same name. Typed layouts use both, and
//! run-time-rank layouts use the function, so their arithmetic agrees.

use super::{
    nat::{Divides, IsOne, IsZero, Less, Mul, One, Sub},
    truth::{If, Not, Or},
};

macro_rules! as_type {
    ($name:ident) => { $name };
    ($name:ident($($argument:ident $(($($inner:tt)*))?),*)) => {
        $name<$($crate::types::number::as_type!($argument $(($($inner)*))?)),*>
    };
}

macro_rules! formulas {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident),*) -> $value:ty = $head:ident $arguments:tt;)*) => {$(
        $(#[$doc])*
        pub type $name<$($parameter),*> = $crate::types::number::as_type!($head $arguments);

        $(#[$doc])*
        #[inline(always)]
        pub const fn $name($($parameter: usize),*) -> $value {
            $head $arguments
        }
    )*};
}

pub(crate) use as_type;
pub(crate) use formulas;

/// The greater of two numbers.
pub type Max<A, B> = If<Less<A, B>, B, A>;

formulas! {
    Min(A, B) -> usize = If(Less(A, B), A, B);
    AtLeastOne(N) -> usize = If(IsZero(N), One, N);
    IsTrivial(Extent) -> bool = Or(IsZero(Extent), IsOne(Extent));
    /// Whether stepping through a leaf changes the offset.
    Moves(Extent, Stride) -> bool = Not(Or(IsTrivial(Extent), IsZero(Stride)));
    /// The distance from a leaf's first offset to its last.
    Reach(Extent, Stride) -> usize = Mul(Sub(Extent, One), Stride);
    OneDividesOther(A, B) -> bool = Or(Divides(A, B), Divides(B, A));
}
