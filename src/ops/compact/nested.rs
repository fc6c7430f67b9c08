//! Giving strides to shapes of run-time rank.

use crate::{
    error::{Rule, require},
    ops::{coalesce::formulas::UnbroadcastExtent, coordinate::nested::check_tuple_fits},
    value::{
        Axis, LeafValue,
        nested::{Branch, Entry, TokenTree},
    },
};
use smallvec::SmallVec;

/// Writes the layout `shape:stride`.
#[inline]
pub fn write_zipped(
    shape: Branch<'_, Entry>,
    stride: Branch<'_, Entry>,
    out: &mut TokenTree<LeafValue>,
) -> Result<(), Rule> {
    if shape.tokens != stride.tokens {
        check_congruent(shape, stride)?;
    }
    out.tokens.extend_from_slice(shape.tokens);
    for (extent, step) in shape.leaves.iter().zip(stride.leaves) {
        let stride = step.value.try_into().map_err(|_| Rule::OffsetOverflow {})?;
        out.leaves.push(LeafValue { extent: extent.extent()?, stride, axis: step.axis });
    }
    Ok(())
}

#[cold]
fn check_congruent(shape: Branch<'_, Entry>, stride: Branch<'_, Entry>) -> Result<(), Rule> {
    let (extents, steps) = (shape.rank(), stride.rank());
    match (shape.is_tuple(), stride.is_tuple()) {
        (false, false) => Ok(()),
        (false, true) => Err(Rule::StrideTooDeep { stride: steps }),
        (true, false) => Err(Rule::ShapeTooDeep { shape: extents }),
        (true, true) => {
            require(extents == steps, Rule::Incongruent { shape: extents, stride: steps })?;
            shape.modes().zip(stride.modes()).try_for_each(|(a, b)| check_congruent(a, b))
        }
    }
}

/// Packs the leaves of a checked shape in the order given.
pub fn assign_strides<'a>(leaves: impl Iterator<Item = &'a mut LeafValue>) {
    let mut stride = 1;
    for leaf in leaves {
        leaf.stride = stride;
        stride *= leaf.extent as isize;
    }
}

pub fn packed(mut shape: TokenTree<LeafValue>) -> TokenTree<LeafValue> {
    assign_strides(shape.leaves.iter_mut());
    shape
}

pub fn in_order(
    mut shape: TokenTree<LeafValue>,
    order: Branch<'_, Entry>,
) -> Result<TokenTree<LeafValue>, Rule> {
    let mut keys = SmallVec::new();
    spread(shape.root(), order, &mut keys)?;
    let mut sorted: SmallVec<[_; 8]> = keys.into_iter().zip(&mut shape.leaves).collect();
    sorted.sort_by_key(|(key, _)| *key);
    assign_strides(sorted.into_iter().map(|(_, leaf)| leaf));
    Ok(shape)
}

/// Gives each leaf of `shape` the number that `order` has for it or for a mode around it.
fn spread(
    shape: Branch<'_, LeafValue>,
    order: Branch<'_, Entry>,
    keys: &mut SmallVec<[usize; 8]>,
) -> Result<(), Rule> {
    if !order.is_tuple() {
        keys.extend(core::iter::repeat_n(order.leaves[0].extent()?, shape.leaves.len()));
        return Ok(());
    }
    check_tuple_fits(order, shape)?;
    shape.modes().zip(order.modes()).try_for_each(|(mode, part)| spread(mode, part, keys))
}

/// Gives `leaves`, those of `shape`, a stride of 1 along their own place in it.
pub fn assign_axes(shape: Branch<'_, LeafValue>, mut leaves: &mut [LeafValue]) -> Result<(), Rule> {
    if !shape.is_tuple() {
        (leaves[0].stride, leaves[0].axis) = (1, Axis::SCALAR);
        return Ok(());
    }
    for (index, mode) in shape.modes().enumerate() {
        let own;
        (own, leaves) = leaves.split_at_mut(mode.leaves.len());
        assign_axes(mode, own)?;
        for leaf in own {
            leaf.axis = leaf.axis.within(index)?;
        }
    }
    Ok(())
}

/// Packs the leaves in the order of their strides. Those of stride 0 or extent 1 get stride 0.
pub fn assign_strides_like(leaves: &mut [LeafValue]) {
    let mut sorted: SmallVec<[_; 8]> = leaves.iter_mut().collect();
    sorted.sort_by_key(|leaf| leaf.stride.unsigned_abs());
    let mut stride = 1;
    for leaf in sorted {
        let steps = UnbroadcastExtent(leaf.extent, leaf.stride.unsigned_abs());
        *leaf =
            LeafValue::new(leaf.extent, if leaf.stride == 0 || steps == 1 { 0 } else { stride });
        stride *= steps as isize;
    }
}
