//! What static leaves say of a complement.

use super::types::MovingSorted;
use crate::{
    ops::support::{measure::StaticLeaves, signs::CountsUpFromZero},
    types::{
        number::{Divides, Forward, If, Less, Moves, Mul, Nat, Not, One, Or, Step, Truth},
        tree::{Checked, LeafCheck, Node},
        verdict::{Both, Need, When, rule},
    },
};
use core::marker::PhantomData;

/// Whether `A` has a complement. If all its leaves nest then its static ones do, so those decide.
pub type ModesNest<A, Padded> =
    Both<CountsUpFromZero<A>, Checked<MovingSorted<StaticLeaves<A>>, StartsPast<One, Padded>>>;

/// Checks that each sorted leaf starts at or past `Span`, and unless `Padded` at a multiple of it.
pub struct StartsPast<Span, Padded>(PhantomData<(Span, Padded)>);

impl<Span: Nat, Padded: Truth> LeafCheck for StartsPast<Span, Padded> {
    type Verdict<E: Nat, D: Step, Later: Node> = When<
        Moves<E, Forward<D>>,
        Both<
            Need<Not<Less<Forward<D>, Span>>, rule::Interleaved, Forward<D>, Span>,
            Need<Or<Padded, Divides<Span, Forward<D>>>, rule::Gaps, Forward<D>, Span>,
        >,
    >;
    type Next<E: Nat, D: Step> =
        StartsPast<If<Moves<E, Forward<D>>, Mul<E, Forward<D>>, Span>, Padded>;
}
