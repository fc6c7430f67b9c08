//! Printing in CuTe's notation, and equality, which ignores what is static.

use super::{IntTuple, Layout, StrideTuple};
use crate::{
    types::{
        number::{IsStaticStep, Truth},
        request::{Shape, Strides, Tree},
        tree::{Node, Swizzling, leaf_at},
    },
    value::{Axis, LeafValue, Outline},
};
use core::{
    fmt,
    hash::{Hash, Hasher},
};

#[derive(Clone, Copy)]
enum ShapeOrStride {
    Shape,
    Stride,
}

fn write_side<A: Node>(f: &mut fmt::Formatter<'_>, tree: A, side: ShapeOrStride) -> fmt::Result {
    let mut leaves = (0..).map(|index| leaf_at(&tree, index));
    write_outline(f, A::OUTLINE, side, &mut leaves)
}

fn write_outline(
    f: &mut fmt::Formatter<'_>,
    outline: &'static Outline,
    side: ShapeOrStride,
    leaves: &mut dyn Iterator<Item = LeafValue>,
) -> fmt::Result {
    let mark = |is_static: bool| if is_static { "_" } else { "" };
    if let Outline::Leaf { static_extent, static_stride, .. } = *outline {
        let LeafValue { extent, stride, axis } = leaves.next().ok_or(fmt::Error)?;
        return match side {
            ShapeOrStride::Shape => write!(f, "{}{extent}", mark(static_extent)),
            ShapeOrStride::Stride => write!(f, "{}{stride}{axis}", mark(static_stride)),
        };
    }
    f.write_str("(")?;
    for (index, mode) in outline.modes().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        write_outline(f, mode, side, leaves)?;
    }
    f.write_str(")")
}

impl<A: Tree, Z: Swizzling> fmt::Display for Layout<A, Z> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Z::IsSwizzled::PROVEN {
            let mark = if IsStaticStep::<Z::Offset>::PROVEN { "_" } else { "" };
            write!(f, "{} o {mark}{} o ", Z::BITS, self.swizzle.inner_offset())?;
        }
        write_side(f, self.tree, ShapeOrStride::Shape)?;
        f.write_str(":")?;
        write_side(f, self.tree, ShapeOrStride::Stride)
    }
}

impl<A: Tree> fmt::Display for IntTuple<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_side(f, self.0, ShapeOrStride::Shape)
    }
}

impl<A: Tree> fmt::Display for StrideTuple<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_side(f, self.0, ShapeOrStride::Stride)
    }
}

/// Stride 0 is the same along every axis.
fn canonical_leaf(tree: impl Node, index: usize) -> LeafValue {
    let mode = leaf_at(&tree, index);
    if mode.stride == 0 { LeafValue { axis: Axis::SCALAR, ..mode } } else { mode }
}

fn same_tree<A: Node, B: Node>(a: A, b: B) -> bool {
    A::OUTLINE.is_congruent(B::OUTLINE)
        && (0..A::LEAF_COUNT).all(|index| canonical_leaf(a, index) == canonical_leaf(b, index))
}

/// The same nesting, numbers and swizzle, whether they are static or not.
impl<A: Tree, Z: Swizzling, B: Tree, Y: Swizzling> PartialEq<Layout<B, Y>> for Layout<A, Z> {
    fn eq(&self, other: &Layout<B, Y>) -> bool {
        same_tree(self.tree, other.tree)
            && Z::IsSwizzled::PROVEN == Y::IsSwizzled::PROVEN
            && (Z::BITS, self.swizzle.inner_offset()) == (Y::BITS, other.swizzle.inner_offset())
    }
}

impl<A: Tree, S: Shape> PartialEq<S> for IntTuple<A> {
    fn eq(&self, other: &S) -> bool {
        same_tree(self.0, other.shape_tree())
    }
}

impl<A: Tree, D: Strides> PartialEq<D> for StrideTuple<A> {
    fn eq(&self, other: &D) -> bool {
        same_tree(self.0, other.stride_tree())
    }
}

macro_rules! common_traits {
    ($([$($generics:tt)*] $type:ty, $tree:tt;)*) => {$(
        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                (0..A::LEAF_COUNT).for_each(|index| canonical_leaf(self.$tree, index).hash(state));
            }
        }

        impl<$($generics)*> fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

common_traits! {
    [A: Tree, Z: Swizzling] Layout<A, Z>, tree;
    [A: Tree] IntTuple<A>, 0;
    [A: Tree] StrideTuple<A>, 0;
}
