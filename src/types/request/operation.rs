//! The shape that every typed operation has, and the one place where any of them is run.

use crate::{
    error::{Named, Rule},
    types::{
        number::{False, Nat, Step, True, Truth, Unknown},
        tree::{ChoosesTree, Cons, Cursor, Leaf, Nil, Node},
        verdict::Verdict,
    },
    value::{Leaves, check_fits},
};

/// An operation with an argument of type `X`, defined on every tree `A`.
///
/// `Confined` is `True` when a safe view asks. The verdict may then be stricter, and `run` may rely on
/// the checks of `view::ViewOperation`, without which no tensor can run the operation.
pub trait Operation<X>: Named {
    /// Whether the result's size or offsets can exceed those of `A`, so that they need a check.
    const MAY_GROW: bool = true;

    /// `True` if types alone decide everything, so that `run` need not even be compiled.
    ///
    /// While this cannot be evaluated, as in generic code, the result stays one opaque type. That
    /// keeps a chain of operations from growing exponentially.
    type Shortcut<A: Node>: Truth;
    /// The result for the tree `A`.
    type Output<A: Node>: Node;
    /// What static leaves say of it.
    type Verdict<A: Node, Confined: Truth>: Verdict;

    /// Computes the result's run-time leaves, moves `origin` to its first element, and makes the
    /// checks that the verdict leaves open. It may assume that the verdict passed.
    fn run<A: Node, Confined: Truth>(
        layout: A,
        argument: X,
        origin: &mut impl Cursor,
    ) -> Result<Self::Output<A>, Rule>;
}

/// Runs an operation, or skips it if `Self` is `True`.
pub trait Runner {
    /// The result for the tree `A`.
    type Output<O: Operation<X>, X, A: Node>: Node;
    /// What static leaves say of it.
    type Verdict<O: Operation<X>, X, A: Node, Confined: Truth>: Verdict;

    fn run<O: Operation<X>, X, A: Node, Confined: Truth>(
        layout: A,
        argument: X,
        origin: &mut impl Cursor,
    ) -> Result<Self::Output<O, X, A>, Rule>;
}

impl Runner for True {
    type Output<O: Operation<X>, X, A: Node> = O::Output<A>;
    type Verdict<O: Operation<X>, X, A: Node, Confined: Truth> = O::Verdict<A, Confined>;

    #[inline(always)]
    fn run<O: Operation<X>, X, A: Node, Confined: Truth>(
        _: A,
        _: X,
        _: &mut impl Cursor,
    ) -> Result<O::Output<A>, Rule> {
        Ok(Node::BLANK)
    }
}

macro_rules! runs_operation {
    ($($truth:ty)*) => {$(
        impl Runner for $truth {
            type Output<O: Operation<X>, X, A: Node> = O::Output<A>;
            type Verdict<O: Operation<X>, X, A: Node, Confined: Truth> = O::Verdict<A, Confined>;

            #[inline(always)]
            fn run<O: Operation<X>, X, A: Node, Confined: Truth>(
                layout: A,
                argument: X,
                origin: &mut impl Cursor,
            ) -> Result<O::Output<A>, Rule> {
                let output = O::run::<A, Confined>(layout, argument, origin)?;
                // A confined result that has elements reaches only offsets of `layout`.
                if O::MAY_GROW && (!Confined::PROVEN || output.is_empty_layout()) {
                    check_fits(&output)?;
                }
                Ok(output)
            }
        }
    )*};
}

runs_operation!(False Unknown);

/// Applies an operation through the tree, so that on an opaque tree it names that tree only once.
pub trait Deferred: Sized {
    /// The result of `O` for this tree.
    type Derived<O: Operation<X>, X>: Node;
    /// What static leaves say of that.
    type Judged<O: Operation<X>, X, Confined: Truth>: Verdict;

    fn compute<O: Operation<X>, X, Confined: Truth>(
        self,
        argument: X,
        origin: &mut impl Cursor,
    ) -> Result<Self::Derived<O, X>, Rule>;

    /// Runs the operation, and moves `origin` to the first element of its result.
    ///
    /// The compiler works a result out afresh for each way in which it is spelled. So a static one
    /// stops here, before `compute` spells it in two more.
    #[inline(always)]
    fn derive<O: Operation<X>, X, Confined: Truth>(
        self,
        argument: X,
        origin: &mut impl Cursor,
    ) -> Result<Self::Derived<O, X>, Rule>
    where
        Self: Node,
    {
        O::Shortcut::<Self>::blank_or(
            #[inline(always)]
            || self.compute::<O, X, Confined>(argument, origin),
        )
    }
}

macro_rules! deferred {
    ($([$($generics:tt)*] $node:ty;)*) => {$(
        impl<$($generics)*> Deferred for $node {
            type Derived<O: Operation<X>, X> = <O::Shortcut<Self> as Runner>::Output<O, X, Self>;
            type Judged<O: Operation<X>, X, Confined: Truth> =
                <O::Shortcut<Self> as Runner>::Verdict<O, X, Self, Confined>;

            #[inline(always)]
            fn compute<O: Operation<X>, X, Confined: Truth>(
                self,
                argument: X,
                origin: &mut impl Cursor,
            ) -> Result<Self::Derived<O, X>, Rule> {
                <O::Shortcut<Self> as Runner>::run::<O, X, Self, Confined>(self, argument, origin)
            }
        }
    )*};
}

deferred! {
    [E: Nat, D: Step] Leaf<E, D>;
    [] Nil;
    [H: Node, T: Node] Cons<H, T>;
}

/// The result of an operation. It is a wrong layout unless the verdict passes, so it is never public.
pub type Derived<A, O, X> = <A as Deferred>::Derived<O, X>;
/// What static leaves say of the operation `O` on the tree `A`.
pub type Judged<A, O, X, Confined = False> = <A as Deferred>::Judged<O, X, Confined>;

/// Runs one operation as a step of another that does not follow the origin.
#[inline(always)]
pub fn derive<O: Operation<X>, A: Node, X>(
    layout: A,
    argument: X,
) -> Result<Derived<A, O, X>, Rule> {
    layout.derive::<O, X, False>(argument, &mut ())
}
