//! Projections, and layouts of threads, at run-time rank.

use crate::{
    error::{Rule, require},
    ops::{
        complement::values::{Packing, complement_into},
        confine::nested::span_of,
    },
    value::{
        LeafList, LeafValue,
        nested::{Branch, Entry, Token, TokenTree},
    },
};

/// `tree` without the modes at which `projection` has wildcards.
pub fn projected_tree<T: Copy>(
    tree: &TokenTree<T>,
    projection: Branch<'_, Entry>,
) -> Result<TokenTree<T>, Rule> {
    fn write<T: Copy>(
        from: Branch<'_, T>,
        by: Branch<'_, Entry>,
        out: &mut TokenTree<T>,
    ) -> Result<(), Rule> {
        if !by.is_tuple() {
            out.push_branch(from);
            return Ok(());
        }
        let (left, right) = (by.rank(), if from.is_tuple() { from.rank() } else { 0 });
        require(from.is_tuple() && left == right, Rule::RankMismatch { left, right })?;
        out.tokens.push(from.first_token());
        let mut kept =
            from.modes().zip(by.modes()).filter(|(_, by)| by.first_token() != Token::Wildcard);
        kept.try_for_each(|(mode, by)| write(mode, by, out))?;
        out.close();
        Ok(())
    }

    projection.check_limits()?;
    let mut out = TokenTree::new();
    write(tree.root(), projection, &mut out).map(|()| out)
}

/// Passes if `threads` gives each of the offsets `0..size` once.
pub fn check_numbering(threads: Branch<'_, LeafValue>) -> Result<(), Rule> {
    let mut gaps_then_copies = LeafList::new();
    complement_into(threads.leaves, 1, Packing::Exact, &mut gaps_then_copies)?;
    let (covered, tile) = (span_of(threads.leaves), threads.size());
    require(gaps_then_copies.len() == 1 && covered == tile, Rule::DoesNotCover { covered, tile })
}
