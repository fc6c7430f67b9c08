//! Complement on typed trees.
//!
//! ```text
//! span = 1
//! for each leaf that moves, by rising stride: emit (stride / span):span; span = extent * stride
//! emit copies:span
//! ```
//!
//! As in CuTe, a leaf with a run-time extent and a static stride is presumed to move, so that the gap
//! below it stays static. If it does not, the result must still be the one on values.

use super::{formulas::Copies, verdict::ModesNest};
use crate::{
    error::{Rule, require},
    ops::{
        coalesce::types::{WithoutUnits, without_units},
        op,
        support::{
            measure::{ForwardReach, forward_reach, size_of_tree},
            signs::check_not_negative,
            sort::{Keyed, Sorted, keyed, sorted},
        },
    },
    types::{
        number::{
            Add, And, AtLeastOne, CeilDiv, Div, Divides, Forward, If, IsOne, Moves, Mul, Nat, Not,
            One, Or, Step, StrictAnd, Sub, True, Truth,
        },
        request::{Operation, Shape, ShapeTree},
        tree::{
            Before, Cons, Cursor, IsStatic, Leaf, LeafFold, LeafScan, List, ModeAt, Nil, Node,
            Number, Rank, Scanned, Single, Size, StrideOf, Taken, Traversable, Unwrapped, mode_at,
            unwrapped,
        },
    },
    value::{Leaves, check_fits},
};

/// The leaves whose extent is not a static 1, by rising stride.
pub type MovingSorted<A> = Sorted<WithoutUnits<A>>;
/// The gap below each sorted leaf, and then one copy of the whole.
type Filling<A> = Scanned<MovingSorted<A>, GapBelow<One>>;
/// How many of those there are.
type MovingCount<A> = Rank<MovingSorted<A>>;
/// The modes that fill the gaps between the leaves of `A`.
pub type Gaps<A> = WithoutUnits<Taken<Filling<A>, MovingCount<A>>>;
/// The gaps, then `Count` copies of the whole. That last leaf stays even if `Count` is 1.
pub type OpenComplement<A, Count> =
    Before<Gaps<A>, Single<Leaf<Count, StrideOf<ModeAt<Filling<A>, MovingCount<A>>>>>>;
/// The gaps of `A`, then `Count` copies of the whole.
pub type Complement<A, Count> = Unwrapped<WithoutUnits<OpenComplement<A, Count>>>;
/// Where the leaf of greatest stride ends; 1 if no leaf moves.
pub type Span<A> = Size<<MovingSorted<A> as Traversable>::Folded<Widest, Number<One>>>;

#[inline(always)]
pub fn span<A: Node>(layout: A) -> Number<Span<A>> {
    size_of_tree(sorted(without_units(layout)).fold_leaves::<Widest, Number<One>>(Node::BLANK))
}

/// Makes the checks that [`ModesNest`] leaves open, and gives how many copies fit the gaps.
/// `Padded` lets some gaps stay unfilled.
#[inline(always)]
pub fn copies_in_gaps<A: Node, Padded: Truth>(layout: A) -> Result<usize, Rule> {
    check_not_negative(&layout)?;
    let (mut span, mut copies) = (1, 1);
    sorted(without_units(layout)).try_each(
        #[inline(always)]
        |mode| {
            if mode.moves() {
                let stride = mode.stride.unsigned_abs();
                require(stride >= span, Rule::Interleaved { stride, span })?;
                require(Padded::PROVEN || Divides(span, stride), Rule::Gaps { stride, span })?;
                (span, copies) = (Mul(mode.extent, stride), Mul(copies, Div(stride, span)));
            }
            Ok(())
        },
    )?;
    Ok(copies)
}

/// The complement whose last leaf covers `spans` spans, or has no end if that is `None`.
#[inline(always)]
pub fn open_complement<A: Node, Count: Nat, Padded: Truth>(
    layout: A,
    spans: Option<usize>,
) -> Result<OpenComplement<A, Count>, Rule> {
    let copies = copies_in_gaps::<A, Padded>(layout)?;
    let (gaps, period) = gaps_and_period(layout);
    let mut count = spans.unwrap_or(1);
    if const { Gaps::<A>::LEAF_COUNT > 0 } {
        // Gaps that were presumed below leaves which do not move hold this many spans.
        let presumed = Div(period.unsigned_abs(), span(layout).size());
        let is_whole = spans.is_none_or(|spans| Divides(presumed, spans));
        require(is_whole && gaps.size() == Mul(copies, presumed), Rule::NeedsDynLayout {})?;
        count = CeilDiv(count, presumed);
    }
    Ok(gaps.before(Cons(Leaf::new(count, period), Nil)))
}

