//! The arithmetic on one leaf, which values and types share.

use crate::types::number::{If, IsZero, Min, One, formulas};

formulas! {
    /// The extent that `filter_zeros` gives a leaf: 1 if its stride is 0, unless it is empty.
    UnbroadcastExtent(Extent, Stride) -> usize = If(IsZero(Stride), Min(Extent, One), Extent);
}
