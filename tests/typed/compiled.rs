//! Compiles and runs expressions through the typed API, and compares each with `DynLayout`.

use crate::{
    rows::{eval, is_all_static, normal_form, pair},
    scratch::Scratch,
    translate::Translator,
};
use modewise::{
    calc::{CalcError, Value},
    dynamic::DynLayout,
};
use std::{collections::BTreeMap, fmt::Write};

/// Small enough for the programs of a sample to be compiled in parallel.
const ROWS_IN_PROGRAM: usize = 64;

#[derive(Debug)]
pub enum Outcome {
    /// `cargo check` fails, with this first line.
    DoesNotCompile(String),
    Panics(String),
    Prints(String),
}

impl Outcome {
    /// What the calculator would have for the same outcome.
    pub fn value(&self) -> Result<Value, CalcError> {
        match self {
            Self::DoesNotCompile(message) | Self::Panics(message) => {
                Err(CalcError::refusal(message))
            }
            Self::Prints(text) => match pair(text) {
                Some((layout, start)) => Ok(Value::Slice(layout, Box::new(start))),
                None => eval(text),
            },
        }
    }

    /// How this breaks the promise that typed and run-time-rank layouts have one meaning.
    pub fn disagreement(&self, expression: &str) -> Option<String> {
        let (is_static, theirs) = (is_all_static(expression), eval(expression));
        let agrees = match (self, &theirs) {
            (Self::DoesNotCompile(message), Err(error)) => !is_static || same_rule(message, error),
            (Self::DoesNotCompile(message), Ok(_)) => !is_static && needs_merging(message),
            (Self::Panics(message), Err(error)) => !is_static && same_rule(message, error),
            (Self::Panics(message), Ok(_)) => !is_static && message.ends_with("use DynLayout"),
            (Self::Prints(text), Ok(value)) => match (text.parse::<DynLayout>(), value) {
                (Ok(ours), Value::Layout(theirs)) if !is_static || ours.size() == 0 => {
                    ours.coalesce() == theirs.coalesce()
                }
                _ => normal_form(text) == normal_form(&value.to_string()),
            },
            (Self::Prints(_), Err(_)) => false,
        };
        let theirs = theirs.map(|value| value.to_string()).map_err(|error| error.message);
        (!agrees).then(|| format!("DynLayout gives {theirs:?}"))
    }
}

/// Whether the words agree. The calculator names an operation as it was typed, which may be CuTe's way.
fn same_rule(message: &str, error: &CalcError) -> bool {
    let [ours, theirs] = [message, &error.message].map(|text| text.split_once(": ").map(|it| it.1));
    // The calculator names no operation for a literal that it cannot read.
    ours == theirs || message.strip_prefix("make_layout: ") == Some(&error.message)
}

/// Whether a refusal is one that `DynLayout` may escape, by merging modes that have run-time leaves.
pub fn needs_merging(message: &str) -> bool {
    message.contains("a mode of the left layout") && !message.contains("carry")
}

/// Rust expressions whose values print, each with whether it is likely to be refused.
#[derive(Default)]
pub struct Rows {
    pub translator: Translator,
    pub list: Vec<(String, bool)>,
}

/// The outcome of each expression of the calculator.
pub fn outcomes(name: &str, expressions: &[&str]) -> Vec<Outcome> {
    let mut translator = Translator::default();
    let list =
        expressions.iter().map(|it| (translator.expression(it), eval(it).is_err())).collect();
    outcomes_of_rows(name, &Rows { translator, list })
}

/// The outcome of each row. It panics on a compile error that is not in the promised form.
pub fn outcomes_of_rows(name: &str, expressions: &Rows) -> Vec<Outcome> {
    let mut known = BTreeMap::new();
    let refused =
        Vec::from_iter((0..expressions.list.len()).filter(|&row| expressions.list[row].1));
    if !refused.is_empty() {
        compile(name, "check", expressions, &refused, &mut known);
    }
    loop {
        let rows =
            Vec::from_iter((0..expressions.list.len()).filter(|row| !known.contains_key(row)));
        let Some(built) = compile(name, "build", expressions, &rows, &mut known) else { continue };
        for (number, rows) in rows.chunks(ROWS_IN_PROGRAM).enumerate() {
            let printed = built.run(&format!("{name}_{number}"));
            assert_eq!(printed.lines().count(), rows.len());
            known.extend(rows.iter().copied().zip(printed.lines().map(|line| {
                let panicked = line.strip_prefix("panic ").map(String::from);
                panicked.map_or_else(|| Outcome::Prints(line.into()), Outcome::Panics)
            })));
        }
        return known.into_values().collect();
    }
}

/// Records the rows that do not compile. Gives the crate if there are none.
fn compile(
    name: &str,
    subcommand: &str,
    expressions: &Rows,
    rows: &[usize],
    known: &mut BTreeMap<usize, Outcome>,
) -> Option<Scratch> {
    let groups = rows.chunks(ROWS_IN_PROGRAM).enumerate();
    let groups: BTreeMap<_, _> = groups.map(|(at, rows)| (format!("{name}_{at}"), rows)).collect();
    let programs =
        groups.iter().map(|(program, rows)| (program.clone(), source(expressions, rows)));
    let scratch = Scratch::new(name, programs);
    let errors = scratch.errors(subcommand);
    for error in &errors {
        let line = error.line.unwrap_or_else(|| panic!("{}", error.rendered));
        let row = groups[&error.program][line - 1];
        assert_eq!(error.flaw(line), None, "{}", error.rendered);
        assert!(!known.contains_key(&row), "one fault gives two errors:\n{}", error.rendered);
        known.insert(row, Outcome::DoesNotCompile(error.message.lines().next().unwrap().into()));
    }
    errors.is_empty().then_some(scratch)
}

/// A program with one expression on each of its first lines, which prints one line for each.
fn source(expressions: &Rows, rows: &[usize]) -> String {
    let (mut text, mut calls) = (String::new(), Vec::new());
    for &row in rows {
        let rust = &expressions.list[row].0;
        writeln!(text, "fn row{row}() -> String {{ {rust}.to_string() }}").unwrap();
        calls.push(format!("row{row} as fn() -> String"));
    }
    format!(
        "{text}{}
        use modewise::{{atom::*, prelude::*}};
fn main() {{
            std::panic::set_hook(Box::new(|info| {{
                let (payload, other) = (info.payload(), String::from(\"not a refusal\"));
                println!(\"panic {{}}\", payload.downcast_ref::<String>().unwrap_or(&other));
            }}));
            for row in [{}] {{
                let _ = std::panic::catch_unwind(|| println!(\"{{}}\", row()));
            }}
        }}",
        String::from_iter(expressions.translator.constants.iter().cloned()),
        calls.join(", "),
    )
}
