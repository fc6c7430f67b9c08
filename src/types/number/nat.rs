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

/// Writes `Nat` from a table of operations. A row gives the operation on values, then on the types `A`
/// and `B`: where both are static, only the left, only the right, and neither.
macro_rules! nat_with {
    ($(
        $(#[$doc:meta])*
        $name:ident($a:ident, $b:ident) -> $value:ty $body:block
        $sort:ident by $after_static:ident, $after_dynamic:ident:
        both $both:ty, left $left:ty, right $right:ty, neither $neither:ty;
    )*) => {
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

            $(
                #[doc = concat!("`", stringify!($name), "<Self, R>`. It asks `R`, by one of the next two.")]
                type $name<R: Nat>: $sort;
                /// The result, for the static left operand `A`.
                type $after_static<A: Binary>: $sort;
                /// The result, for a run-time left operand.
                type $after_dynamic: $sort;
            )*

            fn store(value: usize) -> Self::Stored;
            fn load(stored: Self::Stored) -> usize;
        }

        impl<B: Binary> Nat for B {
            const VALUE: usize = B::SATURATED;
            const BLANK: () = ();

            type Stored = ();
            type IsStatic = True;
            type IsZero = B::IsNought;
            type IsOne = <B::IsOdd as Bit>::Both<<B::Half as Binary>::IsNought>;
            type Least = B;
            type AsStep = B;
            type AsNegativeStep = B::Negative;
            type Decimal = <B::IsNought as Bit>::Pick<Digit<0, ()>, <B::Hex as Hex>::Decimal>;
            $(
                type $name<R: Nat> = R::$after_static<B>;
                type $after_static<A: Binary> = $both;
                type $after_dynamic = $right;
            )*

            #[inline(always)]
            fn store(value: usize) {
                debug_assert!(value == B::SATURATED, "a type and its formula disagree");
            }

            #[inline(always)]
            fn load((): ()) -> usize {
                B::SATURATED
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
            $(
                type $name<R: Nat> = R::$after_dynamic;
                type $after_static<A: Binary> = $left;
                type $after_dynamic = $neither;
            )*

            #[inline(always)]
            fn store(value: usize) -> usize {
                value
            }

            #[inline(always)]
            fn load(stored: usize) -> usize {
                stored
            }
        }

        $(
            $(#[$doc])*
            pub type $name<A, B> = <A as Nat>::$name<B>;

            $(#[$doc])*
            #[inline(always)]
            pub const fn $name($a: usize, $b: usize) -> $value $body
        )*
    };
}

/// `N` if it is zero, else a run-time number.
type ZeroOrDynamic<N> = If<IsZero<N>, U0, usize>;

nat_with! {
    /// `A + B`.
    Add(a, b) -> usize { a.saturating_add(b) }
    Nat by AddedTo, AddedToAny:
    both A::Plus<B>, left usize, right usize, neither usize;

    /// `A - B`, or 0.
    Sub(a, b) -> usize { a.saturating_sub(b) }
    Nat by TakenFrom, TakenFromAny:
    both <A::Below<B> as Bit>::ZeroOrDifference<A, B>, left ZeroOrDynamic<A>, right usize, neither usize;

    /// `A * B`.
    Mul(a, b) -> usize { a.saturating_mul(b) }
    Nat by Multiplying, MultiplyingAny:
    both A::Product<B>, left ZeroOrDynamic<A>, right ZeroOrDynamic<B>, neither usize;

    /// `A / B`, rounded down.
    Div(a, b) -> usize { a / if b == 0 { 1 } else { b } }
    Nat by Dividing, DividingAny:
    both <RatioOf<A, B> as Ratio>::Floor, left ZeroOrDynamic<A>, right usize, neither usize;

    /// `A / B`, rounded up.
    CeilDiv(a, b) -> usize { a.div_ceil(if b == 0 { 1 } else { b }) }
    Nat by Covering, CoveringAny:
    both <RatioOf<A, B> as Ratio>::Ceiling, left If<Or<IsZero<A>, IsOne<A>>, A, usize>, right usize, neither usize;

    /// `A < B`.
    Less(a, b) -> bool { a < b }
    Truth by Exceeds, ExceedsAny:
    both A::Below<B>, left Unknown, right <Not<IsZero<B>> as Truth>::AtMostUnknown, neither Unknown;

    /// `A == B`.
    Equal(a, b) -> bool { a == b }
    Truth by Matches, MatchesAny:
    both A::Is<B>, left Unknown, right Unknown, neither Unknown;

    /// Whether `B` is a multiple of `A`.
    Divides(a, b) -> bool { b.is_multiple_of(a) }
    Truth by IsMultipleOf, IsMultipleOfAny:
    both <A::IsNought as Bit>::PickBit<B::IsNought, <RatioOf<B, A> as Ratio>::IsExact>,
    left <IsOne<A> as Truth>::AtLeastUnknown, right <IsZero<B> as Truth>::AtLeastUnknown, neither Unknown;
}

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
