// Safe views believe what a tree says of its offsets, so no other crate may implement one.

use modewise::prelude::*;

fn main() {
    struct Mine;
    // refused: is not a tree of extents and strides
    impl Tree for Mine {}
    let _ = Mine;
}
