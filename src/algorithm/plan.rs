//! What the types of several layouts decide: whether their shapes can agree, and a nest of loops.

use super::nest::{Loop, Nest, Stride};
use crate::{
    error::{Rule, require},
    value::{Outline, check_same_size},
};

/// The most loops in a plan that is made at compile time.
pub const PLAN_DEPTH: usize = 8;

/// Loops, innermost first, padded with loops of one step.
pub type Plan<const N: usize> = [Loop<N>; PLAN_DEPTH];

/// The static leaves of a layout; `None` if its rank is a run-time value.
pub type Known = Option<&'static Outline>;

/// A part of a layout, and the number of its first leaf.
#[derive(Clone, Copy)]
struct OutlinePart {
    outline: &'static Outline,
    first_leaf: usize,
}

impl OutlinePart {
    const fn whole(outline: &'static Outline) -> Self {
        Self { outline, first_leaf: 0 }
    }

    const fn rank(self) -> usize {
        match self.outline {
            Outline::Leaf { .. } => 1,
            Outline::Nil => 0,
            Outline::Cons(_, tail) => 1 + Self::whole(tail).rank(),
        }
    }

    const fn mode(self, index: usize) -> Self {
        match self.outline {
            Outline::Cons(head, _) if index == 0 => Self { outline: head, ..self },
            Outline::Cons(head, tail) => {
                Self { outline: tail, first_leaf: self.first_leaf + head.leaf_count() }
                    .mode(index - 1)
            }
            _ => self,
        }
    }

    const fn size(self) -> Option<usize> {
        match self.outline {
            Outline::Leaf { leaf, static_extent: true, .. } => Some(leaf.extent),
            Outline::Leaf { .. } => None,
            Outline::Nil => Some(1),
            Outline::Cons(head, tail) => match (Self::whole(head).size(), Self::whole(tail).size())
            {
                (Some(head), Some(tail)) => Some(head.saturating_mul(tail)),
                _ => None,
            },
        }
    }

    const fn leaf(self, index: usize) -> Loop<1> {
        let (mode, _, static_stride) = self.outline.leaf(index);
        let unknown = Stride { factor: 1, unknown: Some((self.first_leaf + index) as u16) };
        Loop::new(mode.extent, [if static_stride { Stride::known(mode.stride) } else { unknown }])
    }

    /// One loop for each leaf. The extents must be static.
    const fn loops(self) -> Nest<1> {
        let (mut nest, mut index) = (Nest::EMPTY, 0);
        while index < self.outline.leaf_count() {
            nest.push(self.leaf(index));
            index += 1;
        }
        nest
    }
}

/// Whether some stride has a basis. Such a layout has no offsets, so loops step its index instead.
pub const fn has_basis(known: Known) -> bool {
    match known {
        Some(Outline::Leaf { leaf, .. }) => !leaf.axis.is_scalar(),
        Some(Outline::Cons(head, tail)) => has_basis(Some(head)) || has_basis(Some(tail)),
        _ => false,
    }
}

pub const fn static_size(known: Known) -> Option<usize> {
    match known {
        Some(outline) => OutlinePart::whole(outline).size(),
        None => None,
    }
}

/// Fails if both sizes are known, and differ.
#[inline(always)]
pub const fn check_sizes(left: Option<usize>, right: Option<usize>) -> Result<(), Rule> {
    match (left, right) {
        (Some(left), Some(right)) => check_same_size(left, right),
        _ => Ok(()),
    }
}

/// Fails if static leaves show that mode `i` of `left` differs in size from mode `j` of `right`.
pub const fn check_modes(
    (left, i): (Known, usize),
    (right, j): (Known, usize),
) -> Result<(), Rule> {
    let (Some(left), Some(right)) = (left, right) else { return Ok(()) };
    check_sizes(OutlinePart::whole(left).mode(i).size(), OutlinePart::whole(right).mode(j).size())
}

