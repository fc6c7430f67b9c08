//! The search for a swizzle that removes bank conflicts.
//!
//! Only a swizzle that XORs higher bits into the five that choose a word's bank can change a
//! conflict, and it must leave the bits within the widest vector alone. That leaves a few hundred
//! candidates, and each is tried on every different phase.

use super::{
    access::{Access, WarpRequests},
    banks::{BANK_BYTES, BANKS, BankConflicts, busiest_bank, phases},
};
use crate::{
    dynamic::{DynLayout, DynSwizzle},
    error::{Rule, fallible, require},
    value::SwizzleBits,
};
use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt;

fallible!(
    /// The swizzle that leaves the fewest wavefronts when all these accesses go to one buffer.
    ///
    /// Each layout is read as for [`DynLayout::bank_conflicts`], and all must have elements of one
    /// width. A swizzle that they have already is replaced. Of the swizzles that keep every vector
    /// whole none does better, and of those that do as well none has fewer bits.
    ///
    /// The swizzle moves elements within aligned blocks of up to 128 bytes, so size the buffer by
    /// the swizzled layout's [`greatest_offset`](DynLayout::greatest_offset).
    #[try_form(try_suggest_swizzle)]
    pub fn suggest_swizzle(accesses: &[(&DynLayout, Access)]) -> SwizzleAdvice {
        SwizzleAdvice::search(accesses)
    }
);

/// The best swizzle for a set of accesses, and what it saves: see [`suggest_swizzle`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SwizzleAdvice {
    /// A swizzle of element offsets, or `None` if no swizzle does better than none.
    pub swizzle: Option<DynSwizzle>,
    /// The cost of all the accesses with no swizzle.
    pub before: BankConflicts,
    /// Their cost with `swizzle`. Conflicts remain if no one swizzle removes them all.
    pub after: BankConflicts,
}

impl SwizzleAdvice {
    fn search(accesses: &[(&DynLayout, Access)]) -> Result<Self, Rule> {
        let Some(&(_, first)) = accesses.first() else { return Ok(Self::default()) };
        let requests = |&(layout, access): &(&DynLayout, Access), swizzle| {
            let swizzle = Some((DynSwizzle(swizzle), layout.inner_offset()));
            WarpRequests::new(&DynLayout::from_tree(layout.tree.clone(), swizzle)?, access)
        };
        let (mut before, mut census) = (BankConflicts::default(), Census::default());
        for entry in accesses {
            let (left, right) = (first.element_bits(), entry.1.element_bits());
            require(left == right, Rule::ElementWidthsDiffer { left, right })?;
            let plain = requests(entry, SwizzleBits::NONE)?;
            before.add(&plain);
            census.add(&plain);
        }
        let Some(swizzle) = census.best(first.element_bits(), &before) else {
            return Ok(Self { swizzle: None, after: before.clone(), before });
        };
        let mut after = BankConflicts::default();
        for entry in accesses {
            after.add(&requests(entry, swizzle)?);
        }
        Ok(Self { swizzle: Some(DynSwizzle(swizzle)), before, after })
    }
}

/// All that the search needs to know about the accesses.
#[derive(Default)]
struct Census {
    /// The words of each different phase, and how often it occurs.
    phases: BTreeMap<Vec<isize>, usize>,
    /// The bits in which two words of one phase differ.
    varying: isize,
    widest_bytes: usize,
}

impl Census {
    fn add(&mut self, requests: &WarpRequests) {
        self.widest_bytes = self.widest_bytes.max(requests.bytes);
        for phase in phases(requests) {
            phase.words.windows(2).for_each(|pair| self.varying |= pair[0] ^ pair[1]);
            *self.phases.entry(phase.words.to_vec()).or_default() += 1;
        }
    }

    /// Swizzles of word numbers: fewest bits first, then longest runs kept whole, then least shift.
    fn candidates(&self) -> impl Iterator<Item = SwizzleBits> {
        let bank_bits = BANKS.ilog2() as usize;
        let vector_bits = self.widest_bytes.div_ceil(BANK_BYTES).max(1).ilog2() as usize;
        let top = (isize::BITS - self.varying.leading_zeros()) as usize;
        (1..=bank_bits).flat_map(move |bits| {
            (vector_bits..=bank_bits - bits).rev().flat_map(move |base| {
                let shifts = bits..=top.saturating_sub(base + bits);
                shifts.map(move |shift| SwizzleBits { bits, base, shift: shift as isize })
            })
        })
    }

    /// The first of the candidates with fewest wavefronts, as a swizzle of element offsets.
    fn best(&self, element_bits: usize, unswizzled: &BankConflicts) -> Option<SwizzleBits> {
        let (mut best, mut fewest) = (None, unswizzled.wavefronts);
        for of_words in self.candidates() {
            if fewest == unswizzled.phases {
                break;
            }
            let of_bits = of_words.downcast(8 * BANK_BYTES);
            let Ok(of_elements) = of_bits.and_then(|fine| fine.upcast(element_bits)) else {
                continue;
            };
            let total = self.phases.iter().try_fold(0, |total, (words, count)| {
                let (_, load) = busiest_bank(words.iter().map(|&word| of_words.apply(word)));
                Some(total + load * count).filter(|&total| total < fewest)
            });
            if let Some(total) = total {
                (best, fewest) = (Some(of_elements), total);
            }
        }
        best
    }
}

impl fmt::Display for SwizzleAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = (self.before.wavefronts, self.after.wavefronts);
        match (self.swizzle, self.after.conflicts()) {
            (None, 0) => f.write_str("none needed: there are no conflicts"),
            (None, left) => write!(f, "none helps: {left} of {before} wavefronts are conflicts"),
            (Some(swizzle), 0) => {
                write!(f, "{swizzle} removes all conflicts: {before} wavefronts become {after}")
            }
            (Some(swizzle), left) => write!(
                f,
                "{swizzle} does best: {before} wavefronts become {after}, and {left} are conflicts"
            ),
        }
    }
}
