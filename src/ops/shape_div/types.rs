//! Dividing shapes on typed trees.

use crate::{
    error::{Rule, require},
    ops::{op, support::measure::size_of_tree},
    types::{
        number::{
            Binary, CeilDiv, Equal, False, IsZero, Nat, Not, OneDividesOther, Step, True, Truth,
        },
        request::{Operation, Shape},
        tree::{
            AsGuide, ByMode, Checked, CoordinateFits, Cursor, Flat, Guide, GuideWithin,
            JudgedByMode, Leaf, LeafCheck, LeafMap, Mapped, ModeOperation, Nesting, Nil, Node,
            Number, Rank, Size, TilerFits, mapped, wildcard_keeps_mode,
        },
        verdict::{Both, Need, Verdict, When, rule},
    },
    value::{LeafValue, check_fits, check_same_size},
};
use core::marker::PhantomData;

/// Divides each extent in turn by what is left of the divisor.
#[derive(Clone, Copy)]
pub struct DivideOut<Divisor: Nat>(Number<Divisor>);

impl<Divisor: Nat> LeafMap for DivideOut<Divisor> {
    type Out<E: Nat, D: Step> = Number<CeilDiv<E, Divisor>>;
    type Next<E: Nat, D: Step> = DivideOut<CeilDiv<Divisor, E>>;

    #[inline(always)]
    fn step<E: Nat, D: Step>(self, leaf: Leaf<E, D>) -> (Self::Out<E, D>, Self::Next<E, D>) {
        let (extent, divisor) = (leaf.size(), self.0.size());
        (Leaf::new(CeilDiv(extent, divisor), 0), DivideOut(Leaf::new(CeilDiv(divisor, extent), 0)))
    }
}

impl<Divisor: Nat> LeafCheck for DivideOut<Divisor> {
    type Verdict<E: Nat, D: Step, Later: Node> =
        Need<OneDividesOther<E, Divisor>, rule::NeitherDivides, E, Divisor>;
    type Next<E: Nat, D: Step> = DivideOut<CeilDiv<Divisor, E>>;
}

/// Divides a mode by the size of the guide's tree. Unless `Exact`, it rounds up.
pub struct DivideShape<Exact>(PhantomData<Exact>);

impl<Exact: Truth> ModeOperation for DivideShape<Exact> {
    wildcard_keeps_mode!();

    type KeepsRest = True;
    type Fits<A: Node, N: Binary> =
        Both<When<Exact, Need<Equal<Rank<A>, N>, rule::RankMismatch, Rank<A>, N>>, TilerFits<A, N>>;
    type Out<A: Node, T: Node> = Mapped<A, DivideOut<Size<T>>>;
    type Verdict<A: Node, T: Node> = Both<
        Need<Not<IsZero<Size<T>>>, rule::ZeroDivisor>,
        When<Exact, Checked<Flat<A>, DivideOut<Size<T>>>>,
    >;

    #[inline(always)]
    fn apply<A: Node, T: Node, Confined: Truth>(shape: A, by: T) -> Result<Self::Out<A, T>, Rule> {
        check_fits(&by)?;
        let mut divisor = by.size();
        require(divisor > 0, Rule::ZeroDivisor {})?;
        shape.try_each(
            #[inline(always)]
            |LeafValue { extent, .. }| {
                let divides = !Exact::PROVEN || OneDividesOther(extent, divisor);
                require(divides, Rule::NeitherDivides { extent, divisor })?;
                divisor = CeilDiv(divisor, extent);
                Ok(())
            },
        )?;
        Ok(mapped(shape, DivideOut(size_of_tree(by))))
    }
}

macro_rules! shape_divisions {
    ($($op:ty: $exact:ty;)*) => {$(
        impl<S: Shape> Operation<S> for $op {

            const MAY_GROW: bool = false;

            type Shortcut<A: Node> = False;
            type Output<A: Node> = ByMode<GuideWithin<S::ShapeTree, A>, DivideShape<$exact>, A>;
            type Verdict<A: Node, Confined: Truth> =
                JudgedByMode<GuideWithin<S::ShapeTree, A>, DivideShape<$exact>, A>;

            #[inline(always)]
            fn run<A: Node, Confined: Truth>(
                shape: A,
                divisor: S,
                _: &mut impl Cursor,
            ) -> Result<Self::Output<A>, Rule> {
                divisor.shape_tree().guide_within::<A>().apply::<DivideShape<$exact>, A, False>(shape)
            }
        }
    )*};
}

shape_divisions! {
    op::shape_div: True;
    op::ceil_div: False;
}

/// Passes where a guide's trees have the sizes of the modes that they meet.
pub enum SameSize {}

impl ModeOperation for SameSize {
    wildcard_keeps_mode!();

    type KeepsRest = False;
    type Fits<A: Node, N: Binary> = CoordinateFits<A, N>;
    type Out<A: Node, T: Node> = Nil;
    type Verdict<A: Node, T: Node> =
        Need<Equal<Size<T>, Size<A>>, rule::SizeMismatch, Size<T>, Size<A>>;

    #[inline(always)]
    fn apply<A: Node, T: Node, Confined: Truth>(mode: A, tree: T) -> Result<Nil, Rule> {
        check_same_size(tree.size(), mode.size()).map(|()| Nil)
    }
}

/// Whether every coordinate of `coarse` is one of `fine`.
#[inline(always)]
pub fn is_compatible<A: Node, B: Node>(coarse: A, fine: B) -> bool {
    JudgedByMode::<AsGuide<A>, SameSize, B>::RESULT.is_ok()
        && coarse.as_guide().apply::<SameSize, B, False>(fine).is_ok()
}
