//! Reads modewise's types.

use super::{
    lex::Phrase,
    sketch::{Effort, LayoutSketch, Sketch},
};

/// A layout, a tuple, or the tree inside one.
pub fn layout(phrase: Phrase) -> Option<LayoutSketch> {
    let sides = |phrase| tree(phrase, &mut Effort::default()).map(LayoutSketch::new);
    let (name, arguments) = phrase.applied()?;
    match (name, &arguments[..]) {
        ("Cons" | "Leaf", _) => sides(phrase),
        ("Layout", &[tree]) => sides(tree),
        ("Layout", &[tree, state]) if state.name(0) == "Unswizzled" => sides(tree),
        ("Layout", &[tree, state]) => {
            let parameter = (state.len() == 1).then(|| state.name(0).into());
            let text = if state.is_gap() { "...".into() } else { swizzle(state).or(parameter)? };
            Some(LayoutSketch { swizzle: Some(text), ..sides(tree)? })
        }
        ("IntTuple", &[tree]) => Some(LayoutSketch { stride: None, ..sides(tree)? }),
        ("StrideTuple", &[tree]) => Some(LayoutSketch { shape: None, ..sides(tree)? }),
        _ => None,
    }
}

/// A swizzle or a static integer.
pub fn detail(phrase: Phrase) -> Option<String> {
    swizzle(phrase).or_else(|| Some(Sketch::fixed(integer(phrase)?).to_string()))
}

/// Whether it is a piece of a layout's type that says little by itself.
pub fn is_fragment(phrase: Phrase) -> bool {
    let numbers = ["UInt", "UTerm", "NInt", "B0", "B1", "Basis"];
    let nodes = ["Leaf", "Cons", "Nil", "Xor", "Unswizzled"];
    numbers.contains(&phrase.name(0)) || nodes.contains(&phrase.name(0))
}

fn swizzle(phrase: Phrase) -> Option<String> {
    let ("Xor", arguments) = phrase.applied()? else { return None };
    let [bits, base, shift, offset] = arguments[..] else { return None };
    let [bits, base, shift] =
        [bits, base, shift].map(|it| integer(it).map_or("...".into(), |it| it.to_string()));
    Some(format!("Sw<{bits},{base},{shift}> o {}", number(offset, &mut Effort::default())?))
}

/// The shape and the stride.
fn tree(mut phrase: Phrase, effort: &mut Effort) -> Option<(Sketch, Sketch)> {
    if phrase.is_gap() {
        return Some((Sketch::Gap, Sketch::Gap));
    }
    let mut modes = Vec::new();
    loop {
        let (name, arguments) = phrase.applied()?;
        match (name, &arguments[..]) {
            ("Leaf", &[extent, stride]) if modes.is_empty() => {
                return Some((number(extent, effort)?, number(stride, effort)?));
            }
            ("Cons", &[head, tail]) => {
                modes.push(effort.descend(|effort| tree(head, effort))?);
                phrase = tail;
            }
            ("Nil", []) => break,
            _ if phrase.is_gap() => {
                modes.push((Sketch::Rest, Sketch::Rest));
                break;
            }
            _ => return None,
        }
    }
    let (shape, stride) = modes.into_iter().unzip();
    Some((Sketch::Tuple(shape), Sketch::Tuple(stride)))
}

fn number(phrase: Phrase, effort: &mut Effort) -> Option<Sketch> {
    if let Some(value) = integer(phrase) {
        return Some(Sketch::fixed(value));
    }
    let (name, arguments) = phrase.applied()?;
    match (name, &arguments[..]) {
        ("usize" | "isize", []) => Some(Sketch::run_time()),
        ("Basis", &[step, index]) => {
            let step = effort.descend(|effort| number(step, effort))?;
            Some(integer(index).map_or(Sketch::Gap, |index| step.along(index)))
        }
        ("..." | "_", []) => Some(Sketch::Gap),
        ("UInt" | "NInt" | "PInt", _) if phrase.names().any(|it| it == "..." || it == "_") => {
            Some(Sketch::Gap)
        }
        (_, []) if name.starts_with(char::is_uppercase) => Some(Sketch::Number(name.into())),
        _ => None,
    }
}

/// A typenum integer of up to 64 bits.
fn integer(phrase: Phrase) -> Option<i128> {
    let (name, arguments) = phrase.applied()?;
    let (sign, mut rest) = match (name, &arguments[..]) {
        ("Z0", []) => return Some(0),
        ("NInt", &[magnitude]) => (-1, magnitude),
        ("PInt", &[magnitude]) => (1, magnitude),
        _ => (1, phrase),
    };
    let mut value = 0;
    for place in 0..=64 {
        let (name, arguments) = rest.applied()?;
        match (name, &arguments[..]) {
            ("UTerm", []) => return Some(sign * value),
            ("UInt", &[high, bit]) => {
                value |= (["B0", "B1"].iter().position(|it| *it == bit.name(0))? as i128) << place;
                rest = high;
            }
            _ => break,
        }
    }
    None
}
