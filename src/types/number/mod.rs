//! Truth values, natural numbers and strides, each static or not.

mod binary;
mod formula;
mod hex;
mod nat;
mod stride;
mod truth;

pub(crate) use self::formula::{as_type, formulas};
pub use self::{
    binary::{Binary, Bit},
    formula::{AtLeastOne, IsTrivial, Max, Min, Moves, OneDividesOther, Reach},
    hex::Digit,
    nat::{
        Add, AsStep, CeilDiv, Div, Divides, Equal, Inert, IsOne, IsZero, Least, Less, Mul, Nat,
        One, Sub, Zero,
    },
    stride::{
        Along, Backward, Basis, Direction, Forward, IsNegative, IsStaticStep, IsStaticZero,
        Magnitude, SameAxis, SameStep, SignedLike, Step, Times, saturating_signed,
    },
    truth::{
        And, CountIf, False, If, IfStep, Never, Not, Or, Proven, StrictAnd, True, Truth, Unknown,
    },
};
