//! The layout type, its invariant and its measures.

use super::{DynSwizzle, DynTuple};
use crate::{
    error::{Rule, require},
    ops::support::signs::check_integer_strides,
    value::{
        Bounds, LeafValue, Measure, check_fits, check_fits_under,
        nested::{Branch, MAX_DEPTH, MAX_LEAVES, TokenTree},
    },
};

/// A layout whose rank and nesting are run-time values, with a swizzle or without.
///
/// It prints as CuTe's text without static marks, and parses from it. `==` compares nesting and
/// leaves, not functions. Up to 8 leaves need no heap.
///
/// Its size, its strides and the distance between any two offsets fit `isize`. An operation whose
/// result would not is refused, as is one that would pass [`MAX_LEAVES`](Self::MAX_LEAVES) or
/// [`MAX_DEPTH`](Self::MAX_DEPTH).
///
/// ```
/// use modewise::dynamic::DynLayout;
///
/// let a: DynLayout = "(_4,(_2,3)) : (_2,(_1,8))".parse()?;
/// assert_eq!(a, DynLayout::new((4, (2, 3)), (2, (1, 8))));
/// assert_eq!(a.to_string(), "(4,(2,3)):(2,(1,8))");
/// assert_eq!([a.at(17), a.at((1, 4)), a.at((1, (0, 2)))], [18; 3]);
/// # Ok::<(), modewise::dynamic::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DynLayout {
    pub(crate) tree: TokenTree<LeafValue>,
    /// The swizzle, and the offset that is added before it applies.
    pub(crate) swizzle: Option<(DynSwizzle, isize)>,
}

impl DynLayout {
    /// The most leaves that a layout, a tuple or a tiler may have.
    pub const MAX_LEAVES: usize = MAX_LEAVES;
    /// The deepest nesting that a layout, a tuple or a tiler may have.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// The layout that `write` writes, under `swizzle`. Every layout passes through this check.
    #[inline(always)]
    pub(crate) fn build(
        swizzle: Option<(DynSwizzle, isize)>,
        write: impl FnOnce(&mut TokenTree<LeafValue>) -> Result<(), Rule>,
    ) -> Result<Self, Rule> {
        let mut layout = Self { tree: TokenTree::new(), swizzle };
        write(&mut layout.tree)?;
        layout.check()?;
        Ok(layout)
    }

    #[inline]
    pub(crate) fn from_tree(
        tree: TokenTree<LeafValue>,
        swizzle: Option<(DynSwizzle, isize)>,
    ) -> Result<Self, Rule> {
        let layout = Self { tree, swizzle };
        layout.check()?;
        Ok(layout)
    }

    fn check(&self) -> Result<(), Rule> {
        self.root().check_limits()?;
        check_fits(self.flat())?;
        let Some((swizzle, start)) = self.swizzle else { return Ok(()) };
        check_integer_strides(self.flat())?;
        check_fits_under(self.flat(), swizzle.0, start)
    }

    #[inline]
    pub(crate) fn root(&self) -> Branch<'_, LeafValue> {
        self.tree.root()
    }

    /// The leaves, beneath any swizzle.
    #[inline]
    pub(crate) fn flat(&self) -> &[LeafValue] {
        &self.tree.leaves
    }

    /// The tree of a layout that must have no swizzle.
    #[inline]
    pub(crate) fn plain(&self) -> Result<Branch<'_, LeafValue>, Rule> {
        require(self.swizzle.is_none(), Rule::Swizzled {})?;
        Ok(self.root())
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match self.swizzle {
            Some((swizzle, start)) => swizzle.0.bounds(self.flat(), start),
            None => Measure::of(self.flat()).bounds(),
        }
    }

    /// The number of coordinates: the product of the extents.
    #[inline]
    pub fn size(&self) -> usize {
        self.root().size()
    }

    /// The greatest offset minus the least, plus one; 0 for an empty layout.
    ///
    /// Under a swizzle it covers the swizzled offsets, which CuTe's does not. With basis strides
    /// this and the extreme offsets count each stride as its scale.
    pub fn cosize(&self) -> usize {
        Bounds::cosize(self.bounds())
    }

    /// The least offset, unless the layout is empty.
    pub fn least_offset(&self) -> Option<isize> {
        self.bounds().map(|bounds| bounds.least)
    }

    /// The greatest offset, unless the layout is empty.
    pub fn greatest_offset(&self) -> Option<isize> {
        self.bounds().map(|bounds| bounds.greatest)
    }

    /// The number of modes. A single leaf has rank 1.
    pub fn rank(&self) -> usize {
        self.root().rank()
    }

    /// How deeply tuples nest. A single leaf has depth 0.
    pub fn depth(&self) -> usize {
        self.root().depth()
    }

    /// The extents.
    pub fn shape(&self) -> DynTuple {
        DynTuple::of_extents(self.root())
    }

    /// The strides.
    pub fn stride(&self) -> DynTuple {
        DynTuple::of_strides(self.root())
    }

    /// Each leaf's extent and stride, left to right. A basis stride gives its scale.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = (usize, isize)> + Clone + '_ {
        self.flat().iter().map(|leaf| (leaf.extent, leaf.stride))
    }

    /// Whether some stride has a basis, so that the layout gives coordinates instead of offsets.
    pub fn has_basis(&self) -> bool {
        check_integer_strides(self.flat()).is_err()
    }
}
