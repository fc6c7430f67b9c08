//! Every form that the macros accept.

use modewise::prelude::*;

const K: usize = 96;

#[test]
fn values() {
    let (n, ld, small) = (3usize, 200isize, 7i32);
    let a = layout!((4, n) : (1, ld));
    pinned! {
        layout!(4 : 1) => "_4:_1";
        layout!(() : ()) => "():()";
        layout!((4) : (1)) => "(_4):(_1)";
        layout!((4,) : (1,)) => "(_4):(_1)";
        layout!(({ K }, { 2 * K }, K, n + 1) : (1, -2, small, -ld))
            => "(_96,_192,96,4):(_1,_-2,7,-200)";
        layout!((Const::<5>, 1536) : (Const::<1>, 1_000_000)) => "(_5,_1536):(_1,_1000000)";
        layout!((2, (n, 2)) : (1@0, (n@0@1, -2@1@1))) => "(_2,(3,_2)):(_1@0,(3@0@1,_-2@1@1))";
        layout!(a.shape() : (ld, 1)) => "(_4,3):(200,_1)";
        layout!(a.static_size() : 1) => "12:_1";
        try_layout!((n, 2) : (2, 1)).unwrap() => "(3,_2):(_2,_1)";
        shape!(4) => "_4";
        shape!(4,) => "(_4)";
        shape!(2, n) => "(_2,3)";
        shape!((2, (n, { K }))) => "(_2,(3,_96))";
        stride!(1, -4, ld, 1@0) => "(_1,_-4,200,_1@0)";
        a.slice(coord!(_, 1)) => "(_4):(_1)";
        a.compose(tiler!(2)) => "_2:_1";
        a.compose(tiler!(2,)) => "(_2):(_1)";
        a.compose(tiler!(layout!(2 : 2), _)) => "(_2,3):(_2,200)";
        a.mode_at(path!(1,)) => "3:200";
        a.select(modes!((1, [0]),)) => "((3,_4)):((200,_1))";
    }
}

#[test]
fn types() {
    fn columns<N: Extent>(matrix: Layout![(usize, N) : (isize, 1)]) -> usize {
        matrix.mode_size::<1>()
    }
    fn square<const N: usize>() -> Layout![(Const<N>, Const<N>) : (1, 2000)]
    where
        Const<N>: StaticInt,
    {
        Layout::STATIC
    }
    const TILE: Layout![({ K }, (2, 3)) : (-1, ({ K }, 1536))] = Layout::STATIC;

    let (m, ld) = (5, 8);
    assert_eq!(columns(layout!((m, 4) : (ld, 1))) + columns(layout!((m, m) : (ld, 1))), 9);
    let _: Layout![() : ()] = layout!(() : ());
    let _: Layout![(2, usize) : (1@0, isize@1)] = layout!((2, m) : (1@0, ld@1));
    let _: (Int![96], Int![{ K }], Int![-3]) = Default::default();
    let _: Layout![96 : 1] = layout!(<Int![96]>::default() : 1);
    let _: Int![8] = typenum::U8::new();
    pinned! {
        square::<6>() => "(_6,_6):(_1,_2000)";
        TILE => "(_96,(_2,_3)):(_-1,(_96,_1536))";
    }
}
