//! Cuts text into paths and punctuation, and pairs its brackets. Nothing here recurses.

use std::ops::Range;

/// A path or a mark, as byte offsets.
#[derive(Clone, Copy)]
struct Lexeme {
    start: u32,
    /// Where a path's last segment starts.
    name: u32,
    end: u32,
    /// The index of the bracket that closes this one, or else its own index.
    last: u32,
}

/// A text of less than 4 GiB, with its lexemes.
pub struct Lexed {
    text: String,
    lexemes: Vec<Lexeme>,
}

fn is_in_word(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

/// Where the last segment of the first lexeme starts, and where it ends.
fn first_lexeme(text: &str, first: char) -> (usize, usize) {
    if !is_in_word(first) {
        let mark = ["...", "->", "::"].into_iter().find(|mark| text.starts_with(mark));
        return (0, mark.map_or(first.len_utf8(), str::len));
    }
    let mut name = 0;
    loop {
        let end = text[name..].find(|it| !is_in_word(it)).map_or(text.len(), |at| name + at);
        match text[end..].strip_prefix("::") {
            Some(rest) if rest.starts_with(is_in_word) => name = end + 2,
            _ => return (name, end),
        }
    }
}

impl Lexed {
    pub fn new(text: &str) -> Self {
        let (mut lexemes, mut open) = (Vec::<Lexeme>::new(), Vec::new());
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            let (name, length) = first_lexeme(&text[start..], first);
            let index = lexemes.len() as u32;
            match first {
                '<' => open.push(('>', index)),
                '(' => open.push((')', index)),
                '[' => open.push((']', index)),
                '>' | ')' | ']' => {
                    // A `<` that is still open here was a comparison.
                    while first != '>' && open.pop_if(|it| it.0 == '>').is_some() {}
                    if let Some((_, opener)) = open.pop_if(|it| it.0 == first) {
                        lexemes[opener as usize].last = index;
                    }
                }
                _ => {}
            }
            if !first.is_whitespace() {
                let [start, name, end] = [0, name, length].map(|offset| (start + offset) as u32);
                lexemes.push(Lexeme { start, name, end, last: index });
            }
            start += length;
        }
        Self { text: text.into(), lexemes }
    }

    pub fn phrase(&self) -> Phrase<'_> {
        Phrase { lexed: self, from: 0, to: self.lexemes.len() }
    }
}

/// A run of lexemes, indexed from 0.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    lexed: &'a Lexed,
    from: usize,
    to: usize,
}

impl<'a> Phrase<'a> {
    fn lexemes(self) -> &'a [Lexeme] {
        &self.lexed.lexemes[self.from..self.to]
    }

    pub fn len(self) -> usize {
        self.to - self.from
    }

    pub fn part(self, range: Range<usize>) -> Self {
        let at = |index: usize| self.to.min(self.from + index);
        Self { from: at(range.start), to: at(range.end), ..self }
    }

    /// The bytes that it covers in the whole text.
    pub fn span(self) -> Range<usize> {
        match (self.lexemes().first(), self.lexemes().last()) {
            (Some(first), Some(last)) => first.start as usize..last.end as usize,
            _ => 0..0,
        }
    }

    pub fn text(self) -> &'a str {
        &self.lexed.text[self.span()]
    }

    /// A lexeme without its modules. Past the end it is empty.
    pub fn name(self, index: usize) -> &'a str {
        let lexeme = self.lexemes().get(index);
        lexeme.map_or("", |it| &self.lexed.text[it.name as usize..it.end as usize])
    }

    pub fn names(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |index| self.name(index))
    }

    /// The index after a lexeme, or after the whole bracket that it opens.
    pub fn after(self, index: usize) -> usize {
        let last = self.lexemes().get(index).map_or(index, |it| it.last as usize - self.from);
        self.len().min(last + 1)
    }

    /// Whether the enclosing bracket, or the phrase, ends here.
    pub fn closes(self, index: usize) -> bool {
        matches!(self.name(index), "" | ">" | ")" | "]")
    }

    /// The first index from `index` on, outside inner brackets, that holds `mark` or closes.
    pub fn seek(self, mut index: usize, mark: &str) -> usize {
        while !self.closes(index) && self.name(index) != mark {
            index = self.after(index);
        }
        index
    }

    /// The name at `index`, with its `<...>` if it has one.
    pub fn type_at(self, index: usize) -> Self {
        let end = if self.name(index + 1) == "<" { self.after(index + 1) } else { index + 1 };
        self.part(index..end)
    }

    /// The name and the arguments, if the phrase is just `Name` or `Name<...>`.
    pub fn applied(self) -> Option<(&'a str, Vec<Self>)> {
        let is_generic = self.len() > 2 && self.name(1) == "<" && self.after(1) == self.len();
        if self.len() != 1 && !is_generic {
            return None;
        }
        let (mut arguments, mut start) = (Vec::new(), 2);
        while start + 1 < self.len() {
            let end = self.seek(start, ",");
            arguments.push(self.part(start..end));
            start = end + 1;
        }
        Some((self.name(0), arguments))
    }

    /// Whether it is what a compiler writes for a part that it leaves out.
    pub fn is_gap(self) -> bool {
        matches!(self.text(), "..." | "_" | "[...]")
    }

    /// Whether rustc has cut a part of it for length.
    pub fn is_shortened(self) -> bool {
        self.names().any(|name| name == "...")
    }
}
