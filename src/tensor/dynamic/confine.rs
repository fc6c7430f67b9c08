//! The operations on views, as functions of a layout without a swizzle: the twins on values of
//! `algebra::{confine, partition, clip}`.
//!
//! If the layout has elements, each coordinate of a [`Part`] names one of them.

#![deny(unsafe_code)]

use crate::{
    dynamic::{DynLayout, DynTiler, DynTuple},
    error::{BrokenRule, LayoutError, Rule, require},
    ops::{
        coalesce::values::coalesce_into,
        complement::values::{Packing, complement_into},
        compose::nested::mode_along,
        confine::values::check_whole_tiles,
        coordinate::nested::check_tuple_fits,
        grouping::nested::push_unpacked,
        partition::types::index_of_thread,
        support::signs::check_not_negative,
    },
    value::{
        LeafList, LeafValue, Leaves,
        nested::{Branch, Entry, Token, TokenTree},
    },
};

type LayoutBranch<'a> = Branch<'a, LeafValue>;
type CoordinateBranch<'a> = Branch<'a, Entry>;
pub type DivideFn = fn(&DynLayout, DynTiler) -> Result<DynLayout, LayoutError>;

/// Some of a layout's elements: their layout, and the offset of the first.
pub struct Part {
    pub layout: DynLayout,
    pub start: isize,
}

impl Part {
    /// The result of an operation that picks or regroups modes, each at most once.
    pub fn rearranged(layout: Result<DynLayout, LayoutError>) -> Result<Self, Rule> {
        Ok(Self { layout: layout.rule()?, start: 0 })
    }
}

/// Visits each layout of `tiler` with its mode, and with its index in `coordinate` if it has one.
/// Tuples of the wrong length are left for the operation itself to refuse.
fn each_tile(
    layout: LayoutBranch<'_>,
    tiler: LayoutBranch<'_>,
    coordinate: Option<CoordinateBranch<'_>>,
    visit: fn(LayoutBranch<'_>, LayoutBranch<'_>, Option<usize>) -> Result<(), Rule>,
) -> Result<(), Rule> {
    match tiler.first_token() {
        Token::Wildcard => Ok(()),
        Token::OpenByMode => {
            let mut entries = coordinate.filter(|it| it.is_tuple()).map(Branch::modes);
            layout.modes().zip(tiler.modes()).try_for_each(|(mode, tile)| {
                each_tile(mode, tile, entries.as_mut().and_then(Iterator::next), visit)
            })
        }
        _ => {
            let entry = coordinate.filter(|it| it.first_token() == Token::Leaf);
            visit(layout, tiler, entry.map(|it| it.leaves[0].extent()).transpose()?)
        }
    }
}

/// Passes if each offset of `tile` is an index of `mode`.
fn check_inside(
    mode: LayoutBranch<'_>,
    tile: LayoutBranch<'_>,
    _: Option<usize>,
) -> Result<(), Rule> {
    if tile.leaves.is_empty_layout() {
        return Ok(());
    }
    check_not_negative(tile.leaves)?;
    tile.leaves.iter().try_for_each(|leaf| {
        let on_axis = tile.leaves.iter().filter(|other| other.axis == leaf.axis);
        let index = on_axis.fold(0usize, |sum, other| sum.saturating_add(other.reach()));
        let extent = mode_along(mode, leaf.axis)?.size();
        require(index < extent, Rule::LeavesView { index, extent })
    })
}

/// Where the leaf of greatest stride ends; 1 if no leaf moves.
fn span(leaves: &[LeafValue]) -> usize {
    let moving = leaves.iter().filter(|leaf| leaf.moves() && leaf.stride > 0);
    moving.map(|leaf| leaf.extent.saturating_mul(leaf.stride.unsigned_abs())).max().unwrap_or(1)
}

fn check_tiles_fit(
    mode: LayoutBranch<'_>,
    tile: LayoutBranch<'_>,
    index: Option<usize>,
) -> Result<(), Rule> {
    check_whole_tiles(mode.size(), span(tile.leaves), index)
}

