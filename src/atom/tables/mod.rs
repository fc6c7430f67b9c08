//! Each atom's layouts, written once for the typed atoms and the run-time ones.
//!
//! A table is a macro that calls the macro it is given once for each row. Text in square brackets
//! after a field's name is `layout!` syntax, with literals only. The names are CuTe's, and the
//! layouts are those that CuTe 4.2 gives NVIDIA's instructions.

#![allow(unused_macros, unused_imports)]

mod copy;
mod mma;
mod smem;

pub(crate) use copy::copy_atoms;
pub(crate) use mma::mma_atoms;
pub(crate) use smem::smem_atoms;