#[inline(always)]
fn gaps_and_period<A: Node>(layout: A) -> (Gaps<A>, isize) {
    let filling = sorted(without_units(layout)).scan_leaves(GapBelow::<One>(Node::BLANK));
    (
        without_units(filling.taken::<MovingCount<A>>()),
        mode_at::<_, MovingCount<A>>(filling).stride(),
    )
}

/// Over sorted leaves, finds the end of the last that moves.
pub enum Widest {}

impl LeafFold for Widest {
    type Out<E: Nat, D: Step, Later: Node> =
        Number<If<And<IsOne<Size<Later>>, Moves<E, Forward<D>>>, Mul<E, Forward<D>>, Size<Later>>>;

    #[inline(always)]
    fn step<E: Nat, D: Step, Later: Node>(
        leaf: Leaf<E, D>,
        later: Later,
    ) -> Self::Out<E, D, Later> {
        let (extent, stride, end) = (leaf.size(), Forward(leaf.stride()), later.size());
        Leaf::new(If(end == 1 && Moves(extent, stride), Mul(extent, stride), end), 0)
    }
}

/// Replaces each sorted leaf by the gap between it and those below, which end at `Span`.
#[derive(Clone, Copy)]
pub struct GapBelow<Span: Nat>(Number<Span>);

/// Whether the gap is static if only the extent `E` is taken to be 2 or more.
type IsPresumed<Span, E, Stride> =
    And<Not<<E as Nat>::IsStatic>, And<<Span as Nat>::IsStatic, <Stride as Nat>::IsStatic>>;
/// How many spans fit below the leaf `E:Stride`; 1 if it does not move.
type Gap<Span, E, Stride> =
    If<Or<IsPresumed<Span, E, Stride>, Moves<E, Stride>>, AtLeastOne<Div<Stride, Span>>, One>;

impl<Span: Nat> LeafScan for GapBelow<Span> {
    type Out<E: Nat, D: Step> = Keyed<Gap<Span, E, Forward<D>>, Span>;
    type Next<E: Nat, D: Step> =
        GapBelow<If<Moves<E, Forward<D>>, Mul<E, Forward<D>>, Mul<Gap<Span, E, Forward<D>>, Span>>>;
    type Ending = Single<Keyed<One, Span>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let (span, extent, stride) = (self.0.size(), leaf.size(), Forward(leaf.stride()));
        let (moves, is_presumed) =
            (Moves(extent, stride), IsPresumed::<Span, E, Forward<D>>::PROVEN);
        let gap = If(is_presumed || moves, AtLeastOne(Div(stride, span)), 1);
        (keyed(gap, span), GapBelow(Leaf::new(If(moves, Mul(extent, stride), Mul(gap, span)), 0)))
    }

    #[inline(always)]
    fn ending(self) -> Self::Ending {
        Cons(keyed(1, self.0.size()), Nil)
    }
}

/// One past the greatest offset of `A` and its gaps together.
type Covered<A> = Add<One, Add<ForwardReach<A>, ForwardReach<Gaps<A>>>>;
/// How many copies of `A` and its gaps reach the size of the shape `S`.
type CopiesToReach<A, S> = Copies<Size<ShapeTree<S>>, Covered<A>, Span<A>>;

impl<S: Shape> Operation<S> for op::complement {
    type Shortcut<A: Node> = StrictAnd<IsStatic<A>, IsStatic<S::ShapeTree>>;
    type Output<A: Node> = Complement<A, CopiesToReach<A, S>>;
    type Verdict<A: Node, Confined: Truth> = ModesNest<A, True>;

    #[inline(always)]
    fn run<A: Node, Confined: Truth>(
        layout: A,
        bound: S,
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        check_fits(&bound.shape_tree())?;
        let (gaps, period) = gaps_and_period(layout);
        let (span, reach) = (span(layout).size(), Add(forward_reach(layout), forward_reach(gaps)));
        // Presumed gaps past the span are no part of it.
        let covered = Sub(Add(1, reach), Sub(period.unsigned_abs(), span));
        let spans = Copies(bound.shape_tree().size(), covered, span);
        let open = open_complement::<A, CopiesToReach<A, S>, True>(layout, Some(spans))?;
        Ok(unwrapped(without_units(open)))
    }
}
