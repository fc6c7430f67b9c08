//! The questions, as methods of typed layouts. `DynLayout` answers them.

use super::{Access, BankConflicts, Sectors};
use crate::{
    Layout,
    dynamic::{DynLayout, DynTuple},
    error::{BrokenRule, fallible, or_stop_at, site::first},
    layout::results::NaturalCoord,
    op,
    ops::support::signs::IntegerStrides,
    types::{
        request::Tree,
        tree::{Counted, CountersOf, Node, Swizzling},
        verdict::Verdict,
    },
    value::LeafValue,
};
use alloc::vec::Vec;

/// A natural coordinate of a layout with the tree `A`, as nested tuples.
fn point<A: Tree>(coordinate: DynTuple) -> NaturalCoord<A> {
    let mut digits =
        coordinate.0.leaves.iter().map(|digit| LeafValue::new(digit.value as usize, 0));
    CountersOf::<A>::from_leaves(&mut || digits.next().expect("each leaf has a digit")).plain()
}

impl<A: Tree, Z: Swizzling> Layout<A, Z> {
    fallible!(
        /// Every coordinate at `offset`, nested as the shape is, in the order of the indices.
        ///
        /// [`DynLayout::locate`] gives the cost and the limits. With basis strides `cargo build` fails.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// assert_eq!(layout!((3, 4) : (8, 1)).locate(10), [(1, 2)]);
        /// assert_eq!(layout!((2, 3) : (0, 1)).locate(2), [(0, 2), (1, 2)]);
        /// ```
        #[try_form(try_locate)]
        #[at_build(const { or_stop_at::<op::locate>(first(&[IntegerStrides::<A>::RESULT, A::OUTLINE.check_tuple_width()])) })]
        pub fn locate(self, offset: isize) -> Vec<NaturalCoord<A>> {
            let found = DynLayout::from(self).try_locate(offset).rule()?;
            Ok(found.into_iter().map(point::<A>).collect())
        }

        /// Two coordinates that share an offset, if any do: the one of lower index first.
        #[try_form(try_collision)]
        #[at_build(const { or_stop_at::<op::collision>(A::OUTLINE.check_tuple_width()) })]
        pub fn collision(self) -> Option<[NaturalCoord<A>; 2]> {
            Ok(DynLayout::from(self).try_collision().rule()?.map(|pair| pair.map(point::<A>)))
        }

        /// Whether no two coordinates share an offset. [`collision`](Self::collision) names two that do.
        #[try_form(try_is_injective)]
        #[at_build(const { or_stop_at::<op::is_injective>(Ok(())) })]
        pub fn is_injective(self) -> bool {
            DynLayout::from(self).try_is_injective().rule()
        }

        /// Whether the offsets fill a range, each once, in any order. The range need not start at 0.
        #[try_form(try_is_contiguous)]
        #[at_build(const { or_stop_at::<op::is_contiguous>(IntegerStrides::<A>::RESULT) })]
        pub fn is_contiguous(self) -> bool {
            DynLayout::from(self).try_is_contiguous().rule()
        }

        /// Whether both layouts have one size, and the same offset at every index below it.
        ///
        /// ```
        /// use modewise::prelude::*;
        ///
        /// let n = 3;
        /// assert!(layout!((2, n) : (1, 2)).same_function(layout!(6 : 1)));
        /// ```
        #[try_form(try_same_function)]
        #[at_build(const { or_stop_at::<op::same_function>(Ok(())) })]
        pub fn same_function(self, other: impl Into<DynLayout>) -> bool {
            DynLayout::from(self).try_same_function(other).rule()
        }

        /// What it costs in shared memory for each thread of mode 0 to load or store its values:
        /// see [`DynLayout::bank_conflicts`].
        #[try_form(try_bank_conflicts)]
        #[at_build(const { or_stop_at::<op::bank_conflicts>(IntegerStrides::<A>::RESULT) })]
        pub fn bank_conflicts(self, access: Access) -> BankConflicts {
            DynLayout::from(self).try_bank_conflicts(access).rule()
        }

        /// What it costs in global memory for each thread of mode 0 to load or store its values:
        /// see [`DynLayout::sectors`].
        #[try_form(try_sectors)]
        #[at_build(const { or_stop_at::<op::sectors>(IntegerStrides::<A>::RESULT) })]
        pub fn sectors(self, access: Access) -> Sectors {
            DynLayout::from(self).try_sectors(access).rule()
        }
    );
}