/// Fails if static leaves show that the layout does not have this rank.
pub const fn check_rank(known: Known, right: usize) -> Result<(), Rule> {
    let Some(outline) = known else { return Ok(()) };
    let left = OutlinePart::whole(outline).rank();
    require(left == right, Rule::RankMismatch { left, right })
}

/// Fails if static leaves show that two of the shapes differ. One of rank 1 only needs the size.
pub const fn check_shapes(layouts: &[Known]) -> Result<(), Rule> {
    let [first, others @ ..] = layouts else { return Ok(()) };
    let mut rest = others;
    while let [other, tail @ ..] = rest {
        if let Err(rule) = check_pair(*first, *other) {
            return Err(rule);
        }
        rest = tail;
    }
    check_shapes(others)
}

const fn check_pair(left: Known, right: Known) -> Result<(), Rule> {
    let (Some(left_outline), Some(right_outline)) = (left, right) else { return Ok(()) };
    let (left_rank, right_rank) =
        (OutlinePart::whole(left_outline).rank(), OutlinePart::whole(right_outline).rank());
    if left_rank == 1 || right_rank == 1 {
        return check_sizes(static_size(left), static_size(right));
    }
    let (mut result, mut mode) = (check_rank(left, right_rank), 0);
    while result.is_ok() && mode < left_rank {
        result = check_modes((left, mode), (right, mode));
        mode += 1;
    }
    result
}

/// The loops for layouts of one shape, if their types give them.
///
/// They do if each mode has static extents in all the layouts, or is a single leaf in all.
pub const fn plan<const N: usize>(layouts: [Known; N]) -> Option<Plan<N>> {
    let (mut parts, mut layout) = ([OutlinePart::whole(&Outline::Nil); N], 0);
    while layout < N {
        let Some(outline) = layouts[layout] else { return None };
        parts[layout] = OutlinePart::whole(outline);
        layout += 1;
    }
    let mut nest = Nest::EMPTY;
    if !add_static(&mut nest, parts) && !add_by_mode(&mut nest, parts) {
        return None;
    }
    nest.arrange();
    let (mut plan, mut level) = ([Loop::ONCE; PLAN_DEPTH], 0);
    while level < PLAN_DEPTH {
        plan[level] = nest.level(level);
        level += 1;
    }
    if nest.loops().len() <= PLAN_DEPTH { Some(plan) } else { None }
}

/// Adds the loops of parts whose extents are all static, if they are and their leaves nest.
const fn add_static<const N: usize>(nest: &mut Nest<N>, parts: [OutlinePart; N]) -> bool {
    let (mut own, mut layout) = ([Nest::EMPTY; N], 0);
    while layout < N {
        let Some(size) = parts[layout].size() else { return false };
        if has_basis(Some(parts[layout].outline)) {
            own[layout].push(Loop::new(size, [Stride::known(1)]));
        } else {
            own[layout] = parts[layout].loops();
        }
        layout += 1;
    }
    nest.pair(&own)
}

const fn add_by_mode<const N: usize>(nest: &mut Nest<N>, parts: [OutlinePart; N]) -> bool {
    *nest = Nest::EMPTY;
    let (rank, mut index) = (parts[0].rank(), 0);
    while index < rank {
        let (mut modes, mut layout, mut are_leaves) = (parts, 0, true);
        let mut level = Loop { unknown_mode: Some(index as u16), ..Loop::ONCE };
        while layout < N {
            if parts[layout].rank() != rank || has_basis(Some(parts[layout].outline)) {
                return false;
            }
            let mode = parts[layout].mode(index);
            are_leaves &= mode.outline.leaf_count() == 1;
            if are_leaves {
                level.strides[layout] = mode.leaf(0).strides[0];
            }
            if let Some(size) = mode.size() {
                (level.extent, level.unknown_mode) = (size, None);
            }
            modes[layout] = mode;
            layout += 1;
        }
        if are_leaves {
            nest.push(level);
        } else if !add_static(nest, modes) {
            return false;
        }
        index += 1;
    }
    true
}
