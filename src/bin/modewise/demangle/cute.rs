//! Reads CuTe's C++ types, as g++ and nvcc spell them.

use super::{
    lex::Phrase,
    sketch::{Effort, LayoutSketch, Sketch},
};

/// The words that the name of a run-time integer is made of.
const INTEGER_WORDS: [&str; 15] = [
    "const",
    "signed",
    "unsigned",
    "char",
    "short",
    "int",
    "long",
    "size_t",
    "ptrdiff_t",
    "int16_t",
    "int32_t",
    "int64_t",
    "uint16_t",
    "uint32_t",
    "uint64_t",
];

pub fn layout(phrase: Phrase) -> Option<LayoutSketch> {
    let ("ComposedLayout", arguments) = phrase.applied()? else { return plain_layout(phrase) };
    let [outer, offset, inner] = arguments[..] else { return None };
    let outer = if outer.is_gap() { "...".into() } else { swizzle(outer)? };
    let offset = match offset.applied() {
        Some(("smem_ptr_flag_bits", bits)) => {
            format!("smem_ptr[{}b](unset)", literal(*bits.first()?)?)
        }
        _ => side(offset)?.to_string(),
    };
    let gaps = || inner.is_gap().then(|| LayoutSketch::new((Sketch::Gap, Sketch::Gap)));
    let swizzle = Some(format!("{outer} o {offset}"));
    Some(LayoutSketch { swizzle, ..plain_layout(inner).or_else(gaps)? })
}

/// A swizzle, a static integer or a tuple of integers.
pub fn detail(phrase: Phrase) -> Option<String> {
    let is_cute = phrase.text().starts_with("cute::");
    is_cute.then(|| swizzle(phrase).or_else(|| Some(side(phrase)?.to_string())))?
}

fn plain_layout(phrase: Phrase) -> Option<LayoutSketch> {
    let ("Layout", arguments) = phrase.applied()? else { return None };
    // Where g++ compares two types it drops some namespaces, but never those of the numbers.
    if !phrase.text().contains("cute::") && !phrase.names().any(|name| name == "tuple") {
        return None;
    }
    let shape = side(*arguments.first()?)?;
    let stride = match arguments[1..] {
        [] => default_stride(&shape, &mut Sketch::fixed(1)),
        [stride] => side(stride)?,
        _ => return None,
    };
    Some(LayoutSketch::new((shape, stride)))
}

/// The column-major stride that `Layout<Shape>` stands for. `next` is the next leaf's.
fn default_stride(shape: &Sketch, next: &mut Sketch) -> Sketch {
    let value = |it: &Sketch| it.to_string().strip_prefix('_')?.parse::<i128>().ok();
    match shape {
        Sketch::Tuple(modes) => {
            Sketch::Tuple(modes.iter().map(|mode| default_stride(mode, next)).collect())
        }
        Sketch::Number(_) if value(shape) == Some(1) => Sketch::fixed(0),
        Sketch::Number(_) if *next != Sketch::Gap => {
            let product = value(shape).zip(value(next)).and_then(|(a, b)| a.checked_mul(b));
            std::mem::replace(next, product.map_or_else(Sketch::run_time, Sketch::fixed))
        }
        _ => {
            *next = Sketch::Gap;
            Sketch::Gap
        }
    }
}

fn swizzle(phrase: Phrase) -> Option<String> {
    let ("Swizzle", arguments) = phrase.applied()? else { return None };
    let values = arguments.into_iter().map(literal).collect::<Option<Vec<_>>>()?;
    match values[..] {
        [bits, base] => Some(format!("Sw<{bits},{base},{bits}>")),
        [bits, base, shift] => Some(format!("Sw<{bits},{base},{shift}>")),
        _ => None,
    }
}

fn side(phrase: Phrase) -> Option<Sketch> {
    node(phrase, &mut Effort::default())
}

fn node(phrase: Phrase, effort: &mut Effort) -> Option<Sketch> {
    if phrase.is_gap() {
        return Some(Sketch::Gap);
    } else if phrase.len() > 0 && phrase.names().all(|name| INTEGER_WORDS.contains(&name)) {
        return Some(Sketch::run_time());
    }
    let (name, arguments) =
        phrase.part(usize::from(phrase.name(0) == "const")..phrase.len()).applied()?;
    match (name, &arguments[..]) {
        // Alone, these are the names of a template's parameters.
        ("Shape" | "Stride", []) => None,
        ("tuple" | "Shape" | "Stride" | "ArithmeticTuple", modes) => {
            let modes = modes.iter().map(|&mode| effort.descend(|effort| node(mode, effort)));
            modes.collect::<Option<_>>().map(Sketch::Tuple)
        }
        ("C" | "Int", &[value]) | ("constant" | "integral_constant", &[_, value]) => {
            if value.is_gap() { Some(Sketch::Gap) } else { literal(value).map(Sketch::fixed) }
        }
        ("ScaledBasis", [step, path @ ..]) => {
            along(effort.descend(|effort| node(*step, effort))?, path)
        }
        ("E", path) if !path.is_empty() => along(Sketch::fixed(1), path),
        ("Underscore", []) => Some(Sketch::Number("_".into())),
        // The aliases `_4` and `_m4`.
        (_, []) => name.strip_prefix('_')?.replacen('m', "-", 1).parse().ok().map(Sketch::fixed),
        _ => None,
    }
}

/// The type lists a basis's outermost index first.
fn along(step: Sketch, path: &[Phrase]) -> Option<Sketch> {
    let mut path = path.iter().rev();
    (path.len() <= 64).then(|| path.try_fold(step, |step, &it| Some(step.along(literal(it)?))))?
}

/// An integer such as `-4`, `4UL` or `(int)4`.
fn literal(phrase: Phrase) -> Option<i128> {
    let start = if phrase.name(0) == "(" { phrase.after(0) } else { 0 };
    phrase.part(start..phrase.len()).text().trim_end_matches(['u', 'U', 'l', 'L']).parse().ok()
}
