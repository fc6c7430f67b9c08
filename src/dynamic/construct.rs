//! Making layouts from shapes, strides and other layouts.

use super::{DynLayout, DynTuple};
use crate::{
    error::fallible,
    ops::compact::nested::{assign_axes, assign_strides, in_order, packed, write_zipped},
};

impl DynLayout {
    fallible!(
        /// The layout `shape:stride`. The two must be nested alike.
        #[doc(alias = "make_layout")]
        #[try_form(try_new)]
        pub fn new(shape: impl Into<DynTuple>, stride: impl Into<DynTuple>) -> Self {
            Self::build(None, |out| {
                write_zipped(shape.into().numbers()?, stride.into().numbers()?, out)
            })
        }

        /// The layout that has these layouts, none of them swizzled, as its modes.
        #[try_form(try_join)]
        pub fn join(modes: impl IntoIterator<Item: Into<Self>>) -> Self {
            Self::build(None, |out| {
                out.open();
                for mode in modes {
                    out.push_branch(mode.into().plain()?);
                }
                out.close();
                Ok(())
            })
        }

        /// The gap-free layout of `shape` whose leftmost leaf has stride 1.
        #[try_form(try_column_major)]
        pub fn column_major(shape: impl Into<DynTuple>) -> Self {
            Self::from_tree(packed(shape.into().extents()?), None)
        }

        /// The gap-free layout of `shape` whose rightmost leaf has stride 1.
        #[try_form(try_row_major)]
        pub fn row_major(shape: impl Into<DynTuple>) -> Self {
            let mut tree = shape.into().extents()?;
            assign_strides(tree.leaves.iter_mut().rev());
            Self::from_tree(tree, None)
        }

        /// The gap-free layout of `shape` whose modes vary fastest to slowest by their number in
        /// `order`. Among leaves with one number, the leftmost is fastest.
        #[doc(alias = "make_ordered_layout")]
        #[try_form(try_ordered)]
        pub fn ordered(shape: impl Into<DynTuple>, order: impl Into<DynTuple>) -> Self {
            Self::from_tree(in_order(shape.into().extents()?, order.into().numbers()?)?, None)
        }

        /// The layout with basis strides that sends each coordinate of `shape` to itself.
        #[doc(alias = "make_identity_layout")]
        #[try_form(try_identity)]
        pub fn identity(shape: impl Into<DynTuple>) -> Self {
            let mut tree = shape.into().extents()?;
            let mut leaves = tree.leaves.clone();
            assign_axes(tree.root(), &mut leaves)?;
            tree.leaves = leaves;
            Self::from_tree(tree, None)
        }
    );
}
