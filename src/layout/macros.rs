//! The macros that spell layouts and their arguments.

use super::StrideTuple;
use crate::types::{
    number::Binary,
    request::Strides,
    tree::{IntoMode, Mapped, mapped},
};

/// A layout, written `shape : stride`.
///
/// | Leaf | Is |
/// |---|---|
/// | `4`, `-8` | static |
/// | `{K}`, `{2 * K}` | static: a constant expression, which may not mention a generic parameter |
/// | `Const::<N>` | static: the const generic `N`; see [`Const`](crate::Const) |
/// | `a.static_size()`, or any value whose type is static | static |
/// | `n`, `n + 1`, and **a bare constant `K`** | a run-time value |
/// | `1@0`, `n@1@0` | a basis stride, innermost index first |
///
/// A run-time extent is a `usize`, and a run-time stride an `isize`, `usize` or `i32`. Parentheses
/// always make a tuple, so `(4)` and `(4,)` both have one mode. An expression may also stand for a
/// whole tuple, as in `layout!(a.shape() : (1, ld))`.
///
/// ```
/// use modewise::prelude::*;
///
/// const K: usize = 96;
/// let n: usize = 3;
/// assert_eq!(layout!(({K}, K, n + 1) : (1, n, -2)).to_string(), "(_96,96,4):(_1,3,_-2)");
/// ```
///
/// If every leaf is a literal, `{K}` or `Const::<N>`, and there are at most 24, it is a constant:
///
/// ```
/// use modewise::prelude::*;
///
/// const TILE: Layout![(4, 8) : (8, 1)] = layout!((4, 8) : (8, 1));
/// assert_eq!(TILE, <Layout![(4, 8) : (8, 1)]>::default());
/// ```
///
/// # Panics
///
/// If the size or an offset does not fit `isize`. [`try_layout!`](crate::try_layout) returns that error.
#[macro_export]
macro_rules! layout {
    ($($text:tt)*) => { $crate::__halves!(__layout [] [] $($text)*) };
}

/// [`layout!`] as a `Result`, with no bound for generic code to repeat.
#[macro_export]
macro_rules! try_layout {
    ($($text:tt)*) => { $crate::__halves!(__call [try_make_layout] [] $($text)*) };
}

/// The type of a layout, written as in [`layout!`], with `usize` and `isize` for run-time leaves.
///
/// A leaf may also be `Const<N>`, or a type parameter bound by [`Extent`](crate::Extent).
///
/// ```
/// use modewise::prelude::*;
///
/// fn rows<N: Extent>(matrix: Layout![(usize, N) : (isize, 1)]) -> usize {
///     matrix.mode_size::<0>()
/// }
/// let (m, ld) = (5, 8);
/// assert_eq!(rows(layout!((m, 4) : (ld, 1))), 5);
/// ```
#[macro_export]
macro_rules! Layout {
    ($($text:tt)*) => { $crate::Layout<$crate::__halves!(__zip [] [] $($text)*)> };
}

/// An [`IntTuple`](crate::IntTuple), with leaves as in [`layout!`]. `shape!(2, 3)` is `shape!((2, 3))`.
#[macro_export]
macro_rules! shape {
    ($($text:tt)*) => { $crate::IntTuple::new($crate::__arguments!($($text)*)) };
}

/// A [`StrideTuple`], with leaves as in [`layout!`].
#[macro_export]
macro_rules! stride {
    ($($text:tt)*) => { $crate::StrideTuple::new($crate::__arguments!($($text)*)) };
}

/// A [`Coord`](crate::Coord) whose literals are static, with `_` for a mode that a slice keeps.
///
/// Plain tuples with `..` do as well: `coord!(_, 2)` differs from `(.., 2)` only in its static 2.
#[macro_export]
macro_rules! coord {
    ($($text:tt)*) => { $crate::__arguments!($($text)*) };
}

