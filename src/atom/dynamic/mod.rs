//! Atoms whose tables are run-time values. Users find them in `dynamic_atom`.

mod copy_atom;

mod deal;
mod mma_atom;
mod smem_atom;
mod table;
mod tiled_copy;
mod tiled_mma;

pub(crate) use mma_atom::Matrix;
pub use {
    copy_atom::DynCopyAtom,
    mma_atom::DynMmaAtom,
    smem_atom::DynSmemAtom,
    tiled_copy::{DynThreadCopy, DynTiledCopy},
    tiled_mma::{DynThreadMma, DynTiledMma},
};
