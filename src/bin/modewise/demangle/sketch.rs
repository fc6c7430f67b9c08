//! What a type says about a layout, and its text in CuTe's notation.

use std::fmt::{self, Display, Formatter};

/// How deeply a type is followed, and how many of its nodes. A type past either is left as it is.
const MAX_DEPTH: usize = 64;
const MAX_NODES: usize = 2048;

/// The text of a leaf whose value is known only at run time.
pub const RUN_TIME: &str = "?";

/// A shape, a stride, or one number.
#[derive(Clone, PartialEq)]
pub enum Sketch {
    Number(String),
    Tuple(Vec<Sketch>),
    /// One mode that the compiler left out.
    Gap,
    /// Any number of last modes that the compiler left out.
    Rest,
}

impl Sketch {
    pub fn fixed(value: i128) -> Self {
        Self::Number(format!("_{value}"))
    }

    pub fn run_time() -> Self {
        Self::Number(RUN_TIME.into())
    }

    /// This stride along mode `index`.
    pub fn along(self, index: i128) -> Self {
        match self {
            Self::Number(text) => Self::Number(format!("{text}@{index}")),
            _ => Self::Gap,
        }
    }

    /// Whether it has a leaf that is neither left out nor a generic parameter.
    pub fn has_number(&self) -> bool {
        match self {
            Self::Number(text) => text.starts_with(['_', '?']),
            Self::Tuple(modes) => modes.is_empty() || modes.iter().any(Self::has_number),
            Self::Gap | Self::Rest => false,
        }
    }
}

impl Display for Sketch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(text) => f.write_str(text),
            Self::Gap | Self::Rest => f.write_str("..."),
            Self::Tuple(modes) => {
                write!(f, "({})", modes.iter().map(Self::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// A layout, or a tuple that has only one of the two sides.
#[derive(PartialEq)]
pub struct LayoutSketch {
    /// The swizzle and its offset, as in `Sw<3,3,3> o _0`.
    pub swizzle: Option<String>,
    pub shape: Option<Sketch>,
    pub stride: Option<Sketch>,
}

impl LayoutSketch {
    pub fn new((shape, stride): (Sketch, Sketch)) -> Self {
        Self { swizzle: None, shape: Some(shape), stride: Some(stride) }
    }

    pub fn has_number(&self) -> bool {
        self.shape.iter().chain(&self.stride).any(Sketch::has_number)
            || self.swizzle.as_ref().is_some_and(|it| it.starts_with("Sw<"))
    }
}

impl Display for LayoutSketch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(swizzle) = &self.swizzle {
            write!(f, "{swizzle} o ")?;
        }
        let sides = self.shape.iter().chain(&self.stride).map(Sketch::to_string);
        f.write_str(&sides.collect::<Vec<_>>().join(":"))
    }
}

/// Bounds the stack and the time that reading one type takes.
#[derive(Default)]
pub struct Effort {
    depth: usize,
    nodes: usize,
}

impl Effort {
    /// Reads a node one level down, unless a limit is reached.
    pub fn descend<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == MAX_DEPTH || self.nodes == MAX_NODES {
            return None;
        }
        (self.depth, self.nodes) = (self.depth + 1, self.nodes + 1);
        let node = read(self);
        self.depth -= 1;
        node
    }
}
