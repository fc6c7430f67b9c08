//! From a typed tensor to run-time rank, and back with a check.

use crate::{
    Layout, LayoutError, Swizzling, Tree,
    dynamic::DynLayout,
    tensor::{Borrowed, Readable, Tensor},
    value::Leaves,
};

/// Drops the static marks of a view or an owned tensor.
impl<S: Readable, A: Tree, Z: Swizzling> From<Tensor<S, Layout<A, Z>>> for Tensor<S, DynLayout> {
    fn from(Tensor { storage, layout, .. }: Tensor<S, Layout<A, Z>>) -> Self {
        // SAFETY: the new layout has the same leaves and swizzle.
        unsafe { Tensor::from_parts(storage, layout.into()) }
    }
}

/// Passes if the view is nested as the type is, and has its static leaves and swizzle. A stride that
/// no coordinate steps along, as in a mode of size 1, may differ.
///
/// ```
/// use modewise::prelude::*;
///
/// let data = [0; 12];
/// let any = View::new(&data, "(3,4):(4,1)".parse::<DynLayout>().unwrap());
/// let rows: View<_, Layout![(usize, 4) : (isize, 1)]> = any.try_into()?;
/// assert_eq!(View::<_, DynLayout>::from(rows).layout().to_string(), "(3,4):(4,1)");
/// # Ok::<(), LayoutError>(())
/// ```
impl<S: Borrowed, A: Tree, Z: Swizzling> TryFrom<Tensor<S, DynLayout>> for Tensor<S, Layout<A, Z>> {
    type Error = LayoutError;

    fn try_from(
        Tensor { storage, mut layout, .. }: Tensor<S, DynLayout>,
    ) -> Result<Self, LayoutError> {
        let is_empty = layout.flat().is_empty_layout();
        for (index, leaf) in layout.tree.leaves.iter_mut().take(A::LEAF_COUNT).enumerate() {
            let (wanted, _, is_static) = A::OUTLINE.leaf(index);
            if is_static && (is_empty || leaf.extent == 1) {
                leaf.stride = wanted.stride;
            }
        }
        let layout = DynLayout::from_tree(layout.tree, layout.swizzle)
            .map_err(|rule| LayoutError::new("try_from", rule))?;
        let layout = layout.try_into()?;
        // SAFETY: the new layout differs only in strides that no coordinate steps along.
        Ok(unsafe { Self::from_parts(storage, layout) })
    }
}
