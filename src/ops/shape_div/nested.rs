//! Dividing and comparing shapes of run-time rank.

use crate::{
    error::{Rule, require},
    types::number::OneDividesOther,
    value::{
        LeafValue,
        nested::{Branch, TokenTree},
    },
};

pub fn refines(coarse: Branch<'_, LeafValue>, fine: Branch<'_, LeafValue>) -> bool {
    if !coarse.is_tuple() {
        return coarse.size() == fine.size();
    }
    fine.is_tuple()
        && coarse.rank() == fine.rank()
        && coarse.modes().zip(fine.modes()).all(|(coarse, fine)| refines(coarse, fine))
}

/// What becomes of a quotient that is not whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Refused,
    Up,
}

pub fn write_quotient(
    shape: Branch<'_, LeafValue>,
    divisor: Branch<'_, LeafValue>,
    rounding: Rounding,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    if shape.is_tuple() && divisor.is_tuple() {
        let (left, right) = (shape.rank(), divisor.rank());
        require(left == right || rounding == Rounding::Up, Rule::RankMismatch { left, right })?;
        require(right <= left, Rule::TilerTooLong { tiler: right, rank: left })?;
        let mut modes = shape.modes();
        out.open();
        for (part, mode) in divisor.modes().zip(&mut modes) {
            write_quotient(mode, part, rounding, out)?;
        }
        out.push_each(modes);
        out.close();
        return Ok(());
    }
    let mut divisor = divisor.size();
    require(divisor > 0, Rule::ZeroDivisor {})?;
    out.tokens.extend_from_slice(shape.tokens);
    for &LeafValue { extent, .. } in shape.leaves {
        let allowed = rounding == Rounding::Up || OneDividesOther(extent, divisor);
        require(allowed, Rule::NeitherDivides { extent, divisor })?;
        out.leaves.push(LeafValue::new(extent.div_ceil(divisor), 0));
        divisor = divisor.div_ceil(extent.max(1));
    }
    Ok(())
}
