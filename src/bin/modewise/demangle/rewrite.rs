//! Finds the layout types in a text, and says what to put in their place.

use super::{
    cute,
    lex::{Lexed, Phrase},
    paint::{Painted, Replacement},
    rust,
    sketch::LayoutSketch,
};

/// Types that hold layouts. In them, numbers are rewritten too, and the library's paths dropped.
const HOLDERS: [&str; 13] = [
    "Tensor",
    "Narrow",
    "Prepared",
    "Tiles",
    "Offsets",
    "SmemAtom",
    "TiledMma",
    "ThreadMma",
    "TiledCopy",
    "ThreadCopy",
    "TiledMMA",
    "ThrMMA",
    "ThrCopy",
];

/// Each outermost layout, with the index at which it starts.
pub fn layouts(text: Phrase) -> Vec<(usize, LayoutSketch)> {
    let (mut found, mut index) = (Vec::new(), 0);
    while index < text.len() {
        let phrase = text.type_at(index);
        let read = || rust::layout(phrase).or_else(|| cute::layout(phrase));
        match (phrase.len() > 2).then(read).flatten().filter(LayoutSketch::has_number) {
            Some(layout) => {
                found.push((index, layout));
                index += phrase.len();
            }
            None => index += 1,
        }
    }
    found
}

/// The replacements for a text, in order.
pub fn replacements(text: &str) -> Vec<Replacement> {
    if !text.contains('<') {
        return Vec::new();
    }
    let (source, lexed) = (text, Lexed::new(text));
    let text = lexed.phrase();
    let mut layouts = layouts(text).into_iter().peekable();
    let (mut replacements, mut index, mut holder_end) = (Vec::new(), 0, 0);
    while index < text.len() {
        let (phrase, word) = (text.type_at(index), text.part(index..index + 1));
        let end = index + phrase.len();
        if HOLDERS.contains(&word.name(0)) && layouts.peek().is_some_and(|it| it.0 < end) {
            holder_end = holder_end.max(end);
        }
        let is_held = index < holder_end;
        let layout = layouts.next_if(|it| it.0 <= index).map(|it| it.1.to_string());
        let detail = || is_held.then(|| rust::detail(phrase).or_else(|| cute::detail(phrase)))?;
        if let Some(new) = layout.or_else(detail) {
            // g++ keeps two closing brackets apart with a space.
            let span = phrase.span();
            let space = usize::from(is_held && source[span.end..].starts_with(" >"));
            replacements.push((span.start..span.end + space, new));
            index = end;
            while layouts.next_if(|it| it.0 < index).is_some() {}
            continue;
        }
        if is_held && ["modewise::", "cute::"].iter().any(|it| word.text().starts_with(it)) {
            replacements.push((word.span(), word.name(0).into()));
        }
        index += 1;
    }
    replacements
}

pub fn rewritten(text: &str) -> String {
    let bytes = Painted::new(text.as_bytes()).replaced(&replacements(text));
    String::from_utf8_lossy(&bytes).into()
}
