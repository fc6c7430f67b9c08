//! Twelve operations in a row on run-time extents at rank 4: they compile, and agree with `DynLayout`.

use modewise::{dynamic::DynLayout, prelude::*};

/// Applies each step to a typed layout, and its twin to a `DynLayout`, and compares their offsets.
macro_rules! chain {
    ($start:expr; $($method:ident($argument:expr)),* $(,)?) => {{
        let typed = $start;
        let plain = DynLayout::from(typed);
        $(
            let (typed, plain) = (typed.$method($argument), plain.$method(&DynLayout::from($argument)));
        )*
        assert_eq!(typed.size(), plain.size());
        for index in 0..typed.size() {
            assert_eq!(typed.at(index), plain.at(index), "{typed} and {plain} differ at {index}");
        }
    }};
}

#[test]
fn twelve_compositions() {
    let (two, four) = (2, 4);
    let (a, b) = (row_major((two, four, four, two)), row_major((four, two, two, four)));
    chain!(a;
        compose(b), compose(a), compose(b), compose(b), compose(a), compose(a),
        compose(b), compose(a), compose(b), compose(a), compose(b), compose(b),
    );
}

#[test]
fn twelve_divisions_and_compositions() {
    let (two, four) = (2, 4);
    let (a, tile) = (row_major((four, four, four, four)), layout!(two : 2));
    chain!(a;
        logical_divide(tile), compose(a), zipped_divide(tile), compose(a), tiled_divide(tile), compose(a),
        flat_divide(tile), compose(a), logical_divide(tile), zipped_divide(tile), compose(a), compose(a),
    );
}
