//! Text that constant evaluation can write, where `core::fmt` cannot run.

/// A message. What does not fit is dropped.
pub struct Text {
    bytes: [u8; 1024],
    length: usize,
}

impl Text {
    /// No text.
    pub const EMPTY: Self = Self { bytes: [0; 1024], length: 0 };

    /// Adds text.
    pub const fn push(&mut self, text: &str) {
        let mut bytes = text.as_bytes();
        while let [first, rest @ ..] = bytes {
            self.push_byte(*first);
            bytes = rest;
        }
    }

    /// Adds one byte.
    pub const fn push_byte(&mut self, byte: u8) {
        if self.length < self.bytes.len() {
            self.bytes[self.length] = byte;
            self.length += 1;
        }
    }

    /// Adds a number.
    pub const fn push_decimal(&mut self, number: usize) {
        if number >= 10 {
            self.push_decimal(number / 10);
        }
        self.push_byte(b'0' + (number % 10) as u8);
    }

    /// Writes `template`, with each `{name}` replaced by its number, and each doubled brace by one.
    pub const fn push_filled(&mut self, template: &str, numbers: &[(&str, usize)]) {
        let mut rest = template.as_bytes();
        loop {
            rest = match rest {
                [] => return,
                [brace @ b'{', b'{', tail @ ..] | [brace @ b'}', b'}', tail @ ..] => {
                    self.push_byte(*brace);
                    tail
                }
                [b'{', tail @ ..] => {
                    let (name, number) = placeholder(tail, numbers);
                    self.push_decimal(number);
                    tail.split_at(name.len() + 1).1
                }
                [byte, tail @ ..] => {
                    self.push_byte(*byte);
                    tail
                }
            };
        }
    }

    /// Whether nothing has been dropped.
    pub const fn is_whole(&self) -> bool {
        self.length < self.bytes.len()
    }

    /// What was written.
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "(the message is too long)",
        }
    }
}

/// The entry whose name, followed by a closing brace, starts `text`.
const fn placeholder<'a>(text: &[u8], numbers: &[(&'a str, usize)]) -> (&'a str, usize) {
    let (name, mut at) = (numbers[0].0.as_bytes(), 0);
    while at < name.len() && name[at] == text[at] {
        at += 1;
    }
    if at == name.len() && text[at] == b'}' {
        numbers[0]
    } else {
        placeholder(text, numbers.split_at(1).1)
    }
}
