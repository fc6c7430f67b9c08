//! Division on typed trees.

use crate::{
    error::{Rule, require},
    ops::{
        coalesce::types::without_units,
        complement::{
            types::{Complement, Span, open_complement, span},
            verdict::ModesNest,
        },
        compose::{
            types::{AllStatic, Composed, compose},
            verdict::Composable,
        },
        confine::verdict::{IfConfined, WholeTiles},
        grouping::types::{Grouping, Logical, Tiled, Unzipped, Zipped},
        op,
    },
    types::{
        number::{Binary, CeilDiv, False, IsZero, Not, True, Truth},
        request::{Operation, Tiler},
        tree::{
            ByMode, Cursor, Guide, JudgedByMode, ModeOperation, Node, Pair, Size, TilerFits, pair,
            unwrapped, wildcard_keeps_mode,
        },
        verdict::{AllThree, Need, rule},
    },
    value::check_fits,
};

/// How many spans of the tile `T` cover the mode `A`.
type TileCount<A, T> = CeilDiv<Size<A>, Span<T>>;
/// The tile and its complement: the right operand of the composition.
type TileAndRest<A, T> = Pair<T, Complement<T, TileCount<A, T>>>;

/// Splits a mode into (tile, rest).
pub enum Divide {}

impl ModeOperation for Divide {
    wildcard_keeps_mode!();

    type KeepsRest = True;
    type Fits<A: Node, N: Binary> = TilerFits<A, N>;
    type Out<A: Node, T: Node> = Composed<A, TileAndRest<A, T>>;
    type Verdict<A: Node, T: Node> = AllThree<
        Need<Not<IsZero<Size<T>>>, rule::ZeroDivisor>,
        ModesNest<T, False>,
        Composable<A, TileAndRest<A, T>>,
    >;

    #[inline(always)]
    fn apply<A: Node, T: Node, Confined: Truth>(mode: A, tile: T) -> Result<Self::Out<A, T>, Rule> {
        require(tile.size() > 0, Rule::ZeroDivisor {})?;
        let count = CeilDiv(mode.size(), span(tile).size());
        let rest = open_complement::<T, TileCount<A, T>, False>(tile, Some(count))?;
        let both = pair(tile, unwrapped(without_units(rest)));
        if !Confined::PROVEN || mode.is_empty_layout() {
            check_fits(&both)?;
        }
        compose::<A, _, Confined>(mode, both)
    }
}

macro_rules! divisions {
    ($($op:ty: $grouping:ty;)*) => {$(
        impl<T: Tiler> Operation<T> for $op {

            type Shortcut<A: Node> = AllStatic<A, T>;
            type Output<A: Node> =
                <$grouping as Grouping>::Out<ByMode<T::Guide, Divide, A>, T::Guide>;
            type Verdict<A: Node, Confined: Truth> = AllThree<
                JudgedByMode<T::Guide, Divide, A>,
                <$grouping as Grouping>::Verdict<A, T::Guide>,
                IfConfined<Confined, WholeTiles, T::Guide, A>,
            >;



            #[inline(always)]
            fn run<A: Node, Confined: Truth>(
                layout: A,
                tiler: T,
                _: &mut impl Cursor,
            ) -> Result<Self::Output<A>, Rule> {
                let guide = tiler.guide();
                <$grouping>::regroup(guide.apply::<Divide, A, Confined>(layout)?, guide)
            }
        }
    )*};
}

divisions! {
    op::logical_divide: Logical;
    op::zipped_divide: Zipped;
    op::tiled_divide: Tiled;
    op::flat_divide: Unzipped;
}
