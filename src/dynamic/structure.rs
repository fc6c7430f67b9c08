//! Picking, grouping and adding modes. A swizzle stays on the result.

use super::DynLayout;
use crate::{
    error::{Rule, fallible, require},
    value::{
        LeafValue,
        nested::{Branch, Modes, TokenTree, without_nesting},
    },
};
use core::ops::Range;

impl DynLayout {
    /// The modes, left to right. A single leaf is its own only mode.
    pub fn modes(&self) -> impl Iterator<Item = Self> + Clone + '_ {
        self.root().modes().map(|mode| self.part(mode))
    }

    /// The tuple of the leaves. A single leaf stays as it is.
    #[must_use]
    pub fn flatten(&self) -> Self {
        Self { tree: without_nesting(self.root()), swizzle: self.swizzle }
    }

    fallible!(
        /// Mode `index`.
        #[try_form(try_mode)]
        pub fn mode(&self, index: usize) -> Self {
            Ok(self.part(self.root().mode(index)?))
        }

        /// The size of mode `index`: CuTe's `size<I>`.
        #[try_form(try_mode_size)]
        pub fn mode_size(&self, index: usize) -> usize {
            self.root().mode(index).map(Branch::size)
        }

        /// The mode reached by following `path`, outermost index first.
        #[try_form(try_mode_at)]
        pub fn mode_at(&self, path: &[usize]) -> Self {
            Ok(self.part(path.iter().copied().try_fold(self.root(), Branch::mode)?))
        }

        /// Puts the modes in `range` into one.
        ///
        /// ```
        /// # use modewise::dynamic::DynLayout;
        /// let grouped = DynLayout::column_major((2, 3, 4)).group(1..3);
        /// assert_eq!(grouped.to_string(), "(2,(3,4)):(1,(2,6))");
        /// ```
        #[try_form(try_group)]
        pub fn group(&self, range: Range<usize>) -> Self {
            self.check_range(&range)?;
            self.rearranged(|mut modes, out| {
                out.push_each(modes.by_ref().take(range.start));
                out.push_tuple(modes.by_ref().take(range.len()));
                out.push_each(modes);
                Ok(())
            })
        }

        /// The tuple of the modes in `range`.
        #[try_form(try_take)]
        pub fn take(&self, range: Range<usize>) -> Self {
            self.check_range(&range)?;
            self.rearranged(|modes, out| {
                out.push_each(modes.take(range.end).skip(range.start));
                Ok(())
            })
        }

        /// The tuple of the modes with these indices.
        #[try_form(try_select)]
        pub fn select(&self, indices: &[usize]) -> Self {
            self.selected(indices)
        }

        /// Swaps the modes of a layout of rank 2.
        #[try_form(try_transpose)]
        pub fn transpose(&self) -> Self {
            require(self.rank() == 2, Rule::RankMismatch { left: self.rank(), right: 2 })?;
            self.selected(&[1, 0])
        }

        /// Adds `mode` after the last mode.
        #[try_form(try_append)]
        pub fn append(&self, mode: impl Into<Self>) -> Self {
            self.spliced(self.rank(), 0, &mode.into())
        }

        /// Adds `mode` before the first mode.
        #[try_form(try_prepend)]
        pub fn prepend(&self, mode: impl Into<Self>) -> Self {
            self.spliced(0, 0, &mode.into())
        }

        /// Puts `mode` in the place of mode `index`.
        #[try_form(try_replace)]
        pub fn replace(&self, index: usize, mode: impl Into<Self>) -> Self {
            self.root().mode(index)?;
            self.spliced(index, 1, &mode.into())
        }
    );

    /// A mode of this layout, which reaches no further than the whole and so needs no check.
    fn part(&self, mode: Branch<'_, LeafValue>) -> Self {
        Self { tree: mode.to_tree(), swizzle: self.swizzle }
    }

    fn check_range(&self, &Range { start, end }: &Range<usize>) -> Result<(), Rule> {
        require(start < end && end <= self.rank(), Rule::ModeRange { start, end })
    }

    /// The tuple of what `write` makes of the modes.
    fn rearranged(
        &self,
        write: impl FnOnce(Modes<'_, LeafValue>, &mut TokenTree<LeafValue>) -> Result<(), Rule>,
    ) -> Result<Self, Rule> {
        Self::build(self.swizzle, |out| {
            out.open();
            write(self.root().modes(), out)?;
            out.close();
            Ok(())
        })
    }

    fn selected(&self, indices: &[usize]) -> Result<Self, Rule> {
        self.rearranged(|_, out| {
            for &index in indices {
                out.push_branch(self.root().mode(index)?);
            }
            Ok(())
        })
    }

    fn spliced(&self, index: usize, removed: usize, mode: &Self) -> Result<Self, Rule> {
        self.rearranged(|mut modes, out| {
            out.push_each(modes.by_ref().take(index));
            out.push_branch(mode.plain()?);
            out.push_each(modes.skip(removed));
            Ok(())
        })
    }
}
