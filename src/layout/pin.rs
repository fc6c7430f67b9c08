//! `assert_layout!`: stops the build unless a value has the layout that the program says.
//!
//! The constant that fails is printed with its generic arguments. So both layouts reach it through
//! closures of the user's crate, whose types print as a file and a line.

use super::Layout;
use crate::{
    error::text::Text,
    types::{
        number::{IsStaticStep, Truth},
        request::Subject,
        tree::{Node, SwizzleState},
    },
    value::{Axis, Outline},
};
use core::marker::PhantomData;

/// Stops `cargo build` unless a layout or a tensor has this layout, and shows the one that it has.
///
/// Give the layout as a type, or as text: `_4` is a static number, and `?` any run-time one. A plain
/// number stands for `?`, so printed text can be pasted. Values are not compared: use `assert_eq!`.
///
/// ```
/// use modewise::prelude::*;
///
/// let (data, n) = ([0; 64], 8);
/// let tile = View::new(&data, row_major((n, n))).local_tile(tiler!(4, 2), (1, 1));
/// assert_layout!(tile, "(_4,_2):(?,_1)");
/// assert_layout!(tile, Layout![(4, 2) : (isize, 1)]);
/// ```
#[macro_export]
macro_rules! assert_layout {
    ($value:expr, $text:literal $(,)?) => {{
        struct Expected;
        impl $crate::__private::Pinned for Expected {
            const TEXT: $crate::__private::Text = $crate::__private::pinned_text($text);
        }
        let found = $crate::__private::type_of(&$value);
        $crate::__private::assert_layout(|| found, || ::core::marker::PhantomData::<Expected>)
    }};
    ($value:expr, $type:ty $(,)?) => {{
        let found = $crate::__private::type_of(&$value);
        $crate::__private::assert_layout(|| found, || ::core::marker::PhantomData::<$type>)
    }};
}

/// A type that stands for a layout's text, with `?` for each run-time number.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the type of a layout",
    label = "write `Layout![..]`, or the layout's text"
)]
pub trait Pinned {
    /// The text.
    const TEXT: Text;
}

impl<A: Node, Z: SwizzleState> Pinned for Layout<A, Z> {
    const TEXT: Text = {
        let mut text = Text::EMPTY;
        if Z::IsSwizzled::PROVEN {
            let numbers = [("bits", Z::BITS.bits), ("base", Z::BITS.base)];
            text.push_filled("Sw<{bits},{base},", &numbers);
            write_signed(Z::BITS.shift, &mut text);
            text.push(if IsStaticStep::<Z::Offset>::PROVEN { "> o _0 o " } else { "> o ? o " });
        }
        write_side(A::OUTLINE, false, &mut text);
        text.push(":");
        write_side(A::OUTLINE, true, &mut text);
        text
    };
}

const fn write_signed(number: isize, text: &mut Text) {
    text.push(if number < 0 { "-" } else { "" });
    text.push_decimal(number.unsigned_abs());
}

const fn write_axis(axis: Axis, text: &mut Text) {
    if let Some((index, inner)) = axis.split() {
        write_axis(inner, text);
        text.push("@");
        text.push_decimal(index);
    }
}

const fn write_side(mut outline: &Outline, is_stride: bool, text: &mut Text) {
    if let Outline::Leaf { leaf, static_extent, static_stride } = *outline {
        let (number, is_static, axis) = match is_stride {
            true => (leaf.stride, static_stride, leaf.axis),
            false => (leaf.extent as isize, static_extent, Axis::SCALAR),
        };
        text.push(if is_static { "_" } else { "?" });
        if is_static {
            write_signed(number, text);
        }
        return write_axis(axis, text);
    }
    text.push("(");
    while let Outline::Cons(head, tail) = outline {
        write_side(head, is_stride, text);
        text.push(if let Outline::Nil = tail { "" } else { "," });
        outline = tail;
    }
    text.push(")");
}

/// `given`, spelt as [`Pinned`] spells a layout.
pub const fn pinned_text(given: &str) -> Text {
    let (mut text, mut rest) = (Text::EMPTY, given.as_bytes());
    // Whether digits here are kept: those of a static number, of an axis or of a swizzle.
    let (mut is_kept, mut in_swizzle, mut in_unknown) = (false, false, false);
    while let [byte, tail @ ..] = rest {
        let is_number = matches!(byte, b'0'..=b'9' | b'-');
        match byte {
            _ if byte.is_ascii_whitespace() => {}
            b',' if matches!(tail.trim_ascii_start(), [b')', ..]) => {}
            b'o' => text.push(" o "),
            _ if is_number && !is_kept && !in_swizzle => {
                text.push(if in_unknown { "" } else { "?" })
            }
            _ => text.push_byte(*byte),
        }
        in_swizzle = *byte == b'<' || (in_swizzle && *byte != b'>');
        is_kept = matches!(byte, b'_' | b'@') || (is_kept && is_number);
        (in_unknown, rest) = (is_number, tail);
    }
    text
}

/// The type of the layout of a layout or a tensor.
#[inline(always)]
pub fn type_of<L: Subject>(_: &L) -> PhantomData<Layout<L::Tree, L::Swizzle>> {
    PhantomData
}

/// A closure that gives the `PhantomData` of a [`Pinned`] type.
pub trait Witness {
    const TEXT: Text;
}

impl<F: FnOnce() -> PhantomData<P>, P: Pinned> Witness for F {
    const TEXT: Text = P::TEXT;
}

/// Stops the build unless the found layout has the expected text.
#[inline(always)]
pub fn assert_layout<F: Witness, E: Witness>(_: F, _: E) {
    const { compare(&F::TEXT, &E::TEXT) }
}

#[track_caller]
const fn compare(found: &Text, expected: &Text) {
    let (mut left, mut right) = (found.as_str().as_bytes(), expected.as_str().as_bytes());
    while let ([a, more_left @ ..], [b, more_right @ ..]) = (left, right)
        && *a == *b
    {
        (left, right) = (more_left, more_right);
    }
    if !(left.is_empty() && right.is_empty() && found.is_whole()) {
        let mut message = Text::EMPTY;
        message.push(if found.is_whole() {
            "assert_layout: the layouts differ"
        } else {
            "assert_layout: the layout is too long to compare"
        });
        message.push("\n   found ");
        message.push(found.as_str());
        message.push("\nexpected ");
        message.push(expected.as_str());
        panic!("{}", message.as_str())
    }
}
