//! Lays a type that has parts left out against a whole one. Modules are ignored.
//!
//! rustc writes `...` for a part that is too long, and `_` for one that two types share.

use super::lex::Phrase;

fn is_shared(phrase: Phrase, index: usize) -> bool {
    phrase.name(index) == "_" && (index == 0 || phrase.name(index - 1) != "'")
}

pub fn is_whole(phrase: Phrase) -> bool {
    !phrase.is_shortened() && !(0..phrase.len()).any(|index| is_shared(phrase, index))
}

/// Whether `partial` may be a spelling of `whole`.
pub fn agrees(partial: Phrase, whole: Phrase) -> bool {
    let (mut here, mut there) = (0, 0);
    while here < partial.len() {
        if partial.name(here) == "..." {
            there = whole.seek(there, partial.name(here + 1));
        } else if is_shared(partial, here) {
            there = whole.seek(there, ",");
        } else if partial.name(here) == whole.name(there) {
            there += 1;
        } else if partial.name(here + 1) == "Unswizzled" && whole.closes(there) {
            // A default argument is printed only where the other type has another.
            here += 1;
        } else {
            return false;
        }
        here += 1;
    }
    there == whole.len()
}

/// `partial`, with each `_` taken from the same place in `other`.
pub fn filled(partial: Phrase, other: Phrase) -> String {
    let (source, origin) = (partial.text(), partial.span().start);
    let (mut text, mut copied) = (String::new(), 0);
    let (mut here, mut there) = (0, 0);
    while here < partial.len() && there < other.len() {
        if is_shared(partial, here) && !other.closes(there) {
            let (gap, end) = (partial.part(here..here + 1).span(), other.seek(there, ","));
            text += &source[copied..gap.start - origin];
            text += other.part(there..end).text();
            (copied, here, there) = (gap.end - origin, here + 1, end);
        } else if partial.name(here) == other.name(there) {
            (here, there) = (here + 1, there + 1);
        } else {
            // Skip the argument that differs, or the arguments that only one of the two has.
            let mark = if partial.closes(here) || other.closes(there) { "" } else { "," };
            let next = (partial.seek(here, mark), other.seek(there, mark));
            if next == (here, there) {
                break;
            }
            (here, there) = next;
        }
    }
    text + &source[copied..]
}

/// Whether `parts` spell pieces of the two `types` that enclose their first difference.
pub fn encloses_difference(parts: [Phrase; 2], types: [Phrase; 2]) -> bool {
    let shared = types[0].names().zip(types[1].names()).take_while(|(a, b)| a == b).count();
    let starts_type = |at: usize| at == 0 || matches!(types[0].name(at - 1), "<" | "(" | "," | "&");
    (0..=shared).rev().filter(|&start| starts_type(start)).any(|start| {
        parts.into_iter().zip(types).all(|(part, whole)| {
            let end = whole.seek(start, ",");
            end > shared && agrees(part, whole.part(start..end))
        })
    })
}
