//! A downstream crate in the target folder, for tests of what does and does not compile.

use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// One error of the compiler, as a user sees it.
#[derive(Debug)]
pub struct CompileError {
    pub program: String,
    /// The first line, after `error[E0277]: `.
    pub message: String,
    /// The line of the program at which the error points, itself or in a note that follows it.
    pub line: Option<usize>,
    pub rendered: String,
}

impl CompileError {
    /// Why this is not the short, readable error that every refusal promises.
    pub fn flaw(&self, line: usize) -> Option<&'static str> {
        let is_private = |word: &str| {
            [
                "Stores",
                "Loads",
                "IntoTensor",
                "Zips",
                "Node",
                "Nat",
                "Sealed",
                "Addressed",
                "Movable",
                "Mapping",
                "Subject",
                "Request",
                "Operation",
                "Excused",
                "Binary",
                "Contiguous",
            ]
            .contains(&word)
        };
        let first_line = self.message.lines().next().unwrap_or_default();
        // A path depends on where the test runs.
        let lines = || {
            self.rendered
                .trim_end()
                .lines()
                .map(|line| line.replace(env!("CARGO_MANIFEST_DIR"), "").chars().count())
        };
        if first_line.contains("UInt") {
            Some("its first line shows typenum")
        } else if first_line.split(|it: char| !it.is_alphanumeric()).any(is_private)
            || first_line.starts_with("modewise::")
        {
            Some("its first line shows the library's insides")
        } else if self.line != Some(line) {
            Some("it does not point to the caller's line")
        } else if lines().count() > 30 {
            Some("it has more than 30 lines")
        } else if lines().any(|length| length > 250) {
            Some("it has a line of more than 250 characters")
        } else {
            None
        }
    }
}

pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// A crate that has these programs, each a name and its source. Names must differ across crates.
    pub fn new(name: &str, programs: impl IntoIterator<Item = (String, String)>) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch").join(name);
        let (sources, library) = (folder.join("src/bin"), Path::new(env!("CARGO_MANIFEST_DIR")));
        if sources.exists() {
            fs::remove_dir_all(&sources).unwrap();
        }
        fs::create_dir_all(&sources).unwrap();
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = '2024'\n[workspace]\n\
             [dependencies]\nmodewise = {{ path = {library:?}, features = ['bytemuck'] }}\n\
             [profile.dev]\ndebug = false\nincremental = false\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(library.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        for (program, source) in programs {
            fs::write(sources.join(program).with_extension("rs"), source).unwrap();
        }
        Self { folder }
    }

    /// The errors of `cargo check` or `cargo build` on every program.
    pub fn errors(&self, subcommand: &str) -> Vec<CompileError> {
        let output = Command::new(env!("CARGO"))
            .args([subcommand, "--bins", "--keep-going", "--offline", "--message-format=json"])
            .env("CARGO_TARGET_DIR", self.target())
            .current_dir(&self.folder)
            .output()
            .unwrap();
        let records = String::from_utf8(output.stdout).unwrap();
        let mut errors = Vec::<CompileError>::new();
        for (found, is_note) in
            records.lines().filter_map(|line| diagnostic(&serde_json::from_str(line).unwrap()))
        {
            match errors.iter_mut().rfind(|error| error.program == found.program) {
                Some(error) if is_note => {
                    error.line = error.line.or(found.line);
                    error.rendered += &found.rendered;
                }
                _ => errors.push(found),
            }
        }
        let log = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.success(), errors.is_empty(), "{log}");
        errors
    }

    /// What a program that has been built prints. It must succeed.
    pub fn run(&self, program: &str) -> String {
        let output = Command::new(self.target().join("debug").join(program)).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// All scratch crates share one, so that the library is compiled once.
    fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }
}

/// An error, or a note on the one before it.
fn diagnostic(record: &Value) -> Option<(CompileError, bool)> {
    let (diagnostic, program) = (&record["message"], record["target"]["name"].as_str()?);
    let is_note = diagnostic["level"] == "note";
    if diagnostic["level"] != "error" && !is_note {
        return None;
    }
    let primary = diagnostic["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    // Inside a macro of the library, the compiler shows the place where the user called it.
    let in_program = std::iter::successors(Some(primary), |span| span["expansion"].get("span"))
        .find(|span| span["file_name"].as_str().is_some_and(|file| Path::new(file).is_relative()));
    let found = CompileError {
        program: program.into(),
        message: diagnostic["message"].as_str()?.trim_start_matches("evaluation panicked: ").into(),
        line: in_program.and_then(|span| span["line_start"].as_u64()).map(|line| line as usize),
        rendered: diagnostic["rendered"].as_str()?.into(),
    };
    Some((found, is_note))
}
