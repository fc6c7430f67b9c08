//! A swizzle as users write it.

use super::argument::{Const, Lifted, Sealed, StaticInt};
use crate::{
    error::{Named, or_stop_build},
    types::{
        number::{Step, Zero},
        tree::{Swizzling, Xor},
    },
    value::SwizzleBits,
};
use core::fmt;

/// CuTe's `Swizzle<B, M, S>`: XORs one field of `B` bits of an offset into another.
///
/// The lower field starts at bit `M`, and the other `|S|` bits higher. A positive `S` changes the
/// lower one. Runs of `2^M` offsets stay whole. `|S|` must be at least `B`.
///
/// ```
/// use modewise::prelude::*;
///
/// let tile = layout!((8, 64) : (64, 1)).swizzled(Swizzle::<3, 3, 3>);
/// assert_eq!(tile.to_string(), "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)");
/// assert_eq!(tile.at((2, 8)), 152);
/// assert_eq!(Swizzle::<3, 3, 3>.apply(136), 152);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Swizzle<const B: usize, const M: usize, const S: isize>;

impl<const B: usize, const M: usize, const S: isize> Swizzle<B, M, S> {
    const BITS: SwizzleBits = SwizzleBits { bits: B, base: M, shift: S };

    /// The swizzled offset. A swizzle is its own inverse. Invalid parameters stop the build.
    #[inline(always)]
    pub const fn apply(self, offset: isize) -> isize {
        const { or_stop_build::<Self>(Self::BITS.check()) };
        Self::BITS.apply(offset)
    }
}

impl<const B: usize, const M: usize, const S: isize> Named for Swizzle<B, M, S> {
    const NAME: &'static str = "swizzle";

    type Title = ();
}

impl<const B: usize, const M: usize, const S: isize> fmt::Display for Swizzle<B, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::BITS.fmt(f)
    }
}

impl<const B: usize, const M: usize, const S: isize> fmt::Debug for Swizzle<B, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Any [`Swizzle`]: the bound for code that is generic over one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a swizzle",
    label = "write `Swizzle::<B, M, S>`, spanning at most 62 bits"
)]
pub trait AnySwizzle: Sealed + Default {
    /// The `Z` of a layout that has this swizzle.
    #[doc(hidden)]
    type Lowered: Swizzling;
}

impl<const B: usize, const M: usize, const S: isize> Sealed for Swizzle<B, M, S> {}

#[diagnostic::do_not_recommend]
impl<const B: usize, const M: usize, const S: isize> AnySwizzle for Swizzle<B, M, S>
where
    Const<B>: StaticInt,
    Const<M>: StaticInt,
    Shift<S>: StaticShift,
{
    type Lowered = Xor<Lifted<B>, Lifted<M>, <Shift<S> as StaticShift>::Type, Zero>;
}

/// A swizzle's signed shift, as a const generic.
pub struct Shift<const PLACES: isize>;

/// Gives it a type. The build script writes the impls.
pub trait StaticShift {
    /// The shift as a static stride.
    type Type: Step;
}

include!(concat!(env!("OUT_DIR"), "/shifts.rs"));
