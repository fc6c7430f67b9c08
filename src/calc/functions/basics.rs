//! Making layouts, measuring them, indexing them and rearranging their modes.

use super::{Arguments, CalcError, Function, Value};
use crate::{
    Rule,
    calc::MAX_OFFSETS,
    dynamic::{self, DynLayout, DynSwizzle, DynTuple},
    ops::{coordinate::nested::Accept, support::signs::check_integer_strides},
};
use alloc::{format, vec::Vec};

table! {
    "make_layout Layout join" "S | A, ..." "a layout from a shape, from a shape and a stride, or from its modes"
        |a| make_layout(a)?;
    "column_major" "S" "the gap-free layout with the leftmost leaf fastest"
        |a| DynLayout::try_column_major(a.shape(0)?)?;
    "row_major" "S" "the gap-free layout with the rightmost leaf fastest"
        |a| DynLayout::try_row_major(a.shape(0)?)?;
    "make_ordered_layout ordered" "S, order" "the gap-free layout with the lowest-numbered mode fastest"
        |a| DynLayout::try_ordered(a.shape(0)?, a.tuple(1)?)?;
    "make_identity_layout identity" "S" "the layout that sends each coordinate to itself"
        |a| DynLayout::try_identity(a.shape(0)?)?;

    "make_layout_like" "A" "the gap-free layout with A's shape and order of strides"
        |a| a.layout(0)?.make_layout_like();
    "size" "A | S" "the number of coordinates" |a| a.shape(0)?.try_size()?;
    "mode_size" "A, i" "the size of mode i" |a| a.layout(0)?.try_mode_size(a.get(1)?)?;
    "cosize" "A" "the greatest offset minus the least, plus one" |a| integral(a)?.cosize();
    "least_offset" "A" "the least offset"
        |a| integral(a)?.least_offset().ok_or(Rule::Empty {})?;
    "greatest_offset" "A" "the greatest offset"
        |a| integral(a)?.greatest_offset().ok_or(Rule::Empty {})?;
    "rank" "A | S" "the number of modes" |a| a.shape(0)?.rank();
    "depth" "A | S" "how deeply tuples nest" |a| a.shape(0)?.depth();
    "shape" "A" "the extents" |a| a.layout(0)?.shape();
    "stride" "A" "the strides" |a| a.layout(0)?.stride();

    "crd2idx at coord_at" "coord, A | S[, stride]" "the offset of a coordinate, or under basis strides a coordinate"
        |a| crd2idx(a)?;
    "idx2crd" "index | coord, S" "the coordinate that is nested as the shape is"
        |a| dynamic::try_idx2crd(a.tuple(0)?, a.shape(1)?)?;
    "slice" "coord, A" "the modes under `_`" |a| a.layout(1)?.try_slice(a.tuple(0)?)?;
    "slice_and_offset" "coord, A" "`(layout,offset)`: the slice, and where it starts"
        |a| slice_and_offset(&a.layout(1)?, &a.tuple(0)?)?;
    "offsets" "A" "the list of every offset" |a| offsets(&a.layout(0)?)?;

    "mode mode_at get" "A | S, i, ..." "the mode at a path of indices" |a| mode(a)?;
    "flatten" "A | S" "the tuple of the leaves" |a| match a.value(0) {
        Value::Tuple(tuple) => Value::from(tuple.flatten()),
        _ => a.layout(0)?.flatten().into(),
    };
    "group" "A, i, j" "A with modes `[i, j)` put into one"
        |a| a.layout(0)?.try_group(a.get(1)?..a.get(2)?)?;
    "take" "A, i, j" "modes `[i, j)`" |a| a.layout(0)?.try_take(a.get(1)?..a.get(2)?)?;
    "select" "A, i, ..." "the modes with these indices" |a| a.layout(0)?.try_select(&a.rest(1)?)?;
    "transpose" "A" "the two modes of A, swapped" |a| a.layout(0)?.try_transpose()?;
    "append" "A, B" "A with B as a last mode" |a| a.layout(0)?.try_append(a.layout(1)?)?;
    "prepend" "A, B" "A with B as a first mode" |a| a.layout(0)?.try_prepend(a.layout(1)?)?;
    "replace" "A, i, B" "A with B as mode i" |a| a.layout(0)?.try_replace(a.get(1)?, a.layout(2)?)?;

    "shape_div" "S, S" "the exact quotient of two shapes"
        |a| dynamic::try_shape_div(a.shape(0)?, a.shape(1)?)?;
    "ceil_div" "S, S" "the quotient of two shapes, rounded up"
        |a| dynamic::try_ceil_div(a.shape(0)?, a.shape(1)?)?;
    "compatible" "S, S" "1 if each coordinate of the first shape is one of the second"
        |a| {
            let (coarse, fine) = (a.shape(0)?, a.shape(1)?);
            coarse.try_size().and(fine.try_size()).map(|_| dynamic::compatible(coarse, fine))?
        };
    "congruent" "S, S" "1 if the two are nested alike" |a| dynamic::congruent(a.shape(0)?, a.shape(1)?);

    "swizzle" "Sw, offset" "the swizzled offset" |a| a.get::<DynSwizzle>(0)?.apply(a.get(1)?);
    "swizzled" "A, Sw" "`Sw o A`" |a| a.layout(0)?.try_swizzled(a.get::<DynSwizzle>(1)?)?;
    "unswizzled" "A" "the layout beneath the swizzle" |a| a.layout(0)?.unswizzled();
}

