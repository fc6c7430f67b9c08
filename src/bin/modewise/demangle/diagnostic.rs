//! Rewrites the lines of one diagnostic, each in the light of the others.

use super::{
    align::{agrees, encloses_difference, is_whole},
    difference,
    lex::Lexed,
    long_types,
    mismatch::{Evidence, Reading, phrases},
    paint::{Painted, Replacement},
    rewrite::{self, layouts, rewritten},
    rust,
};
use std::{collections::BTreeMap, ops::Range, rc::Rc};

/// In a diagnostic with more quotes, each type is rewritten just as it is shown.
const MAX_QUOTES: usize = 256;
/// A type that may be any of more than these stays shortened.
const MAX_ALTERNATIVES: usize = 4;

/// Text between backticks, or a label that is just a shortened type.
struct Quote<'a> {
    line: usize,
    range: Range<usize>,
    /// What stands between it and the quote before, or the start of the line.
    lead: &'a str,
    content: Rc<Lexed>,
}

/// The indices of the quotes in "expected `A`, found `B`".
type Sides = [usize; 2];

/// Changes by line and first byte.
type Changes = BTreeMap<(usize, usize), Replacement>;

/// Whether a line shows the user's code, as in `12 | let a` or a suggestion's `12 + let a`.
fn is_source(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|it| it.trim_start_matches('+').bytes().all(|it| it.is_ascii_digit()))
        && matches!(words.next(), Some("|" | "+" | "-" | "~"))
}

/// Whether later lines of its diagnostic may be needed to rewrite this one.
pub fn needs_sequel(line: &str) -> bool {
    line.contains("...") && line.contains(['<', '`'])
        || line.contains("expected ") && line.contains('`')
}

pub fn rewrite_lines(lines: &[&[u8]]) -> Vec<Vec<u8>> {
    let lines = Vec::from_iter(lines.iter().map(|line| Painted::new(line)));
    let texts =
        Vec::from_iter(lines.iter().map(|it| if is_source(&it.text) { "" } else { &it.text }));
    let mut changes = quote_changes(&texts);
    for (line, text) in texts.iter().enumerate() {
        for (range, new) in rewrite::replacements(text) {
            let before = changes.range((line, 0)..(line, range.end)).next_back();
            if before.is_none_or(|(_, it)| it.0.end <= range.start) {
                changes.insert((line, range.start), (range, new));
            }
        }
        if let Some(remark) = conversion_remark(text) {
            let end = text.trim_end().len();
            changes.insert((line, end), (end..end, remark));
        }
    }
    let of_line =
        |line| Vec::from_iter(changes.range((line, 0)..(line + 1, 0)).map(|it| it.1.clone()));
    lines.iter().enumerate().map(|(index, line)| line.replaced(&of_line(index))).collect()
}

/// C++ compilers name the found layout and then the expected one, in one line.
fn conversion_remark(line: &str) -> Option<String> {
    let wordings = ["conversion from ", "conversion for ", "cannot convert ", "could not convert "];
    if !line.contains("cute::") || !wordings.iter().any(|it| line.contains(it)) {
        return None;
    }
    let [(_, found), (_, expected)] = &layouts(Lexed::new(line).phrase())[..] else { return None };
    difference::between([(expected, found)].into_iter())
}

fn quotes<'a>(lines: &[&'a str]) -> Vec<Quote<'a>> {
    let mut quotes = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let quote = |start: usize, lead, content: &str| {
            let range = start..start + content.len();
            Quote { line, range, lead, content: Rc::new(Lexed::new(content)) }
        };
        let label = text.trim_start_matches([' ', '|', '-', '^']);
        if !label.contains('`') && label.contains("...") && label.trim_end().ends_with('>') {
            quotes.push(quote(text.len() - label.len(), "", label.trim_end()));
        }
        let mut done = 0;
        while let Some((lead, rest)) = text[done..].split_once('`')
            && let Some((content, _)) = rest.split_once('`')
            && quotes.len() <= MAX_QUOTES
        {
            // The long-type file has a function without its keyword.
            let name = content.strip_prefix("fn ").unwrap_or(content);
            let end = done + lead.len() + 1 + content.len();
            quotes.push(quote(end - name.len(), lead, name));
            done = end + 1;
        }
    }
    if quotes.len() > MAX_QUOTES { Vec::new() } else { quotes }
}

