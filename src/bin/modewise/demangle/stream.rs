//! Cuts standard input into lines and diagnostics, in bounded memory.

use super::{
    diagnostic::{needs_sequel, rewrite_lines},
    paint::Painted,
    record,
};
use crate::report::{Outcome, Stop};
use std::{
    io::{self, BufRead, Write},
    mem,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// A longer line passes through unchanged, and a longer diagnostic is taken in parts.
const MAX_BYTES: usize = 4 << 20;
const MAX_HELD_LINES: usize = 4096;
/// How long the rest of a diagnostic is awaited. A compiler writes each one all at once.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn run(out: &mut dyn Write) -> Outcome {
    let (input, mut sieve) = (read_in_background(), Sieve::default());
    let outcome = loop {
        match input.recv_timeout(PATIENCE) {
            Ok(Ok(bytes)) => {
                let mut pieces = bytes.split_inclusive(|&byte| byte == b'\n');
                pieces.try_for_each(|piece| sieve.take(piece, out))?;
            }
            Ok(Err(error)) => break Err(Stop::File(format!("cannot read the input: {error}"))),
            Err(RecvTimeoutError::Timeout) => sieve.release(out)?,
            Err(RecvTimeoutError::Disconnected) => break Ok(()),
        }
        out.flush()?;
    };
    sieve.end_line(out)?;
    sieve.release(out)?;
    outcome
}

/// Standard input has no read with a time limit, but a channel has.
fn read_in_background() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let read = input.fill_buf().map(<[u8]>::to_vec);
            let length = read.as_ref().map_or(0, Vec::len);
            input.consume(length);
            if sender.send(read).is_err() || length == 0 {
                break;
            }
        }
    });
    receiver
}

/// Whether a line may belong to the diagnostic that the lines before it began.
fn continues(line: &str) -> bool {
    let has_gutter = line.starts_with(|it: char| it == ' ' || it.is_ascii_digit());
    !line.trim().is_empty()
        && (has_gutter || ["note:", "help:", "..."].iter().any(|it| line.starts_with(it)))
}

#[derive(Default)]
struct Sieve {
    /// The line so far.
    line: Vec<u8>,
    is_line_too_long: bool,
    /// Lines that wait for the end of their diagnostic, where rustc names the long-type file.
    held: Vec<Vec<u8>>,
    held_bytes: usize,
}

impl Sieve {
    /// Takes a piece of a line, which ends the line if it ends in a line feed.
    fn take(&mut self, piece: &[u8], out: &mut dyn Write) -> io::Result<()> {
        self.line.extend(piece);
        if self.is_line_too_long || self.line.len() > MAX_BYTES {
            self.release(out)?;
            self.is_line_too_long = !piece.ends_with(b"\n");
            out.write_all(&mem::take(&mut self.line))
        } else if piece.ends_with(b"\n") {
            self.end_line(out)
        } else {
            Ok(())
        }
    }

    fn end_line(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let line = mem::take(&mut self.line);
        if record::is_record(&line) {
            self.release(out)?;
            return out.write_all(&record::rewritten(&line).unwrap_or(line));
        }
        let text = Painted::new(&line).text;
        let is_full = self.held.len() == MAX_HELD_LINES || self.held_bytes + line.len() > MAX_BYTES;
        if is_full || !continues(&text) {
            self.release(out)?;
        }
        let waits = !self.held.is_empty() || needs_sequel(&text);
        self.held_bytes += line.len();
        self.held.push(line);
        if waits { Ok(()) } else { self.release(out) }
    }

    fn release(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let lines = rewrite_lines(&Vec::from_iter(self.held.iter().map(Vec::as_slice)));
        self.held.clear();
        self.held_bytes = 0;
        lines.iter().try_for_each(|line| out.write_all(line))
    }
}
