//! Complement on flat lists of leaves.

use super::formulas::Copies;
use crate::{
    error::{Rule, require},
    ops::support::{
        signs::{check_integer_strides, check_not_negative},
        sort::insertion_sort,
    },
    types::number::{Add, Reach},
    value::{LeafList, LeafValue, Leaves, check_fits},
};

/// Whether copies may leave gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Exact,
    Padded,
}

/// Fills the empty `list` with the gaps between the sorted modes, then the copies that reach
/// `bound`. That last leaf stays even at extent 1, as a product needs; the others are coalesced.
pub fn complement_into(
    leaves: &(impl Leaves + ?Sized),
    bound: usize,
    packing: Packing,
    list: &mut LeafList,
) -> Result<(), Rule> {
    check_integer_strides(leaves)?;
    check_not_negative(leaves)?;
    let mut sorted = LeafList::new();
    leaves.each(|mode| sorted.extend(mode.moves().then_some(mode)));
    insertion_sort(&mut sorted, |mode| mode.stride);
    let (mut span, mut covered) = (1, 1);
    for mode in &sorted {
        let stride = mode.stride.unsigned_abs();
        require(stride >= span, Rule::Interleaved { stride, span })?;
        require(
            packing == Packing::Padded || stride.is_multiple_of(span),
            Rule::Gaps { stride, span },
        )?;
        let gap = stride / span;
        list.extend((gap > 1).then_some(LeafValue::new(gap, span as isize)));
        covered = Add(covered, Add(Reach(gap, span), Reach(mode.extent, stride)));
        span = mode.extent * stride;
    }
    let stride = isize::try_from(span).map_err(|_| Rule::OffsetOverflow {})?;
    list.push(LeafValue::new(Copies(bound, covered, span), stride));
    check_fits(list.as_slice())
}
