//! What tensors need of a layout, typed or not.

use crate::{
    Layout,
    error::{Rule, site::rule_of},
    ops::support::signs::IntegerStrides,
    types::{
        number::{IsStaticStep, Truth},
        tree::{Cursor, Node, SwizzleState},
        verdict::Verdict,
    },
    value::{Bounds, Leaves, Outline, SwizzleBits, check_fits},
};
use core::fmt::Display;

/// A [`struct@Layout`] or a `DynLayout`: the bound for code that takes tensors over either.
#[diagnostic::on_unimplemented(
    message = "a tensor needs a layout, and this is not one",
    label = "give a shape its strides, with `row_major`, `column_major` or `layout!`"
)]
pub trait AnyLayout: Mapping + Clone + Display {}

#[diagnostic::do_not_recommend]
impl<L: Mapping + Clone + Display> AnyLayout for L {}

/// Unsafe code believes these answers. No other crate can name the trait.
pub trait Mapping {
    /// The static leaves, if the rank is static.
    const OUTLINE: Option<&'static Outline>;
    /// False only if there is surely no swizzle.
    const MAY_SWIZZLE: bool;
    /// The least and greatest offset, if the type alone gives them.
    const STATIC_BOUNDS: Option<Bounds>;

    fn leaves(&self) -> impl Leaves + Copy;
    /// The swizzle, and the offset kept inside it.
    fn swizzle(&self) -> (SwizzleBits, isize);
    fn element_count(&self) -> usize;
    fn mode_count(&self) -> usize;
    /// The size of a top-level mode; 1 past the last.
    fn size_of_mode(&self, mode: usize) -> usize;
    /// The offset of an index below the size.
    fn offset_of_index(&self, index: usize) -> isize;
    /// Moves `cursor` to an index below the size, with no swizzle.
    #[inline]
    fn seek_index(&self, mut index: usize, cursor: &mut impl Cursor) {
        self.leaves().each(|mode| {
            cursor.advance::<isize>(index % mode.extent, mode.stride);
            index /= mode.extent;
        });
    }
    /// Bounds on every offset, by checked arithmetic; `None` if there are no elements. Fails for
    /// basis strides.
    fn checked_bounds(&self) -> Result<Option<Bounds>, Rule>;
}

impl<A: Node, Z: SwizzleState> Mapping for Layout<A, Z> {
    const OUTLINE: Option<&'static Outline> = Some(A::OUTLINE);
    const MAY_SWIZZLE: bool = Z::IsSwizzled::PROVEN;
    const STATIC_BOUNDS: Option<Bounds> =
        if IsStaticStep::<Z::Offset>::PROVEN { A::OUTLINE.bounds(Z::BITS) } else { None };

    #[inline(always)]
    fn leaves(&self) -> impl Leaves + Copy {
        self.tree
    }

    #[inline(always)]
    fn swizzle(&self) -> (SwizzleBits, isize) {
        (Z::BITS, self.swizzle.inner_offset())
    }

    #[inline(always)]
    fn element_count(&self) -> usize {
        self.tree.size()
    }

    #[inline(always)]
    fn mode_count(&self) -> usize {
        self.rank()
    }

    #[inline(always)]
    fn size_of_mode(&self, mode: usize) -> usize {
        self.tree.size_of_mode(mode)
    }

    #[inline(always)]
    fn offset_of_index(&self, index: usize) -> isize {
        self.offset_of(index)
    }

    #[inline(always)]
    fn seek_index(&self, index: usize, cursor: &mut impl Cursor) {
        self.tree.split_index(index, true, cursor);
    }

    #[inline(always)]
    fn checked_bounds(&self) -> Result<Option<Bounds>, Rule> {
        const { rule_of(IntegerStrides::<A>::RESULT) }?;
        check_fits(&self.tree)?;
        Ok(Layout::under(self.tree, self.swizzle)?.bounds())
    }
}
