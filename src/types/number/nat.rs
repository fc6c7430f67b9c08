//! Natural numbers, static or not, and arithmetic on any mix of them.
//!
//! Each operation is a type alias and a function of the same name. The alias is static when its
//! operands are, or when an identity such as `0 * n` decides it. All are total: sums and products
//! saturate, differences stop at zero, and a divisor of 0 counts as 1.

use super::{
    binary::{Binary, Bit, Ratio, RatioOf},
    hex::{Digit, Hex},
    stride::Step,
    truth::{False, If, Not, Or, True, Truth, Unknown},
};
use core::panic::{RefUnwindSafe, UnwindSafe};
use typenum::{U0, U1};

/// Data with every auto trait, so that generic code can rely on them.
pub trait Inert: Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Inert for T {}

/// A typenum unsigned integer, or `usize` for a number known only at run time.
pub trait Nat: Copy + Default + 'static {
    /// The static value, or 0.
    const VALUE: usize;
    const BLANK: Self::Stored;

    /// What a leaf stores: nothing, or the value.
    type Stored: Inert;
    /// Whether the number is known at compile time.
    type IsStatic: Truth;
    /// `Self == 0`.
    type IsZero: Truth;
    /// `Self == 1`.
    type IsOne: Truth;
    /// The static value, or zero: a lower bound.
    type Least: Binary;
    /// `Self`, as a stride.
    type AsStep: Step;
    /// `-Self`, as a stride.
    type AsNegativeStep: Step;
    /// The decimal digits, for an error to print.
    type Decimal;

    /// `F(Self, R)`. It asks `R`, by one of the next two, so that the case of both is known.
    type Compute<F: Arithmetic, R: Nat>: Nat;
    /// `F(L, Self)`.
    type ComputeWithStaticLeft<F: Arithmetic, L: Binary>: Nat;
    /// `F(a run-time number, Self)`.
    type ComputeWithDynamicLeft<F: Arithmetic>: Nat;
    /// Like `Compute`, for a relation.
    type Compare<F: Comparison, R: Nat>: Truth;
    /// Whether `F(L, Self)` holds.
    type CompareWithStaticLeft<F: Comparison, L: Binary>: Truth;
    /// Whether `F(a run-time number, Self)` holds.
    type CompareWithDynamicLeft<F: Comparison>: Truth;

    fn store(value: usize) -> Self::Stored;
    fn load(stored: Self::Stored) -> usize;
}

impl<N: Binary> Nat for N {
    const VALUE: usize = N::SATURATED;
    const BLANK: () = ();

    type Stored = ();
    type IsStatic = True;
    type IsZero = N::IsNought;
    type IsOne = <N::IsOdd as Bit>::Both<<N::Half as Binary>::IsNought>;
    type Least = N;
    type AsStep = N;
    type AsNegativeStep = N::Negative;
    type Decimal = <N::IsNought as Bit>::Pick<Digit<0, ()>, <N::Hex as Hex>::Decimal>;
    type Compute<F: Arithmetic, R: Nat> = R::ComputeWithStaticLeft<F, N>;
    type ComputeWithStaticLeft<F: Arithmetic, L: Binary> = F::BothStatic<L, N>;
    type ComputeWithDynamicLeft<F: Arithmetic> = F::RightStatic<N>;
    type Compare<F: Comparison, R: Nat> = R::CompareWithStaticLeft<F, N>;
    type CompareWithStaticLeft<F: Comparison, L: Binary> = F::BothStatic<L, N>;
    type CompareWithDynamicLeft<F: Comparison> = F::RightStatic<N>;

    #[inline(always)]
    fn store(value: usize) {
        debug_assert!(value == N::SATURATED, "a type and its formula disagree");
    }

    #[inline(always)]
    fn load((): ()) -> usize {
        N::SATURATED
    }
}

impl Nat for usize {
    const VALUE: usize = 0;
    const BLANK: usize = 0;

    type Stored = usize;
    type IsStatic = False;
    type IsZero = Unknown;
    type IsOne = Unknown;
    type Least = U0;
    type AsStep = isize;
    type AsNegativeStep = isize;
    type Decimal = ();
    type Compute<F: Arithmetic, R: Nat> = R::ComputeWithDynamicLeft<F>;
    type ComputeWithStaticLeft<F: Arithmetic, L: Binary> = F::LeftStatic<L>;
    type ComputeWithDynamicLeft<F: Arithmetic> = usize;
    type Compare<F: Comparison, R: Nat> = R::CompareWithDynamicLeft<F>;
    type CompareWithStaticLeft<F: Comparison, L: Binary> = F::LeftStatic<L>;
    type CompareWithDynamicLeft<F: Comparison> = Unknown;

