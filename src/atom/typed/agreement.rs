//! Whether tensors suit an atom's operation, and one another: verdicts, and their twins on values.

use super::{
    CopyAtom, MmaAtom, SafeCopy, TiledCopy, TiledMma,
    copy_plan::Run,
    operand::Addressed,
    repeat::Counts,
    table::{MustHaveRank, Pending, WholeAtoms},
};
use crate::{
    Layout,
    error::{Rule, require},
    ops::{
        coalesce::types::{CoalescedLeaves, coalesced_leaves},
        confine::verdict::{IfConfined, TileCheck},
        product::types::Joined,
        recast::types::Factor,
        support::measure::{ReachTerm, size_of_tree},
    },
    tensor::{CoordTensor, RawTensor},
    types::{
        number::{
            And, Div, Divides, Equal, IsOne, IsTrivial, IsZero, Magnitude, Nat, Not, Or, Step,
            StrictAnd, True, Truth,
        },
        request::Shape,
        tree::{
            Before, Checked, Cons, EachMode, Flat, Guide, Head, IsStatic, Keep, Leaf, LeafCheck,
            List, Nesting, Node, Pair, Rank, Second, Size, Sum, SwizzleState, Tail, TileVisitor,
            Valid,
        },
        verdict::{AllThree, Blaming, Both, InFirstMode, Need, Verdict, When, culprit, rule},
    },
    value::{LeafValue, Leaves, check_aligned, check_same_size},
};
use core::marker::PhantomData;

/// The size of a table's mode of values.
pub type Values<Table> = Size<Second<Joined<Table>>>;
/// How many elements one call of the atom reads in each thread.
pub type SourceRun<Atom, Bits> = Div<Values<<Atom as CopyAtom>::Source>, Factor<Bits>>;
/// How many elements one call of the atom writes in each thread.
pub type DestinationRun<Atom, Bits> = Div<Values<<Atom as CopyAtom>::Destination>, Factor<Bits>>;

/// Fails if the two sizes differ.
type EqualSizes<Left, Right> = Need<Equal<Left, Right>, rule::SizeMismatch, Left, Right>;

/// The rule that two modes have one size.
pub enum SameSizes {}

impl TileCheck for SameSizes {
    type Verdict<A: Node, T: Node> = EqualSizes<Size<A>, Size<T>>;
}

impl TileVisitor for SameSizes {
    #[inline(always)]
    fn visit<A: Node, T: Node>(left: A, right: T, _: Option<usize>) -> Result<(), Rule> {
        check_same_size(left.size(), right.size())
    }
}

/// Whether two partitions have the same rank, and the same sizes after mode 0.
type SameRests<A, B> = Both<
    MustHaveRank<A, Rank<B>>,
    <IfConfined<True, SameSizes, EachMode<Tail<B>>, Tail<A>> as Verdict>::InNextMode,
>;

#[inline(always)]
pub fn same_rests<A: Node, B: Node>(left: A, right: B) -> Result<(), Rule> {
    right.tail().each_mode().each_tile::<SameSizes, _, _>(left.tail(), Keep)
}

/// The leaves that lead from one run of neighbouring elements to another.
type Jumps<A> = Before<Tail<CoalescedLeaves<Head<A>>>, Tail<A>>;

/// Checks that each leaf steps by a multiple of `N`.
pub struct Multiples<N>(PhantomData<N>);

impl<N: Nat> LeafCheck for Multiples<N> {
    type Verdict<E: Nat, D: Step, Later: Node> =
        Need<Or<IsTrivial<E>, Divides<N, Magnitude<D>>>, rule::PartialElement, Magnitude<D>, N>;
    type Next<E: Nat, D: Step> = Self;
}

/// Whether mode 0 of the operand `O` is made of runs of `N` neighbouring elements. Under a swizzle,
/// each must also start at a multiple of `N`, which `check_runs` confirms.
type HasRuns<O, N> = Both<
    Need<Divides<N, Run<Head<TreeIn<O>>>>, rule::NotContiguous, N, Run<Head<TreeIn<O>>>>,
    When<
        <<O as Addressed>::Swizzle as SwizzleState>::IsSwizzled,
        Both<
            <<O as Addressed>::Swizzle as SwizzleState>::KeepsGroups<N>,
            Checked<Flat<Jumps<TreeIn<O>>>, Multiples<N>>,
        >,
    >,
>;
/// The tree of the operand `O`.
type TreeIn<O> = <O as Addressed>::Tree;

