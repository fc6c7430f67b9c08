//! What keeps a safe view's tiles among its own elements.

use super::values::check_whole_tiles;
use crate::{
    error::{Rule, require},
    ops::{
        complement::types::{Span, span},
        support::{
            axes::{AxisCheck, AxisVisitor, OnEachAxis, each_axis},
            measure::ForwardReach,
            signs::{CountsUp, check_not_negative},
        },
    },
    types::{
        number::{Add, Binary, Divides, False, If, IsZero, Less, Not, Truth},
        tree::{
            Checked, IfGuide, JudgedByMode, Keep, ModeOperation, Nil, Node, Size, TileVisitor,
            wildcard_keeps_mode,
        },
        verdict::{Both, Need, Pass, Verdict, When, rule},
    },
    value::Axis,
};
use core::marker::PhantomData;

/// The rule for safe views: the right operand's offsets are indices of the left one.
pub enum Inside {}

impl AxisCheck for Inside {
    type Verdict<Mode: Node, Right: Node> = Both<
        Checked<Right, CountsUp>,
        Need<
            Less<ForwardReach<Right>, Size<Mode>>,
            rule::LeavesView,
            ForwardReach<Right>,
            Size<Mode>,
        >,
    >;
}

impl AxisVisitor for Inside {
    #[inline(always)]
    fn visit<A: Node, B: Node>(mode: A, right: B, axis: Axis) -> Result<(), Rule> {
        let (mut index, extent) = (0usize, mode.size());
        right.each(
            #[inline(always)]
            |leaf| index = Add(index, If(leaf.axis == axis, leaf.reach(), 0)),
        );
        require(index < extent, Rule::LeavesView { index, extent })
    }
}

impl TileVisitor for Inside {
    #[inline(always)]
    fn visit<A: Node, T: Node>(mode: A, tile: T, _: Option<usize>) -> Result<(), Rule> {
        if tile.is_empty_layout() {
            return Ok(());
        }
        check_not_negative(&tile)?;
        each_axis::<Self, A, T>(mode, tile)
    }
}

impl TileCheck for Inside {
    type Verdict<A: Node, T: Node> = When<Not<IsZero<Size<T>>>, OnEachAxis<Inside, A, T>>;
}

/// The verdict of `F` on each tile of the guide `G`, if `Confined`.
pub type IfConfined<Confined, F, G, A> = JudgedByMode<IfGuide<Confined, G, Keep>, OnTiles<F>, A>;

/// A verdict on a mode `A` and the tile `T` that meets it.
pub trait TileCheck {
    type Verdict<A: Node, T: Node>: Verdict;
}

/// A [`TileCheck`] as an operation that has only a verdict.
pub struct OnTiles<F>(PhantomData<F>);

impl<F: TileCheck> ModeOperation for OnTiles<F> {
    wildcard_keeps_mode!();

    type KeepsRest = False;
    type Fits<A: Node, N: Binary> = Pass;
    type Out<A: Node, T: Node> = Nil;
    type Verdict<A: Node, T: Node> = F::Verdict<A, T>;

    fn apply<A: Node, T: Node, Confined: Truth>(_: A, _: T) -> Result<Nil, Rule> {
        Ok(Nil)
    }
}

/// The rule for dividing safe views: tiles fill the mode exactly, or the one asked for is whole.
pub enum WholeTiles {}

impl TileCheck for WholeTiles {
    type Verdict<A: Node, T: Node> =
        Need<Divides<Span<T>, Size<A>>, rule::Ragged, Size<A>, Span<T>>;
}

impl TileVisitor for WholeTiles {
    #[inline(always)]
    fn visit<A: Node, T: Node>(mode: A, tile: T, index: Option<usize>) -> Result<(), Rule> {
        check_whole_tiles(mode.size(), span(tile).size(), index)
    }
}
