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

/// Groups of three digits after the leading one: enough for any 64-bit number.
const MOST_GROUPS: usize = 6;

fn static_rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(|rule| rule.raised != "run_time")
}

pub fn markers() -> String {
    static_rules().map(marker).collect()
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

fn messages(rule: &Rule) -> String {
    let most =
        |field| if field < rule.fields.len() && rule.raised == "large" { MOST_GROUPS } else { 0 };
    (0..=most(0))
        .flat_map(|first| (0..=most(1)).map(move |second| message(rule, first, second)))
        .collect()
}

fn message(Rule { name, fields, text, cure, .. }: &Rule, first: usize, second: usize) -> String {
    let number = |letter: char, groups: usize| -> Vec<String> {
        (0..=3 * groups).map(|place| format!("{letter}{place}")).collect()
    };
    let numbers = [number('A', first), number('B', second)];
    let text = fields.iter().zip(&numbers).fold(text.to_string(), |text, (field, number)| {
        let placeholders: String = number.iter().map(|part| format!("{{{part}}}")).collect();
        text.replace(&format!("{{{field}}}"), &placeholders)
    });
    let (parameters, arguments) =
        (const_parameters(&numbers.concat()), numbers.concat().join(", "));
    format!(
        "#[diagnostic::on_unimplemented(message = \"{{Self}}: {text}\", label = \"{cure}\")]\n\
         pub trait {name}{first}{second}<{parameters}> {{}}\n\
         impl<O: {name}{first}{second}<{arguments}>, {parameters}> Excused<O, ({}), ({})> for rule::{name} {{}}\n",
        parts(&numbers[0]),
        parts(&numbers[1]),
    )
}
