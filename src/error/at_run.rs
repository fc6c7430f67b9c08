//! The panic of the short forms, kept as cheap for the caller as Rust's own bounds check.

#![allow(unsafe_code)]

use super::{LayoutError, Rule};
use core::mem::{MaybeUninit, transmute};

type Word = MaybeUninit<usize>;

/// Panics with `error`. Its rule travels as three words in registers: passed whole, it would give
/// each function that may refuse a stack frame.
#[inline(always)]
#[track_caller]
pub fn refuse(error: LayoutError) -> ! {
    // Formatting would give every GPU kernel a stack frame, for text that a trap cannot show.
    if cfg!(target_arch = "nvptx64") {
        panic!("modewise refused an operation")
    }
    // SAFETY: a `Word` holds any bytes, and the callee gets them all, in order.
    unsafe {
        let [x, y, z] = transmute::<Rule, [Word; 3]>(error.rule);
        refuse_words(x, y, z, error.operation)
    }
}

/// # Safety
///
/// `x`, `y` and `z` must be the words of a [`Rule`], in order.
#[cold]
#[inline(never)]
#[track_caller]
unsafe fn refuse_words(x: Word, y: Word, z: Word, operation: &'static str) -> ! {
    // SAFETY: the caller's duty.
    let rule = unsafe { transmute::<[Word; 3], Rule>([x, y, z]) };
    panic!("{}", LayoutError::new(operation, rule))
}

#[cold]
#[inline(never)]
#[track_caller]
pub fn refuse_with_site(error: LayoutError) -> ! {
    panic!("{error}")
}
