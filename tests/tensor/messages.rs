//! Errors, and printing.

use crate::{parsed, positions};
use modewise::{algorithm::try_copy, prelude::*, tensor::Bytes};

fn message<T>(result: Result<T, LayoutError>) -> String {
    result.err().expect("it should be refused").to_string()
}

#[test]
fn errors_carry_their_numbers_and_nothing_is_written() {
    let (mut data, one) = (positions(19), 1);
    assert_eq!(
        message(ViewMut::try_new(&mut data, layout!((3, 4) : (8, 1)))),
        "view: buffer too short: the layout needs 20 elements, and the buffer has 19"
    );
    assert_eq!(
        message(ViewMut::try_new(&mut data, layout!((2, 2) : (one, 1)))),
        "view: overlap: indices 1 and 2 name one element, so the view cannot be mutable"
    );
    assert_eq!(
        message(View::try_with_origin(&[0u32; 4], Bytes(6), layout!(2 : 1))),
        "view: partial element: 6 is not a multiple of 4"
    );
    assert_eq!(
        message(ViewMut::new(&mut data, parsed("10:1")).try_zipped_divide(4)),
        "zipped_divide: ragged tiling: size 10 is not a multiple of tile 4, so the last tile would leave the view"
    );
    let zeros = HeapTensor::filled(row_major((3, 5)), 0);
    assert_eq!(
        message(try_copy(&zeros, ViewMut::new(&mut data, parsed("(3,4):(4,1)")))),
        "copy: shapes differ: a mode of size 4 meets one of size 5; at fault: mode 1 of the target and the source, of shapes (3,4) and (3,5)"
    );
    assert!(
        message(View::try_new(&data, parsed("(2,2):(1@0,1@1)"))).starts_with("view: basis stride")
    );
    assert_eq!(data, positions(19));
}

#[test]
#[should_panic = "index: coordinate range: index 4 is outside a mode of size 4"]
fn an_index_out_of_range_panics() {
    let _ = View::new(&[0; 20], layout!((3, 4) : (8, 1)))[(0, 4)];
}

#[test]
#[should_panic = "index: coordinate shape: the coordinate has 3 modes where the shape has 2"]
fn a_run_time_coordinate_of_the_wrong_rank_panics() {
    HeapTensor::filled(parsed("(3,4):(8,1)"), 0)[(0, 0, 0)] = 1;
}

#[test]
fn a_tensor_prints_as_a_grid() {
    let data = positions(24);
    for (layout, grid) in [
        ("(2,3):(8,1)", " 0  1  2\n 8  9 10"),
        ("3:5", " 0  5 10"),
        ("((2,2),2):((1,4),2)", "0 2\n1 3\n4 6\n5 7"),
        ("(2,2,2):(1,2,4)", "0 2\n1 3\n\n4 6\n5 7"),
        ("Sw<1,0,1> o 0 o (2,2):(2,1)", "0 1\n3 2"),
        ("(0,3):(1,1)", ""),
    ] {
        assert_eq!(View::new(&data, parsed(layout)).to_string(), grid, "{layout}");
    }
    let matrix = View::new(&[0.5, -12.25, 3.0, 4.0], row_major(shape!((2, 2))));
    assert_eq!(format!("{matrix:.1}"), "  0.5 -12.2\n  3.0   4.0");
    assert_eq!(format!("{matrix:?}"), "(_2,_2):(_2,_1) [0.5, 3.0, -12.25, 4.0]");
    assert_eq!(matrix.slice((1, 1)).to_string(), "4");
    assert_eq!(View::new(&["é", "ab"], column_major((2, 1))).to_string(), " é\nab");
}
