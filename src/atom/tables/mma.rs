//! Matrix multiply-accumulate instructions.

/// Calls `$each!` once for each group of MMA atoms that share their tables.
///
/// `shape` is (M, N, K). `threads` sends an atom's thread to its lane. `a`, `b` and `c` send
/// (thread, value) to the column-major index in the M×K, N×K and M×N tiles.
macro_rules! mma_atoms {
    ($each:ident) => {
        $each! {
            /// One multiply and add, by one thread.
            [UniversalFMA]
            shape (1, 1, 1), threads [1 : 0],
            a [(1, 1) : (0, 0)],
            b [(1, 1) : (0, 0)],
            c [(1, 1) : (0, 0)]
        }
        $each! {
            /// `mma.m8n8k4` by a quad pair, summing in `f16`; A and B are K-major.
            [SM70_8x8x4_F16F16F16F16_TN]
            shape (8, 8, 4), threads [(4, 2) : (1, 16)],
            a [(8, 4) : (1, 8)],
            b [(8, 4) : (1, 8)],
            c [(8, 8) : (1, 8)]
        }
        $each! {
            /// `mma.m8n8k4` by a quad pair, summing in `f32`; A and B are K-major.
            [SM70_8x8x4_F32F16F16F32_TN]
            shape (8, 8, 4), threads [(4, 2) : (1, 16)],
            a [(8, 4) : (1, 8)],
            b [(8, 4) : (1, 8)],
            c [((2, 2, 2), (2, 2, 2)) : ((1, 16, 4), (8, 2, 32))]
        }
        $each! {
            /// `mma.m8n8k4` by a quad pair, summing in `f32`; A and B are M- and N-major.
            [SM70_8x8x4_F32F16F16F32_NT]
            shape (8, 8, 4), threads [(4, 2) : (1, 16)],
            a [((4, 2), 4) : ((8, 4), 1)],
            b [((4, 2), 4) : ((8, 4), 1)],
            c [((2, 2, 2), (2, 2, 2)) : ((1, 16, 4), (8, 2, 32))]
        }
        $each! {
            /// `mma.m16n8k8` by a warp, on 16-bit floats.
            [SM75_16x8x8_F32F16F16F32_TN, SM80_16x8x8_F16F16F16F16_TN, SM80_16x8x8_F32F16F16F32_TN]
            shape (16, 8, 8), threads [32 : 1],
            a [((4, 8), (2, 2)) : ((32, 1), (16, 8))],
            b [((4, 8), 2) : ((16, 1), 8)],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m8n8k16` by a warp, on 8-bit integers.
            [SM75_8x8x16_S32S8S8S32_TN, SM80_8x8x16_S32S8S8S32_TN]
            shape (8, 8, 16), threads [32 : 1],
            a [((4, 8), 4) : ((32, 1), 8)],
            b [((4, 8), 4) : ((32, 1), 8)],
            c [((4, 8), 2) : ((16, 1), 8)]
        }
        $each! {
            /// `mma.m16n8k16` by a warp, on 16-bit floats.
            [
                SM80_16x8x16_F16F16F16F16_TN,
                SM80_16x8x16_F32F16F16F32_TN,
                SM80_16x8x16_F32BF16BF16F32_TN
            ]
            shape (16, 8, 16), threads [32 : 1],
            a [((4, 8), (2, 2, 2)) : ((32, 1), (16, 8, 128))],
            b [((4, 8), (2, 2)) : ((16, 1), (8, 64))],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m16n8k4` by a warp, on TF32 or `f64`.
            [SM80_16x8x4_F32TF32TF32F32_TN, SM90_16x8x4_F64F64F64F64_TN]
            shape (16, 8, 4), threads [32 : 1],
            a [((4, 8), 2) : ((16, 1), 8)],
            b [((4, 8), 1) : ((8, 1), 0)],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m16n8k8` by a warp, on TF32 or `f64`.
            [SM80_16x8x8_F32TF32TF32F32_TN, SM90_16x8x8_F64F64F64F64_TN]
            shape (16, 8, 8), threads [32 : 1],
            a [((4, 8), (2, 2)) : ((16, 1), (8, 64))],
            b [((4, 8), 2) : ((8, 1), 32)],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m8n8k4` by a warp, on `f64`.
            [SM80_8x8x4_F64F64F64F64_TN]
            shape (8, 8, 4), threads [32 : 1],
            a [((4, 8), 1) : ((8, 1), 0)],
            b [((4, 8), 1) : ((8, 1), 0)],
            c [((4, 8), 2) : ((16, 1), 8)]
        }
        $each! {
            /// `mma.m16n8k16` by a warp, on 8-bit integers.
            [SM80_16x8x16_S32S8S8S32_TN]
            shape (16, 8, 16), threads [32 : 1],
            a [((4, 8), (4, 2)) : ((64, 1), (16, 8))],
            b [((4, 8), 4) : ((32, 1), 8)],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m16n8k32` by a warp, on 8-bit integers or floats.
            [
                SM80_16x8x32_S32S8S8S32_TN,
                SM89_16x8x32_F32E4M3E4M3F32_TN,
                SM89_16x8x32_F32E5M2E5M2F32_TN
            ]
            shape (16, 8, 32), threads [32 : 1],
            a [((4, 8), (4, 2, 2)) : ((64, 1), (16, 8, 256))],
            b [((4, 8), (4, 2)) : ((32, 1), (8, 128))],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m16n8k64` by a warp, on 4-bit integers.
            [SM80_16x8x64_S32S4S4S32_TN]
            shape (16, 8, 64), threads [32 : 1],
            a [((4, 8), (8, 2, 2)) : ((128, 1), (16, 8, 512))],
            b [((4, 8), (8, 2)) : ((64, 1), (8, 256))],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `mma.m16n8k16` by a warp, on `f64`.
            [SM90_16x8x16_F64F64F64F64_TN]
            shape (16, 8, 16), threads [32 : 1],
            a [((4, 8), (2, 4)) : ((16, 1), (8, 64))],
            b [((4, 8), 4) : ((8, 1), 32)],
            c [((4, 8), (2, 2)) : ((32, 1), (16, 8))]
        }
        $each! {
            /// `wgmma.m64n64k8` on TF32; A is in registers.
            [SM90_64x64x8_F32TF32TF32_RS_TN]
            shape (64, 64, 8), threads [128 : 1],
            a [((4, 8, 4), (2, 2)) : ((64, 1, 16), (8, 256))],
            b [(128, (64, 8)) : (0, (1, 64))],
            c [((4, 8, 4), (2, 2, 8)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n64k32` on 8-bit floats; A is in registers.
            [SM90_64x64x32_F32E4M3E4M3_RS_TN]
            shape (64, 64, 32), threads [128 : 1],
            a [((4, 8, 4), (4, 2, 2)) : ((256, 1, 16), (64, 8, 1024))],
            b [(128, (64, 32)) : (0, (1, 64))],
            c [((4, 8, 4), (2, 2, 8)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n8k16` on 16-bit floats; A and B are in shared memory.
            [SM90_64x8x16_F32F16F16_SS]
            shape (64, 8, 16), threads [128 : 1],
            a [(128, (64, 16)) : (0, (1, 64))],
            b [(128, (8, 16)) : (0, (1, 8))],
            c [((4, 8, 4), (2, 2, 1)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n8k16` on 16-bit floats; A is in registers.
            [SM90_64x8x16_F32F16F16_RS]
            shape (64, 8, 16), threads [128 : 1],
            a [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))],
            b [(128, (8, 16)) : (0, (1, 8))],
            c [((4, 8, 4), (2, 2, 1)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n16k16` on 16-bit floats; A and B are in shared memory.
            [SM90_64x16x16_F32F16F16_SS]
            shape (64, 16, 16), threads [128 : 1],
            a [(128, (64, 16)) : (0, (1, 64))],
            b [(128, (16, 16)) : (0, (1, 16))],
            c [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n16k16` on 16-bit floats; A is in registers.
            [SM90_64x16x16_F32F16F16_RS]
            shape (64, 16, 16), threads [128 : 1],
            a [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))],
            b [(128, (16, 16)) : (0, (1, 16))],
            c [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n64k16` on 16-bit floats; A and B are in shared memory.
            [SM90_64x64x16_F32F16F16_SS]
            shape (64, 64, 16), threads [128 : 1],
            a [(128, (64, 16)) : (0, (1, 64))],
            b [(128, (64, 16)) : (0, (1, 64))],
            c [((4, 8, 4), (2, 2, 8)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n64k16` on 16-bit floats; A is in registers.
            [SM90_64x64x16_F32F16F16_RS]
            shape (64, 64, 16), threads [128 : 1],
            a [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))],
            b [(128, (64, 16)) : (0, (1, 64))],
            c [((4, 8, 4), (2, 2, 8)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n128k16` on 16-bit floats; A and B are in shared memory.
            [SM90_64x128x16_F32F16F16_SS]
            shape (64, 128, 16), threads [128 : 1],
            a [(128, (64, 16)) : (0, (1, 64))],
            b [(128, (128, 16)) : (0, (1, 128))],
            c [((4, 8, 4), (2, 2, 16)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n128k16` on 16-bit floats; A is in registers.
            [SM90_64x128x16_F32F16F16_RS]
            shape (64, 128, 16), threads [128 : 1],
            a [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))],
            b [(128, (128, 16)) : (0, (1, 128))],
            c [((4, 8, 4), (2, 2, 16)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n256k16` on 16-bit floats; A and B are in shared memory.
            [SM90_64x256x16_F32F16F16_SS]
            shape (64, 256, 16), threads [128 : 1],
            a [(128, (64, 16)) : (0, (1, 64))],
            b [(128, (256, 16)) : (0, (1, 256))],
            c [((4, 8, 4), (2, 2, 32)) : ((128, 1, 16), (64, 8, 512))]
        }
        $each! {
            /// `wgmma.m64n256k16` on 16-bit floats; A is in registers.
            [SM90_64x256x16_F32F16F16_RS]
            shape (64, 256, 16), threads [128 : 1],
            a [((4, 8, 4), (2, 2, 2)) : ((128, 1, 16), (64, 8, 512))],
            b [(128, (256, 16)) : (0, (1, 256))],
            c [((4, 8, 4), (2, 2, 32)) : ((128, 1, 16), (64, 8, 512))]
        }
    };
}

pub(crate) use mma_atoms;
