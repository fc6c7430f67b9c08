//! The layouts of register fragments.

use crate::{dynamic::DynLayout, value::LeafValue};
use alloc::vec::Vec;

impl DynLayout {
    /// A gap-free layout of this shape, for registers that are copied from or to this layout.
    ///
    /// Mode 0 comes first, column-major, so that each atom's values lie together. The other leaves
    /// follow by increasing stride. Last, from left to right, come those with no fixed distance
    /// between their elements: basis strides, and strides that a swizzle scrambles because they are
    /// not multiples of its period. The fragment itself has no swizzle.
    ///
    /// ```
    /// # use modewise::dynamic::DynLayout;
    /// let share = DynLayout::new(((2, 2), 4, 8), ((1, 512), 2048, 16));
    /// assert_eq!(share.fragment_like().to_string(), "((2,2),4,8):((1,2),32,4)");
    /// ```
    #[doc(alias = "make_fragment_like")]
    #[must_use]
    pub fn fragment_like(&self) -> Self {
        let period = self.swizzle().map_or(1, |swizzle| swizzle.0.period());
        let first = self.root().modes().next().map_or(0, |mode| mode.leaves.len());
        let mut tree = self.tree.clone();
        let mut order: Vec<&mut LeafValue> = tree.leaves.iter_mut().collect();
        order[first..].sort_by_key(|leaf| {
            let is_steady = leaf.axis.is_scalar() && leaf.stride % period == 0;
            if is_steady { leaf.stride.unsigned_abs() } else { usize::MAX }
        });
        let mut stride = 1;
        for leaf in order {
            *leaf = LeafValue::new(leaf.extent, if leaf.extent == 1 { 0 } else { stride });
            stride *= leaf.extent.max(1) as isize;
        }
        // Its offsets are below its size, which is that of `self`, and so they fit.
        Self { tree, swizzle: None }
    }
}
