//! Turns a failed verdict into a compiler error that has its numbers in decimal.
//!
//! `Broken` would hold if its rule were `Excused`, which needs a trait that nothing implements.
//! That trait's `on_unimplemented` message is the error. The build script writes those traits.

use super::outcome::{Pass, culprit, rule};
use crate::{error::Title, types::number::Digit};
use core::marker::PhantomData;

/// Implemented by a [`Check`](crate::Check) that static leaves do not refuse.
///
/// This is the one bound that generic code needs for the short form of an operation.
#[diagnostic::on_unimplemented(
    message = "this layout operation is not known to be valid for every type",
    label = "use the `try_` form, which needs no bound",
    note = "or add the bound `Check<op::NAME, LAYOUT, ARGUMENT>: Holds`"
)]
pub trait Holds: Allowed {}

/// With an impl for `Pass` here, the compiler would list it as a hint in every error.
impl<Report: Allowed> Holds for Report {}

/// The private half of [`Holds`].
pub trait Allowed {}

#[diagnostic::do_not_recommend]
impl Allowed for Pass {}

// On one line, because errors quote it.
#[rustfmt::skip]
impl<O, R: Excused<O, A::Parts, B::Parts, (T, W, M::Part)>, A: Grouped, B: Grouped, T, W, M: LeadingGroup> Allowed for Broken<O, R, A, B, (T, W, M)> {}

/// Operation `O` breaks rule `R` with the numbers whose digits are `A` and `B`. `Style` is the
/// operation's title, the culprit, and the digits of the mode.
pub struct Broken<O, R, A, B, Style>(PhantomData<(O, R, A, B, Style)>);

impl LeadingGroup for () {
    type Part = ();
}

/// A piece of a number that prints as it stands: its leading group, or one later digit.
pub struct Printed<const VALUE: u16>;

/// A list of up to three digits.
pub trait LeadingGroup {
    /// The number that they make.
    type Part;
}

/// A list of digits.
pub trait Grouped {
    /// Its leading group, then each later digit.
    type Parts;
}

/// Holds if the operation `O` may break this rule with these numbers, which none may.
pub trait Excused<O, A, B, Style> {}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
