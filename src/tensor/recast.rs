//! The same memory as elements of another type.

#![allow(unsafe_code)]

use super::{Raw, RawTensor, Shared, Tensor, Unique, View, ViewMut};
use crate::{
    Layout,
    error::{
        Rule, fallible, or_stop_at, require,
        site::{Finding, anywhere, first, rule_of},
    },
    layout::{coarser, finer},
    ops::{
        op,
        recast::types::{Coarser, Downcast, Factor, Finer, Upcast, downcast, upcast},
    },
    types::{
        number::{False, Nat, Truth},
        request::{Check, Const, Request, Shape, StaticInt, Tree, valid_and},
        tree::{IsStatic, Node, Number, SwizzleState, Swizzling},
        verdict::Holds,
    },
    value::Leaves,
};

/// A `Layout<A, Z>` in elements `F` times as wide, as from [`Layout::upcast`].
pub type Upcasted<A, Z, F> = Layout<Upcast<A, Factor<F>>, Coarser<Z, Factor<F>>>;

/// A `Layout<A, Z>` with each element split in `F`, as from [`Layout::downcast`].
pub type Downcasted<A, Z, F> = Layout<Downcast<A, Factor<F>>, Finer<Z, Factor<F>>>;

/// Passes if the leaves that step within a group of `factor` offsets cover each group they touch.
/// `check_upcast` must have passed, so that at most one chain of leaves steps there.
#[inline(always)]
pub fn check_whole_groups(leaves: impl Leaves, factor: usize) -> Result<(), Rule> {
    if leaves.is_empty_layout() {
        return Ok(());
    }
    let mut run = 1usize;
    for _ in 0..leaves.leaf_count() {
        leaves.each(
            #[inline(always)]
            |mode| {
                if run < factor && mode.stride == run as isize {
                    run *= mode.extent;
                }
            },
        );
    }
    require(run.is_multiple_of(factor), Rule::PartialElement { count: run, factor })
}

/// Passes if `Big` is as wide as `factor` values of `Small`, and not empty.
pub const fn check_ratio<Big, Small>(factor: usize) -> Result<(), Rule> {
    let (wide, narrow) = (size_of::<Big>(), size_of::<Small>());
    require(wide > 0 && narrow.saturating_mul(factor) == wide, Rule::ElementSize { wide, narrow })
}

/// Passes if `Big` is as wide as the static `F` values of `Small`, and not empty.
const fn is_factor<Big, Small, F: Shape>() -> Finding {
    let is_static = require(IsStatic::<F::ShapeTree>::PROVEN, Rule::NotStatic {});
    first(&[anywhere(is_static), anywhere(check_ratio::<Big, Small>(Factor::<F>::VALUE))])
}

#[inline(always)]
fn factor<Big, Small, F: Shape>() -> Result<Number<Factor<F>>, Rule> {
    const { rule_of(is_factor::<Big, Small, F>()) }.map(|()| Node::BLANK)
}

/// The layout of the elements `U`. Each is made of whole elements of the old layout, and since
/// strides are multiples of its size, each is aligned as the origin is.
#[inline(always)]
fn widened<T, U, F: Shape, A: Node, Z: SwizzleState>(
    layout: Layout<A, Z>,
) -> Result<Upcasted<A, Z, F>, Rule> {
    let factor = factor::<U, T, F>()?;
    let tree = upcast(layout.tree, factor)?;
    check_whole_groups(layout.tree, factor.size())?;
    Ok(Layout { tree, swizzle: coarser::<Z, Factor<F>>(layout.swizzle, factor.size())? })
}

/// The layout of the parts `U` of the old layout's elements.
#[inline(always)]
fn thinned<T, U, F: Shape, A: Node, Z: SwizzleState>(
    layout: Layout<A, Z>,
) -> Result<Downcasted<A, Z, F>, Rule> {
    let factor = factor::<T, U, F>()?;
    let (tree, _) = downcast(layout.tree, factor)?;
    Layout::under(tree, finer::<Z, Factor<F>>(layout.swizzle, factor.size())?)
}

impl<N: StaticInt + Shape> Request<N> for op::vectorized {
    type Verdict<A: Node, Z: SwizzleState, Confined: Truth> =
        <op::upcast as Request<N>>::Verdict<A, Z, False>;
    type Tree<A: Node> = Upcast<A, Factor<N>>;
    type Swizzle<Z: SwizzleState> = Coarser<Z, Factor<N>>;
}

