//! An `f16` GEMM for Ampere and later: a pipeline of `cp.async`, `ldmatrix` and `mma.sync`.
//!
//! One kernel serves every M, N and K. Coordinate tensors, partitioned as the data is, tell which
//! accesses lie inside the matrices.

use crate::{
    Half, Launch, Matrix, Sum,
    instruction::{self as gpu, LoadMatrices, LoadVector, Mma},
    sum::rounded,
};
use modewise::{Output, ShapeOf, atom::*, op, prelude::*};

const TILE_M: usize = 128;
const TILE_N: usize = 256;
const TILE_K: usize = 64;
const STAGES: usize = 3;
/// The elements in 16 bytes.
pub(crate) const VECTOR: usize = 8;
/// Blocks go down this many tiles of C before they go across, to share A and B in the L2 cache.
const BAND: usize = 8;

/// The layouts of `mma.m16n8k16`, which are the same for `f16` sums.
pub type Atom = SM80_16x8x16_F32F16F16F32_TN;
type Warps = Layout![(2, 4) : (1, 2)];
/// An atom gives a thread 2 neighbouring columns of C. This order of N puts those of four atoms side
/// by side, so that the thread stores 16 bytes at a time, straight from its registers.
type Columns = Layout![(2, 4, 4, 4) : (1, 8, 32, 2)];
type Loaders = Layout![(32, 8) : (8, 1)];
type Vector = Layout![(1, { VECTOR }) : (0, 1)];

/// Eight warps, each of which computes 64×64 of a tile of C.
pub fn tiled_mma() -> TiledMma<Atom, Warps, (ShapeOf<Int![32]>, Columns)> {
    TiledMma::new(Atom {}, Warps::STATIC).with_permutation((shape!(32), Columns::STATIC))
}

/// From global to shared memory: eight threads move a row of a tile.
pub fn loader()
-> TiledCopy<SM80_CP_ASYNC_CACHEGLOBAL_16B, ShapeOf<Int![16]>, Blocks<Loaders, Vector>> {
    TiledCopy::new(SM80_CP_ASYNC_CACHEGLOBAL_16B, shape!(16), Loaders::STATIC, Vector::STATIC)
}

/// `Block`, swizzled, and repeated to (`Rows`, K, stage).
type Stages<Block, Rows> = Output<
    op::tile_to_shape,
    Output<op::swizzled, Block, Swizzle<3, 3, 3>>,
    (Rows, Int![TILE_K], Int![STAGES]),
>;
/// A in shared memory.
pub type SharedA = Stages<Layout![(8, 64) : (64, 1)], Int![TILE_M]>;
/// B in shared memory. It undoes the order of `Columns`, so that the eight rows that `ldmatrix` reads
/// together are neighbours, which the swizzle keeps in different banks.
pub type SharedB = Stages<Layout![((2, 4, 4), 64) : ((64, 512, 128), 1)], Int![TILE_N]>;

/// `c = a bᵀ`. Every row must start on a multiple of 16 bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Gemm {
    /// M×K.
    pub a: Matrix<Half>,
    /// N×K.
    pub b: Matrix<Half>,
    /// M×N.
    pub c: Matrix<Half>,
}

impl Gemm {
    /// One block for each tile of C. Along x and z, they count the tiles down.
    pub fn launch(&self) -> Launch {
        let (down, across) = ceil_div(self.c.shape(), shape!({ TILE_M }, { TILE_N })).values();
        Launch {
            grid: [down.min(BAND), across, down.div_ceil(BAND)],
            threads: tiled_mma().thread_count(),
            shared_bytes: (SharedA::STATIC.cosize() + SharedB::STATIC.cosize()) * size_of::<Half>(),
            shared_percent: 100,
        }
    }

