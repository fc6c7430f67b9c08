//! `modewise demangle`, on the output of real compilers and on awkward streams.

mod compiled;
mod names;
#[allow(dead_code)]
#[path = "../../support/scratch.rs"]
mod scratch;
mod streams;

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread,
};

fn spawn() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_modewise"));
    command.arg("demangle").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn demangle_bytes(input: &[u8]) -> Vec<u8> {
    let mut child = spawn();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn demangle(input: &str) -> String {
    String::from_utf8(demangle_bytes(input.as_bytes())).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
