// The result has 13 modes, and Rust's traits stop at tuples of 12.

use modewise::prelude::*;

fn main() {
    let wide = column_major(shape!(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2));
    // refused: too wide for a tuple: a mode of rank 13
    let _ = wide.append(layout!(2 : 2)).shape().values();
}