/// `alignment` must be a power of two, so that a product that wraps keeps its remainder.
#[inline(always)]
const fn check_jump<T>(jump: LeafValue, alignment: usize) -> Result<(), Rule> {
    let bytes = (jump.stride as usize).wrapping_mul(size_of::<T>());
    if jump.extent > 1 { check_aligned(bytes, alignment) } else { Ok(()) }
}

/// What static leaves say of the alignment that `O` needs for each run of `N` in the tree `A`.
pub const fn static_alignment<N: Nat, O: SafeCopy<T>, T, A: Node>() -> Result<(), Rule> {
    if !O::ALIGNMENT.is_power_of_two() {
        return Err(Rule::BadAlignment { alignment: O::ALIGNMENT });
    }
    let (mut result, mut leaf) = (check_aligned(N::VALUE * size_of::<T>(), O::ALIGNMENT), 0);
    while result.is_ok() && leaf < Jumps::<A>::LEAF_COUNT {
        result = check_jump::<T>(Jumps::<A>::OUTLINE.leaf(leaf).0, O::ALIGNMENT);
        leaf += 1;
    }
    result
}

/// Given [`HasRuns`], passes only if each run of `N` is contiguous, and aligned as `O` needs.
#[inline(always)]
pub fn check_runs<N: Nat, O: SafeCopy<T>, T, A: Node, Z: SwizzleState>(
    tensor: RawTensor<T, Layout<A, Z>>,
) -> Result<(), Rule> {
    const { static_alignment::<N, O, T, A>() }?;
    let Layout { tree, swizzle } = tensor.layout;
    if tree.is_empty_layout() {
        return Ok(());
    }
    let factor = if Z::IsSwizzled::PROVEN { N::VALUE } else { 1 };
    let starts_a_run = |offset: isize| {
        let count = offset.unsigned_abs();
        require(count.is_multiple_of(factor), Rule::PartialElement { count, factor })
    };
    starts_a_run(swizzle.inner_offset())?;
    check_aligned(tensor.storage.origin.addr(), O::ALIGNMENT)?;
    coalesced_leaves(tree.head()).tail().before(tree.tail()).try_each(
        #[inline(always)]
        |jump| {
            starts_a_run(if jump.extent > 1 { jump.stride } else { 0 })?;
            check_jump::<T>(jump, O::ALIGNMENT)
        },
    )
}

/// How many atoms mode 0 holds.
type AtomsIn<A, N> = Div<Size<Head<A>>, N>;

impl<Atom: CopyAtom, Bits: Shape, Plan, S: Addressed, D: Addressed> Valid
    for (TiledCopy<Atom, Bits, Plan>, S, D)
{
    type Verdict = AllThree<
        Blaming<culprit::Source, InFirstMode<HasRuns<S, SourceRun<Atom, Bits>>>>,
        Blaming<culprit::Destination, InFirstMode<HasRuns<D, DestinationRun<Atom, Bits>>>>,
        Blaming<
            culprit::SourceAndDestination,
            Both<
                InFirstMode<
                    EqualSizes<
                        AtomsIn<S::Tree, SourceRun<Atom, Bits>>,
                        AtomsIn<D::Tree, DestinationRun<Atom, Bits>>,
                    >,
                >,
                SameRests<S::Tree, D::Tree>,
            >,
        >,
    >;
}

impl<Atom: CopyAtom, Bits: Shape, Plan, S: Addressed, D: Addressed, P, K: Node> Valid
    for ((TiledCopy<Atom, Bits, Plan>, S, D), CoordTensor<P, Layout<K>>)
{
    type Verdict = AllThree<
        <(TiledCopy<Atom, Bits, Plan>, S, D) as Valid>::Verdict,
        Blaming<
            culprit::SourceAndCoordinates,
            InFirstMode<WholeAtoms<AtomsIn<S::Tree, SourceRun<Atom, Bits>>, Size<Head<K>>>>,
        >,
        Blaming<culprit::SourceAndCoordinates, SameRests<S::Tree, K>>,
    >;
}

impl<C, S: Addressed, D: Addressed> Pending for (C, S, D)
where
    Self: Valid,
{
    type IsKnown = StrictAnd<IsStatic<S::Tree>, IsStatic<D::Tree>>;
}

impl<Transfer: Pending, P, K: Node> Pending for (Transfer, CoordTensor<P, Layout<K>>)
where
    Self: Valid,
{
    type IsKnown = Transfer::IsKnown;
}

