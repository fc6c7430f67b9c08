// Three quad pairs take lanes 0 to 11 and 16 to 27. No layout sends those to 24 seats.
use modewise::{atom::*, prelude::*};

fn main() {
    // refused: idle lanes: these atoms leave lane 12 idle
    let _ = TiledMma::new(SM70_8x8x4_F32F16F16F32_NT, layout!(3 : 1));
}
