//! Recasts on typed trees.
//!
//! ```text
//! upcast: for each leaf
//!     if it steps within a wider element: divide its extent by the steps that fit in one; stride 1
//!     else: divide its stride by the factor
//! downcast: choose the last of the longest leaves of stride 1, or else the last of extent 0 or 1
//!     multiply its extent by the factor and give it stride 1; multiply every other leaf's stride
//! ```
//!
//! If a layout has a static stride of 1, its run-time strides are assumed to step over whole
//! elements, so that static extents stay static. Values that say otherwise need a `DynLayout`.

use super::{
    formulas::UpcastExtent,
    values::{check_upcast, unit_leaf, upcast_leaf},
    verdict::{Downcastable, Upcastable},
};
use crate::{
    error::{Rule, require},
    ops::{op, support::measure::size_of_tree},
    types::{
        number::{
            Add, And, AsStep, CeilDiv, CountIf, Equal, False, If, IfStep, IsOne, IsStaticStep,
            IsTrivial, IsZero, Less, Magnitude, Mul, Nat, Not, One, Or, Proven, SameStep,
            SignedLike, Step, StrictAnd, Times, True, Truth, Zero, saturating_signed,
        },
        request::{Derived, Judged, Operation, Request, Shape, ShapeTree},
        tree::{
            Cursor, IsStatic, Leaf, LeafInContext, LeafMap, LeafTerm, Mapped, MappedInContext,
            Node, Number, Size, Sum, SwizzleState, Twos, always_copy, leaf_map, mapped,
            mapped_in_context,
        },
        verdict::{AllThree, Both},
    },
    value::{LeafValue, check_fits},
};
use core::marker::PhantomData;

/// Whether the stride `D` is 1.
pub type IsUnit<D> = SameStep<D, One>;
/// Whether some leaf that may have several elements has a static stride of 1.
type HasStaticUnit<A> = Not<IsZero<Sum<A, StaticUnits>>>;
/// The number that the shape `F` stands for.
pub type Factor<F> = Size<ShapeTree<F>>;

/// Counts those leaves.
pub enum StaticUnits {}

impl LeafTerm for StaticUnits {
    type Term<E: Nat, D: Step> = CountIf<And<IsUnit<D>, Not<Proven<IsOne<E>>>>>;
}

/// Whether the stride `D` is taken to step over whole elements.
type Trusted<D, HasUnit> = And<HasUnit, Not<IsStaticStep<D>>>;

/// Counts each leaf in elements that are `F` times as wide.
pub struct JoinElements<F: Nat, HasUnit>(Number<F>, PhantomData<HasUnit>);

always_copy!(JoinElements<F: Nat, HasUnit>);

/// The leaf `E:D` after an upcast by `F`.
type WidenedLeaf<F, HasUnit, E, D> = Leaf<
    If<Trusted<D, HasUnit>, E, UpcastExtent<F, E, Magnitude<D>>>,
    SignedLike<AsStep<CeilDiv<Magnitude<D>, F>>, D>,
>;

leaf_map!([F: Nat, HasUnit: Truth] JoinElements<F, HasUnit>, |Self(factor, _), leaf| -> WidenedLeaf<F, HasUnit, E, D> {
    let wide = upcast_leaf(LeafValue::new(leaf.size(), leaf.stride()), factor.size());
    Leaf::new(If(Trusted::<D, HasUnit>::PROVEN, leaf.size(), wide.extent), wide.stride)
});
/// `A`, counted in elements that are `F` times as wide.
pub type Upcast<A, F> = Mapped<A, JoinElements<F, HasStaticUnit<A>>>;

#[inline(always)]
pub fn upcast<A: Node, F: Nat>(layout: A, factor: Number<F>) -> Result<Upcast<A, F>, Rule> {
    check_upcast(&layout, factor.size())?;
    let (wide, mut size) = (mapped(layout, JoinElements(factor, PhantomData)), 1usize);
    layout.each(
        #[inline(always)]
        |mode| size *= upcast_leaf(mode, factor.size()).extent,
    );
    require(wide.size() == size, Rule::NeedsDynLayout {}).map(|()| wide)
}

