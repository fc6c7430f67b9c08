//! Bank conflicts in shared memory.

use super::access::{WARP, WarpRequests};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::{cmp::Reverse, fmt};

pub(super) const BANKS: usize = 32;
pub(super) const BANK_BYTES: usize = 4;

/// What a set of accesses costs in shared memory.
///
/// Shared memory has 32 banks, each 4 bytes wide. A warp's request is served in *phases*: all 32
/// threads together for accesses of up to 4 bytes, 16 at a time for 8 bytes and 8 at a time for 16.
/// A phase takes one *wavefront* for each different word that it needs from its busiest bank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BankConflicts {
    /// Instructions, summed over the warps.
    pub requests: usize,
    /// Phases, summed over the requests: the wavefronts it would take with no conflict.
    pub phases: usize,
    /// Wavefronts, summed over the phases.
    pub wavefronts: usize,
    /// The first of the slowest phases, unless none has a conflict.
    pub worst: Option<Conflict>,
}

/// Threads of one phase that need different words from one bank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflict {
    /// The bank, from 0 to 31. For a vector, the bank of its first word.
    pub bank: usize,
    /// The first value of the vector that each of the threads moves.
    pub value: usize,
    /// The first thread to ask for each of the words, in increasing order.
    pub threads: Vec<usize>,
}

impl BankConflicts {
    /// The wavefronts beyond one for each phase.
    pub const fn conflicts(&self) -> usize {
        self.wavefronts - self.phases
    }

    /// The wavefronts of the slowest phase: `n` for an `n`-way conflict, and 1 for none.
    pub fn ways(&self) -> usize {
        self.worst.as_ref().map_or(1, |conflict| conflict.threads.len())
    }

    /// Adds the cost of `requests`.
    pub(super) fn add(&mut self, requests: &WarpRequests) {
        self.requests += requests.list.len();
        for phase in phases(requests) {
            let (bank, load) = busiest_bank(phase.words.iter().copied());
            self.phases += 1;
            self.wavefronts += load;
            if load > self.ways() {
                let askers = phase.words.iter().zip(phase.threads);
                let rivals = askers.filter(|&(&word, _)| bank_of(word) == bank);
                let threads = rivals.map(|(_, thread)| thread).collect();
                self.worst = Some(Conflict { bank, value: phase.value, threads });
            }
        }
    }
}

/// The threads of a request that are served together.
struct Phase {
    /// The different words asked for. An aligned vector fills an aligned group of banks, so its
    /// first word speaks for the rest.
    words: ArrayVec<isize, WARP>,
    /// The first thread to ask for each.
    threads: ArrayVec<usize, WARP>,
    value: usize,
}

/// How many threads are served together.
pub(super) fn phase_width(requests: &WarpRequests) -> usize {
    WARP.min(BANKS * BANK_BYTES / requests.bytes)
}

fn phases(requests: &WarpRequests) -> impl Iterator<Item = Phase> {
    let width = phase_width(requests);
    requests.list.iter().flat_map(move |request| {
        request.addresses.chunks(width).enumerate().map(move |(number, addresses)| {
            let value = request.first_value;
            let mut phase = Phase { words: ArrayVec::new(), threads: ArrayVec::new(), value };
            for (address, thread) in addresses.iter().zip(request.first_thread + number * width..) {
                let word = address.div_euclid(BANK_BYTES as isize);
                if !phase.words.contains(&word) {
                    phase.words.push(word);
                    phase.threads.push(thread);
                }
            }
            phase
        })
    })
}

/// The first of the banks that hold most of these different `words`, and how many it holds.
pub(super) fn busiest_bank(words: impl Iterator<Item = isize>) -> (usize, usize) {
    let (mut loads, mut busiest) = ([0u8; BANKS], (0, Reverse(0)));
    for bank in words.map(bank_of) {
        loads[bank] += 1;
        busiest = busiest.max((loads[bank], Reverse(bank)));
    }
    (busiest.1.0, busiest.0.into())
}

fn bank_of(word: isize) -> usize {
    word.rem_euclid(BANKS as isize) as usize
}

/// The bank that holds the first bit of the element at `offset`.
pub(crate) fn bank_of_element(offset: isize, element_bits: usize) -> usize {
    const ROW_BITS: usize = 8 * BANK_BYTES * BANKS;
    (offset as usize).wrapping_mul(element_bits) % ROW_BITS / (8 * BANK_BYTES)
}

impl fmt::Display for BankConflicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { requests, phases, wavefronts, worst } = self;
        match worst {
            None => write!(f, "none")?,
            Some(Conflict { bank, value, threads }) => {
                write!(f, "{}-way, as threads {threads:?} meet ", threads.len())?;
                write!(f, "in bank {bank} at value {value}")?;
            }
        }
        write!(f, " (requests {requests}, phases {phases}, wavefronts {wavefronts})")
    }
}
