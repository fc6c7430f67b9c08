//! From typed layouts and their arguments to run-time rank, and back with a check.

use super::{DynLayout, DynSwizzle, DynTiler, DynTuple};
use crate::{
    AnySwizzle, Const, IntTuple, Layout, LayoutError, Rule, StrideTuple, Swizzle, Swizzling,
    error::{attempt, or_stop_build, require},
    op,
    types::{
        number::{IsStaticStep, Truth},
        tree::{Node, SwizzleState},
    },
    value::{
        LeafValue, Outline,
        nested::{MAX_DEPTH, MAX_LEAVES, Token, TokenTree},
    },
};

fn write_tokens(outline: &'static Outline, tree: &mut TokenTree<LeafValue>) {
    if let Outline::Leaf { .. } = outline {
        return tree.tokens.push(Token::Leaf);
    }
    tree.open();
    outline.modes().for_each(|mode| write_tokens(mode, tree));
    tree.close();
}

const fn check_limits(outline: &Outline) -> Result<(), Rule> {
    let (leaves, depth) = (outline.leaf_count(), outline.depth());
    if depth > MAX_DEPTH {
        return Err(Rule::TooDeep { depth, limit: MAX_DEPTH });
    }
    require(leaves <= MAX_LEAVES, Rule::TooManyLeaves { leaves, limit: MAX_LEAVES })
}

fn tree_of<A: Node>(typed: A) -> TokenTree<LeafValue> {
    const { or_stop_build::<op::from>(check_limits(A::OUTLINE)) };
    let mut tree = TokenTree::new();
    write_tokens(A::OUTLINE, &mut tree);
    typed.each(|leaf| tree.leaves.push(leaf));
    tree
}

/// Drops the static marks.
///
/// ```
/// use modewise::prelude::*;
///
/// let rows = 3;
/// assert_eq!(DynLayout::from(layout!((rows, 4) : (4, 1))), DynLayout::new((3, 4), (4, 1)));
/// ```
impl<A: crate::Tree, Z: Swizzling> From<Layout<A, Z>> for DynLayout {
    fn from(Layout { tree, swizzle }: Layout<A, Z>) -> Self {
        let swizzle = Z::IsSwizzled::PROVEN.then(|| (DynSwizzle(Z::BITS), swizzle.inner_offset()));
        Self { tree: tree_of(tree), swizzle }
    }
}

impl<A: crate::Tree> From<Layout<A>> for DynTiler {
    fn from(layout: Layout<A>) -> Self {
        DynLayout::from(layout).into()
    }
}

impl<A: crate::Tree> From<IntTuple<A>> for DynTuple {
    fn from(tuple: IntTuple<A>) -> Self {
        Self::of_extents(tree_of(tuple.0).root())
    }
}

impl<A: crate::Tree> From<IntTuple<A>> for DynTiler {
    fn from(tuple: IntTuple<A>) -> Self {
        DynTuple::from(tuple).into()
    }
}

impl<A: crate::Tree> From<StrideTuple<A>> for DynTuple {
    fn from(tuple: StrideTuple<A>) -> Self {
        Self::of_strides(tree_of(tuple.0).root())
    }
}

impl<const N: usize> From<Const<N>> for DynTuple {
    fn from(_: Const<N>) -> Self {
        N.into()
    }
}

impl<const N: usize> From<Const<N>> for DynTiler {
    fn from(_: Const<N>) -> Self {
        N.into()
    }
}

impl<const B: usize, const M: usize, const S: isize> From<Swizzle<B, M, S>> for DynSwizzle
where
    Swizzle<B, M, S>: AnySwizzle,
{
    fn from(_: Swizzle<B, M, S>) -> Self {
        const {
            or_stop_build::<Swizzle<B, M, S>>(
                <Swizzle<B, M, S> as AnySwizzle>::Lowered::BITS.check(),
            )
        };
        Self(<Swizzle<B, M, S> as AnySwizzle>::Lowered::BITS)
    }
}

/// Passes if the layout is nested as the type is, and has its static leaves, axes and swizzle.
///
/// ```
/// use modewise::prelude::*;
///
/// type Rows = Layout![(usize, 4) : (isize, 1)];
/// let rows = Rows::try_from(DynLayout::new((3, 4), (8, 1)))?;
/// assert_eq!(rows.to_string(), "(3,_4):(8,_1)");
/// assert!(Rows::try_from(DynLayout::new((3, 5), (8, 1))).is_err());
/// # Ok::<(), LayoutError>(())
/// ```
impl<A: crate::Tree, Z: Swizzling> TryFrom<&DynLayout> for Layout<A, Z> {
    type Error = LayoutError;

    fn try_from(layout: &DynLayout) -> Result<Self, LayoutError> {
        attempt("try_from", || {
            let (bits, start) = (layout.swizzle().map(|it| it.0), layout.inner_offset());
            let has_swizzle = bits == Z::IsSwizzled::PROVEN.then_some(Z::BITS)
                && (start == 0 || !IsStaticStep::<Z::Offset>::PROVEN);
            require(has_swizzle, Rule::NestingDiffers {})?;
            check_outline(layout, A::OUTLINE)?;
            let mut leaves = layout.flat().iter().copied();
            let tree = A::from_leaves(&mut || leaves.next().expect("the nesting is the same"));
            Layout::under(tree, Z::around(start))
        })
    }
}

impl<A: crate::Tree, Z: Swizzling> TryFrom<DynLayout> for Layout<A, Z> {
    type Error = LayoutError;

    fn try_from(layout: DynLayout) -> Result<Self, LayoutError> {
        Self::try_from(&layout)
    }
}

fn check_outline(layout: &DynLayout, outline: &'static Outline) -> Result<(), Rule> {
    let mut nesting = TokenTree::new();
    write_tokens(outline, &mut nesting);
    require(
        outline.is_well_formed() && nesting.tokens == layout.tree.tokens,
        Rule::NestingDiffers {},
    )?;
    layout.flat().iter().enumerate().try_for_each(|(leaf, given)| {
        let (wanted, static_extent, static_stride) = outline.leaf(leaf);
        require(given.axis == wanted.axis, Rule::NestingDiffers {})?;
        let differs = (static_extent && given.extent != wanted.extent)
            || (static_stride && given.stride != wanted.stride);
        require(!differs, Rule::StaticLeafDiffers { leaf })
    })
}
