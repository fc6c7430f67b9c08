//! One mistake for each public call that static leaves can refuse, and the mistakes that come naturally.

use crate::{Case, MARK, all_fail};

const SETTING: &str = "#![allow(unused)]
use modewise::{atom::*, prelude::*, tensor::Elements};
struct Ldmatrix;
impl CopyOperation<u16> for Ldmatrix {
    type Atom = SM75_U16x8_LDSM_T;
    unsafe fn copy(&self, _: *const u16, _: *mut u16) {}
}
fn main() {
    let (m, n, mut data, mut other, bytes) = (8, 8, [0f32; 64], vec![0f32; 64], [0u8; 64]);
    let v = View::new(&data, row_major((m, n)));
    let mut w = ViewMut::new(&mut other, row_major(shape!(8, 8)));
    let raw = |rows| RawTensor::new(std::ptr::null_mut::<f32>(), layout!((16, 32) : (32, rows)));
    let (mut tall, mut flat) = (Fragment::filled(layout!((4, 2) : (1, 4)), 0f32), Fragment::filled(layout!((1, 2) : (0, 1)), 0f32));
    let (basis, twice) = (identity(shape!(2, 2)), layout!((2, 2) : (1, 1)));
    let wide = column_major(shape!((1, 1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1))).flatten();
    let mma = TiledMma::new(SM80_16x8x16_F32F16F16F32_TN, layout!(1 : 0));
    let op = FnOperation::new(SM80_16x8x16_F32F16F16F32_TN, |_: &[f32], _: &[f32], _: &mut [f32]| {});
    let (a, b) = (mma.thread(0).partition_fragment_a::<f32, _>(shape!(32, 16)), mma.thread(0).partition_fragment_b::<f32, _>(shape!(8, 16)));
    let mut c = mma.thread(0).partition_fragment_c::<f32, _>(shape!(16, 8));
    let tiled = TiledCopy::new(UniversalCopy_4B, shape!(32), layout!((2, 2) : (1, 2)), layout!((1, 1) : (0, 0)));
    let (part, at) = (tiled.thread(0).partition_s(raw(1)), tiled.thread(0).partition_s(identity_tensor(shape!(16, 16))));
";

/// Each row is a statement, then the words of its error, with ` ... ` between their parts.
fn cases(prefix: &str, rows: &str) -> Vec<Case> {
    let rows = rows.lines().filter_map(|row| row.split_once(" => ")).enumerate();
    let case = |(number, (statement, words))| Case {
        name: format!("{prefix}_{number}"),
        source: format!("{SETTING}{MARK}{words}\nlet _ = unsafe {{ {statement} }};\n}}\n"),
    };
    rows.map(case).collect()
}

#[test]
fn each_call_that_stops_the_build_names_the_users_line() {
    all_fail("audit_build", "build", cases("built", include_str!("build.txt")));
}

#[test]
fn natural_mistakes_are_told_in_public_words() {
    all_fail("audit_check", "check", cases("checked", include_str!("check.txt")));
}