/// Widens the leaf whose number it holds, and scales all other strides. `HasUnit` and `NoUnit` are
/// what static strides prove.
pub struct SplitElements<F: Nat, HasUnit, NoUnit>(Number<F>, usize, PhantomData<(HasUnit, NoUnit)>);

always_copy!(SplitElements<F: Nat, HasUnit, NoUnit>);

/// Counts the leaves of stride 1.
pub enum Units {}
impl LeafTerm for Units {
    type Term<E: Nat, D: Step> = If<IsUnit<D>, One, Zero>;
}

/// Counts the leaves of extent 0 or 1.
pub enum Spares {}

impl LeafTerm for Spares {
    type Term<E: Nat, D: Step> = If<IsTrivial<E>, One, Zero>;
}

/// Whether static strides prove that no leaf of `A` has stride 1.
type LacksUnit<A> = Proven<IsZero<Sum<A, Units>>>;

/// Whether a leaf with the stride `D` may take the parts of each element.
type Candidate<D, HasUnit> = And<IsUnit<D>, Not<Trusted<D, HasUnit>>>;
/// Whether the leaf `E:D` is the one that takes the parts of each element.
type Chosen<HasUnit, NoUnit, E, D, Earlier, Later> = Or<
    And<
        Candidate<D, HasUnit>,
        IsZero<Add<Sum<Earlier, Rivals<HasUnit, E, False>>, Sum<Later, Rivals<HasUnit, E, True>>>>,
    >,
    And<NoUnit, And<IsTrivial<E>, IsZero<Sum<Later, Spares>>>>,
>;

/// Counts the candidates that are longer than `Extent`, or as long if `WinsTies`.
pub struct Rivals<HasUnit, Extent, WinsTies>(PhantomData<(HasUnit, Extent, WinsTies)>);

impl<HasUnit: Truth, Extent: Nat, WinsTies: Truth> LeafTerm for Rivals<HasUnit, Extent, WinsTies> {
    type Term<E: Nat, D: Step> = If<
        And<Candidate<D, HasUnit>, Or<Less<Extent, E>, And<WinsTies, Equal<Extent, E>>>>,
        One,
        Zero,
    >;
}

/// The leaf `E:D` after a downcast by `F`. A spare leaf that may be chosen may get any stride.
type NarrowedLeaf<F, IsChosen, NoUnit, E, D> = Leaf<
    If<IsChosen, Mul<E, F>, E>,
    IfStep<
        IsChosen,
        One,
        IfStep<Not<And<NoUnit, IsChosen>>, Times<D, If<IsChosen, One, F>>, isize>,
    >,
>;

impl<F: Nat, HasUnit: Truth, NoUnit: Truth> LeafInContext for SplitElements<F, HasUnit, NoUnit> {
    type Out<E: Nat, D: Step, Earlier: Node, Later: Node> =
        NarrowedLeaf<F, Chosen<HasUnit, NoUnit, E, D, Earlier, Later>, NoUnit, E, D>;

    #[inline(always)]
    fn step<E: Nat, D: Step, Earlier: Node, Later: Node>(
        self,
        leaf: Leaf<E, D>,
        _: Earlier,
        _: Later,
    ) -> Self::Out<E, D, Earlier, Later> {
        let Self(factor, chosen, _) = self;
        if Earlier::LEAF_COUNT == chosen {
            Leaf::new(Mul(leaf.size(), factor.size()), 1)
        } else {
            Leaf::new(leaf.size(), leaf.stride().saturating_mul(saturating_signed(factor.size())))
        }
    }
}

