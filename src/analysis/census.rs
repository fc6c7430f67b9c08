//! The search for a swizzle that removes bank conflicts.
//!
//! A swizzle must leave the bits within the widest vector alone, and only two kinds can change a
//! conflict. One XORs higher bits into the five that choose a word's bank. The other, for accesses
//! narrower than a word, XORs bits within a word into higher ones. Each candidate is tried on every
//! different phase.

use super::{
    access::WarpRequests,
    banks::{BANK_BYTES, BANKS, busiest_bank, phase_width},
};
use crate::{error::Rule, value::SwizzleBits};
use alloc::{collections::BTreeMap, vec::Vec};
use arrayvec::ArrayVec;

/// The most offsets that the search swizzles, over all candidates.
const WORK_LIMIT: usize = 1 << 25;
const WORD_BITS: usize = 8 * BANK_BYTES;

/// All that the search needs to know about the accesses.
#[derive(Default)]
pub(super) struct Census {
    /// The element offsets of each different phase, and how often it occurs. Each is XORed with the
    /// first: a swizzle is linear over XOR, so that changes no conflict, and makes many phases equal.
    phases: BTreeMap<Vec<isize>, usize>,
    /// The bits in which two offsets of one phase differ.
    varying: isize,
    /// The most elements in one vector.
    widest: usize,
}

impl Census {
    pub fn add(&mut self, requests: &WarpRequests, element_bits: usize) {
        self.widest = self.widest.max(requests.bytes * 8 / element_bits);
        let offset = |address: isize| (address as i128 * 8 / element_bits as i128) as isize;
        for addresses in
            requests.list.iter().flat_map(|it| it.addresses.chunks(phase_width(requests)))
        {
            let mut offsets: Vec<_> =
                addresses.iter().map(|&at| offset(at) ^ offset(addresses[0])).collect();
            offsets.sort_unstable();
            offsets.dedup();
            offsets.iter().for_each(|offset| self.varying |= offset);
            *self.phases.entry(offsets).or_default() += 1;
        }
    }

    /// Positive shifts first. Within each sign: fewest bits, then longest runs kept whole, then least shift.
    fn candidates(&self, element_bits: usize) -> impl Iterator<Item = SwizzleBits> {
        let elements_in = |bits: usize| (bits / element_bits).max(1).ilog2() as usize;
        let (vector, word, row) = (
            self.widest.max(1).ilog2() as usize,
            elements_in(WORD_BITS),
            elements_in(WORD_BITS * BANKS),
        );
        let (lowest, top) =
            (vector.max(word), (isize::BITS - self.varying.leading_zeros()) as usize);
        let into_banks = (1..=row.saturating_sub(lowest)).flat_map(move |bits| {
            (lowest..=row - bits).rev().flat_map(move |base| {
                let shifts = bits..=top.saturating_sub(base + bits);
                shifts.map(move |shift| SwizzleBits { bits, base, shift: shift as isize })
            })
        });
        let out_of_words = (1..=top).flat_map(move |bits| {
            (vector..word).rev().flat_map(move |base| {
                (bits..top.max(row) - base).map(move |shift| SwizzleBits {
                    bits,
                    base,
                    shift: -(shift as isize),
                })
            })
        });
        into_banks.chain(out_of_words).filter(|swizzle| swizzle.check().is_ok())
    }

    /// The first of the candidates with fewest conflicts, if it leaves fewer than `unswizzled`.
    pub fn best(
        &self,
        element_bits: usize,
        unswizzled: usize,
    ) -> Result<Option<SwizzleBits>, Rule> {
        let (mut best, mut fewest, mut work) = (None, unswizzled, 0);
        for swizzle in self.candidates(element_bits) {
            if fewest == 0 {
                break;
            }
            let total = self.phases.iter().try_fold(0, |total, (offsets, count)| {
                work += offsets.len();
                let load =
                    wavefronts(offsets.iter().map(|&offset| swizzle.apply(offset)), element_bits);
                Some(total + (load - 1) * count).filter(|&total| total < fewest)
            });
            if let Some(total) = total {
                (best, fewest) = (Some(swizzle), total);
            }
            if work > WORK_LIMIT && fewest > 0 {
                return Err(Rule::SearchLimit { steps: WORK_LIMIT });
            }
        }
        Ok(best)
    }
}

/// The wavefronts of a phase that asks for these different offsets.
fn wavefronts(offsets: impl Iterator<Item = isize>, element_bits: usize) -> usize {
    if element_bits >= WORD_BITS {
        return busiest_bank(
            offsets.map(|offset| offset.wrapping_mul((element_bits / WORD_BITS) as isize)),
        )
        .1;
    }
    let mut words: ArrayVec<isize, BANKS> =
        offsets.map(|offset| offset >> (WORD_BITS / element_bits).ilog2()).collect();
    words.sort_unstable();
    busiest_bank(words.chunk_by(isize::eq).map(|same| same[0])).1
}
