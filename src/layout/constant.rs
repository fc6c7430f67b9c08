//! `layout!` of static leaves: a constant of the type that they spell.
//!
//! Any other layout comes from `make_layout`, which cannot be `const`, and gives the compiler several
//! times the work. So does one that is spelt wrongly, since that function has the better errors.

use super::Layout;
use crate::{
    error::or_stop_at,
    op,
    types::{request::Tree, tree::Unswizzled},
};

/// The one layout that has the static tree `A`.
#[inline(always)]
pub const fn static_layout<A: Tree>() -> Layout<A> {
    const { or_stop_at::<op::make_layout>(Layout::<A>::check_static()) };
    Layout { tree: A::BLANK, swizzle: Unswizzled }
}

/// Starts `__choose!`, with a dot for each step that it may take.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout {
    ([] [$($shape:tt)*] [$($stride:tt)*]) => {
        $crate::__choose! {
            [. . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .]
            ([$($shape)*] [$($stride)*]) [$($shape)*,] [$($stride)*,]
        }
    };
}

/// Walks pairs of lists, of extents and of strides. If they are congruent and all static, it gives
/// the constant, and otherwise the call. Each step takes a dot, which bounds the recursion.
#[doc(hidden)]
#[macro_export]
macro_rules! __choose {
    ($dots:tt ([$($shape:tt)*] [$($stride:tt)*])) => {
        $crate::__private::static_layout::<$crate::__static_tree!([$($shape)*] [$($stride)*])>()
    };
    ([. $($dots:tt)*] $text:tt [$(,)?] [$(,)?] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text $($rest)* }
    };
    // A negative extent, a doubled sign, or too many modes.
    ($dots:tt $text:tt [- $($shapes:tt)*] $($rest:tt)*) => { $crate::__choose! { [] $text [] [] } };
    ($dots:tt $text:tt $shapes:tt [- - $($strides:tt)*] $($rest:tt)*) => { $crate::__choose! { [] $text [] [] } };
    ($dots:tt $text:tt [$a:tt, $b:tt, $c:tt, $d:tt, $e:tt, $f:tt, $g:tt, $h:tt, $i:tt, $j:tt, $k:tt, $l:tt, $m:tt, $($more:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [] $text [] [] }
    };
    // A sign is dropped, and any other static leaf stands as a 0.
    ([. $($dots:tt)*] $text:tt $shapes:tt [- $stride:tt $(@ $axis:tt)*, $($strides:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text $shapes [$stride @ 0, $($strides)*] $($rest)* }
    };
    ($dots:tt $text:tt $shapes:tt [- $($strides:tt)*] $($rest:tt)*) => { $crate::__choose! { [] $text [] [] } };
    ([. $($dots:tt)*] $text:tt [{ $($constant:tt)* }, $($shapes:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [0, $($shapes)*] $($rest)* }
    };
    ([. $($dots:tt)*] $text:tt [$name:ident::<$value:tt>, $($shapes:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [0, $($shapes)*] $($rest)* }
    };
    ([. $($dots:tt)*] $text:tt [$extent:literal, $($shapes:tt)*] [$stride:literal $(@ $axis:tt)*, $($strides:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [$($shapes)*] [$($strides)*] $($rest)* }
    };
    ([. $($dots:tt)*] $text:tt [$extent:literal, $($shapes:tt)*] [{ $($constant:tt)* }, $($strides:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [$($shapes)*] [$($strides)*] $($rest)* }
    };
    ([. $($dots:tt)*] $text:tt [$extent:literal, $($shapes:tt)*] [$name:ident::<$value:tt>, $($strides:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [$($shapes)*] [$($strides)*] $($rest)* }
    };
    ([. $($dots:tt)*] $text:tt [($($shape:tt)*), $($shapes:tt)*] [($($stride:tt)*), $($strides:tt)*] $($rest:tt)*) => {
        $crate::__choose! { [$($dots)*] $text [$($shape)*,] [$($stride)*,] [$($shapes)*] [$($strides)*] $($rest)* }
    };
    ($dots:tt ($shape:tt $stride:tt) $($rest:tt)*) => { $crate::__call! { [make_layout] $shape $stride } };
}

/// The tree for a shape and a stride that `__choose!` has passed.
#[doc(hidden)]
#[macro_export]
macro_rules! __static_tree {
    ([($($shapes:tt)*)] [($($strides:tt)*)]) => { $crate::__static_tree!(list [$($shapes)*,] [$($strides)*,]) };
    ([$($extent:tt)*] [$($stride:tt)*]) => {
        $crate::__private::Leaf<$crate::__static_leaf!($($extent)*), $crate::__static_leaf!($($stride)*)>
    };
    (list [$(,)?] $strides:tt) => { $crate::__private::Nil };
    (list [$extent:tt $(::<$value:tt>)?, $($shapes:tt)*] [- $stride:tt $(@ $axis:tt)*, $($strides:tt)*]) => {
        $crate::__private::Cons<
            $crate::__static_tree!([$extent $(::<$value>)?] [- $stride $(@ $axis)*]),
            $crate::__static_tree!(list [$($shapes)*] [$($strides)*]),
        >
    };
    (list [$extent:tt $(::<$value:tt>)?, $($shapes:tt)*] [$stride:tt $(::<$step:tt>)? $(@ $axis:tt)*, $($strides:tt)*]) => {
        $crate::__private::Cons<
            $crate::__static_tree!([$extent $(::<$value>)?] [$stride $(::<$step>)? $(@ $axis)*]),
            $crate::__static_tree!(list [$($shapes)*] [$($strides)*]),
        >
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __static_leaf {
    ({ $($constant:tt)* }) => { $crate::Int![$($constant)*] };
    ($name:ident::<$value:tt>) => { <$name<$value> as $crate::StaticInt>::Type };
    ($single:tt) => { $crate::Int![$single] };
    ($($stride:tt)*) => { $crate::__stride_type!($($stride)*) };
}
