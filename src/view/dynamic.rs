//! The operations that views of run-time rank offer, each with its proof.
//!
//! Each takes the view's layout without its swizzle, and gives a [`Part`] of it.

use super::part::{Part, Repeats};
use crate::{
    dynamic::{DynLayout, DynTiler, DynTuple},
    error::{BrokenRule, Rule, require},
    ops::{
        clip::nested::write_from,
        confine::nested::{check_inside, check_tiles_fit, each_tile},
        coordinate::nested::{check_range, check_tuple_fits},
        grouping::nested::{DynGrouping, push_unpacked},
        partition::{
            nested::{check_numbering, projected_tree},
            types::index_of_thread,
        },
    },
    value::{
        LeafValue, check_index,
        nested::{Branch, TokenTree},
    },
};
use core::ops::Range;

pub fn mode_at(layout: &DynLayout, path: &[usize]) -> Result<Part, Rule> {
    let result = layout.try_mode_at(path).rule()?;
    // SAFETY: it is one mode, with every other index at 0.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

pub fn take(layout: &DynLayout, range: Range<usize>) -> Result<Part, Rule> {
    let result = layout.try_take(range).rule()?;
    // SAFETY: it is some of the modes, each once, with every other index at 0.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

pub fn group(layout: &DynLayout, range: Range<usize>) -> Result<Part, Rule> {
    let result = layout.try_group(range).rule()?;
    // SAFETY: it has every mode once; only the brackets change.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

pub fn transpose(layout: &DynLayout) -> Result<Part, Rule> {
    let result = layout.try_transpose().rule()?;
    // SAFETY: there are two modes, and it has both once.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

pub fn coalesce_by(layout: &DynLayout, profile: DynTiler) -> Result<Part, Rule> {
    let result = layout.try_coalesce_by(profile).rule()?;
    // SAFETY: by the law of coalescing, each mode keeps its size and its offset at every index.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

pub fn select(layout: &DynLayout, modes: &[usize]) -> Result<Part, Rule> {
    let result = layout.try_select(modes).rule()?;
    let repeats = (0..modes.len()).any(|at| modes[..at].contains(&modes[at]));
    require(!repeats, Rule::PickedTwice {})?;
    // SAFETY: it is some of the modes, each once, with every other index at 0.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}

/// The slice at a coordinate whose indices each lie in their mode, and its offset.
fn slice_in_range(layout: &DynLayout, coordinate: DynTuple) -> Result<(DynLayout, isize), Rule> {
    check_range(layout.root(), coordinate.0.root())?;
    layout.try_slice_and_offset(coordinate).rule()
}

pub fn slice(layout: &DynLayout, coordinate: DynTuple) -> Result<Part, Rule> {
    let (result, start) = slice_in_range(layout, coordinate)?;
    // SAFETY: each fixed index lies in its mode, and the other modes stay as they are.
    Ok(unsafe { Part::new(result, start, Repeats::Never) })
}

pub fn domain_offset(layout: &DynLayout, from: DynTuple) -> Result<Part, Rule> {
    let mut tree = TokenTree::new();
    let start = write_from(layout.root(), from.0.root(), &mut tree)?;
    let result = DynLayout::from_tree(tree, None)?;
    // SAFETY: `write_from` keeps only the indices of each mode that follow its start.
    Ok(unsafe { Part::new(result, start, Repeats::Never) })
}

pub fn compose(layout: &DynLayout, tiler: DynTiler) -> Result<Part, Rule> {
    each_tile(layout.root(), tiler.checked()?, None, check_inside)?;
    let result = layout.try_compose(tiler).rule()?;
    // SAFETY: each offset of the tiler is an index of its mode, and by the law of composition the
    // result has the offset of that index.
    Ok(unsafe { Part::new(result, 0, Repeats::Possibly) })
}

/// The division by tiles that fill each mode exactly.
fn divide_exactly(
    layout: &DynLayout,
    tiler: &DynTiler,
    grouping: DynGrouping,
) -> Result<DynLayout, Rule> {
    each_tile(layout.root(), tiler.checked()?, None, check_tiles_fit)?;
    layout.divided(tiler, grouping)
}

pub fn divide(layout: &DynLayout, tiler: DynTiler, grouping: DynGrouping) -> Result<Part, Rule> {
    let result = divide_exactly(layout, &tiler, grouping)?;
    // SAFETY: it composes each mode with a tile and its complement, which cover exactly its indices.
    Ok(unsafe { Part::new(result, 0, Repeats::Possibly) })
}

pub fn local_tile(layout: &DynLayout, tiler: DynTiler, coordinate: DynTuple) -> Result<Part, Rule> {
    each_tile(layout.root(), tiler.checked()?, Some(coordinate.0.root()), check_tiles_fit)?;
    let divided = layout.divided(&tiler, DynGrouping::Zipped)?;
    let (tile, rests) = (divided.root().mode(0)?, divided.try_mode(1).rule()?);
    let (kept, start) = if coordinate.0.root().is_tuple() {
        let wildcards = (coordinate.rank()..rests.rank()).map(|_| DynTuple::from(..));
        let grid = DynLayout::try_join(rests.modes()).rule()?;
        slice_in_range(&grid, coordinate.modes().chain(wildcards).collect())?
    } else {
        slice_in_range(&DynLayout::try_join([rests]).rule()?, (coordinate,).into())?
    };
    let result = DynLayout::build(None, |out| {
        out.open();
        push_unpacked(tile, true, out);
        out.push_each(kept.root().modes());
        out.close();
        Ok(())
    })?;
    // SAFETY: it is a slice of a division, at tiles that exist, and each tile that is kept is whole.
    Ok(unsafe { Part::new(result, start, Repeats::Possibly) })
}

/// `(tile, rests)`, where the tile has the size of each mode of `threads`. It names each element once.
fn divide_among(layout: &DynLayout, threads: Branch<'_, LeafValue>) -> Result<DynLayout, Rule> {
    divide_exactly(layout, &threads.modes().map(Branch::size).collect(), DynGrouping::Zipped)
}

pub fn local_partition(
    layout: &DynLayout,
    threads: &DynLayout,
    thread: usize,
    projection: &DynTuple,
) -> Result<Part, Rule> {
    check_numbering(threads.plain()?)?;
    check_index(thread, threads.size())?;
    let (mut all, projection) = (TokenTree::new(), projection.0.root());
    all.push_tuple(threads.root().modes());
    if projection.is_tuple() {
        check_tuple_fits(projection, all.root())?;
        let nested = projection.modes().find(|entry| entry.is_tuple());
        nested.map_or(Ok(()), |it| Err(Rule::CoordinateTooDeep { coordinate: it.rank() }))?;
    }
    let kept = projected_tree(&all, projection)?;
    let seat = index_of_thread(&kept.leaves[..], thread);
    let (share, start) = slice_in_range(&divide_among(layout, kept.root())?, (seat, ..).into())?;
    let result = share.try_mode(0).rule()?;
    // SAFETY: it is a slice, at an index in range, of a division that names each element once.
    Ok(unsafe { Part::new(result, start, Repeats::Never) })
}

/// `(thread, that thread's elements)`.
pub fn partitions(layout: &DynLayout, threads: &DynLayout) -> Result<Part, Rule> {
    check_numbering(threads.plain()?)?;
    let seats = threads.try_right_inverse().rule()?;
    let result = divide_among(layout, threads.root())?.try_compose((seats, ..)).rule()?;
    // SAFETY: the division names each element once, and the inverse of a bijection only reorders its tile.
    Ok(unsafe { Part::new(result, 0, Repeats::Never) })
}
