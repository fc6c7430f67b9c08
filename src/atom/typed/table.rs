//! The rules that an atom's tables obey, and the steps from which tiled atoms are built.
//!
//! Tables are static, so all of this is types only.

use crate::{
    Layout,
    ops::{
        op,
        support::{measure::Cosize, signs::CountsUpFromZero, sort::Sorted},
    },
    types::{
        number::{
            Add, Divides, Equal, IsZero, Less, Magnitude, Moves, Nat, Not, One, Reach, Step, Truth,
        },
        request::{Derived, Judged, Request},
        tree::{
            Assessed, Checked, Cons, Head, IsStatic, LeafCheck, Nil, Node, Pair, Rank, Size,
            SwizzleState, Valid,
        },
        verdict::{AllThree, Both, Need, When, rule},
    },
};
use core::marker::PhantomData;

/// `A` composed with `B`.
pub type After<A, B> = Derived<A, op::compose, Layout<B>>;
/// Whether `A` can be composed with `B`.
pub type CanFollow<A, B> = Judged<A, op::compose, Layout<B>>;
/// The right inverse of `A`.
pub type Inverse<A> = Derived<A, op::right_inverse, ()>;
/// A tuple of three modes.
pub type Triple<A, B, C> = Cons<A, Pair<B, C>>;

/// Fails if `A` has a run-time leaf.
pub type MustBeStatic<A> = Need<IsStatic<A>, rule::NotStatic>;
/// Fails if `N` is 0.
pub type MustHaveElements<N> = Need<Not<IsZero<N>>, rule::ZeroDivisor>;
/// Fails unless `A` has `N` modes.
pub type MustHaveRank<A, N> = Need<Equal<Rank<A>, N>, rule::RankMismatch, Rank<A>, N>;
/// Whether `Total` threads, values or elements make whole atoms.
pub type WholeAtoms<Atom, Total> = Need<Divides<Atom, Total>, rule::AtomDoesNotDivide, Atom, Total>;

/// Whether `A` numbers its elements from 0 with no gap and no repeat.
pub type IsPermutation<A> = AllThree<
    MustHaveElements<Size<A>>,
    CountsUpFromZero<A>,
    Need<Equal<Size<Inverse<A>>, Size<A>>, rule::NotAPermutation, Size<A>>,
>;

/// Whether `A` sends (thread, value) onto a tile of size `Tile`, for this many `Threads`.
pub type IsTable<A, Threads, Tile> = AllThree<
    MustHaveRank<A, typenum::U2>,
    Need<Equal<Size<Head<A>>, Threads>, rule::ThreadCountsDiffer, Size<Head<A>>, Threads>,
    Covers<A, Tile>,
>;

/// Whether the offsets of `A` are those in `0..Tile`, each at least once.
type Covers<A, Tile> = AllThree<
    Both<MustHaveElements<Tile>, CountsUpFromZero<A>>,
    Checked<Sorted<A>, SkipsNothing<One>>,
    Need<Equal<Cosize<A>, Tile>, rule::DoesNotCover, Cosize<A>, Tile>,
>;

/// The sorted leaves so far fill `0..Covered`. If the next steps past its end, so do all the others.
pub struct SkipsNothing<Covered>(PhantomData<Covered>);

impl<Covered: Nat> LeafCheck for SkipsNothing<Covered> {
    type Verdict<E: Nat, D: Step, Later: Node> = When<
        Moves<E, Magnitude<D>>,
        Need<Not<Less<Covered, Magnitude<D>>>, rule::Uncovered, Covered>,
    >;
    type Next<E: Nat, D: Step> = SkipsNothing<Add<Covered, Reach<E, Magnitude<D>>>>;
}

/// A type whose verdict waits until it is concrete.
pub trait Pending: Valid {
    /// Stays unevaluated while any parameter is generic.
    type IsKnown: Truth;
}

/// Whether all of `X` is static. It stays unevaluated while any parameter is generic.
pub type IsKnown<X> = <X as Pending>::IsKnown;

/// These have no subject: their argument is the type that they make, or all their operands.
macro_rules! judged_whole {
    ($($op:ident)*) => {$(
        impl<X: Pending> Request<X> for op::$op {
            type Verdict<A: Node, Z: SwizzleState, Confined: Truth> = Assessed<X::IsKnown, X>;
            type Tree<A: Node> = Nil;
            type Swizzle<Z: SwizzleState> = Z;
        }
    )*};
}

judged_whole!(make_tiled_mma with_permutation make_tiled_copy for_a for_b for_c copy copy_if gemm);

/// A marker that no subtyping can change, so a tiled atom keeps the tables that were checked.
pub type Invariant<T> = PhantomData<fn(T) -> T>;
