//! Keeps a chain of operations from growing without end.
//!
//! Types cannot tell which run-time extents are 1, so a composition gives each right-hand leaf a piece
//! for every left-hand one, and each step of a chain would multiply the leaves. But most of those pieces
//! have extent 1. So an operand with more than 16 run-time extents is first coalesced by value, into
//! exactly 16 leaves.

use crate::{
    error::{Rule, require},
    ops::{coalesce::values::push_merged, support::sort::insertion_sort},
    types::{
        number::{And, CountIf, Less, Nat, Not, Step, Truth},
        tree::{ChoosesTree, IfNode, IsScalar, Leaf, LeafTerm, Nil, Node, Padded, Sum},
    },
    value::{LeafList, LeafValue, Leaves},
};
use typenum::U16;

/// Counts the run-time extents.
pub enum RunTimeExtents {}

impl LeafTerm for RunTimeExtents {
    type Term<E: Nat, D: Step> = CountIf<Not<E::IsStatic>>;
}

/// Whether `A` has too many run-time extents. Basis strides need their axes and modes, so they stay.
pub type IsCrowded<A, B> = And<And<IsScalar<A>, IsScalar<B>>, Less<U16, Sum<A, RunTimeExtents>>>;

/// Sixteen run-time leaves.
type Sixteen = Padded<Nil, U16, Leaf<usize, isize>>;

/// `A`, or 16 leaves that stand for it. `B` is the operand that it is composed with, if any.
pub type Condensed<A, B = Nil> = IfNode<IsCrowded<A, B>, Sixteen, A>;

/// `shorten` fills a list with the fewest leaves that will do for the operation at hand.
#[inline(always)]
pub fn condensed<A: Node, B: Node>(
    tree: A,
    shorten: impl FnOnce(&A, &mut LeafList),
) -> Result<Condensed<A, B>, Rule> {
    let few = IsCrowded::<A, B>::branch(
        || by_value(tree, shorten),
        #[inline(always)]
        || Ok(Sixteen::BLANK),
    );
    Ok(IsCrowded::<A, B>::if_node(few?, tree))
}

/// Fills the empty `list` with the fewest leaves that have the same complement.
pub fn same_complement_into(leaves: &impl Leaves, list: &mut LeafList) {
    let mut sorted = leaves.nontrivial();
    insertion_sort(&mut sorted, |leaf| leaf.stride);
    sorted.into_iter().filter(|leaf| leaf.moves()).for_each(|leaf| push_merged(list, leaf));
}

fn by_value<A: Node>(tree: A, shorten: impl FnOnce(&A, &mut LeafList)) -> Result<Sixteen, Rule> {
    let mut list = LeafList::new();
    shorten(&tree, &mut list);
    require(list.len() <= Sixteen::LEAF_COUNT, Rule::NeedsDynLayout {})?;
    // The last leaf has no end, so the spare ones go first.
    let spare = core::iter::repeat_n(LeafValue::UNIT, Sixteen::LEAF_COUNT - list.len());
    let mut leaves = spare.chain(list);
    Ok(Sixteen::from_leaves(&mut || leaves.next().unwrap_or(LeafValue::UNIT)))
}
