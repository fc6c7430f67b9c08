//! Runs `ui-tests/`, which its README describes.

mod audit;
mod catalogue;
#[path = "../support/compiler.rs"]
mod compiler;
#[path = "../support/scratch.rs"]
mod scratch;

use compiler::IS_PINNED_COMPILER;
use scratch::{CompileError, Scratch};
use std::{fs, path::Path};

const MARK: &str = "// refused: ";

struct Case {
    name: String,
    source: String,
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn cases(folder: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("ui-tests").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let case = |path: &Path| Case {
        name: path.file_stem().unwrap().to_str().unwrap().into(),
        source: read(path),
    };
    sources.map(|path| case(&path)).collect()
}

impl Case {
    /// The number of the line that must be refused, and the words of its rule.
    fn refusal(&self) -> (usize, &str) {
        let mut lines = (2..).zip(self.source.lines());
        lines.find_map(|(next, line)| Some((next, line.trim().strip_prefix(MARK)?))).unwrap()
    }

    fn fault(&self, errors: &[&CompileError]) -> Option<&'static str> {
        let (line, words) = self.refusal();
        match errors {
            [] => Some("it compiles"),
            [first, ..] if !words.split(" ... ").all(|part| first.rendered.contains(part)) => {
                Some("the words differ")
            }
            [only] => only.flaw(line),
            _ => Some("one fault gives several errors"),
        }
    }
}

/// Each case must fail the cargo command `subcommand`.
fn all_fail(name: &str, subcommand: &str, cases: Vec<Case>) {
    let programs = cases.iter().map(|case| (case.name.clone(), case.source.clone()));
    let errors = Scratch::new(name, programs).errors(subcommand);
    let faults = Vec::from_iter(cases.iter().filter_map(|case| {
        let own = Vec::from_iter(errors.iter().filter(|error| error.program == case.name));
        let rendered = String::from_iter(own.iter().map(|error| error.rendered.as_str()));
        case.fault(&own).map(|fault| format!("{}: {fault}\n{rendered}", case.name))
    }));
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn cargo_check_gives_one_short_error_at_the_callers_line() {
    all_fail("ui_check", "check", cases("check"));
}

#[test]
fn cargo_build_gives_one_short_error_at_the_callers_line() {
    all_fail("ui_build", "build", cases("build"));
}

#[test]
fn every_case_has_a_twin_that_runs() {
    let (mut modules, mut calls) = (String::new(), String::new());
    for Case { name, .. } in cases("check").into_iter().chain(cases("build")) {
        let twin = read(format!("ui-tests/twins/{name}.rs"));
        modules += &format!("mod {name} {{\n{twin}\npub fn run() {{ main() }} }}\n");
        calls += &format!("{name}::run();");
    }
    let source = format!("{modules} fn main() {{ {calls} }}");
    let scratch = Scratch::new("ui_twins", [("twins".into(), source)]);
    let errors = String::from_iter(scratch.errors("build").into_iter().map(|error| error.rendered));
    assert!(errors.is_empty(), "{errors}");
    scratch.run("twins");
}

#[test]
fn snapshots_match_on_the_pinned_compiler() {
    if !*IS_PINNED_COMPILER {
        return println!("skipped: the snapshots are those of another compiler");
    }
    trybuild::TestCases::new().compile_fail("ui-tests/check/*.rs");
}