macro_rules! recasts {
    ($vectorized:expr, $upcast:expr, $downcast:expr; $($view:ident, $storage:ident, from: $from:path, to: $to:path;)*) => {$(
        impl<'a, T, A: Tree, Z: Swizzling> $view<'a, T, Layout<A, Z>> {
            fallible!(
                /// The same memory as arrays of `N` neighbouring elements, so that one index loads or
                /// stores a vector. The view must hold each array whole.
                #[try_form(try_vectorized)]
                #[at_build($vectorized)]
                pub fn vectorized<const N: usize>(self) -> $view<'a, [T; N], Upcasted<A, Z, Const<N>>>
                where
                    Check<op::vectorized, Self, Const<N>>: Holds,
                    Const<N>: StaticInt,
                {
                    let layout = widened::<T, [T; N], Const<N>, A, Z>(self.layout)?;
                    // SAFETY: each array is `N` of this view's elements, and is aligned as they are.
                    // Arrays are distinct if the elements are, and this view is consumed.
                    Ok(unsafe {
                        Tensor::from_parts($storage::new(self.storage.origin.cast()), layout)
                    })
                }
            );
        }

        #[cfg(feature = "bytemuck")]
        impl<'a, T: $from, A: Tree, Z: Swizzling> $view<'a, T, Layout<A, Z>> {
            fallible!(
                /// The same memory as elements `U`, which are `factor` times as wide:
                /// `view.upcast::<u32, _>(shape!(2))`. The view must hold each whole, and aligned.
                #[doc(alias = "recast")]
                #[try_form(try_upcast)]
                #[at_build($upcast)]
                pub fn upcast<U: $to, F: Shape>(self, factor: F) -> $view<'a, U, Upcasted<A, Z, F>>
                where
                    Check<op::upcast, Layout<A, Z>, F>: Holds,
                {
                    let (_, layout) = (factor, widened::<T, U, F, A, Z>(self.layout)?);
                    if !layout.tree.is_empty_layout() {
                        crate::value::check_aligned(self.storage.origin.addr(), align_of::<U>())?;
                    }
                    // SAFETY: each `U` is aligned and made of this view's elements, and the bounds make
                    // the bytes valid for both types. This view is consumed.
                    Ok(unsafe {
                        Tensor::from_parts($storage::new(self.storage.origin.cast()), layout)
                    })
                }

                /// The same memory as elements `U`, which are `factor` times as narrow.
                #[doc(alias = "recast")]
                #[try_form(try_downcast)]
                #[at_build($downcast)]
                pub fn downcast<U: $to, F: Shape>(self, factor: F) -> $view<'a, U, Downcasted<A, Z, F>>
                where
                    Check<op::downcast, Layout<A, Z>, F>: Holds,
                {
                    let (_, layout) = (factor, thinned::<T, U, F, A, Z>(self.layout)?);
                    if !layout.tree.is_empty_layout() {
                        crate::value::check_aligned(self.storage.origin.addr(), align_of::<U>())?;
                    }
                    // SAFETY: each `U` is aligned and a part of one of this view's elements, and the
                    // bounds make the bytes valid for both types. This view is consumed.
                    Ok(unsafe {
                        Tensor::from_parts($storage::new(self.storage.origin.cast()), layout)
                    })
                }
            );
        }
    )*};
}

// The constants stand outside the macro, so that a build error does not quote it.
recasts! {
    const { or_stop_at::<op::vectorized>(valid_and::<op::vectorized, Self, Const<N>>(is_factor::<[T; N], T, Const<N>>())) },
    const { or_stop_at::<op::upcast>(valid_and::<op::upcast, Layout<A, Z>, F>(is_factor::<U, T, F>())) },
    const { or_stop_at::<op::downcast>(valid_and::<op::downcast, Layout<A, Z>, F>(is_factor::<T, U, F>())) };
    View, Shared, from: bytemuck::NoUninit, to: bytemuck::AnyBitPattern;
    ViewMut, Unique, from: bytemuck::Pod, to: bytemuck::Pod;
}

impl<T, A: Tree, Z: Swizzling> RawTensor<T, Layout<A, Z>> {
    fallible!(
        /// The same memory as elements `U`, which are `factor` times as wide. The layout must give
        /// each whole; alignment is left to the caller.
        #[doc(alias = "recast")]
        #[try_form(try_upcast)]
        #[at_build(const { or_stop_at::<op::upcast>(valid_and::<op::upcast, Layout<A, Z>, F>(is_factor::<U, T, F>())) })]
        pub fn upcast<U, F: Shape>(self, factor: F) -> RawTensor<U, Upcasted<A, Z, F>>
        where
            Check<op::upcast, Layout<A, Z>, F>: Holds,
        {
            let (_, layout) = (factor, widened::<T, U, F, A, Z>(self.layout)?);
            Ok(Tensor::unconfined(Raw { origin: self.storage.origin.cast() }, layout))
        }

        /// The same memory as elements `U`, which are `factor` times as narrow.
        #[doc(alias = "recast")]
        #[try_form(try_downcast)]
        #[at_build(const { or_stop_at::<op::downcast>(valid_and::<op::downcast, Layout<A, Z>, F>(is_factor::<T, U, F>())) })]
        pub fn downcast<U, F: Shape>(self, factor: F) -> RawTensor<U, Downcasted<A, Z, F>>
        where
            Check<op::downcast, Layout<A, Z>, F>: Holds,
        {
            let (_, layout) = (factor, thinned::<T, U, F, A, Z>(self.layout)?);
            Ok(Tensor::unconfined(Raw { origin: self.storage.origin.cast() }, layout))
        }
    );
}
