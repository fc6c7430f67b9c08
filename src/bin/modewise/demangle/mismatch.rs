//! Recovers the two whole types of an "expected ..., found ..." message.
//!
//! Errors that start with the same long type share a file, and two types may be shortened alike.
//! Where the message does not single out one pair, every pair that fits it is kept.

use super::{
    align::{agrees, encloses_difference, filled, is_whole},
    lex::{Lexed, Phrase},
};
use std::rc::Rc;

/// An expected type and a found one.
pub type Reading = [Rc<Lexed>; 2];

/// What a diagnostic tells about its types.
#[derive(Default)]
pub struct Evidence {
    /// The types in its long-type file.
    pub written: Vec<Rc<Lexed>>,
    /// The whole types that it quotes.
    pub quoted: Vec<Rc<Lexed>>,
    /// Its labels, which often show just the innermost pieces that differ.
    pub labels: Vec<Reading>,
}

pub fn phrases(reading: &Reading) -> [Phrase<'_>; 2] {
    reading.each_ref().map(|it| it.phrase())
}

/// Keeps the readings that pass, unless none does.
fn prefer(readings: &mut Vec<Reading>, passes: impl Fn(&Reading) -> bool) {
    if readings.iter().any(&passes) {
        readings.retain(passes);
    }
}

impl Evidence {
    /// The whole types for which a shortened one may stand, or else the type itself.
    pub fn expansions(&self, shown: &Rc<Lexed>) -> Vec<Rc<Lexed>> {
        let is_shortened = shown.phrase().is_shortened();
        let fits = |whole: &&Rc<Lexed>| is_shortened && agrees(shown.phrase(), whole.phrase());
        let all = Vec::from_iter(self.written.iter().filter(fits).cloned());
        if all.is_empty() { vec![shown.clone()] } else { all }
    }

    /// The pairs for which a pair may stand. There is at least one.
    pub fn readings(&self, shown: &Reading) -> Vec<Reading> {
        let [expected, found] = shown.each_ref().map(|it| self.expansions(it));
        let pairs = expected.iter().flat_map(|a| found.iter().map(|b| [a.clone(), b.clone()]));
        let mut readings = Vec::from_iter(pairs.filter(|[a, b]| !Rc::ptr_eq(a, b)));
        if readings.is_empty() {
            return vec![shown.clone()];
        }
        for reading in &mut readings {
            self.complete(reading);
        }
        prefer(&mut readings, |reading| {
            self.labels.iter().any(|label| encloses_difference(phrases(label), phrases(reading)))
        });
        // Of two shortened types, rustc writes the expected one first.
        prefer(&mut readings, |it| self.written.first().is_some_and(|at| Rc::ptr_eq(at, &it[0])));
        readings
    }

    /// Fills in the parts that the two share.
    fn complete(&self, reading: &mut Reading) {
        let shown = phrases(reading);
        if shown.iter().all(|it| is_whole(*it)) {
            return;
        }
        let known = self.written.iter().chain(&self.quoted).map(|it| it.phrase());
        let fits =
            |whole: &Phrase| shown.iter().any(|it| !it.is_shortened() && agrees(*it, *whole));
        let sources = match shown.into_iter().find(|it| is_whole(*it)) {
            Some(whole) => vec![whole],
            None => known.filter(fits).collect(),
        };
        let mut results = sources.into_iter().map(|whole| shown.map(|it| filled(it, whole)));
        let Some(first) = results.next().map(|pair| pair.map(|it| Lexed::new(&it))) else { return };
        let is_first = |pair: [String; 2]| {
            pair.iter().zip(&first).all(|(a, b)| agrees(Lexed::new(a).phrase(), b.phrase()))
        };
        if results.all(is_first) {
            for (side, whole) in reading.iter_mut().zip(first) {
                if !is_whole(side.phrase()) {
                    *side = Rc::new(whole);
                }
            }
        }
    }
}
