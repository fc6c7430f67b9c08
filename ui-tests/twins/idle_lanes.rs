use modewise::{atom::*, prelude::*};

fn main() {
    assert_eq!(TiledMma::new(SM70_8x8x4_F32F16F16F32_NT, layout!(4 : 1)).thread_count(), 32);
}