/// Checks each index of `coordinate` against the size of its own mode.
fn check_range(layout: LayoutBranch<'_>, coordinate: CoordinateBranch<'_>) -> Result<(), Rule> {
    match coordinate.first_token() {
        Token::Wildcard => Ok(()),
        Token::Leaf => {
            let (index, extent) = (coordinate.leaves[0].extent()?, layout.size());
            require(index < extent, Rule::OutOfRange { index, extent })
        }
        _ => {
            check_tuple_fits(coordinate, layout)?;
            layout.modes().zip(coordinate.modes()).try_for_each(|(mode, at)| check_range(mode, at))
        }
    }
}

pub fn slice(layout: &DynLayout, coordinate: DynTuple) -> Result<Part, Rule> {
    check_range(layout.root(), coordinate.0.root())?;
    let (layout, start) = layout.try_slice_and_offset(coordinate).rule()?;
    Ok(Part { layout, start })
}

pub fn select(layout: &DynLayout, modes: &[usize]) -> Result<Part, Rule> {
    let selected = Part::rearranged(layout.try_select(modes))?;
    let repeats = (0..modes.len()).any(|at| modes[..at].contains(&modes[at]));
    require(!repeats, Rule::PickedTwice {}).map(|()| selected)
}

pub fn compose(layout: &DynLayout, tiler: DynTiler) -> Result<Part, Rule> {
    each_tile(layout.root(), tiler.checked()?, None, check_inside)?;
    Part::rearranged(layout.try_compose(tiler))
}

pub fn divide(layout: &DynLayout, tiler: DynTiler, division: DivideFn) -> Result<Part, Rule> {
    each_tile(layout.root(), tiler.checked()?, None, check_tiles_fit)?;
    Part::rearranged(division(layout, tiler))
}

pub fn local_tile(layout: &DynLayout, tiler: DynTiler, coordinate: DynTuple) -> Result<Part, Rule> {
    each_tile(layout.root(), tiler.checked()?, Some(coordinate.0.root()), check_tiles_fit)?;
    let divided = layout.try_zipped_divide(tiler).rule()?;
    let (tile, rests) = (divided.root().mode(0)?, divided.try_mode(1).rule()?);
    let kept = if coordinate.0.root().is_tuple() {
        let wildcards = (coordinate.rank()..rests.rank()).map(|_| DynTuple::from(..));
        let grid = DynLayout::try_join(rests.modes()).rule()?;
        slice(&grid, coordinate.modes().chain(wildcards).collect())?
    } else {
        slice(&DynLayout::try_join([rests]).rule()?, (coordinate,).into())?
    };
    let layout = DynLayout::build(None, |out| {
        out.open();
        push_unpacked(tile, true, out);
        out.push_each(kept.layout.root().modes());
        out.close();
        Ok(())
    })?;
    Ok(Part { layout, start: kept.start })
}

/// `tree` without the modes at which `projection` has wildcards.
pub fn projected<T: Copy>(
    tree: &TokenTree<T>,
    projection: &DynTuple,
) -> Result<TokenTree<T>, Rule> {
    fn write<T: Copy>(
        from: Branch<'_, T>,
        by: CoordinateBranch<'_>,
        out: &mut TokenTree<T>,
    ) -> Result<(), Rule> {
        if !by.is_tuple() {
            out.push_branch(from);
            return Ok(());
        }
        let (left, right) = (by.rank(), if from.is_tuple() { from.rank() } else { 0 });
        require(from.is_tuple() && left == right, Rule::RankMismatch { left, right })?;
        out.tokens.push(from.first_token());
        let mut kept =
            from.modes().zip(by.modes()).filter(|(_, by)| by.first_token() != Token::Wildcard);
        kept.try_for_each(|(mode, by)| write(mode, by, out))?;
        out.close();
        Ok(())
    }

    projection.0.root().check_limits()?;
    let mut out = TokenTree::new();
    write(tree.root(), projection.0.root(), &mut out).map(|()| out)
}

