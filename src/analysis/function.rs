//! A layout with its nesting forgotten: all that a question about offsets depends on.

use super::STEP_LIMIT;
use crate::{
    dynamic::DynLayout,
    error::{Rule, require},
    ops::{coalesce::values::coalesce_into, support::signs::check_integer_strides},
    value::{Bounds, LeafList, Locator, Measure, SwizzleBits, check_injective},
};
use core::ops::ControlFlow;

use alloc::vec::Vec;

/// The map `i -> swizzle(start + modes(i))`.
pub(super) struct OffsetMap {
    /// Coalesced: no extent is 1, and an empty layout is the single leaf `0:0`.
    pub modes: LeafList,
    pub swizzle: SwizzleBits,
    pub start: isize,
}

impl OffsetMap {
    pub fn of(layout: &DynLayout) -> Self {
        let mut modes = LeafList::new();
        coalesce_into(layout.flat(), &mut modes);
        let moving = layout.swizzle().filter(|swizzle| swizzle.bits() > 0);
        let swizzle = moving.map_or(SwizzleBits::NONE, |swizzle| swizzle.0);
        Self { modes, swizzle, start: layout.inner_offset() }
    }

    pub fn size(&self) -> usize {
        Measure::of(self.modes.as_slice()).size()
    }

    pub fn check_integer_strides(&self) -> Result<(), Rule> {
        check_integer_strides(self.modes.as_slice())
    }

    /// The offset at an `index` below the size.
    pub fn at(&self, mut index: usize) -> isize {
        let mut offset = self.start;
        for mode in &self.modes {
            offset += (index % mode.extent) as isize * mode.stride;
            index /= mode.extent;
        }
        self.swizzle.apply(offset)
    }

    /// The indices at `offset`, in increasing order.
    pub fn locate(&self, offset: isize) -> Result<Vec<usize>, Rule> {
        self.check_integer_strides()?;
        let (target, mut found) =
            (self.swizzle.apply(offset) as i128 - self.start as i128, Vec::new());
        let search =
            Locator::new(&self.modes).each_index::<()>(target, &mut { STEP_LIMIT }, &mut |index| {
                found.push(index);
                ControlFlow::Continue(())
            });
        require(search.is_continue(), Rule::SearchLimit { steps: STEP_LIMIT })?;
        found.sort_unstable();
        Ok(found)
    }

    /// Two indices with one offset, the smaller first. A swizzle is a bijection, so it plays no part.
    pub fn collision(&self) -> Result<Option<[usize; 2]>, Rule> {
        match check_injective(&self.modes.as_slice()) {
            Ok(()) => Ok(None),
            Err(Rule::Overlap { first, second }) => Ok(Some([first, second])),
            Err(rule) => Err(rule),
        }
    }

    /// Whether the offsets fill a range, each once.
    pub fn is_contiguous(&self) -> Result<bool, Rule> {
        self.check_integer_strides()?;
        if self.size() == 0 {
            return Ok(true);
        }
        if self.swizzle == SwizzleBits::NONE {
            // Progressions whose sums fill a range once are the digits of a mixed radix.
            let (mut sorted, mut span) = (self.modes.clone(), 1);
            sorted.sort_unstable_by_key(|mode| mode.stride.unsigned_abs());
            return Ok(sorted.iter().all(|mode| {
                let continues = mode.stride.unsigned_abs() == span;
                span *= mode.extent;
                continues
            }));
        }
        // A swizzle keeps each offset in its block, so a range can only come from one nearly as short.
        let inner = Bounds::cosize(Measure::of(self.modes.as_slice()).bounds());
        let slack = 2 * self.swizzle.block().unsigned_abs();
        if inner < self.size() || inner - self.size() > slack || self.collision()?.is_some() {
            return Ok(false);
        }
        let bounds = self.swizzle.search_bounds(&self.modes, self.start, STEP_LIMIT);
        let bounds = bounds.ok_or(Rule::SearchLimit { steps: STEP_LIMIT })?;
        Ok(Bounds::cosize(Some(bounds)) == self.size())
    }
}