    /// One thread's work, with sums of type `S`.
    ///
    /// # Safety
    ///
    /// Every thread of [`launch`](Self::launch) must call it. The matrices must be valid and aligned,
    /// their extents must match, and `c` must overlap neither of the others.
    pub unsafe fn run<S: Sum>(self)
    where
        Mma: MmaOperation<Half, Half, S, Atom = Atom>,
    {
        let ([in_band, across, band], thread) =
            (gpu::block_index(), gpu::thread_index() % loader().thread_count());
        let down = layout!(({ BAND }, 1) : (1, { BAND })).at((in_band, band)) as usize;
        let (a_tile, b_tile) = (shape!({ TILE_M }, { TILE_K }), shape!({ TILE_N }, { TILE_K }));
        let c_tile = shape!({ TILE_M }, { TILE_N });
        let ((m, k), (n, _)) = (self.a.shape(), self.b.shape());
        let c_places = identity_tensor((m, n)).local_tile(c_tile, (down, across));
        if !elem_less(c_places.at(0), (m, n)) {
            return;
        }

        // Global to shared memory. The last mode counts tiles along K on one side, and stages on the other.
        let shared_a = RawTensor::new(gpu::shared_memory::<Half>(), SharedA::STATIC);
        let shared_b = RawTensor::new(shared_a.ptr_at((0, 0, STAGES)), SharedB::STATIC);
        let mine = loader().thread(thread);
        let a_from = mine.partition_s(self.a.tensor().local_tile(a_tile, (down, ..)));
        let b_from = mine.partition_s(self.b.tensor().local_tile(b_tile, (across, ..)));
        let a_at = mine.partition_s(identity_tensor((m, k)).local_tile(a_tile, (down, ..)));
        let b_at = mine.partition_s(identity_tensor((n, k)).local_tile(b_tile, (across, ..)));
        let (a_to, b_to) = (mine.partition_d(shared_a), mine.partition_d(shared_b));

        // Shared memory to registers.
        let (mma, ldmatrix) = (tiled_mma(), SM75_U32x4_LDSM_N);
        let mut a = mma.thread(thread).partition_fragment_a::<Half, _>(a_tile);
        let mut b = mma.thread(thread).partition_fragment_b::<Half, _>(b_tile);
        let mut sums = mma.thread(thread).partition_c(c_places).make_fragment_like::<S>();
        let a_reader = TiledCopy::for_a(ldmatrix, shape!(16), mma);
        let b_reader = TiledCopy::for_b(ldmatrix, shape!(16), mma);
        let a_rows = a_reader.thread(thread).partition_s(shared_a);
        let b_rows = b_reader.thread(thread).partition_s(shared_b);
        let read = |a: ViewMut<Half, _>, b: ViewMut<Half, _>, step: usize, stage: usize| {
            let (from, to) = ((.., .., step, stage), (.., .., step));
            // SAFETY: whole warps call this, on a stage that has arrived and is not being refilled.
            unsafe {
                a_reader.copy_raw_checked(
                    &LoadMatrices,
                    a_rows.slice(from),
                    a_reader.retile(a).slice(to),
                );
                b_reader.copy_raw_checked(
                    &LoadMatrices,
                    b_rows.slice(from),
                    b_reader.retile(b).slice(to),
                );
            }
        };

        // The last tile along K goes first. It alone can be ragged, and needs zeros past the end.
        let (tiles, steps) = (a_from.mode_size::<3>(), a.mode_size::<2>());
        let (last, first) = ((.., .., .., tiles.saturating_sub(1)), (.., .., .., 0));
        let fill = |rows: usize| {
            move |from: *const Half, to: *mut Half, (row, column): (usize, usize)| {
                let count = if row < rows { k.saturating_sub(column).min(VECTOR) } else { 0 };
                // SAFETY: that many elements are in the matrix, and no other thread fills this vector.
                unsafe {
                    if k.is_multiple_of(VECTOR) {
                        LoadVector.copy_or_zero(count > 0, from, to);
                    } else {
                        LoadVector.copy_first(count, from, to);
                    }
                }
            }
        };
        loader().for_each_atom(a_from.slice(last), a_to.slice(first), a_at.slice(last), fill(m));
        loader().for_each_atom(b_from.slice(last), b_to.slice(first), b_at.slice(last), fill(n));
        gpu::commit_copies();

        // The others follow from tile 0. Rows past the edge are skipped: they only reach sums that
        // are never stored.
        let (_, whole_k) = identity_tensor((m, k)).local_tile(a_tile, (0, last.3)).at(0);
        let load = |tile: usize, stage: usize| {
            let (from, to) = ((.., .., .., tile), (.., .., .., stage));
            let in_a = |place: (usize, usize)| elem_less(place, (m, whole_k));
            let in_b = |place: (usize, usize)| elem_less(place, (n, whole_k));
            let (copy, a_at, b_at) = (loader(), a_at.slice(from), b_at.slice(from));
            // SAFETY: only whole vectors of the matrices are read, and every warp has left the stage.
            unsafe {
                copy.copy_if_raw_checked(
                    &LoadVector,
                    a_from.slice(from),
                    a_to.slice(to),
                    a_at,
                    in_a,
                );
                copy.copy_if_raw_checked(
                    &LoadVector,
                    b_from.slice(from),
                    b_to.slice(to),
                    b_at,
                    in_b,
                );
            }
            gpu::commit_copies();
        };
        let await_stage = || {
            gpu::wait_for_copies::<{ STAGES - 2 }>();
            // SAFETY: all the block's threads take the same path.
            unsafe { gpu::sync_block() };
        };
        (1..STAGES - 1).for_each(|stage| load(stage - 1, stage));
        await_stage();
        read(a.view_mut(), b.view_mut(), 0, 0);

        // While one step multiplies, the next is read, and a later tile is on its way.
        let (mut current, mut free) = (0, STAGES - 1);
        for tile in 0..tiles {
            for step in 0..steps {
                if step == steps - 1 {
                    await_stage();
                    (free, current) =
                        (current, if current == STAGES - 1 { 0 } else { current + 1 });
                }
                read(a.view_mut(), b.view_mut(), (step + 1) % steps, current);
                if step == 0 {
                    load(tile + STAGES - 2, free);
                }
                let (a, b) = (a.view().slice((.., .., step)), b.view().slice((.., .., step)));
                // SAFETY: whole warps call this, on fragments that `tiled_mma` partitioned.
                unsafe { mma.gemm_raw_checked(&Mma, a, b, &mut sums) };
            }
        }

        // Regroup a partition of C as (a vector along N, the vectors).
        let vectors = modes!(([0, 0], [2, 0]), ([0, 1], 1, [2, 1]));
        let c = self.c.tensor().local_tile(c_tile, (down, across));
        let to = mma.thread(thread).partition_c(c).select(vectors);
        let at = mma.thread(thread).partition_c(c_places).select(vectors);
        let sums = sums.view().select(vectors);
        for vector in 0..sums.mode_size::<1>() {
            let values: [Half; VECTOR] = rounded(sums.slice((.., vector)));
            let inside = |value: usize| elem_less(at.at((value, vector)), (m, n));
            if inside(VECTOR - 1) {
                // SAFETY: the vector is inside C, aligned, and this thread's alone.
                unsafe { gpu::store_vector(values, to.ptr_at((0, vector))) };
            } else {
                for (index, value) in values.into_iter().enumerate() {
                    // SAFETY: an element that is inside C is this thread's alone.
                    unsafe { gpu::store_half_if(inside(index), value, to.ptr_at((index, vector))) };
                }
            }
        }
    }
}
