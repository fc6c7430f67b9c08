//! Says where two layouts differ.

use super::{
    lex::Phrase,
    rewrite::layouts,
    sketch::{LayoutSketch, RUN_TIME, Sketch},
};

/// How many differences are spelled out.
const MAX_LISTED: usize = 3;

/// The differences between the layouts in two types, in brackets, to follow a message.
pub fn remark(expected: Phrase, found: Phrase) -> Option<String> {
    let [expected, found] = [expected, found].map(layouts);
    if expected.len() != found.len() {
        return None;
    }
    between(expected.iter().zip(&found).map(|(a, b)| (&a.1, &b.1)))
}

/// The same for pairs of an expected layout and a found one.
pub fn between<'a>(
    pairs: impl ExactSizeIterator<Item = (&'a LayoutSketch, &'a LayoutSketch)>,
) -> Option<String> {
    let (mut all, count) = (Vec::new(), pairs.len());
    for (index, (expected, found)) in pairs.enumerate() {
        let which = format!("in layout {} of {count}, ", index + 1);
        let which = if count > 1 { &which } else { "" };
        all.extend(differences(expected, found).iter().map(|it| format!("{which}{it}")));
    }
    if all.len() > MAX_LISTED {
        let more = all.drain(MAX_LISTED..).count();
        all.push(format!("and {more} more"));
    }
    (!all.is_empty()).then(|| format!(" ({})", all.join("; ")))
}

fn differences(expected: &LayoutSketch, found: &LayoutSketch) -> Vec<String> {
    let mut all = Vec::new();
    if let (Some(a), Some(b)) = (&expected.shape, &found.shape) {
        compare("extent", a, b, &mut Vec::new(), &mut all);
    }
    if let (Some(a), Some(b)) = (&expected.stride, &found.stride) {
        compare("stride", a, b, &mut Vec::new(), &mut all);
    }
    let [a, b] = [expected, found].map(|it| it.swizzle.as_deref().unwrap_or("none"));
    if a != b && !a.contains("...") && !b.contains("...") {
        all.push(format!("the swizzle differs: expected {a}, found {b}"));
    }
    all
}

fn compare(side: &str, a: &Sketch, b: &Sketch, path: &mut Vec<usize>, all: &mut Vec<String>) {
    let mode = || path.iter().map(usize::to_string).collect::<Vec<_>>().join(".");
    let of_mode = || if path.is_empty() { String::new() } else { format!(" of mode {}", mode()) };
    let is_open = |modes: &[Sketch]| modes.last() == Some(&Sketch::Rest);
    let difference = match (a, b) {
        (Sketch::Gap | Sketch::Rest, _) | (_, Sketch::Gap | Sketch::Rest) => return,
        (Sketch::Number(a), Sketch::Number(b)) if a == b => return,
        (Sketch::Number(a), Sketch::Number(b)) => {
            let [a, b] = [a, b].map(|it| if it == RUN_TIME { "a run-time value" } else { it });
            format!("the {side}{} differs: expected {a}, found {b}", of_mode())
        }
        (Sketch::Tuple(a), Sketch::Tuple(b)) if a.len() == b.len() || is_open(a) || is_open(b) => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                path.push(index);
                compare(side, a, b, path, all);
                path.pop();
            }
            return;
        }
        _ => {
            let [a, b] = [a, b].map(|it| match it {
                Sketch::Tuple(modes) if is_open(modes) => "a tuple".into(),
                Sketch::Tuple(modes) => format!("a tuple of {}", modes.len()),
                _ => "a leaf".into(),
            });
            format!("the nesting{} differs: expected {a}, found {b}", of_mode())
        }
    };
    // A shape and its stride are nested alike.
    if !all.contains(&difference) {
        all.push(difference);
    }
}
