//! Errors from the compiler that runs the tests.

use super::{assert_has, demangle, scratch::Scratch};
use serde_json::Value;
use std::{path::Path, process::Command};

const MISMATCHES: &str = "
fn a(n: isize) -> Layout![(4, 8) : (8, 1)] { layout!((4, 8) : (n, 1)) }
fn b() -> Layout![(4, (2, 64)) : (128, (64, 1))] { layout!((4, (2, 64)) : (128, (32, 1))) }
fn c() -> Layout![(4, 16) : (16, 1)] { layout!((4, 16, 2) : (16, 1, 64)) }
fn d() -> u8 { /* Layout<Leaf<usize, isize>> */ 'd' }
fn main() {}";

const REMARKS: [&str; 5] = [
    "`(_4,_8):(_8,_1)`",
    "`(_4,_8):(?,_1)`",
    "the stride of mode 0 differs: expected _8, found a run-time value",
    "the stride of mode 1.0 differs: expected _64, found _32",
    "the nesting differs: expected a tuple of 2, found a tuple of 3",
];

/// What cargo writes to both of its streams for a program.
fn cargo(name: &str, source: &str, arguments: &[&str]) -> String {
    Scratch::new(name, [(name.into(), format!("use modewise::prelude::*;\n{source}"))]);
    let crates = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch");
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).arg("--offline").env("CARGO_TARGET_DIR", crates.join("target"));
    let output = command.current_dir(crates.join(name)).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_mismatch_names_its_leaf() {
    let log = cargo("demangle_text", MISMATCHES, &["build", "--color=never"]);
    let text = demangle(&log);
    assert_has(&text, &REMARKS);
    assert_has(&text, &["/* Layout<Leaf<usize, isize>> */"]);
    assert_eq!(text.lines().count(), log.lines().count());
    assert_eq!(demangle(&log.replace('\n', "\r\n")), text.replace('\n', "\r\n"));
    assert_has(&demangle(&log.replace(".long-type-", "-gone.long-type-")), &["mismatched types"]);
}

#[test]
fn colours_do_not_hide_a_type() {
    let text = demangle(&cargo("demangle_colour", MISMATCHES, &["build", "--color=always"]));
    assert_has(&text, &REMARKS[2..]);
}

#[test]
fn a_build_error_names_its_layout() {
    let source = "fn main() { let _ = ViewMut::new(&mut [0; 999], layout!((20, 20) : (1, 19))); }";
    let text = demangle(&cargo("demangle_build", source, &["build", "--color=never"]));
    let line = text.lines().find(|line| line.contains("while instantiating")).unwrap();
    assert_has(line, &["(_20,_20):(_1,_19)"]);
}

fn without_messages(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_messages),
        Value::Object(fields) => {
            for (key, field) in fields {
                if field.is_string() && ["message", "label", "rendered"].contains(&key.as_str()) {
                    *field = "".into();
                }
                without_messages(field);
            }
        }
        _ => {}
    }
}

#[test]
fn json_changes_only_in_its_messages() {
    let log = cargo("demangle_json", MISMATCHES, &["build", "--message-format=json"]);
    let records = |text: &str| -> Vec<Value> {
        let lines = text.lines().filter(|line| line.starts_with('{'));
        lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (mut before, mut after) = (records(&log), records(&demangle(&log)));
    let field =
        |key: &str| String::from_iter(after.iter().map(|it| it["message"][key].to_string()));
    assert_has(&field("rendered"), &REMARKS);
    assert_has(&(field("spans") + &field("children")), &REMARKS);
    before.iter_mut().chain(&mut after).for_each(without_messages);
    assert_eq!(before, after);
}
