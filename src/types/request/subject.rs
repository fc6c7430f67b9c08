//! The public face of operations: one bound, one result type, and the two forms of each method.

use crate::{
    error::{
        Named, or_stop_at,
        site::{Finding, anywhere, first},
    },
    types::{
        number::Truth,
        tree::{Node, SwizzleState},
        verdict::{Holds, Verdict},
    },
};
use core::marker::PhantomData;

/// The `A` of a `Layout<A>`: a tree of extents and strides. It is the only bound that generic code
/// needs on a layout.
///
/// The types that implement it are private, and may change. Name one with
/// [`Layout!`](crate::Layout!) or [`Output`].
pub trait Tree: Node {}

#[diagnostic::do_not_recommend]
impl<A: Node> Tree for A {}

/// What operations apply to: a layout, a shape or a tensor.
#[diagnostic::on_unimplemented(
    message = "this is not a layout, a shape or a tensor",
    label = "pass one of those; `shape!(m, n)` makes a shape of a tuple"
)]
pub trait Subject {
    /// Whether results must not repeat an element.
    const EXCLUSIVE: bool = false;

    /// The tree of extents and strides.
    type Tree: Node;
    /// The swizzle over it, if any.
    type Swizzle: SwizzleState;
    /// Whether results must stay among this one's elements.
    type Confined: Truth;

    /// The same kind of thing, with the tree and the swizzle that `O` gives.
    type After<O: Request<X>, X>;
}

/// A member of [`op`](crate::op) with an argument of type `X`.
pub trait Request<X>: Named {
    /// What static leaves say of the request.
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth>: Verdict;
    /// The tree of extents and strides.
    type Tree<A: Node>: Node;
    /// The swizzle over it, if any.
    type Swizzle<Z: SwizzleState>: SwizzleState;
}

/// The tree of a layout, a shape or a tensor.
pub type TreeOf<L> = <L as Subject>::Tree;
/// What static leaves say of the operation `O` on `L`, with the argument `X`.
pub type VerdictOn<O, L, X> =
    <O as Request<X>>::Verdict<TreeOf<L>, <L as Subject>::Swizzle, <L as Subject>::Confined>;
/// The tree of its result.
pub type ResultTree<O, L, X> = <O as Request<X>>::Tree<TreeOf<L>>;
/// What the operation `O` makes of `L`, given the argument `X`: a layout if `L` is a layout, and a
/// tensor over the same storage if it is a tensor.
///
/// Each leaf is static if the numbers that decide it are. To see one, use
/// [`assert_layout!`](crate::assert_layout). In your own signatures write [`Output`], which is the same
/// type but exists only if the operation is valid.
// As one projection, and not a `Layout` of one, the borrow checker works it out once and not twice.
pub type Applied<O, L, X = ()> = <L as Subject>::After<O, X>;

/// What static leaves say of the operation `O`, applied to the layout or tensor `L` with the
/// argument `X`. It implements [`Holds`] unless they refuse it.
///
/// Several arguments go in a tuple, and a mode number `I` is `Const<I>`.
///
/// ```
/// use modewise::{Check, Holds, Output, op, prelude::*};
///
/// fn tile<A: Tree, T: Tiler>(layout: Layout<A>, tiler: T) -> Output<op::zipped_divide, Layout<A>, T>
/// where
///     Check<op::zipped_divide, Layout<A>, T>: Holds,
/// {
///     layout.zipped_divide(tiler)
/// }
/// assert_eq!(tile(layout!(8 : 1), shape!(2)).to_string(), "(_2,_4):(_1,_2)");
/// ```
pub type Check<O, L, X = ()> = <VerdictOn<O, L, X> as Verdict>::Report<O>;

/// The type that the operation `O` gives for the layout or tensor `L` and the argument `X`.
///
/// It exists only if [`Check<O, L, X>`](Check) holds, so it never names a wrong layout.
pub type Output<O, L, X = ()> = <Check<O, L, X> as Gate<Applied<O, L, X>>>::Through;

/// Lets a type through only if `Self` holds.
pub trait Gate<T> {
    /// `T`.
    type Through;
}

impl<Report: Holds, T> Gate<T> for Report {
    type Through = T;
}

/// Fails if static leaves show that the size or an offset of `A` overflows.
const fn static_fit<A: Node>() -> Finding {
    anywhere(A::OUTLINE.measure().check())
}

/// What stops the build: a failed verdict, or static leaves of the result that overflow.
pub const fn static_result<O: Request<X>, L: Subject, X>() -> Finding {
    match VerdictOn::<O, L, X>::RESULT {
        Ok(()) => static_fit::<ResultTree<O, L, X>>(),
        broken => broken,
    }
}

/// [`static_result`], and then a further check.
pub const fn valid_and<O: Request<X>, L: Subject, X>(further: Finding) -> Finding {
    first(&[static_result::<O, L, X>(), further])
}

/// Fails too if `L` is mutable, and static leaves show that the result would repeat an element.
pub const fn without_overlap<O: Request<X>, L: Subject, X>() -> Finding {
    match static_result::<O, L, X>() {
        Ok(()) if L::EXCLUSIVE => ResultTree::<O, L, X>::OUTLINE.check_distinct(),
        finding => finding,
    }
}

/// `AtBuild::<O, L, X>::Holds` stops the build unless [`static_result`] passes.
pub struct AtBuild<O, L, X>(PhantomData<(O, L, X)>);

impl<O: Request<X>, L: Subject, X> AtBuild<O, L, X> {
    #[allow(non_upper_case_globals, reason = "`fallible!` spells it with the token of the bound")]
    pub const Holds: () = or_stop_at::<O>(static_result::<O, L, X>());
}

/// Like [`AtBuild`], for a call whose [`Check`] holds. Working the verdict out again would slow the build.
pub struct PastCheck<O, L, X>(PhantomData<(O, L, X)>);

impl<O: Request<X>, L: Subject, X> PastCheck<O, L, X> {
    #[allow(non_upper_case_globals, reason = "`fallible!` spells it with the token of the bound")]
    pub const Holds: () = or_stop_at::<O>(static_fit::<ResultTree<O, L, X>>());
}
