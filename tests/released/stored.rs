//! Text that a release printed, or wrote through serde, reads back as the same value.

use modewise::{
    dynamic::{DynSwizzle, DynTiler, DynTuple},
    prelude::*,
};
use std::{fmt::Debug, str::FromStr};

#[cfg(feature = "serde")]
macro_rules! stored {
    ($value:expr, $text:literal) => {
        reads($text, $value);
        assert_eq!($value.to_string(), $text);
        assert_eq!(serde_json::to_string(&$value).unwrap(), concat!('"', $text, '"'));
        assert_eq!(Some($value), serde_json::from_str(concat!('"', $text, '"')).unwrap());
    };
}

#[cfg(not(feature = "serde"))]
macro_rules! stored {
    ($value:expr, $text:literal) => {
        reads($text, $value);
        assert_eq!($value.to_string(), $text);
    };
}

#[track_caller]
fn reads<T: FromStr<Err: Debug> + PartialEq + Debug>(text: &str, value: T) {
    assert_eq!(text.parse::<T>().unwrap(), value);
}

#[test]
fn format_version_1() {
    let swizzled = DynLayout::row_major((8, 64)).swizzled(DynSwizzle::new(3, 3, 3));
    stored!(DynLayout::new(0, 0), "0:0");
    stored!(DynLayout::new((), ()), "():()");
    stored!(DynLayout::new((4,), (-1,)), "(4):(-1)");
    stored!(DynLayout::new((4, (2, ())), (2, (1, ()))), "(4,(2,())):(2,(1,()))");
    stored!(DynLayout::identity((2, (3, 4))), "(2,(3,4)):(1@0,(1@0@1,1@1@1))");
    stored!(swizzled.slice((3, ..)), "Sw<3,3,3> o 192 o (64):(1)");
    stored!(DynSwizzle::new(2, 0, -2), "Sw<2,0,-2>");
    stored!(DynTuple::from((1, (.., -2))), "(1,(_,-2))");
    stored!(DynTiler::from((DynLayout::new(4, 2), .., (3,))), "<4:2,_,<3:1>>");
}

#[test]
fn typed_text_reads_without_its_marks() {
    let swizzled = DynLayout::row_major((8, 64)).swizzled(DynSwizzle::new(3, 3, 3));
    reads("(_4,(_2,3)):(_-2,(_1,8))", DynLayout::new((4, (2, 3)), (-2, (1, 8))));
    reads("Sw<3,3,3> o _0 o (_8,_64):(_64,_1)", swizzled);
    reads("(_2,3):(_1@0,_1@1)", DynLayout::identity((2, 3)));
}
