//! To and from ndarray's views, with no copy. Axis `i` is mode `i`.

use crate::{
    Layout, LayoutError, Tree,
    dynamic::DynLayout,
    error::{Rule, attempt, require},
    ops::clip::nested::one_leaf,
    tensor::{AnyLayout, Shared, Tensor, Unique, View, ViewMut},
    types::{number::Truth, tree::IsLeaf},
    value::{LeafValue, Leaves, Measure},
};
use alloc::vec::Vec;
use ndarray::{ArrayView, ArrayViewMut, Axis, Dimension, ShapeBuilder};

fn layout_of(shape: &[usize], strides: &[isize]) -> Result<DynLayout, LayoutError> {
    // ndarray leaves the stride of an axis of length 1 unchecked.
    let strides = shape.iter().zip(strides).map(|(&extent, &stride)| match extent {
        0 | 1 => 0,
        _ => stride,
    });
    DynLayout::try_new(shape, strides.collect::<Vec<_>>())
        .map_err(|error| LayoutError::new("try_from", error.rule()))
}

/// One leaf for each axis of an array of dimension `D`.
fn axes_of<D: Dimension>(layout: &DynLayout) -> Result<Vec<LeafValue>, Rule> {
    let (left, right) = (layout.rank(), D::NDIM.unwrap_or(layout.rank()));
    require(left == right, Rule::RankMismatch { left, right })?;
    let axes = layout.plain()?.modes().map(one_leaf).collect::<Result<Vec<_>, _>>()?;
    Measure::of(&axes[..]).check().map(|()| axes)
}

/// ndarray's rule for mutable views, which is stricter than I3.
fn check_strides_nest(axes: &[LeafValue]) -> Result<(), Rule> {
    let mut sorted = axes.nontrivial();
    sorted.sort_unstable_by_key(|axis| axis.stride.unsigned_abs());
    let nested = sorted.iter().try_fold(1, |span, axis| {
        let stride = axis.stride.unsigned_abs();
        require(stride >= span, Rule::Interleaved { stride, span }).map(|()| span + axis.reach())
    });
    nested.map(drop)
}

fn dimension<D: Dimension>(axes: &[LeafValue], number: fn(&LeafValue) -> usize) -> D {
    let mut numbers = D::zeros(axes.len());
    axes.iter().enumerate().for_each(|(index, axis)| numbers[index] = number(axis));
    numbers
}

macro_rules! conversions {
    ($view:ident, $storage:ident, $array:ident, $as_pointer:ident, $($mutable:ident)?, $check:expr) => {
        /// Fails only for an array of more than [`DynLayout::MAX_LEAVES`] axes, or at the very limit
        /// of `isize`.
        impl<'a, T, D: Dimension> TryFrom<$array<'a, T, D>> for $view<'a, T, DynLayout> {
            type Error = LayoutError;

            fn try_from($($mutable)? array: $array<'a, T, D>) -> Result<Self, LayoutError> {
                let layout = layout_of(array.shape(), array.strides())?;
                // SAFETY: the layout gives the offsets of the array's elements from its first. The
                // array has borrowed them for `'a`, each once if it is mutable, and is consumed.
                Ok(unsafe { Tensor::from_parts($storage::new(array.$as_pointer()), layout) })
            }
        }

        /// Passes if the type has one leaf for each axis, and its static numbers are the array's.
        impl<'a, T, D: Dimension, A: Tree> TryFrom<$array<'a, T, D>> for $view<'a, T, Layout<A>> {
            type Error = LayoutError;

            fn try_from(array: $array<'a, T, D>) -> Result<Self, LayoutError> {
                let view = $view::<T, DynLayout>::try_from(array)?;
                let is_bare = IsLeaf::<A>::PROVEN && view.rank() == 1;
                Self::try_from(if is_bare { view.mode(0) } else { view })
            }
        }

        /// Passes if there is no swizzle, the ranks agree and each mode coalesces to one leaf. For a
        /// mutable view, ndarray also refuses modes that interleave.
        impl<'a, T, D: Dimension, L: AnyLayout + Into<DynLayout>> TryFrom<$view<'a, T, L>> for $array<'a, T, D> {
            type Error = LayoutError;

            fn try_from(Tensor { storage, layout, .. }: $view<'a, T, L>) -> Result<Self, LayoutError> {
                attempt("try_from", || {
                    let axes = axes_of::<D>(&layout.into())?;
                    let shape: D = dimension(&axes, |axis| axis.extent);
                    let Some(bounds) = Measure::of(&axes[..]).bounds() else {
                        return Self::from_shape(shape, &$($mutable)? []).map_err(|_| Rule::SizeOverflow {});
                    };
                    $check(&axes)?;
                    let strides: D = dimension(&axes, |axis| if axis.moves() { axis.stride.unsigned_abs() } else { 0 });
                    let lowest = storage.origin.wrapping_offset(bounds.least);
                    // SAFETY: from the least offset, strides without their signs reach exactly this
                    // view's elements, which keep I1 to I3 for `'a`. The view is consumed.
                    let mut array = unsafe { Self::from_shape_ptr(shape.strides(strides), lowest) };
                    let reversed = (0..axes.len()).filter(|&index| axes[index].stride < 0);
                    reversed.for_each(|index| array.invert_axis(Axis(index)));
                    Ok(array)
                })
            }
        }
    };
}

conversions!(View, Shared, ArrayView, as_ptr, , |_| Ok::<(), Rule>(()));
conversions!(ViewMut, Unique, ArrayViewMut, as_mut_ptr, mut, check_strides_nest);
