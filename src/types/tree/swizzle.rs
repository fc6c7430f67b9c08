//! The second parameter of a layout's type: its swizzle, and the offset kept inside it.

use super::index::Cursor;
use crate::{
    types::{
        number::{
            Add, Binary, Divides, False, If, Inert, IsStaticStep, IsZero, Least, Less, Magnitude,
            Nat, Not, One, Or, Step, Sub, True, Truth, Zero,
        },
        verdict::{Both, Need, Pass, Verdict, rule},
    },
    value::SwizzleBits,
};
use core::marker::PhantomData;

/// The `Z` of a `Layout<A, Z>`: no swizzle, or a swizzle with the offset that is kept inside it.
///
/// It is the bound for code that takes swizzled and plain layouts alike.
pub trait Swizzling: SwizzleState {}

impl<Z: SwizzleState> Swizzling for Z {}

/// [`Unswizzled`], or an [`Xor`].
pub trait SwizzleState: Inert {
    const BITS: SwizzleBits;
    const AT_ZERO: Self;

    /// Whether there is a swizzle.
    type IsSwizzled: Truth;
    /// The offset that is added before it applies.
    type Offset: Step;
    /// The least stride that can be added before or after the swizzle alike.
    type Period: Nat;
    /// The same swizzle around a run-time offset.
    type Moved: SwizzleState<Moved = Self::Moved>;
    /// Whether its two fields are apart, and fit an offset.
    type Validity: Verdict;
    /// The same swizzle with its fields `Down` bits lower, then `Up` bits higher.
    type Rebased<Down: Binary, Up: Binary>: SwizzleState;
    /// Whether aligned groups of `Factor` offsets stay whole.
    type KeepsGroups<Factor: Nat>: Verdict;
    /// Whether each offset can be split into `Factor` parts.
    type SplitsInto<Factor: Nat>: Verdict;

    fn inner_offset(self) -> isize;
    /// Where the offset is static or absent, `inner_offset` must be 0.
    fn around(inner_offset: isize) -> Self;
}

/// The absence of a swizzle: the default `Z` of a `Layout<A, Z>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unswizzled;

impl SwizzleState for Unswizzled {
    const BITS: SwizzleBits = SwizzleBits::NONE;
    const AT_ZERO: Self = Self;

    type IsSwizzled = False;
    type Offset = Zero;
    type Period = One;
    type Moved = Self;
    type Validity = Pass;
    type Rebased<Down: Binary, Up: Binary> = Self;
    type KeepsGroups<Factor: Nat> = Pass;
    type SplitsInto<Factor: Nat> = Pass;

    #[inline(always)]
    fn inner_offset(self) -> isize {
        0
    }

    #[inline(always)]
    fn around(_: isize) -> Self {
        Self
    }
}

/// `Swizzle<B, M, S>`, applied after `Offset` is added.
pub struct Xor<B, M, S, Offset: Step>(Offset::Held, PhantomData<fn(B, M, S)>);

impl<B, M, S, Offset: Step> Clone for Xor<B, M, S, Offset> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<B, M, S, Offset: Step> Copy for Xor<B, M, S, Offset> {}

/// The bits that a swizzle may span.
type MaxWidth = typenum::U<{ SwizzleBits::MAX_WIDTH }>;
/// The bits that `Swizzle<B, M, S>` spans.
type Width<B, M, S> = Add<Add<B, M>, Magnitude<S>>;
/// 2 to the power `N`.
type PowerOfTwo<N> = <N as Binary>::Shifting<One>;
/// How many times 2 divides the static number `N`.
pub type Twos<N> = <Least<N> as Binary>::Twos;
/// A swizzle's type must change with the factor, so the factor must be static.
type GroupRule<Holds, B, M, Factor> = Both<
    Need<<Factor as Nat>::IsStatic, rule::NotStatic>,
    Need<Or<IsZero<B>, Holds>, rule::SwizzleSplitsVector, PowerOfTwo<M>, Factor>,
>;

impl<B: Binary, M: Binary, S: Step, Offset: Step> SwizzleState for Xor<B, M, S, Offset> {
    const BITS: SwizzleBits =
        SwizzleBits { bits: B::SATURATED, base: M::SATURATED, shift: S::SIGNED };
    const AT_ZERO: Self = Self(Offset::UNSET, PhantomData);

    type IsSwizzled = True;
    type Offset = Offset;
    type Period = If<IsZero<B>, One, PowerOfTwo<Least<Width<B, M, S>>>>;
    type Moved = Xor<B, M, S, isize>;
    type Validity = Both<
        Need<Not<Less<Magnitude<S>, B>>, rule::SwizzleOverlap, B, Magnitude<S>>,
        Need<Not<Less<MaxWidth, Width<B, M, S>>>, rule::SwizzleTooWide, Width<B, M, S>, MaxWidth>,
    >;
    type Rebased<Down: Binary, Up: Binary> = Xor<B, Up::Plus<Least<Sub<M, Down>>>, S, Offset>;
    type KeepsGroups<Factor: Nat> = GroupRule<Divides<Factor, PowerOfTwo<M>>, B, M, Factor>;
    type SplitsInto<Factor: Nat> =
        GroupRule<Divides<Factor, PowerOfTwo<Twos<Factor>>>, B, M, Factor>;

    #[inline(always)]
    fn inner_offset(self) -> isize {
        Offset::read(self.0)
    }

    #[inline(always)]
    fn around(inner_offset: isize) -> Self {
        Self(Offset::hold(inner_offset), PhantomData)
    }
}

/// The swizzle `Z` after a slice, which keeps a run-time offset inside it.
pub type Moved<Z> = <Z as SwizzleState>::Moved;

/// An offset under the swizzle `Z`, in two parts: `outside + swizzle(inside)`.
///
/// Static strides that are multiples of the swizzle's period stay outside, so a loop over them does
/// not repeat the XOR. Without a swizzle, everything does.
#[derive(Clone, Copy)]
pub struct Position<Z, I = isize> {
    pub outside: I,
    pub inside: I,
    swizzle: PhantomData<Z>,
}

impl<Z: SwizzleState, I: Cursor> Cursor for Position<Z, I> {
    const NARROW: bool = I::NARROW;

    #[inline(always)]
    fn advance<D: Step>(&mut self, steps: usize, stride: isize) {
        let commutes = const {
            !Z::IsSwizzled::PROVEN
                || (IsStaticStep::<D>::PROVEN && D::SIGNED % Z::BITS.period() == 0)
        };
        if commutes {
            self.outside.advance::<D>(steps, stride);
        } else {
            self.inside.advance::<D>(steps, stride);
        }
    }
}

impl<Z: SwizzleState> Position<Z> {
    #[inline(always)]
    pub fn start(swizzle: Z) -> Self {
        Self { outside: 0, inside: swizzle.inner_offset(), swizzle: PhantomData }
    }

    #[inline(always)]
    pub fn offset(self) -> isize {
        self.outside.wrapping_add(Z::BITS.apply(self.inside))
    }
}

/// For layouts whose offsets and swizzle are known to fit 32 bits.
impl<Z: SwizzleState> Position<Z, i32> {
    #[inline(always)]
    pub fn start_narrow(swizzle: Z) -> Self {
        Self { outside: 0, inside: swizzle.inner_offset() as i32, swizzle: PhantomData }
    }

    #[inline(always)]
    pub fn narrow_offset(self) -> i32 {
        self.outside.wrapping_add(Z::BITS.apply(self.inside as isize) as i32)
    }
}