/// Replaces by `2:0` each leaf whose type says that it is not the chosen one.
pub struct OnlyCandidates<HasUnit, NoUnit>(PhantomData<(HasUnit, NoUnit)>);

always_copy!(OnlyCandidates<HasUnit, NoUnit>);

leaf_map!([HasUnit: Truth, NoUnit: Truth] OnlyCandidates<HasUnit, NoUnit>, |_, leaf| -> Leaf<usize, isize> {
    let is_ruled_out = Not::<Or<NoUnit, Candidate<D, HasUnit>>>::PROVEN;
    if is_ruled_out { Leaf::new(2, 0) } else { Leaf::new(leaf.size(), leaf.stride()) }
});

/// `A`, counted in elements that are `F` times as narrow.
pub type Downcast<A, F> = MappedInContext<A, SplitElements<F, HasStaticUnit<A>, LacksUnit<A>>>;

/// The result, and whether it widened the leaf that the rule on values picks.
#[inline(always)]
pub fn downcast<A: Node, F: Nat>(
    layout: A,
    factor: Number<F>,
) -> Result<(Downcast<A, F>, bool), Rule> {
    require(factor.size() > 0, Rule::ZeroDivisor {})?;
    let canonical = unit_leaf(&layout)?;
    let candidates = mapped(layout, OnlyCandidates::<HasStaticUnit<A>, LacksUnit<A>>(PhantomData));
    let chosen = unit_leaf(&candidates).map_err(|_| Rule::NeedsDynLayout {})?;
    let narrow = mapped_in_context(layout, SplitElements(factor, chosen, PhantomData));
    check_fits(&narrow)?;
    Ok((narrow, chosen == canonical))
}

impl<F: Shape> Operation<F> for op::upcast {
    type Shortcut<A: Node> = StrictAnd<IsStatic<A>, IsStatic<F::ShapeTree>>;
    type Output<A: Node> = Upcast<A, Factor<F>>;
    type Verdict<A: Node, Confined: Truth> = Upcastable<A, Factor<F>>;

    #[inline(always)]
    fn run<A: Node, Confined: Truth>(
        layout: A,
        factor: F,
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        upcast(layout, size_of_tree(factor.shape_tree()))
    }
}

impl<F: Shape> Operation<F> for op::downcast {
    type Shortcut<A: Node> = StrictAnd<IsStatic<A>, IsStatic<F::ShapeTree>>;
    type Output<A: Node> = Downcast<A, Factor<F>>;
    type Verdict<A: Node, Confined: Truth> = Downcastable<A, Factor<F>>;

    #[inline(always)]
    fn run<A: Node, Confined: Truth>(
        layout: A,
        factor: F,
        _: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule> {
        let (narrow, is_canonical) = downcast(layout, size_of_tree(factor.shape_tree()))?;
        require(is_canonical, Rule::NeedsDynLayout {}).map(|()| narrow)
    }
}

/// The swizzle `Z`, for elements that are `F` times as wide.
pub type Coarser<Z, F> = <Z as SwizzleState>::Rebased<Twos<F>, Zero>;
/// The swizzle `Z`, for elements that are `F` times as narrow.
pub type Finer<Z, F> = <Z as SwizzleState>::Rebased<Zero, Twos<F>>;

impl<F: Shape> Request<F> for op::upcast {
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth> =
        Both<Judged<A, Self, F>, Z::KeepsGroups<Factor<F>>>;
    type Tree<A: Node> = Derived<A, Self, F>;
    type Swizzle<Z: SwizzleState> = Coarser<Z, Factor<F>>;
}

impl<F: Shape> Request<F> for op::downcast {
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth> = AllThree<
        Judged<A, Self, F>,
        Z::SplitsInto<Factor<F>>,
        <Finer<Z, Factor<F>> as SwizzleState>::Validity,
    >;
    type Tree<A: Node> = Derived<A, Self, F>;
    type Swizzle<Z: SwizzleState> = Finer<Z, Factor<F>>;
}
