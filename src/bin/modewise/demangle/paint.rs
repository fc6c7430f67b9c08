//! Separates a line's text from its colour escapes and stray bytes, and puts them back.

use std::ops::Range;

/// A range of the text, and what takes its place.
pub type Replacement = (Range<usize>, String);

pub struct Painted<'a> {
    pub text: String,
    /// What is not text, each with the place in `text` before which it stood.
    hidden: Vec<(usize, &'a [u8])>,
}

impl<'a> Painted<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        let (mut text, mut hidden) = (String::new(), Vec::new());
        for chunk in line.utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some(start) = rest.find("\x1b[") {
                let last = rest[start + 2..].find(|it| ('@'..='~').contains(&it));
                let Some(end) = last.map(|last| start + last + 3) else { break };
                text += &rest[..start];
                hidden.push((text.len(), &rest.as_bytes()[start..end]));
                rest = &rest[end..];
            }
            text += rest;
            if !chunk.invalid().is_empty() {
                hidden.push((text.len(), chunk.invalid()));
            }
        }
        Self { text, hidden }
    }

    /// The line, with replacements that are in order. Escapes from inside a range follow its new
    /// text, so what comes after keeps its colour.
    pub fn replaced(&self, replacements: &[Replacement]) -> Vec<u8> {
        let (text, mut hidden) = (self.text.as_bytes(), self.hidden.iter().peekable());
        let (mut line, mut done) = (Vec::with_capacity(text.len()), 0);
        let end = (text.len()..text.len(), String::new());
        for (range, new) in replacements.iter().chain([&end]) {
            while let Some(&(place, bytes)) = hidden.next_if(|it| it.0 <= range.start) {
                line.extend(&text[done..place.max(done)]);
                line.extend(bytes);
                done = place.max(done);
            }
            line.extend(&text[done..range.start]);
            line.extend(new.as_bytes());
            done = range.end;
        }
        line
    }
}
