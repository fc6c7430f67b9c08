//! What the algorithms accept, and how they reach one element of it.

use super::{
    nest::{Loop, Nest, Stride},
    plan::has_basis,
};
use crate::{
    Layout,
    tensor::{AnyLayout, Masked, Readable, Shared, Storage, Tensor, Unique, Writable},
    types::{
        request::{Point, Tree},
        tree::{Cursor, Swizzling, Unswizzled, leaf_at},
    },
    value::Leaves,
};

/// A tensor that an algorithm can walk.
///
/// | Operand | Gives for each coordinate |
/// |---|---|
/// | `&tensor`, or a [`View`](crate::tensor::View) | `&T` |
/// | `&mut tensor`, or a [`ViewMut`](crate::tensor::ViewMut) | `&mut T` |
/// | a [`masked`](Tensor::masked) view | `Option<&T>` or `Option<&mut T>` |
/// | a [`CoordTensor`](crate::tensor::CoordTensor) | the coordinate |
/// | a [`RawTensor`](crate::tensor::RawTensor) | `*mut T` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operand",
    label = "pass a view, or a reference to a view or an owned tensor",
    note = "a slice or a `Vec` has no shape: `View::new(&data, layout)` gives it one"
)]
pub trait Operand: IntoTensor {}

#[diagnostic::do_not_recommend]
impl<O: IntoTensor> Operand for O {}

/// An [`Operand`] whose elements of type `T` safe code can read.
#[diagnostic::on_unimplemented(
    message = "this is not a source of `{T}`",
    label = "pass a view of `{T}`, or a reference to a view or an owned tensor"
)]
pub trait Source<T>: Operand<Storage: Loads<Element = T>> {}

#[diagnostic::do_not_recommend]
impl<T, O: Operand<Storage: Loads<Element = T>>> Source<T> for O {}

/// An [`Operand`] whose elements of type `T` safe code can write.
#[diagnostic::on_unimplemented(
    message = "this is not a target for `{T}`",
    label = "pass a mutable view of `{T}`, or `&mut` of one or of an owned tensor",
    note = "the source comes first, and the target second; `map` converts between types"
)]
pub trait Target<T>: Operand<Storage: Stores<Element = T>> {}

#[diagnostic::do_not_recommend]
impl<T, O: Operand<Storage: Stores<Element = T>>> Target<T> for O {}

/// The private half of [`Operand`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operand",
    label = "pass a view, or a reference to a view or an owned tensor",
    note = "a slice or a `Vec` has no shape: `View::new(&data, layout)` gives it one"
)]
pub trait IntoTensor {
    type Storage: Storage;
    type Layout: AnyLayout;

    fn into_tensor(self) -> Tensor<Self::Storage, Self::Layout>;
}

#[diagnostic::do_not_recommend]
impl<S: Storage, L: AnyLayout> IntoTensor for Tensor<S, L> {
    type Storage = S;
    type Layout = L;

    #[inline(always)]
    fn into_tensor(self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<'a, S: Readable, L: AnyLayout> IntoTensor for &'a Tensor<S, L> {
    type Storage = Shared<'a, S::Element>;
    type Layout = L;

    #[inline(always)]
    fn into_tensor(self) -> Tensor<Self::Storage, L> {
        self.view()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, S: Writable, L: AnyLayout> IntoTensor for &'a mut Tensor<S, L> {
    type Storage = Unique<'a, S::Element>;
    type Layout = L;

    #[inline(always)]
    fn into_tensor(self) -> Tensor<Self::Storage, L> {
        self.view_mut()
    }
}

/// The storage of a safe view, masked or not.
pub trait Loads: Storage {
    type Element;

    /// The address of offset 0, unless the view is masked.
    fn address(&self) -> Option<*mut Self::Element>;
    fn element(item: &Self::Item) -> Option<&Self::Element>;
}

pub trait Stores: Loads {
    fn element_mut(item: &mut Self::Item) -> Option<&mut Self::Element>;
}

macro_rules! loads {
    ($($storage:ident)*) => {$(
        impl<T> Loads for $storage<'_, T> {
            type Element = T;

            #[inline(always)]
            fn address(&self) -> Option<*mut T> {
                Some(self.origin as *mut T)
            }

            #[inline(always)]
            fn element(item: &Self::Item) -> Option<&T> {
                Some(item)
            }
        }

        impl<T, A: Tree, Z: Swizzling, P: Point> Loads for Masked<Tensor<$storage<'_, T>, Layout<A, Z>>, P> {
            type Element = T;

            #[inline(always)]
            fn address(&self) -> Option<*mut T> {
                None
            }

            #[inline(always)]
            fn element(item: &Self::Item) -> Option<&T> {
                item.as_deref()
            }
        }
    )*};
}

loads!(Shared Unique);

impl<T> Stores for Unique<'_, T> {
    #[inline(always)]
    fn element_mut(item: &mut Self::Item) -> Option<&mut T> {
        Some(item)
    }
}

impl<T, A: Tree, Z: Swizzling, P: Point> Stores for Masked<Tensor<Unique<'_, T>, Layout<A, Z>>, P> {
    #[inline(always)]
    fn element_mut(item: &mut Self::Item) -> Option<&mut T> {
        item.as_deref_mut()
    }
}

/// Loops name an element by its *key*, which is linear in their counters: its offset before any
/// swizzle, or its index if the layout has basis strides.
impl<S: Storage, L: AnyLayout> Tensor<S, L> {
    const KEY_IS_INDEX: bool = has_basis(L::OUTLINE);

    #[inline(always)]
    pub(super) fn key_of(&self, index: usize) -> isize {
        if Self::KEY_IS_INDEX {
            return index as isize;
        }
        let mut key = 0;
        self.layout.seek_index(index, &mut key);
        key
    }

    /// Adds the loops that give each key in index order. The tensor must have elements.
    #[inline(always)]
    pub(super) fn add_loops(&self, nest: &mut Nest<1>) {
        let mut push = |extent, stride| nest.push(Loop::new(extent, [Stride::known(stride)]));
        if Self::KEY_IS_INDEX {
            push(self.size(), 1);
        } else {
            self.layout.leaves().each(|mode| push(mode.extent, mode.stride));
        }
    }

    /// The value of a stride that was planned at compile time.
    #[inline(always)]
    pub(super) fn resolve(&self, stride: Stride) -> isize {
        match stride.unknown {
            Some(leaf) => {
                stride.factor.wrapping_mul(leaf_at(&self.layout.leaves(), leaf.into()).stride)
            }
            None => stride.factor,
        }
    }

    /// # Safety
    /// `key` is that of a coordinate within the shape. If the storage is exclusive, no other result
    /// for that coordinate is in use while this one is.
    #[inline(always)]
    pub(super) unsafe fn item_at(&self, key: isize) -> S::Item {
        let mut place = self.storage.start(Unswizzled);
        if Self::KEY_IS_INDEX {
            self.layout.seek_index(key as usize, &mut place);
        } else if L::MAY_SWIZZLE {
            let (swizzle, start) = self.layout.swizzle();
            place.advance::<isize>(1, swizzle.apply(start.wrapping_add(key)));
            // SAFETY: the moved storage is used only for its origin, the element of that coordinate.
            // The old origin need not be an element, so `item` could not start from there.
            return unsafe {
                let (moved, _) = self.storage.moved(place);
                moved.item(moved.start(Unswizzled))
            };
        } else {
            place.advance::<isize>(1, key);
        }
        // SAFETY: this is the place of the caller's coordinate.
        unsafe { self.storage.item(place) }
    }
}