/// The labels, which have both sides in one line, and the notes, which have them in two.
fn mismatches(quotes: &[Quote]) -> (Vec<Sides>, Vec<Sides>) {
    let (mut labels, mut notes) = (Vec::new(), Vec::new());
    for (index, quote) in quotes.iter().enumerate().filter(|it| it.1.lead.contains("expected ")) {
        let mut later = quotes.iter().enumerate().skip(index + 1).filter(|it| it.1.lead != " (");
        let Some((other, next)) = later.next() else { continue };
        if next.line == quote.line && next.lead.starts_with(", found ") {
            labels.push([index, other]);
        } else if next.line == quote.line + 1 && next.lead.trim_start().starts_with("found ") {
            notes.push([index, other]);
        }
    }
    (labels, notes)
}

/// The text for a quote that is one of `types`, if any has a layout.
fn spelling<'a>(types: impl Iterator<Item = &'a Rc<Lexed>>) -> Option<String> {
    let (mut texts, mut has_layout) = (Vec::new(), false);
    for phrase in types.map(|it| it.phrase()) {
        has_layout |= !layouts(phrase).is_empty();
        let text = rewritten(phrase.text());
        if !texts.contains(&text) {
            texts.push(text);
        }
        if texts.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    has_layout.then(|| texts.join("` or `"))
}

fn remark(readings: &[Reading]) -> Option<String> {
    let [reading] = readings else { return None };
    let [expected, found] = phrases(reading);
    difference::remark(expected, found)
}

/// Makes rustc's quoted types whole, and says how mismatched ones differ.
fn quote_changes(lines: &[&str]) -> Changes {
    let quotes = quotes(lines);
    let (labels, notes) = mismatches(&quotes);
    let shown = |sides: &Sides| sides.map(|index| quotes[index].content.clone());
    let file = lines.iter().find_map(|line| long_types::named_in(line));
    let contents = quotes.iter().map(|it| it.content.clone());
    let evidence = Evidence {
        written: file.and_then(long_types::read).into_iter().flatten().map(Rc::new).collect(),
        quoted: contents.filter(|it| is_whole(it.phrase())).collect(),
        labels: labels.iter().map(shown).collect(),
    };
    let noted = Vec::from_iter(notes.iter().map(|note| evidence.readings(&shown(note))));
    let labelled = Vec::from_iter(labels.iter().map(|label| {
        let label = shown(label);
        let parts = phrases(&label);
        let is_vague = parts.iter().any(|it| it.is_shortened() || rust::is_fragment(*it));
        let is_about = |it: &&Vec<Reading>| is_vague && encloses_difference(parts, phrases(&it[0]));
        noted.iter().find(is_about).cloned().unwrap_or_else(|| evidence.readings(&label))
    }));

    let (mut changes, mut remarks) = (Changes::new(), Vec::new());
    let mut change = |line: usize, range: Range<usize>, new: String| {
        changes.entry((line, range.start)).or_insert((range, new));
    };
    let pairs = labels.iter().zip(&labelled).chain(notes.iter().zip(&noted));
    for (sides, readings) in pairs {
        let remark = remark(readings);
        for (side, &index) in sides.iter().enumerate() {
            let Some(new) = spelling(readings.iter().map(|it| &it[side])) else { continue };
            let Quote { line, range, .. } = &quotes[index];
            change(*line, range.clone(), new);
            // A note repeats the label's piece in brackets, where the remark says more.
            let piece = quotes.get(index + 1).filter(|it| it.line == *line && it.lead == " (");
            if let Some(piece) = piece.filter(|_| remark.is_some())
                && lines[*line][piece.range.end..].starts_with("`)")
            {
                change(*line, range.end + 1..piece.range.end + 2, String::new());
            }
        }
        if let Some(remark) = remark.filter(|it| labels.contains(sides) || !remarks.contains(it)) {
            let line = quotes[sides[1]].line;
            let end = lines[line].trim_end().len();
            remarks.push(remark.clone());
            change(line, end..end, remark);
        }
    }
    let shortened = Vec::from_iter(quotes.iter().filter(|it| it.content.phrase().is_shortened()));
    let fits = |quote: &Quote, whole: &Lexed| agrees(quote.content.phrase(), whole.phrase());
    // A file's first type is in every diagnostic that names the file.
    let first = evidence.written.first();
    let first = first.filter(|first| shortened.iter().filter(|it| fits(it, first)).count() == 1);
    for quote in shortened {
        let expected = noted.iter().flatten().filter(|_| quote.lead.ends_with("expected "));
        let known = expected.map(|it| &it[0]).chain(first).filter(|it| fits(quote, it));
        let whole = spelling(known);
        if let Some(new) = whole.or_else(|| spelling(evidence.expansions(&quote.content).iter())) {
            let is_bare = !lines[quote.line].contains('`');
            change(
                quote.line,
                quote.range.clone(),
                if is_bare { new.replace('`', "") } else { new },
            );
        }
    }
    changes
}