    #[inline(always)]
    fn store(value: usize) -> usize {
        value
    }

    #[inline(always)]
    fn load(stored: usize) -> usize {
        stored
    }
}

/// A function of two numbers, given for each case in which one is static.
pub trait Arithmetic {
    /// The result for two static operands.
    type BothStatic<A: Binary, B: Binary>: Nat;
    /// The result if only the left one is static.
    type LeftStatic<A: Binary>: Nat;
    /// The result if only the right one is static.
    type RightStatic<B: Binary>: Nat;
}

/// A relation between two numbers, given for each case in which one is static.
pub trait Comparison {
    /// The result for two static operands.
    type BothStatic<A: Binary, B: Binary>: Truth;
    /// The result if only the left one is static.
    type LeftStatic<A: Binary>: Truth;
    /// The result if only the right one is static.
    type RightStatic<B: Binary>: Truth;
}

macro_rules! operations {
    ($kind:ident $apply:ident -> $value:ty {$(
        $name:ident by $marker:ident($a:ident, $b:ident) $body:block
            both $both:ty, left $left:ty, right $right:ty;
    )*}) => {$(
        pub enum $marker {}

        impl $kind for $marker {
            type BothStatic<A: Binary, B: Binary> = $both;
            type LeftStatic<A: Binary> = $left;
            type RightStatic<B: Binary> = $right;
        }

        pub type $name<A, B> = <A as Nat>::$apply<$marker, B>;

        #[inline(always)]
        pub const fn $name($a: usize, $b: usize) -> $value $body
    )*};
}

/// `N` if it is zero, else a run-time number.
type ZeroOrDynamic<N> = If<IsZero<N>, U0, usize>;

operations!(Arithmetic Compute -> usize {
    Add by Addition(a, b) { a.saturating_add(b) }
        both A::Plus<B>, left usize, right usize;
    Sub by Subtraction(a, b) { a.saturating_sub(b) }
        both <A::Below<B> as Bit>::ZeroOrDifference<A, B>, left ZeroOrDynamic<A>, right usize;
    Mul by Multiplication(a, b) { a.saturating_mul(b) }
        both A::Product<B>, left ZeroOrDynamic<A>, right ZeroOrDynamic<B>;
    Div by Division(a, b) { a / if b == 0 { 1 } else { b } }
        both <RatioOf<A, B> as Ratio>::Floor, left ZeroOrDynamic<A>, right usize;
    CeilDiv by CeilingDivision(a, b) { a.div_ceil(if b == 0 { 1 } else { b }) }
        both <RatioOf<A, B> as Ratio>::Ceiling,
        left If<Or<IsZero<A>, IsOne<A>>, A, usize>,
        right usize;
});

operations!(Comparison Compare -> bool {
    Less by Ordering(a, b) { a < b }
        both A::Below<B>, left Unknown, right <Not<IsZero<B>> as Truth>::AtMostUnknown;
    Equal by Equality(a, b) { a == b }
        both A::Is<B>, left Unknown, right Unknown;
    Divides by Divisibility(a, b) { b.is_multiple_of(a) }
        both <<A::IsNought as Bit>::Both<<B::IsNought as Bit>::Flipped> as Bit>::Unless<<RatioOf<B, A> as Ratio>::IsExact>,
        left <IsOne<A> as Truth>::AtLeastUnknown,
        right <IsZero<B> as Truth>::AtLeastUnknown;
});

/// `N == 0`.
pub type IsZero<N> = <N as Nat>::IsZero;
/// `N == 1`.
pub type IsOne<N> = <N as Nat>::IsOne;
/// `N` if it is static, else 0.
pub type Least<N> = <N as Nat>::Least;
/// The number `N` as a stride.
pub type AsStep<N> = <N as Nat>::AsStep;
/// The static number 0.
pub type Zero = U0;
/// The static number 1.
pub type One = U1;

pub const Zero: usize = 0;
pub const One: usize = 1;

#[inline(always)]
pub const fn IsZero(n: usize) -> bool {
    n == 0
}

#[inline(always)]
pub const fn IsOne(n: usize) -> bool {
    n == 1
}
