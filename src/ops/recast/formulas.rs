//! The arithmetic on one leaf, which values and types share.

use crate::types::number::{
    And, CeilDiv, Div, If, IsTrivial, IsZero, Less, Not, OneDividesOther, Or, formulas,
};

formulas! {
    // Upcast. `Factor` elements become one.

    UpcastRule(Factor, Extent, Stride) -> bool =
        Or(IsTrivial(Extent), OneDividesOther(Stride, Factor));
    /// Whether a leaf steps within one wider element.
    StepsWithin(Factor, Stride) -> bool = And(Not(IsZero(Stride)), Less(Stride, Factor));
    UpcastExtent(Factor, Extent, Stride) -> usize =
        If(StepsWithin(Factor, Stride), CeilDiv(Extent, Div(Factor, Stride)), Extent);
}