fn make_layout(arguments: &Arguments) -> Result<DynLayout, CalcError> {
    let layout = match (arguments.value(0), arguments.0.len()) {
        (Value::Tuple(shape), 1) => DynLayout::try_column_major(shape),
        (Value::Tuple(shape), 2) => DynLayout::try_new(shape, arguments.tuple(1)?),
        _ => DynLayout::try_join(arguments.rest::<DynLayout>(0)?),
    };
    Ok(layout?)
}

/// The first argument, a layout that must give offsets and not coordinates.
fn integral(arguments: &Arguments) -> Result<DynLayout, CalcError> {
    let layout = arguments.layout(0)?;
    check_integer_strides(layout.flat())?;
    Ok(layout)
}

fn crd2idx(arguments: &Arguments) -> Result<DynTuple, CalcError> {
    let coordinate = arguments.tuple(0)?;
    let layout = match (arguments.value(1), arguments.optional::<DynTuple>(2)?) {
        (_, Some(stride)) => DynLayout::try_new(arguments.tuple(1)?, stride)?,
        (Value::Tuple(shape), None) => DynLayout::try_column_major(shape)?,
        _ => arguments.layout(1)?,
    };
    Ok(layout.value_of(&coordinate, Accept::AnyIndex)?)
}

fn slice_and_offset(layout: &DynLayout, at: &DynTuple) -> Result<(DynLayout, DynTuple), CalcError> {
    if layout.has_basis() {
        let start = layout.value_of(at, Accept::Wildcards)?;
        return Ok((layout.try_slice(at)?, start));
    }
    let (slice, offset) = layout.try_slice_and_offset(at)?;
    Ok((slice, offset.into()))
}

/// Every offset, or under basis strides every coordinate.
///
/// # Errors
///
/// If there are too many to list.
pub fn offsets(layout: &DynLayout) -> Result<Vec<DynTuple>, CalcError> {
    let size = layout.size();
    if size > MAX_OFFSETS {
        let message = format!("too many offsets to list: {size}, and the limit is {MAX_OFFSETS}");
        return Err(CalcError::refusal(message));
    }
    Ok(layout.values()?)
}

fn mode(arguments: &Arguments) -> Result<Value, CalcError> {
    Ok(match (arguments.value(0), &arguments.rest::<usize>(1)?[..]) {
        (Value::Tuple(tuple), path) => tuple.try_mode_at(path)?.into(),
        (Value::Slice(layout, _), [0, path @ ..]) => layout.try_mode_at(path)?.into(),
        (Value::Slice(_, start), [1, path @ ..]) => start.try_mode_at(path)?.into(),
        (_, path) => arguments.layout(0)?.try_mode_at(path)?.into(),
    })
}