/// The loops of a copy in runs of `N`: over the atoms of mode 0, over mode 1, and over the others.
pub type CopyCounts<A, N> = Counts<AtomsIn<A, N>, Size<Second<A>>, Size<Tail<Tail<A>>>>;

/// The loops of a copy between runs of `From` and of `To` elements, if the two have as many.
#[inline(always)]
pub fn copy_counts<From: Nat, To: Nat, A: Node, B: Node>(
    source: A,
    destination: B,
) -> Result<CopyCounts<A, From>, Rule> {
    let atoms = source.head().size() / From::VALUE;
    check_same_size(atoms, destination.head().size() / To::VALUE)?;
    same_rests(source, destination)?;
    Ok(Counts(
        Leaf::new(atoms, 0),
        size_of_tree(source.tail().head()),
        size_of_tree(source.tail().tail()),
    ))
}

/// Whether several threads all hold the whole tile, which the instruction reads from memory itself.
type IsInMemory<Table> =
    And<Not<IsOne<Size<Head<Joined<Table>>>>>, IsZero<Sum<Head<Joined<Table>>, ReachTerm>>>;
/// Whether an operand's values go to the operation through an array, and not straight from memory.
pub type IsGathered<O, Table, IsRaw> = And<
    And<<O as Addressed>::IsLent, Not<And<IsRaw, IsInMemory<Table>>>>,
    Or<
        <<O as Addressed>::Swizzle as SwizzleState>::IsSwizzled,
        Not<Divides<Values<Table>, Run<Head<TreeIn<O>>>>>,
    >,
>;
/// Whether mode 0 of the operand `O` holds one thread's values of the atom's `Table`.
type SuitsTable<O, Table> = AllThree<
    Need<<Size<Head<TreeIn<O>>> as Nat>::IsStatic, rule::NotStatic>,
    Need<
        Equal<Size<Head<TreeIn<O>>>, Values<Table>>,
        rule::ValueCount,
        Size<Head<TreeIn<O>>>,
        Values<Table>,
    >,
    When<Not<Or<<O as Addressed>::IsLent, IsInMemory<Table>>>, HasRuns<O, Values<Table>>>,
>;
/// The size of an operand's mode 1.
type Rows<O> = Size<Second<TreeIn<O>>>;
/// The size of all an operand's modes after mode 1.
type Columns<O> = Size<Tail<Tail<TreeIn<O>>>>;
/// Whether each operand suits the atom, and all three agree on M, N and K.
type Multipliable<Atom, A, B, C> = Both<
    AllThree<
        Blaming<culprit::OperandA, InFirstMode<SuitsTable<A, <Atom as MmaAtom>::A>>>,
        Blaming<culprit::OperandB, InFirstMode<SuitsTable<B, <Atom as MmaAtom>::B>>>,
        Blaming<culprit::OperandC, InFirstMode<SuitsTable<C, <Atom as MmaAtom>::C>>>,
    >,
    AllThree<
        Blaming<culprit::AlongM, EqualSizes<Rows<A>, Rows<C>>>,
        Blaming<culprit::AlongN, EqualSizes<Rows<B>, Columns<C>>>,
        Blaming<culprit::AlongK, EqualSizes<Columns<A>, Columns<B>>>,
    >,
>;

impl<Atom: MmaAtom, Atoms, P, A: Addressed, B: Addressed, C: Addressed> Valid
    for (TiledMma<Atom, Atoms, P>, A, B, C)
{
    type Verdict = Multipliable<Atom, A, B, C>;
}

impl<Mma, A: Addressed, B: Addressed, C: Addressed> Pending for (Mma, A, B, C)
where
    Self: Valid,
{
    type IsKnown = IsStatic<Cons<A::Tree, Pair<B::Tree, C::Tree>>>;
}

/// The loops of a product: over M, N and K.
pub type ProductCounts<A, C> = Counts<Size<Second<C>>, Size<Tail<Tail<C>>>, Size<Tail<Tail<A>>>>;

/// The loops over M, N and K of a product, if its operands agree on them.
#[inline(always)]
pub fn product_counts<A: Node, B: Node, C: Node>(
    a: A,
    b: B,
    c: C,
) -> Result<ProductCounts<A, C>, Rule> {
    let (m, n, k) = (c.tail().head(), c.tail().tail(), a.tail().tail());
    check_same_size(a.tail().head().size(), m.size())?;
    check_same_size(b.tail().head().size(), n.size())?;
    check_same_size(k.size(), b.tail().tail().size())?;
    Ok(Counts(size_of_tree(m), size_of_tree(n), size_of_tree(k)))
}