/// A [`Tiler`](crate::Tiler) whose literals are static, with `_` for a mode that stays as it is.
///
/// Entries may be layouts. `tiler!(4)` applies to a whole layout, and `tiler!(4,)` to its first mode.
#[macro_export]
macro_rules! tiler {
    ($($text:tt)*) => { $crate::__arguments!($($text)*) };
}

/// The way to a nested mode: `path!(1, 0)` is mode 0 of mode 1.
#[macro_export]
macro_rules! path {
    ($($index:expr),+ $(,)?) => { $crate::Path::<$crate::__path!($($index),+)>::VALUE };
}

/// A [`Selection`](crate::Selection): mode numbers, paths in square brackets, and tuples of them.
///
/// `modes!(1, 0)` transposes. `modes!(([0, 1], 1), [0, 0])` nests mode 1 of mode 0 with mode 1.
#[macro_export]
macro_rules! modes {
    ($($mode:tt),* $(,)?) => { ($($crate::__mode!($mode),)*) };
}

/// The static integer type for a constant expression, such as `Int![96]`. Its value is `default()`.
#[macro_export]
macro_rules! Int {
    // The commonest literals skip the seven constants that any other costs.
    (0) => { $crate::__private::consts::U0 };
    (1) => { $crate::__private::consts::U1 };
    (2) => { $crate::__private::consts::U2 };
    (3) => { $crate::__private::consts::U3 };
    (4) => { $crate::__private::consts::U4 };
    (5) => { $crate::__private::consts::U5 };
    (6) => { $crate::__private::consts::U6 };
    (7) => { $crate::__private::consts::U7 };
    (8) => { $crate::__private::consts::U8 };
    (12) => { $crate::__private::consts::U12 };
    (16) => { $crate::__private::consts::U16 };
    (24) => { $crate::__private::consts::U24 };
    (32) => { $crate::__private::consts::U32 };
    (48) => { $crate::__private::consts::U48 };
    (64) => { $crate::__private::consts::U64 };
    (96) => { $crate::__private::consts::U96 };
    (128) => { $crate::__private::consts::U128 };
    (256) => { $crate::__private::consts::U256 };
    (512) => { $crate::__private::consts::U512 };
    (1024) => { $crate::__private::consts::U1024 };
    (2048) => { $crate::__private::consts::U2048 };
    (4096) => { $crate::__private::consts::U4096 };
    (8192) => { $crate::__private::consts::U8192 };
    (16384) => { $crate::__private::consts::U16384 };
    (32768) => { $crate::__private::consts::U32768 };
    (65536) => { $crate::__private::consts::U65536 };
    (131072) => { $crate::__private::consts::U131072 };
    (262144) => { $crate::__private::consts::U262144 };
    (524288) => { $crate::__private::consts::U524288 };
    (1048576) => { $crate::__private::consts::U1048576 };
    ($value:expr) => {
        <$crate::__private::Signed<
            { $crate::__private::top_bits($value as i128) },
            $crate::__bits!($value; 5 4 3 2 1 0),
        > as $crate::__private::Literal>::Type
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bits {
    ($value:expr; $($group:tt)*) => {
        ($($crate::__private::TenBits<{ $crate::__private::ten_bits($value as i128, $group) }>,)*)
    };
}

/// Splits at the colon, and calls `$then! { $with [shape] [stride] }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __halves {
    ($then:ident $with:tt [$($shape:tt)*] : $($stride:tt)+) => {
        $crate::$then! { $with [$($shape)*] [$($stride)+] }
    };
    ($then:ident $with:tt [$($shape:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__halves!($then $with [$($shape)* $next] $($rest)*)
    };
    ($($other:tt)*) => { ::core::compile_error!("a layout is written `shape : stride`") };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __call {
    ([$function:ident] [$($shape:tt)*] [$($stride:tt)*]) => {
        $crate::$function($crate::__value!($($shape)*), $crate::__value!($($stride)*))
    };
}

/// Takes one entry off a list that ends in a comma, and calls `$then! { $with [entry] [rest] }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    ($kind:ident $then:ident $with:tt $entry:tt $(@ $axis:tt)*, $($rest:tt)*) => {
        $crate::$then! { $with [$entry $(@ $axis)*] [$($rest)*] }
    };
    ($kind:ident $then:ident $with:tt - $entry:tt $(@ $axis:tt)*, $($rest:tt)*) => {
        $crate::$then! { $with [- $entry $(@ $axis)*] [$($rest)*] }
    };
    (ty $then:ident $with:tt Const<$value:tt>, $($rest:tt)*) => {
        $crate::$then! { $with [Const<$value>] [$($rest)*] }
    };
    (ty $then:ident $with:tt $entry:ty, $($rest:tt)*) => {
        $crate::$then! { $with [$entry] [$($rest)*] }
    };
    (expr $then:ident $with:tt $entry:expr, $($rest:tt)*) => {
        $crate::$then! { $with [$entry] [$($rest)*] }
    };
}

/// One entry, or the tuple of several.
#[doc(hidden)]
#[macro_export]
macro_rules! __arguments {
    ([] [$($entry:tt)*] []) => { $crate::__value!($($entry)*) };
    ([] [$($entry:tt)*] [$($rest:tt)+]) => { $crate::__tuple!([] [$($entry)*] [$($rest)+]) };
    ($($text:tt)*) => { $crate::__first!(expr __arguments [] $($text)*,) };
}

/// Collects entries until the list is empty, or holds only the spare comma.
#[doc(hidden)]
#[macro_export]
macro_rules! __tuple {
    ([$a:tt $b:tt $c:tt $d:tt $e:tt $f:tt $g:tt $h:tt $i:tt $j:tt $k:tt $l:tt] $m:tt $rest:tt) => {
        $crate::__value!(($a, $b, $c, $d, $e, $f, $g, $h, $i, $j, $k, $l, $m))
    };
    ([$([$($done:tt)*])*] [$($entry:tt)*] [$(,)?]) => {
        ($($crate::__value!($($done)*),)* $crate::__value!($($entry)*),)
    };
    ([$($done:tt)*] $entry:tt [$($rest:tt)*]) => {
        $crate::__first!(expr __tuple [$($done)* $entry] $($rest)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __value {
    (_) => { .. };
    (($a:tt, $b:tt, $c:tt, $d:tt, $e:tt, $f:tt, $g:tt, $h:tt, $i:tt, $j:tt, $k:tt, $l:tt, $m:tt $(, $($more:tt)*)?)) => {
        ::core::compile_error!("too wide for a tuple: it holds up to 12 modes; nest wider ones, or use `DynLayout`")
    };
    (($($entry:tt),* $(,)?)) => { ($($crate::__value!($entry),)*) };
    (($($text:tt)*)) => { $crate::__first!(expr __tuple [] $($text)*,) };
    ({ $($constant:tt)* }) => { <$crate::Int![$($constant)*]>::new() };
    ($single:tt) => { $crate::__leaf!($single [$single]) };
    (- $single:tt) => { $crate::__leaf!($single [- $single]) };
    ($scale:tt @ $axis:tt $(@ $outer:tt)*) => { $crate::__along!($crate::__value!($scale); $axis $($outer)*) };
    (- $scale:tt @ $axis:tt $(@ $outer:tt)*) => { $crate::__along!($crate::__value!(- $scale); $axis $($outer)*) };
    ($value:expr) => { $value };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __leaf {
    ($literal:literal [$($signed:tt)*]) => { <$crate::Int![$($signed)*]>::new() };
    ($other:tt [$($signed:tt)*]) => { $($signed)* };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __along {
    ($stride:expr;) => { $stride };
    ($stride:expr; $axis:tt $($outer:tt)*) => {
        $crate::__along!($crate::__private::along::<$crate::Int![$axis], _>($stride); $($outer)*)
    };
}

/// The stride `stride@I`.
#[inline(always)]
pub fn along<I: Binary, D: Strides>(stride: D) -> StrideTuple<Mapped<D::StrideTree, IntoMode<I>>> {
    StrideTuple(mapped(stride.stride_tree(), IntoMode(core::marker::PhantomData)))
}

#[doc(hidden)]
#[macro_export]
macro_rules! __path {
    () => { $crate::__private::consts::U1 };
    ($outer:expr $(, $inner:expr)*) => {
        $crate::__private::Basis<$crate::__path!($($inner),*), $crate::__private::Lifted<{ $outer }>>
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __mode {
    (($($modes:tt)*)) => { $crate::modes!($($modes)*) };
    ([$($path:tt)*]) => { $crate::path!($($path)*) };
    ($index:expr) => { $crate::path!($index) };
}

/// The tree for a shape and a stride. It is spelled out, so that the compiler can infer its leaves.
#[doc(hidden)]
#[macro_export]
macro_rules! __zip {
    ([] [()] [()]) => { $crate::__private::Nil };
    ([] [($($shape:tt)+)] [($($stride:tt)+)]) => { $crate::__zip!(lists [$($shape)+,] [$($stride)+,]) };
    ([] [($($shape:tt)*)] $stride:tt) => { $crate::__zip!(incongruent) };
    ([] $shape:tt [($($stride:tt)*)]) => { $crate::__zip!(incongruent) };
    ([] [$($extent:tt)*] [$($stride:tt)*]) => {
        $crate::__private::Leaf<$crate::__extent_type!($($extent)*), $crate::__stride_type!($($stride)*)>
    };
    (lists [$(,)?] [$(,)?]) => { $crate::__private::Nil };
    (lists [$(,)?] $strides:tt) => { $crate::__zip!(incongruent) };
    (lists $shapes:tt [$(,)?]) => { $crate::__zip!(incongruent) };
    (lists [$($shapes:tt)*] $strides:tt) => { $crate::__first!(ty __zip [shape $strides] $($shapes)*) };
    ([shape [$($strides:tt)*]] $shape:tt $shapes:tt) => {
        $crate::__first!(ty __zip [stride $shape $shapes] $($strides)*)
    };
    ([stride $shape:tt $shapes:tt] $stride:tt $strides:tt) => {
        $crate::__private::Cons<$crate::__zip!([] $shape $stride), $crate::__zip!(lists $shapes $strides)>
    };
    (incongruent) => {
        ::core::compile_error!("shape and stride are not congruent: give each extent one stride, nested the same way")
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __extent_type {
    ({ $($constant:tt)* }) => { $crate::Int![$($constant)*] };
    (Const<$value:tt>) => { $crate::__private::Lifted<$value> };
    ($single:tt) => { $crate::__leaf_type!($single) };
    ($type:ty) => { $type };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __leaf_type {
    (@ $literal:literal $same:tt) => { $crate::Int![$same] };
    (@ $other:tt $type:ty) => { $type };
    ($single:tt) => { $crate::__leaf_type!(@ $single $single) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __stride_type {
    (isize) => { isize };
    ({ $($constant:tt)* }) => { $crate::Int![$($constant)*] };
    (- $literal:literal) => { $crate::Int![-$literal] };
    ($scale:tt $(@ $axis:tt)+) => { $crate::__stride_type!(@ $crate::__stride_type!($scale); $($axis)+) };
    (- $scale:tt $(@ $axis:tt)+) => { $crate::__stride_type!(@ $crate::__stride_type!(- $scale); $($axis)+) };
    (@ $stride:ty;) => { $stride };
    (@ $stride:ty; $axis:tt $($outer:tt)*) => {
        $crate::__stride_type!(@ $crate::__private::Along<$stride, $crate::Int![$axis]>; $($outer)*)
    };
    ($($extent:tt)*) => { $crate::__private::AsStep<$crate::__extent_type!($($extent)*)> };
}
