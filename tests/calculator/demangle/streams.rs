//! Awkward input, long-type files and pipes.

use super::{assert_has, demangle, demangle_bytes, spawn};
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
};

const LAYOUT: &str = "Layout<Leaf<usize, UInt<UTerm, B1>>>";

#[test]
fn bytes_that_are_not_text_are_kept() {
    let around = |text: &str| [b"\xff\0 \x1b[1m", text.as_bytes(), b"\xc3\r\n\x1b[ \xe2"].concat();
    assert_eq!(demangle_bytes(&around(LAYOUT)), around("?:_1"));
    assert_eq!(demangle("Layout<Leaf<\x1b[35musize\x1b[0m, UTerm>>!"), "?:_0\x1b[35m\x1b[0m!");
    assert_eq!(demangle(""), "");
}

#[test]
fn long_lines_and_deep_types_pass_through() {
    let long = format!("{LAYOUT} {}\n", "x".repeat(5 << 20));
    assert!(demangle(&format!("{long}{LAYOUT}")) == long + "?:_1");
    for (open, close) in [("Cons<", ", Nil>"), ("UInt<", ", B0>"), ("cute::tuple<", ">"), ("(", "")]
    {
        let deep = format!("`cute::Layout<{}x{}>`\n", open.repeat(9999), close.repeat(9999));
        assert!(demangle(&deep) == deep, "{open}");
    }
    let record = format!("{}\"{LAYOUT}\"\n", "{\"message\":".repeat(9999));
    assert!(demangle(&record) == record);
}

/// What comes of an error that quotes a shortened type and names a file with these contents.
fn with_file(name: &str, contents: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    demangle(&format!(
        "error: `Layout<Leaf<usize, ...>>` and `Layout<Leaf<usize, ...>>`\n  \
         = note: the full name for the type has been written to '{}'\n",
        path.display()
    ))
}

#[test]
fn only_small_long_type_files_are_read() {
    assert_has(&with_file("a.long-type-1.txt", LAYOUT), &["`?:_1` and"]);
    assert_has(&with_file("a.long-type-x.txt", LAYOUT), &["`?:...` and"]);
    assert_has(&with_file("types.txt", LAYOUT), &["`?:...` and"]);
    let large = LAYOUT.to_owned() + &" ".repeat(1 << 20);
    assert_has(&with_file("a.long-type-2.txt", &large), &["`?:...` and"]);
}

#[test]
fn every_type_that_fits_is_shown() {
    let types = format!("{LAYOUT}\nLayout<Leaf<usize, isize>>\nLayout<Nil>\n");
    assert_has(&with_file("a.long-type-3.txt", &types), &["error: `?:_1` or `?:?` and"]);
}

#[test]
fn output_does_not_wait_for_the_end_of_input() {
    let mut child = spawn();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(stdout).lines();
    for (line, answer) in [(LAYOUT, "?:_1"), ("expected `;`", "expected `;`")] {
        writeln!(stdin, "{line}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(lines);
    while writeln!(stdin, "{LAYOUT}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "a closed pipe is no error");
}
