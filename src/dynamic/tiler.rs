//! Tilers, and the walk that applies one mode by mode.

use crate::{
    error::Rule,
    value::{
        LeafValue,
        nested::{Branch, TokenTree},
    },
};

/// What a [`DynLayout`](super::DynLayout) is composed with, divided by or multiplied by.
///
/// A layout applies to the whole of its operand, and an extent `n` means the layout `n:1`. A tuple
/// applies mode by mode and may be shorter than the operand. `..` leaves a mode as it is. All of
/// these convert to a `DynTiler`, as do arrays, slices and iterators of them.
///
/// In text, a tuple of tilers has angle brackets, and `_` is the wildcard.
///
/// ```
/// use modewise::dynamic::{DynLayout, DynTiler};
///
/// let every_other = DynLayout::new(4, 2);
/// assert_eq!(DynTiler::from((&every_other, .., 3)).to_string(), "<4:2,_,3:1>");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DynTiler {
    pub(crate) tree: TokenTree<LeafValue>,
    /// Why an argument is no tiler. The operation that receives it reports this.
    pub(super) fault: Option<Rule>,
}

impl DynTiler {
    #[inline]
    pub(crate) fn checked(&self) -> Result<Branch<'_, LeafValue>, Rule> {
        self.fault.map_or(Ok(()), Err)?;
        self.tree.root().check_limits()?;
        Ok(self.tree.root())
    }
}
