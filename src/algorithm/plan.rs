//! What the types of several layouts decide: a nest of loops.

use super::nest::{Loop, Nest, Stride};
use crate::value::Outline;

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
    matches!(known, Some(outline) if outline.has_basis())
}

pub const fn static_size(known: Known) -> Option<usize> {
    match known {
        Some(outline) => outline.size(),
        None => None,
    }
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
        let Some(size) = parts[layout].outline.size() else { return false };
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
    let (rank, mut index) = (parts[0].outline.rank(), 0);
    while index < rank {
        let (mut modes, mut layout, mut are_leaves) = (parts, 0, true);
        let mut level = Loop { unknown_mode: Some(index as u16), ..Loop::ONCE };
        while layout < N {
            if parts[layout].outline.rank() != rank || has_basis(Some(parts[layout].outline)) {
                return false;
            }
            let mode = parts[layout].mode(index);
            are_leaves &= mode.outline.leaf_count() == 1;
            if are_leaves {
                level.strides[layout] = mode.leaf(0).strides[0];
            }
            if let Some(size) = mode.outline.size() {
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
