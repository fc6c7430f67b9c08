//! The blocks of shared memory that `wgmma` can read.

/// Calls `$each!` once for each shared-memory atom.
///
/// `layout` sends (M or N, K) to a bit's offset, and `swizzle` is (bits, base, shift) on that
/// offset. An upcast by the width of an element, in bits, gives the atom in elements.
macro_rules! smem_atoms {
    ($each:ident) => {
        $each! {
            /// Eight runs of 16 bytes along K, not swizzled.
            [Layout_K_INTER_Atom]
            swizzle (0, 7, 3), layout [(8, 128) : (128, 1)]
        }
        $each! {
            /// Eight runs of 32 bytes along K, swizzled in 16-byte units.
            [Layout_K_SW32_Atom]
            swizzle (1, 7, 3), layout [(8, 256) : (256, 1)]
        }
        $each! {
            /// Eight runs of 64 bytes along K, swizzled in 16-byte units.
            [Layout_K_SW64_Atom]
            swizzle (2, 7, 3), layout [(8, 512) : (512, 1)]
        }
        $each! {
            /// Eight runs of 128 bytes along K, swizzled in 16-byte units.
            [Layout_K_SW128_Atom]
            swizzle (3, 7, 3), layout [(8, 1024) : (1024, 1)]
        }
        $each! {
            /// Eight runs of 16 bytes along M or N, not swizzled.
            [Layout_MN_INTER_Atom]
            swizzle (0, 7, 3), layout [(128, 8) : (1, 128)]
        }
        $each! {
            /// Eight runs of 32 bytes along M or N, swizzled in 16-byte units.
            [Layout_MN_SW32_Atom]
            swizzle (1, 7, 3), layout [(256, 8) : (1, 256)]
        }
        $each! {
            /// Eight runs of 64 bytes along M or N, swizzled in 16-byte units.
            [Layout_MN_SW64_Atom]
            swizzle (2, 7, 3), layout [(512, 8) : (1, 512)]
        }
        $each! {
            /// Eight runs of 128 bytes along M or N, swizzled in 16-byte units.
            [Layout_MN_SW128_Atom]
            swizzle (3, 7, 3), layout [(1024, 8) : (1, 1024)]
        }
    };
}

pub(crate) use smem_atoms;
