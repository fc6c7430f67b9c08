//! Atoms as values.

use super::Value;
use crate::atom::dynamic::{DynCopyAtom, DynMmaAtom, DynSmemAtom, DynTiledCopy, DynTiledMma};
use alloc::{rc::Rc, string::ToString};

/// An atom, tiled or not.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a value holds it behind a pointer")]
pub enum Atom {
    /// An MMA atom.
    Mma(DynMmaAtom),
    /// A copy atom.
    Copy(DynCopyAtom),
    /// A block of shared memory.
    Smem(DynSmemAtom),
    /// A tiled MMA.
    TiledMma(DynTiledMma),
    /// A tiled copy.
    TiledCopy(DynTiledCopy),
}

impl Atom {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Mma(_) => "MMA atom",
            Self::Copy(_) => "copy atom",
            Self::Smem(_) => "shared-memory atom",
            Self::TiledMma(_) => "tiled MMA",
            Self::TiledCopy(_) => "tiled copy",
        }
    }

    pub(super) fn written_as(self, text: impl ToString) -> Value {
        Value::Atom(Rc::new(self), text.to_string())
    }
}

/// The names of the built-in atoms.
pub fn atom_names() -> impl Iterator<Item = &'static str> {
    DynMmaAtom::names().chain(DynCopyAtom::names()).chain(DynSmemAtom::names())
}

pub(super) fn named(name: &str) -> Option<Value> {
    let name = atom_names().find(|known| known.eq_ignore_ascii_case(name))?;
    let atom = (DynMmaAtom::named(name).map(Atom::Mma))
        .or_else(|| DynCopyAtom::named(name).map(Atom::Copy))
        .or_else(|| DynSmemAtom::named(name).map(Atom::Smem));
    atom.map(|atom| atom.written_as(name))
}
