//! The tensors that an atom's operation can read and write.

use crate::{
    Layout,
    tensor::{Raw, RawTensor, Readable, Tensor, View, ViewMut, Writable},
    types::{
        number::{False, True, Truth},
        tree::{Node, SwizzleState},
    },
};

/// A tensor in memory, as a pointer and a layout. Unsafe code believes it; no other crate can name it.
pub trait Addressed {
    type Element;
    type Tree: Node;
    type Swizzle: SwizzleState;
    /// Whether it is [`Lent`], so that the library may read it.
    type IsLent: Truth;

    fn addresses(self) -> RawTensor<Self::Element, Layout<Self::Tree, Self::Swizzle>>;
}

/// The operand keeps I1 and I2 while it is borrowed.
pub trait Lent {}

impl<T, L> Lent for View<'_, T, L> {}
impl<T, L> Lent for ViewMut<'_, T, L> {}
impl<S: Readable, L> Lent for &Tensor<S, L> {}
impl<S: Writable, L> Lent for &mut Tensor<S, L> {}

/// The operand is raw, or keeps I3.
pub trait Mutable {}

impl<T, L> Mutable for RawTensor<T, L> {}
impl<T, L> Mutable for ViewMut<'_, T, L> {}
impl<S: Writable, L> Mutable for &mut Tensor<S, L> {}

macro_rules! addressed {
    ($(
        [$($generics:tt)*] $operand:ty, of $element:ty, lent $is_lent:ty, |$this:ident| $origin:expr;
    )*) => {$(
        impl<$($generics)*, A: Node, Z: SwizzleState> Addressed for $operand {
            type Element = $element;
            type Tree = A;
            type Swizzle = Z;
            type IsLent = $is_lent;

            #[inline(always)]
            fn addresses(self) -> RawTensor<$element, Layout<A, Z>> {
                let $this = self;
                Tensor::unconfined(Raw { origin: $origin }, $this.layout)
            }
        }
    )*};
}

addressed! {
    [T] RawTensor<T, Layout<A, Z>>, of T, lent False, |raw| raw.storage.origin;
    [T] View<'_, T, Layout<A, Z>>, of T, lent True, |view| view.storage.origin.cast_mut();
    [T] ViewMut<'_, T, Layout<A, Z>>, of T, lent True, |view| view.storage.origin;
    [S: Readable] &Tensor<S, Layout<A, Z>>, of S::Element, lent True,
        |tensor| tensor.storage.origin().cast_mut();
    [S: Writable] &mut Tensor<S, Layout<A, Z>>, of S::Element, lent True,
        |tensor| tensor.storage.origin_mut();
}

macro_rules! kinds {
    ($(#[$doc:meta] $kind:ident: [$($bound:tt)*], $message:literal, $label:literal;)*) => {$(
        #[$doc]
        #[diagnostic::on_unimplemented(message = $message, label = $label)]
        pub trait $kind<T>: Addressed<Element = T> $($bound)* {}

        #[diagnostic::do_not_recommend]
        impl<T, O: Addressed<Element = T> $($bound)*> $kind<T> for O {}
    )*};
}

kinds! {
    /// What a safe operation reads: a view, or a reference to a view or an owned tensor.
    SafeSource: [+ Lent], "this is not a safe source of `{T}`",
        "pass a view, or a reference to an owned tensor; raw tensors need the `_raw` form";
    /// What a safe operation writes: a mutable view, or `&mut` of one or of an owned tensor.
    SafeTarget: [+ Lent + Mutable], "this is not a safe target for `{T}`",
        "pass a mutable view, or `&mut` of an owned tensor; raw tensors need the `_raw` form";
    /// What an `unsafe` operation reads: a raw tensor, or any [`SafeSource`].
    RawSource: [], "this is not a source of `{T}`",
        "pass a raw tensor, a view, or a reference to an owned tensor";
    /// What an `unsafe` operation writes: a raw tensor, or any [`SafeTarget`].
    RawTarget: [+ Mutable], "this is not a target for `{T}`",
        "pass a raw tensor, a mutable view, or `&mut` of an owned tensor";
}
