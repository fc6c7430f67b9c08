//! Operations on shapes and coordinates alone.

use super::{DynLayout, DynTuple};
use crate::{
    error::{Rule, fallible},
    ops::{
        compact::nested::packed,
        coordinate::nested::{Accept, visit_digits},
        shape_div::nested::{Rounding, refines, write_quotient},
    },
    value::{
        LeafValue,
        nested::{Branch, Entry, Token, TokenTree},
    },
};

fallible!(
    /// Divides `shape` by `divisor`: mode by mode for a tuple, and leftmost leaf first for an
    /// integer. Of each extent and what is left of its divisor, one must divide the other.
    ///
    /// ```
    /// # use modewise::dynamic::{shape_div, try_shape_div};
    /// assert_eq!(shape_div((6, 4), 12), (1, 2).into());
    /// assert!(try_shape_div((6, 4), 4).is_err());
    /// ```
    #[try_form(try_shape_div)]
    pub fn shape_div(shape: impl Into<DynTuple>, divisor: impl Into<DynTuple>) -> DynTuple {
        quotient(&shape.into(), &divisor.into(), Rounding::Refused)
    }

    /// Like [`shape_div`], but rounds up, and a tuple `divisor` may be shorter than `shape`.
    #[try_form(try_ceil_div)]
    pub fn ceil_div(shape: impl Into<DynTuple>, divisor: impl Into<DynTuple>) -> DynTuple {
        quotient(&shape.into(), &divisor.into(), Rounding::Up)
    }

    /// The coordinate, nested as `shape` is, of an index or of a coarser coordinate.
    ///
    /// The last leaf of a mode absorbs an index past its size.
    #[try_form(try_idx2crd)]
    pub fn idx2crd(index: impl Into<DynTuple>, shape: impl Into<DynTuple>) -> DynTuple {
        natural_coordinate(shape.into().extents()?.root(), &index.into())
    }

    /// The index of `coordinate` in `shape`, leftmost leaf fastest.
    #[try_form(try_crd2idx)]
    pub fn crd2idx(coordinate: impl Into<DynTuple>, shape: impl Into<DynTuple>) -> usize {
        let layout = DynLayout::from_tree(packed(shape.into().extents()?), None)?;
        Entry::new(layout.offset_of(&coordinate.into(), Accept::AnyIndex)? as i128).extent()
    }
);

/// Whether every coordinate of the shape `coarse` is a coordinate of the shape `fine`.
///
/// It is false if either is no shape, or has a size that does not fit `isize`.
pub fn compatible(coarse: impl Into<DynTuple>, fine: impl Into<DynTuple>) -> bool {
    let shapes = coarse.into().extents().ok().zip(fine.into().extents().ok());
    shapes.is_some_and(|(coarse, fine)| refines(coarse.root(), fine.root()))
}

/// Whether two tuples are nested alike.
pub fn congruent(a: impl Into<DynTuple>, b: impl Into<DynTuple>) -> bool {
    use Token::{Leaf, Wildcard};
    let nesting = |tuple: DynTuple| {
        tuple.0.tokens.into_iter().map(|token| if token == Wildcard { Leaf } else { token })
    };
    nesting(a.into()).eq(nesting(b.into()))
}

pub(super) fn natural_coordinate(
    shape: Branch<'_, LeafValue>,
    coordinate: &DynTuple,
) -> Result<DynTuple, Rule> {
    let mut tree = TokenTree { tokens: shape.tokens.into(), ..TokenTree::new() };
    visit_digits(shape, coordinate.0.root(), Accept::AnyIndex, &mut |_, digit| {
        tree.leaves.push(Entry::new(digit));
        Ok(())
    })?;
    Ok(DynTuple(tree))
}

fn quotient(shape: &DynTuple, divisor: &DynTuple, rounding: Rounding) -> Result<DynTuple, Rule> {
    let mut out = TokenTree::new();
    write_quotient(shape.extents()?.root(), divisor.extents()?.root(), rounding, &mut out)?;
    Ok(DynTuple::of_extents(out.root()))
}
