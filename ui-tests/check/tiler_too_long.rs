// A tuple tiles mode by mode, and the matrix has no third mode for the last entry.

use modewise::prelude::*;

fn main() {
    let matrix = layout!((8, 8) : (1, 8));
    // refused: zipped_divide: tiler too long: a tiler or block of 3 modes
    let _ = matrix.zipped_divide(tiler!(4, 4, 2));
}
