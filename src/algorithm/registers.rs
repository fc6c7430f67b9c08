//! The vector instructions of `copy`: SSE2 on x86-64, which every such processor has.
//!
//! Elements may hold padding, which the `core::arch` functions must never read. So registers are
//! `MaybeUninit`, and only `asm!` touches them.

/// The bytes in a register.
pub const WIDTH: usize = 16;
/// The bytes in a cache line.
pub const LINE: usize = 64;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
pub use sse2::*;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
pub use portable::*;

/// The side of the square that `transpose_square` takes: a register's worth of elements.
pub const fn side<T>() -> usize {
    if matches!(size_of::<T>(), 1 | 2 | 4 | 8) { WIDTH / size_of::<T>() } else { 1 }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod sse2 {
    use super::{LINE, WIDTH, side};
    use core::{
        arch::{asm, x86_64 as arch},
        mem::MaybeUninit,
    };

    type Register = MaybeUninit<arch::__m128i>;

    pub const CAN_STREAM: bool = true;

    /// Mixing the old encoding into AVX code stalls some processors.
    #[cfg(target_feature = "avx")]
    macro_rules! encoded {
        ($name:literal, $target:literal, $source:literal) => {
            concat!("v", $name, " ", $target, ", ", $target, ", ", $source)
        };
        ($text:expr) => {
            concat!("v", $text)
        };
    }

    #[cfg(not(target_feature = "avx"))]
    macro_rules! encoded {
        ($name:literal, $target:literal, $source:literal) => {
            concat!($name, " ", $target, ", ", $source)
        };
        ($text:expr) => {
            $text
        };
    }

    /// Operand 0 as a register of a pointer's width. On the x32 target, the upper half is undefined.
    #[cfg(target_pointer_width = "64")]
    macro_rules! pointer {
        () => {
            "{0:r}"
        };
    }
    #[cfg(target_pointer_width = "32")]
    macro_rules! pointer {
        () => {
            "{0:e}"
        };
    }

    macro_rules! unpack {
        ($name:literal, $left:expr, $right:expr) => {{
            let mut result: Register = $left;
            // SAFETY: an SSE2 instruction that moves bytes between the two registers it names.
            unsafe {
                asm!(
                    encoded!($name, "{0}", "{1}"),
                    inout(xmm_reg) result,
                    in(xmm_reg) $right,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }};
    }

    /// The elements of `a` and `b` in turn.
    #[inline(always)]
    fn interleave<T>(a: Register, b: Register) -> [Register; 2] {
        match size_of::<T>() {
            1 => [unpack!("punpcklbw", a, b), unpack!("punpckhbw", a, b)],
            2 => [unpack!("punpcklwd", a, b), unpack!("punpckhwd", a, b)],
            4 => [unpack!("punpckldq", a, b), unpack!("punpckhdq", a, b)],
            _ => [unpack!("punpcklqdq", a, b), unpack!("punpckhqdq", a, b)],
        }
    }

    /// Copies a square whose rows are `from_pitch` apart to columns that are `to_pitch` apart.
    ///
    /// Only `height` rows are read, and the last stands in for the others. Only `width` columns are
    /// written, in order.
    ///
    /// # Safety
    /// `side::<T>()` is 2 or more, and that many elements are readable in each of those rows, and
    /// writable in each of those columns. `height` is not 0.
    #[inline(always)]
    pub unsafe fn transpose_square<T>(
        to: *mut T,
        to_pitch: isize,
        from: *const T,
        from_pitch: isize,
        [height, width]: [usize; 2],
    ) {
        let side = const { side::<T>() };
        let mut rows = [Register::uninit(); WIDTH];
        for (row, register) in rows[..side].iter_mut().enumerate() {
            let start = from.wrapping_offset(row.min(height - 1) as isize * from_pitch);
            // SAFETY: a row of the readable square fills one register exactly.
            *register = unsafe { start.cast::<Register>().read_unaligned() };
        }
        // Each perfect shuffle rotates the bits of (row, column) by one place.
        for _ in 0..const { super::side::<T>().ilog2() } {
            let before = rows;
            for row in 0..side / 2 {
                [rows[2 * row], rows[2 * row + 1]] =
                    interleave::<T>(before[row], before[row + side / 2]);
            }
        }
        for (column, register) in rows[..side].iter().enumerate() {
            let start = to.wrapping_offset(column as isize * to_pitch);
            if column < width {
                // SAFETY: a column of the writable square holds one register exactly.
                unsafe { start.cast::<Register>().write_unaligned(*register) };
            }
        }
    }

    /// Writes one cache line without first reading it into the cache.
    ///
    /// # Safety
    /// `from` is readable and `to` writable for [`LINE`] bytes, and `to` is aligned to that many.
    /// [`finish_streaming`] comes before any other access to the line.
    #[inline(always)]
    pub unsafe fn stream_line(to: *mut u8, from: *const u8) {
        // SAFETY: `from` is readable for a line.
        let line = unsafe { from.cast::<[Register; LINE / WIDTH]>().read_unaligned() };
        for (part, register) in line.into_iter().enumerate() {
            // SAFETY: the address is aligned to a register and lies in the writable line.
            unsafe {
                asm!(
                    encoded!(concat!("movntdq [", pointer!(), "], {1}")),
                    in(reg) to.wrapping_add(part * WIDTH),
                    in(xmm_reg) register,
                    options(nostack, preserves_flags),
                );
            }
        }
    }

    /// Orders streamed writes before all later ones.
    #[inline(always)]
    pub fn finish_streaming() {
        // SAFETY: SSE is part of the target.
        unsafe { arch::_mm_sfence() }
    }

    #[inline(always)]
    pub fn prefetch<T>(address: *const T) {
        // SAFETY: SSE is part of the target, and a prefetch may name any address.
        unsafe { arch::_mm_prefetch::<{ arch::_MM_HINT_T1 }>(address.cast()) }
    }
}

/// The same functions, with the same contracts, in plain Rust.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
#[allow(clippy::missing_safety_doc)]
mod portable {
    pub const CAN_STREAM: bool = false;

    #[inline(always)]
    pub unsafe fn transpose_square<T>(
        to: *mut T,
        to_pitch: isize,
        from: *const T,
        from_pitch: isize,
        [height, width]: [usize; 2],
    ) {
        for column in 0..width as isize {
            for row in 0..height as isize {
                let to = to.wrapping_offset(column * to_pitch + row);
                // SAFETY: both elements lie in their squares.
                unsafe {
                    to.copy_from_nonoverlapping(from.wrapping_offset(row * from_pitch + column), 1)
                };
            }
        }
    }

    #[inline(always)]
    pub unsafe fn stream_line(to: *mut u8, from: *const u8) {
        // SAFETY: one is readable and the other writable for a line.
        unsafe { to.copy_from_nonoverlapping(from, super::LINE) }
    }

    pub fn finish_streaming() {}

    pub fn prefetch<T>(_: *const T) {}
}
