//! The arithmetic on one leaf, which values and types share.

use crate::types::number::{Add, CeilDiv, Equal, If, IsZero, One, Sub, Zero, formulas};

formulas! {
    // Complement. Modes sorted by stride end at `Span`; they and their gaps reach `Covered`.

    /// The fewest copies, `Span` apart, that reach `Bound`.
    Copies(Bound, Covered, Span) -> usize = If(
        Equal(Covered, Span),
        CeilDiv(Bound, Span),
        If(IsZero(Bound), Zero, Add(One, CeilDiv(Sub(Bound, Covered), Span)))
    );
}
