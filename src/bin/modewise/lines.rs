//! Reads lines of any length in bounded memory.

use encoding_rs::Decoder;
use std::io::{self, BufRead};

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: R,
    decoder: Decoder,
    /// What has been decoded, and how much of it has been given out.
    text: String,
    taken: usize,
    /// The bytes past which a line is cut short.
    limit: usize,
    /// What ended the last line, or `None` if it was cut short.
    ending: Option<u8>,
    is_at_end: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R, limit: usize) -> Self {
        let (decoder, text) = (encoding_rs::UTF_8.new_decoder(), String::new());
        Self { reader, decoder, text, taken: 0, limit, ending: Some(b'\n'), is_at_end: false }
    }

    /// The next line. One past the limit comes back as soon as it is, and its rest is dropped.
    /// `before_waiting` runs whenever more input is needed.
    pub fn next(&mut self, mut before_waiting: impl FnMut()) -> io::Result<Option<&str>> {
        loop {
            let pending = &self.text.as_bytes()[self.taken..];
            let end = pending.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(pending.len());
            if end.is_none() && length <= self.limit && !self.is_at_end {
                before_waiting();
                self.decode_more()?;
                continue;
            } else if pending.is_empty() {
                return Ok(None);
            }
            let (start, ending) = (self.taken, end.map(|end| pending[end]));
            self.taken += length + usize::from(end.is_some());
            match (std::mem::replace(&mut self.ending, ending), length, ending) {
                (None, ..) | (Some(b'\r'), 0, Some(b'\n')) => {}
                _ => return Ok(Some(&self.text[start..start + length])),
            }
        }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.taken));
        let bytes = self.reader.fill_buf()?;
        self.is_at_end = bytes.is_empty();
        self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, read, _) = self.decoder.decode_to_string(bytes, &mut self.text, self.is_at_end);
        self.reader.consume(read);
        Ok(())
    }
}
