//! Copy instructions.

/// Calls `$each!` once for each group of copy atoms that share their tables.
///
/// `threads` sends an atom's thread to its lane. `source` and `destination` send (thread, bit) to
/// the number of a bit among all those that the instruction moves. `reference` is the one of the
/// two that a tiled copy's thread-value layout describes: the side that is in registers.
macro_rules! copy_atoms {
    ($each:ident) => {
        $each! {
            /// One thread moves one byte.
            [UniversalCopy_1B]
            threads [1 : 0],
            source [(1, 8) : (0, 1)],
            destination [(1, 8) : (0, 1)],
            reference [(1, 8) : (0, 1)]
        }
        $each! {
            /// One thread moves 2 contiguous bytes.
            [UniversalCopy_2B]
            threads [1 : 0],
            source [(1, 16) : (0, 1)],
            destination [(1, 16) : (0, 1)],
            reference [(1, 16) : (0, 1)]
        }
        $each! {
            /// One thread moves 4 contiguous bytes.
            [UniversalCopy_4B, SM80_CP_ASYNC_CACHEALWAYS_4B]
            threads [1 : 0],
            source [(1, 32) : (0, 1)],
            destination [(1, 32) : (0, 1)],
            reference [(1, 32) : (0, 1)]
        }
        $each! {
            /// One thread moves 8 contiguous bytes.
            [UniversalCopy_8B, SM80_CP_ASYNC_CACHEALWAYS_8B]
            threads [1 : 0],
            source [(1, 64) : (0, 1)],
            destination [(1, 64) : (0, 1)],
            reference [(1, 64) : (0, 1)]
        }
        $each! {
            /// One thread moves 16 contiguous bytes.
            [UniversalCopy_16B, SM80_CP_ASYNC_CACHEALWAYS_16B, SM80_CP_ASYNC_CACHEGLOBAL_16B]
            threads [1 : 0],
            source [(1, 128) : (0, 1)],
            destination [(1, 128) : (0, 1)],
            reference [(1, 128) : (0, 1)]
        }
        $each! {
            /// One thread moves 32 contiguous bytes.
            [UniversalCopy_32B]
            threads [1 : 0],
            source [(1, 256) : (0, 1)],
            destination [(1, 256) : (0, 1)],
            reference [(1, 256) : (0, 1)]
        }
        $each! {
            /// One thread moves 64 contiguous bytes.
            [UniversalCopy_64B]
            threads [1 : 0],
            source [(1, 512) : (0, 1)],
            destination [(1, 512) : (0, 1)],
            reference [(1, 512) : (0, 1)]
        }
        $each! {
            /// `ldmatrix.x1`: a warp loads one 8×8 matrix of 16-bit elements.
            [SM75_U32x1_LDSM_N]
            threads [32 : 1],
            source [((8, 4), 128) : ((128, 0), 1)],
            destination [(32, 32) : (32, 1)],
            reference [(32, 32) : (32, 1)]
        }
        $each! {
            /// `ldmatrix.x2`: a warp loads two 8×8 matrices of 16-bit elements.
            [SM75_U32x2_LDSM_N]
            threads [32 : 1],
            source [((16, 2), 128) : ((128, 0), 1)],
            destination [(32, (32, 2)) : (32, (1, 1024))],
            reference [(32, (32, 2)) : (32, (1, 1024))]
        }
        $each! {
            /// `ldmatrix.x4`: a warp loads four 8×8 matrices of 16-bit elements.
            [SM75_U32x4_LDSM_N]
            threads [32 : 1],
            source [(32, 128) : (128, 1)],
            destination [(32, (32, 4)) : (32, (1, 1024))],
            reference [(32, (32, 4)) : (32, (1, 1024))]
        }
        $each! {
            /// `ldmatrix.x1.trans`: a warp loads one 8×8 matrix of 16-bit elements.
            [SM75_U16x2_LDSM_T]
            threads [32 : 1],
            source [((8, 4), 128) : ((128, 0), 1)],
            destination [((4, 8), (16, 2)) : ((256, 16), (1, 128))],
            reference [((4, 8), (16, 2)) : ((256, 16), (1, 128))]
        }
        $each! {
            /// `ldmatrix.x2.trans`: a warp loads two 8×8 matrices of 16-bit elements.
            [SM75_U16x4_LDSM_T]
            threads [32 : 1],
            source [((16, 2), 128) : ((128, 0), 1)],
            destination [((4, 8), (16, 2, 2)) : ((256, 16), (1, 128, 1024))],
            reference [((4, 8), (16, 2, 2)) : ((256, 16), (1, 128, 1024))]
        }
        $each! {
            /// `ldmatrix.x4.trans`: a warp loads four 8×8 matrices of 16-bit elements.
            [SM75_U16x8_LDSM_T]
            threads [32 : 1],
            source [(32, 128) : (128, 1)],
            destination [((4, 8), (16, 2, 4)) : ((256, 16), (1, 128, 1024))],
            reference [((4, 8), (16, 2, 4)) : ((256, 16), (1, 128, 1024))]
        }
        $each! {
            /// `stmatrix.x1`: a warp stores one 8×8 matrix of 16-bit elements.
            [SM90_U32x1_STSM_N]
            threads [32 : 1],
            source [(32, 32) : (32, 1)],
            destination [((8, 4), 128) : ((128, 0), 1)],
            reference [(32, 32) : (32, 1)]
        }
        $each! {
            /// `stmatrix.x2`: a warp stores two 8×8 matrices of 16-bit elements.
            [SM90_U32x2_STSM_N]
            threads [32 : 1],
            source [(32, (32, 2)) : (32, (1, 1024))],
            destination [((16, 2), 128) : ((128, 0), 1)],
            reference [(32, (32, 2)) : (32, (1, 1024))]
        }
        $each! {
            /// `stmatrix.x4`: a warp stores four 8×8 matrices of 16-bit elements.
            [SM90_U32x4_STSM_N]
            threads [32 : 1],
            source [(32, (32, 4)) : (32, (1, 1024))],
            destination [(32, 128) : (128, 1)],
            reference [(32, (32, 4)) : (32, (1, 1024))]
        }
        $each! {
            /// `stmatrix.x1.trans`: a warp stores one 8×8 matrix of 16-bit elements.
            [SM90_U16x2_STSM_T]
            threads [32 : 1],
            source [((4, 8), (16, 2)) : ((256, 16), (1, 128))],
            destination [((8, 4), 128) : ((128, 0), 1)],
            reference [((4, 8), (16, 2)) : ((256, 16), (1, 128))]
        }
        $each! {
            /// `stmatrix.x2.trans`: a warp stores two 8×8 matrices of 16-bit elements.
            [SM90_U16x4_STSM_T]
            threads [32 : 1],
            source [((4, 8), (16, 2, 2)) : ((256, 16), (1, 128, 1024))],
            destination [((16, 2), 128) : ((128, 0), 1)],
            reference [((4, 8), (16, 2, 2)) : ((256, 16), (1, 128, 1024))]
        }
        $each! {
            /// `stmatrix.x4.trans`: a warp stores four 8×8 matrices of 16-bit elements.
            [SM90_U16x8_STSM_T]
            threads [32 : 1],
            source [((4, 8), (16, 2, 4)) : ((256, 16), (1, 128, 1024))],
            destination [(32, 128) : (128, 1)],
            reference [((4, 8), (16, 2, 4)) : ((256, 16), (1, 128, 1024))]
        }
    };
}

pub(crate) use copy_atoms;
