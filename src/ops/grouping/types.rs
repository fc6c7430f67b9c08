//! Grouping on typed trees.

use crate::{
    error::Rule,
    types::{
        number::{Binary, Equal, False, True, Truth},
        tree::{
            ByMode, Cons, Guide, Head, JudgedByMode, List, ModeOperation, Nil, Node, Pair, Rank,
            Second, Unpacked, pair, unpacked,
        },
        verdict::{Need, Pass, Verdict, rule},
    },
};

/// One way to nest the halves of the pairs.
pub trait Grouping {
    /// Regroups `Pairs`, which the guide `G` made.
    type Out<Pairs: Node, G: Guide>: Node;
    /// The verdict, given the layout from which the pairs come.
    type Verdict<A: Node, G: Guide>: Verdict;

    fn regroup<Pairs: Node, G: Guide>(pairs: Pairs, guide: G) -> Result<Self::Out<Pairs, G>, Rule>;
}

/// The first half of each pair.
pub type TileHalves<Pairs, G> = ByMode<G, TileOfPair, Pairs>;
/// The second half of each pair, then the modes that the guide left out.
pub type RestHalves<Pairs, G> = ByMode<G, RestOfPair, Pairs>;

macro_rules! half_of_pair {
    ($name:ident, $keeps_rest:ty, $half:ident, |$pair:ident| $value:expr) => {
        pub enum $name {}

        impl ModeOperation for $name {
            type KeepsRest = $keeps_rest;
            type Fits<A: Node, N: Binary> = Pass;
            type Out<A: Node, T: Node> = $half<A>;
            type Verdict<A: Node, T: Node> = Pass;
            type Kept<A: Node> = $half<A>;
            type KeptVerdict<A: Node> =
                Need<Equal<Rank<A>, typenum::U2>, rule::WildcardNeedsPair, Rank<A>>;

            #[inline(always)]
            fn apply<A: Node, T: Node, Confined: Truth>(pair: A, _: T) -> Result<$half<A>, Rule> {
                Ok(Self::keep(pair))
            }

            #[inline(always)]
            fn keep<A: Node>($pair: A) -> $half<A> {
                $value
            }
        }
    };
}

half_of_pair!(TileOfPair, False, Head, |pair| pair.head());
half_of_pair!(RestOfPair, True, Second, |pair| pair.tail().head());

/// `((tile, rest), (tile, rest), ...)`
pub enum Logical {}

impl Grouping for Logical {
    type Out<Pairs: Node, G: Guide> = Pairs;
    type Verdict<A: Node, G: Guide> = Pass;

    #[inline(always)]
    fn regroup<Pairs: Node, G: Guide>(pairs: Pairs, _: G) -> Result<Pairs, Rule> {
        Ok(pairs)
    }
}

macro_rules! unzipping {
    ($(#[$doc:meta])* $name:ident, $out:ty, |$tiles:ident, $rests:ident| $value:expr) => {
        $(#[$doc])*
        pub enum $name {}

        impl Grouping for $name {
            type Out<Pairs: Node, G: Guide> = $out;
            type Verdict<A: Node, G: Guide> = JudgedByMode<G, TileOfPair, A>;

            #[inline(always)]
            fn regroup<Pairs: Node, G: Guide>(pairs: Pairs, guide: G) -> Result<$out, Rule> {
                let $tiles = guide.apply::<TileOfPair, Pairs, False>(pairs)?;
                let $rests = guide.apply::<RestOfPair, Pairs, False>(pairs)?;
                Ok($value)
            }
        }
    };
}

unzipping!(
    /// `((tile, tile, ...), (rest, rest, ...))`
    Zipped, Pair<TileHalves<Pairs, G>, RestHalves<Pairs, G>>, |tiles, rests| pair(tiles, rests)
);
unzipping!(
    /// `((tile, tile, ...), rest, rest, ...)`
    Tiled, Cons<TileHalves<Pairs, G>, Unpacked<RestHalves<Pairs, G>, Nil>>,
    |tiles, rests| Cons(tiles, unpacked(rests, Nil))
);
unzipping!(
    /// `(tile, tile, ..., rest, rest, ...)`
    Unzipped, Unpacked<TileHalves<Pairs, G>, Unpacked<RestHalves<Pairs, G>, Nil>>,
    |tiles, rests| unpacked(tiles, unpacked(rests, Nil))
);
