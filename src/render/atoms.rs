//! Pictures of atoms and tiled atoms.

use super::{
    Picture,
    layouts::{Owners, rulers_of},
};
use crate::{
    atom::dynamic::{DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma, Matrix},
    dynamic::{DynLayout, DynTuple},
    error::{BrokenRule, Rule, fallible},
};
use alloc::{format, string::String, vec};

impl Picture {
    fallible!(
        /// The threads and values of an MMA atom's A, B and C. Threads are numbered by lane.
        ///
        /// B is drawn K×N above C, and A to the left of C, so that rows and columns line up.
        #[try_form(try_of_mma_atom)]
        pub fn of_mma_atom(atom: &DynMmaAtom) -> Self {
            let alone = DynTiledMma::try_new(atom, DynLayout::new(1, 0)).rule()?;
            Self::operands(&alone, atom.name().into())
        }

        /// Like [`of_mma_atom`](Self::of_mma_atom), over the whole tile. Lines mark the atoms along
        /// each mode that is not permuted.
        #[try_form(try_of_tiled_mma)]
        pub fn of_tiled_mma(mma: &DynTiledMma) -> Self {
            Self::operands(mma, title(mma.atom().name(), mma.thread_count(), &mma.tile_shape()))
        }

        /// Which thread supplies each element that a copy atom moves, and which receives it.
        ///
        /// Elements are in reading order, and each row is one thread's longest contiguous run.
        #[try_form(try_of_copy_atom)]
        pub fn of_copy_atom(atom: &DynCopyAtom, element_bits: usize) -> Self {
            Self::moved_elements(atom, element_bits)
        }

        /// Which thread supplies each element of a tiled copy's tile, and which receives it.
        #[try_form(try_of_tiled_copy)]
        pub fn of_tiled_copy(copy: &DynTiledCopy) -> Self {
            let title = title(copy.atom().name(), copy.thread_count(), copy.tiler());
            let tile = DynLayout::try_column_major(copy.tiler()).rule()?;
            Self::sides(title, [copy.layout_s_tv(), copy.layout_d_tv()], &tile)
        }
    );

    fn operands(mma: &DynTiledMma, title: String) -> Result<Self, Rule> {
        let mut owners = Owners::default();
        let mut grid = |operand: Matrix, thread_values| {
            let tile = DynLayout::try_column_major(operand.axes().map(|axis| in_atoms(mma, axis)))
                .rule()?;
            owners.grid(thread_values, rulers_of(&tile)?, |thread| mma.try_thread(thread).is_ok())
        };
        let grids = vec![
            grid(Matrix::A, mma.layout_a_tv())?.placed("A (M x K)", [1, 0]),
            grid(Matrix::B, mma.layout_b_tv())?.transposed().placed("B (K x N)", [0, 1]),
            grid(Matrix::C, mma.layout_c_tv())?.placed("C (M x N)", [1, 1]),
        ];
        Ok(owners.picture(title, grids))
    }

    fn moved_elements(atom: &DynCopyAtom, element_bits: usize) -> Result<Self, Rule> {
        let tables = atom.in_elements(element_bits)?;
        let size = tables.reference.size();
        let run = tables.runs().into_iter().filter(|&run| size.is_multiple_of(run)).max();
        let tile =
            DynLayout::try_column_major(run.map_or([1, size], |run| [run, size / run])).rule()?;
        let title = format!("{} on {element_bits}-bit elements", atom.name());
        let mut picture = Self::sides(title, [&tables.source, &tables.destination], &tile)?;
        picture.grids = picture.grids.into_iter().map(|grid| grid.transposed()).collect();
        Ok(picture)
    }

    fn sides(title: String, sides: [&DynLayout; 2], tile: &DynLayout) -> Result<Self, Rule> {
        let mut owners = Owners::default();
        let mut grid = |side| owners.grid(side, rulers_of(tile)?, |_| true);
        let source = grid(sides[0])?.placed("Source", [0, 0]);
        // Wide grids go one above the other, and tall ones side by side.
        let place = if source.columns.length > 16 { [1, 0] } else { [0, 1] };
        let grids = vec![source, grid(sides[1])?.placed("Destination", place)];
        Ok(owners.picture(title, grids))
    }
}

fn title(atom: &str, threads: usize, tile: &[usize]) -> String {
    format!("{atom}, {threads} threads, tile {}", DynTuple::from(tile))
}

/// The tile's extent along M, N or K: as (atom, atoms) if each atom's elements lie together.
fn in_atoms(mma: &DynTiledMma, axis: usize) -> DynTuple {
    let (atom, tile) = (mma.atom().shape()[axis], mma.tile_shape()[axis]);
    if mma.is_permuted(axis) { tile.into() } else { (atom, tile / atom).into() }
}