/// Passes if `threads` gives each of the offsets `0..size` once.
fn check_bijective(threads: &DynLayout) -> Result<(), Rule> {
    let mut gaps_then_copies = LeafList::new();
    complement_into(threads.plain()?.leaves, 1, Packing::Exact, &mut gaps_then_copies)?;
    let (covered, tile) = (span(threads.flat()), threads.size());
    require(gaps_then_copies.len() == 1 && covered == tile, Rule::DoesNotCover { covered, tile })
}

/// `(tile, rests)`, where the tile has the size of each mode of `threads`.
fn divided_among(layout: &DynLayout, threads: LayoutBranch<'_>) -> Result<DynLayout, Rule> {
    let tiler = threads.modes().map(Branch::size).collect();
    Ok(divide(layout, tiler, |layout, tiler| layout.try_zipped_divide(tiler))?.layout)
}

pub fn local_partition(
    layout: &DynLayout,
    threads: &DynLayout,
    thread: usize,
    projection: &DynTuple,
) -> Result<Part, Rule> {
    check_bijective(threads)?;
    require(thread < threads.size(), Rule::OutOfRange { index: thread, extent: threads.size() })?;
    let mut all = TokenTree::new();
    all.push_tuple(threads.root().modes());
    if projection.0.root().is_tuple() {
        check_tuple_fits(projection.0.root(), all.root())?;
        let nested = projection.0.root().modes().find(|entry| entry.is_tuple());
        nested.map_or(Ok(()), |it| Err(Rule::CoordinateTooDeep { coordinate: it.rank() }))?;
    }
    let kept = projected(&all, projection)?;
    let seat = index_of_thread(&kept.leaves[..], thread);
    let share = slice(&divided_among(layout, kept.root())?, (seat, ..).into())?;
    Ok(Part { layout: share.layout.try_mode(0).rule()?, start: share.start })
}

/// `(thread, that thread's elements)`.
pub fn partitions(layout: &DynLayout, threads: &DynLayout) -> Result<Part, Rule> {
    check_bijective(threads)?;
    let seats = threads.try_right_inverse().rule()?;
    compose(&divided_among(layout, threads.root())?, (seats, ..).into())
}

/// `mode` as one leaf, if it coalesces to one.
pub fn one_leaf(mode: LayoutBranch<'_>) -> Result<LeafValue, Rule> {
    if let [leaf] = mode.leaves {
        return Ok(*leaf);
    }
    let mut list = LeafList::new();
    coalesce_into(mode.leaves, &mut list);
    require(list.len() <= 1, Rule::NestedMode { leaves: list.len() })?;
    Ok(list.first().copied().unwrap_or(LeafValue::UNIT))
}

pub fn domain_offset(layout: &DynLayout, start: DynTuple) -> Result<Part, Rule> {
    /// Writes what follows `from` in `mode`, and gives the offset of `from`.
    fn write(
        mode: LayoutBranch<'_>,
        from: CoordinateBranch<'_>,
        out: &mut TokenTree<LeafValue>,
    ) -> Result<isize, Rule> {
        if from.is_tuple() {
            check_tuple_fits(from, mode)?;
            out.open();
            let offset = mode.modes().zip(from.modes()).try_fold(0isize, |sum, (mode, from)| {
                write(mode, from, out).map(|offset| sum.wrapping_add(offset))
            });
            out.close();
            return offset;
        }
        let index = from.leaves.first().map_or(Ok(0), |entry| entry.extent())?;
        if index == 0 {
            out.push_branch(mode);
            return Ok(0);
        }
        let LeafValue { extent, stride, .. } = one_leaf(mode)?;
        require(index <= extent, Rule::OutOfRange { index, extent })?;
        out.push(LeafValue::new(extent - index, stride));
        Ok(stride.wrapping_mul(index as isize))
    }

    let mut tree = TokenTree::new();
    let start = write(layout.root(), start.0.root(), &mut tree)?;
    Ok(Part { layout: DynLayout::from_tree(tree, None)?, start })
}
