//! Writes the traits that make the compiler print a broken rule with its numbers in decimal.
//!
//! `on_unimplemented` prints const parameters and accepts only a literal, so each rule needs one
//! trait for each combination of number lengths. A number is a leading group below 1000, held in
//! one parameter, followed by whole groups of three digits, one parameter a digit.

struct Rule {
    name: &'static str,
    fields: &'static [&'static str],
    raised: &'static str,
    text: &'static str,
    cure: &'static str,
}

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident { $($field:ident),* } $raised:ident $text:literal $cure:literal;)*) => {
        const RULES: &[Rule] = &[$(Rule {
            name: stringify!($name),
            fields: &[$(stringify!($field)),*],
            raised: stringify!($raised),
            text: $text,
            cure: $cure,
        }),*];
    };
}

include!("../src/error/rules.rs");

struct Culprit {
    name: &'static str,
    words: &'static str,
}

macro_rules! culprits {
    ($($name:ident $places:tt $words:literal;)*) => {
        const CULPRITS: &[Culprit] = &[$(Culprit { name: stringify!($name), words: $words }),*];
    };
}

include!("../src/error/culprits.rs");

/// The operations whose messages spell their name out, each with the culprits and the rules that it can
/// raise. These names have other meanings in scope, so the compiler would print their types with a path.
const TITLED: &[(&str, &[(&str, &str)])] = &[
    ("make_layout", &[("Nobody", "Incongruent StrideTooDeep ShapeTooDeep")]),
    ("shape_div", &[("Nobody", "NeitherDivides ZeroDivisor RankMismatch TilerTooLong")]),
    ("ceil_div", &[("Nobody", "ZeroDivisor TilerTooLong")]),
    ("ordered", &[("Nobody", COORDINATE)]),
    ("idx2crd", &[("Nobody", COORDINATE)]),
    ("crd2idx", &[("Nobody", COORDINATE)]),
    ("slice", &[("Nobody", "CoordinateRank CoordinateTooDeep OutOfRange")]),
    ("copy", &[("Source Destination", RUNS), ("SourceAndDestination", PAIR)]),
    (
        "copy_if",
        &[("Source Destination", RUNS), ("SourceAndDestination SourceAndCoordinates", PAIR)],
    ),
    ("gemm", &[("OperandA OperandB OperandC", RUNS), ("AlongM AlongN AlongK", "SizeMismatch")]),
];
const COORDINATE: &str = "CoordinateRank CoordinateTooDeep Wildcard";
const RUNS: &str = "NotContiguous NotStatic SwizzleSplitsVector PartialElement ValueCount";
const PAIR: &str = "SizeMismatch RankMismatch AtomDoesNotDivide";

/// How a message names the operation and the place.
#[derive(Clone, Copy)]
struct Style {
    /// The operation's number in `TITLED`, from 1; or 0 for any other.
    title: usize,
    culprit: &'static Culprit,
    has_mode: bool,
}

/// Groups of three digits after the leading one: enough for any 64-bit number.
const MOST_GROUPS: usize = 6;

fn static_rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(|rule| rule.raised != "run_time")
}

pub fn markers() -> String {
    static_rules().map(marker).collect()
}

pub fn culprit_markers() -> String {
    let marker = |Culprit { name, .. }: &Culprit| {
        format!(
            "pub enum {name} {{}}\nimpl StaticCulprit for {name} {{ const CULPRIT: Culprit = Culprit::{name}; }}\n"
        )
    };
    CULPRITS.iter().map(marker).collect()
}

/// A macro that gives the `Title` of an operation.
pub fn titles() -> String {
    let arms = TITLED
        .iter()
        .zip(1..)
        .map(|((name, _), number)| format!("({name}) => {{ Title<{number}> }};\n"));
    format!(
        "macro_rules! title {{ {} ($other:ident) => {{ Title<0> }}; }}",
        String::from_iter(arms)
    )
}

pub fn traits() -> String {
    (0..1000)
        .map(leading_group)
        .chain((1..=3 * MOST_GROUPS + 3).map(grouping))
        .chain(static_rules().map(messages))
        .collect()
}

/// The type that stands for a rule in a verdict.
fn marker(Rule { name, fields, .. }: &Rule) -> String {
    let numbers: String = fields
        .iter()
        .zip(["A", "B"])
        .map(|(field, from)| format!("{field}: {from}::VALUE,"))
        .collect();
    format!(
        "pub enum {name} {{}}\n\
         impl<A: Nat, B: Nat> StaticRule<A, B> for {name} {{ const RULE: Rule = Rule::{name} {{ {numbers} }}; }}\n"
    )
}

