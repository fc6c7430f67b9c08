//! Reads the files in which rustc keeps the types that it shortens.

use super::lex::Lexed;
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// A file past either limit is not used at all, since a part of it could suggest the wrong type.
const MAX_BYTES: u64 = 1 << 20;
const MAX_TYPES: usize = 64;

/// The long-type file that a line names: `CRATE.long-type-HASH.txt`.
pub fn named_in(line: &str) -> Option<&Path> {
    let path = Path::new(line.split_once("written to '")?.1.rsplit_once('\'')?.0);
    let (_, hash) = path.file_name()?.to_str()?.strip_suffix(".txt")?.rsplit_once(".long-type-")?;
    hash.parse::<u64>().is_ok().then_some(path)
}

/// The file's types, in the order that rustc wrote them.
pub fn read(path: &Path) -> Option<Vec<Lexed>> {
    // Opening a named pipe would wait for ever.
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_BYTES)?;
    let text = io::read_to_string(File::open(path).ok()?.take(MAX_BYTES)).ok()?;
    (text.lines().count() <= MAX_TYPES).then(|| text.lines().map(Lexed::new).collect())
}
