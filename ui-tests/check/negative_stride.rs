// A complement fills the offsets from 0 up, and this layout lies below 0.

use modewise::prelude::*;

fn main() {
    // refused: complement: negative stride
    let _ = layout!(4 : -2).complement(shape!(24));
}