/// The `Digit` list for `digits`, which are given most significant first.
fn digit_list(digits: &[String]) -> String {
    digits.iter().fold("()".to_owned(), |higher, digit| format!("Digit<{digit}, {higher}>"))
}

fn const_parameters(names: &[String]) -> String {
    names.iter().map(|name| format!("const {name}: u16, ")).collect()
}

fn parts(names: &[String]) -> String {
    names.iter().map(|name| format!("Printed<{name}>, ")).collect()
}

fn leading_group(value: u16) -> String {
    let digits: Vec<String> = value.to_string().chars().map(String::from).collect();
    format!("impl LeadingGroup for {} {{ type Part = Printed<{value}>; }}\n", digit_list(&digits))
}

fn grouping(length: usize) -> String {
    let digits: Vec<String> = (0..length).map(|place| format!("D{place}")).collect();
    let (leading, rest) = digits.split_at((length - 1) % 3 + 1);
    let leading = digit_list(leading);
    format!(
        "impl<{}> Grouped for {} where {leading}: LeadingGroup {{ type Parts = (<{leading} as LeadingGroup>::Part, {}); }}\n",
        const_parameters(&digits),
        digit_list(&digits),
        parts(rest),
    )
}

fn styles(rule: &Rule) -> Vec<Style> {
    let mut pairs = vec![(0, &CULPRITS[0])];
    for ((_, rows), title) in TITLED.iter().zip(1..) {
        let lists = |names: &str, wanted| names.split(' ').any(|name| name == wanted);
        for (culprits, _) in rows.iter().filter(|(_, rules)| lists(rules, rule.name)) {
            pairs.extend(
                CULPRITS.iter().filter(|it| lists(culprits, it.name)).map(|it| (title, it)),
            );
        }
    }
    let both = |(title, culprit)| [false, true].map(|has_mode| Style { title, culprit, has_mode });
    pairs.into_iter().flat_map(both).collect()
}

fn messages(rule: &Rule) -> String {
    let mut all = String::new();
    for (number, style) in styles(rule).into_iter().enumerate() {
        // Only the plainest style is written for numbers of more than six digits.
        let groups = if number == 0 { MOST_GROUPS } else { 1 };
        let most =
            |field| if field < rule.fields.len() && rule.raised == "large" { groups } else { 0 };
        for first in 0..=most(0) {
            all.extend((0..=most(1)).map(|second| message(rule, (number, style), [first, second])));
        }
    }
    all
}

fn message(
    Rule { name, fields, text, cure, .. }: &Rule,
    (variant, Style { title, culprit, has_mode }): (usize, Style),
    [first, second]: [usize; 2],
) -> String {
    let number = |letter: char, groups: usize| -> Vec<String> {
        (0..=3 * groups).map(|place| format!("{letter}{place}")).collect()
    };
    let numbers = [number('A', first), number('B', second)];
    let text = fields.iter().zip(&numbers).fold(text.to_string(), |text, (field, number)| {
        let placeholders: String = number.iter().map(|part| format!("{{{part}}}")).collect();
        text.replace(&format!("{{{field}}}"), &placeholders)
    });
    let names = [numbers.concat(), Vec::from_iter(has_mode.then(|| "M".to_owned()))].concat();
    let (parameters, arguments) = (const_parameters(&names), names.join(", "));
    let operation = title.checked_sub(1).map_or("{Self}", |index| TITLED[index].0);
    let note = match (has_mode, culprit.words) {
        (false, "") => String::new(),
        (false, words) => format!("note = \"at fault: {words}\""),
        (true, "") => "note = \"at fault: mode {M}\"".into(),
        (true, words) => format!("note = \"at fault: mode {{M}} of {words}\""),
    };
    let style = format!(
        "(Title<{title}>, culprit::{}, {})",
        culprit.name,
        if has_mode { "Printed<M>" } else { "()" }
    );
    format!(
        "#[diagnostic::on_unimplemented(message = \"{operation}: {text}\", label = \"{cure}\", {note})]\n\
         pub trait {name}{variant}{first}{second}<{parameters}> {{}}\n\
         impl<O: {name}{variant}{first}{second}<{arguments}>, {parameters}> Excused<O, ({}), ({}), {style}> for rule::{name} {{}}\n",
        parts(&numbers[0]),
        parts(&numbers[1]),
    )
}
