//! The result type of each operation on layouts, for static leaves and for mixed ones.

use modewise::prelude::*;

/// Bare constants are run-time values to the macros.
const M: usize = 12;
const N: usize = 4;
const LD: isize = 16;

#[test]
fn constructors() {
    pinned! {
        make_layout((M, shape!(2)), (1, LD)) => "(12,_2):(1,16)";
        column_major(shape!(4, M, 2)) => "(_4,12,_2):(_1,_4,48)";
        column_major(shape!(1, (2, 3))) => "(_1,(_2,_3)):(_0,(_1,_2))";
        row_major(shape!(M, 4, 2)) => "(12,_4,_2):(_8,_2,_1)";
        row_major((M, N)) => "(12,4):(4,_1)";
        ordered(shape!(4, M, 2), shape!(1, 2, 0)) => "(_4,12,_2):(_2,_8,_1)";
        ordered(shape!(4, 3), (1, 0)) => "(_4,_3):(3,1)";
        identity(shape!(4, (M, 2))) => "(_4,(12,_2)):(_1@0,(_1@0@1,_1@1@1))";
        join((layout!(4 : 1), layout!(M : LD))) => "(_4,12):(_1,16)";
        try_row_major(shape!(M, 4)).unwrap() => "(12,_4):(_4,_1)";
    }
}

#[test]
fn shapes() {
    let a = layout!((4, (M, 2)) : (1, (LD, 4)));
    pinned! {
        a.shape() => "(_4,(12,_2))";
        a.stride() => "(_1,(16,_4))";
        a.static_size() => "96";
        a.mode::<0>().static_size() => "_4";
        a.static_cosize() => "184";
        layout!((4, 2) : (1, -8)).static_cosize() => "_12";
        a.shape().mode::<1>() => "(12,_2)";
        a.shape().mode_at(path!(1, 1)) => "_2";
        a.shape().select(modes!(1, 0)) => "((12,_2),_4)";
        shape_div(shape!(6, M), shape!(2)) => "(_3,12)";
        shape_div(shape!(6, 2), shape!(12)) => "(_1,_1)";
        ceil_div(shape!(10, M), shape!(4, 8)) => "(_3,2)";
        idx2crd(shape!(7), shape!(2, M)) => "(_1,_3)";
        idx2crd(7, shape!(2, 3)) => "(1,3)";
    }
    let _: (usize, (usize, usize)) = a.shape().values();
    let _: (usize, usize, usize, usize) = (a.size(), a.cosize(), a.rank(), a.mode_size::<1>());
    let _: (isize, i32, isize) = (a.at((1, 2)), a.narrow().at(3), a.prepared().at(3));
    let _: usize = crd2idx((1, 2), shape!(2, 3));
    let _: (usize, usize) = identity(shape!(4, M)).coord_at(5);
    let _: Option<(usize, (usize, usize))> = a.coords().next();
    let _: Vec<(usize, (usize, usize))> = a.locate(1);
}

#[test]
fn structure() {
    let a = layout!((4, (M, 2), 3) : (1, (LD, 4), 1000));
    pinned! {
        a.flatten() => "(_4,12,_2,_3):(_1,16,_4,_1000)";
        a.mode::<1>() => "(12,_2):(16,_4)";
        a.mode_at(path!(1, 1)) => "_2:_4";
        a.select(modes!(2, ([1, 0], 0))) => "(_3,(12,_4)):(_1000,(16,_1))";
        a.take::<0, 2>().transpose() => "((12,_2),_4):((16,_4),_1)";
        a.group::<1, 3>() => "(_4,((12,_2),_3)):(_1,((16,_4),_1000))";
        a.append(layout!(N : 0)) => "(_4,(12,_2),_3,4):(_1,(16,_4),_1000,_0)";
        a.prepend(layout!(2 : 0)) => "(_2,_4,(12,_2),_3):(_0,_1,(16,_4),_1000)";
        a.replace::<1, _>(layout!(5 : 7)) => "(_4,_5,_3):(_1,_7,_1000)";
        a.slice((.., (1, ..), 2)) => "(_4,_2):(_1,_4)";
        a.slice_and_offset(coord!(1, _, _)).0 => "((12,_2),_3):((16,_4),_1000)";
        a.fragment_like() => "(_4,(12,_2),_3):(_1,(_24,_4),_8)";
        layout!((2, 4, 8) : (1, 512, 16)).fragment_like() => "(_2,_4,_8):(_1,_16,_2)";
    }
}

#[test]
fn algebra_on_static_leaves() {
    let (a, block) = (layout!((8, 12) : (12, 1)), layout!((2, 2) : (1, 2)));
    pinned! {
        layout!((2, (1, 3)) : (1, (7, 2))).coalesce() => "_6:_1";
        layout!(((2, 2), (3, 2)) : ((1, 2), (4, 12))).coalesce_by(coord!(1, 1))
            => "(_4,_6):(_1,_4)";
        layout!((2, 3, 4) : (1, 0, 2)).filter() => "_8:_1";
        layout!((2, (3, 4)) : (1, (0, 2))).filter_by(coord!(1, 1)) => "(_2,_4):(_1,_2)";
        a.compose(layout!((4, 6) : (2, 8))) => "(_4,_6):(_24,_1)";
        a.compose(tiler!(4, _)) => "(_4,_12):(_12,_1)";
        layout!(4 : 2).complement(shape!(24)) => "(_2,_3):(_1,_8)";
        a.right_inverse() => "(_12,_8):(_8,_1)";
        layout!((4, 2) : (2, 16)).left_inverse() => "(_2,_8,_2):(_0,_1,_4)";
        a.logical_divide(tiler!(4, 3)) => "((_4,_2),(_3,_4)):((_12,_48),(_1,_3))";
        a.zipped_divide(tiler!(4, 5)) => "((_4,_5),(_2,_3)):((_12,_1),(_48,_5))";
        a.tiled_divide(tiler!(4, 3)) => "((_4,_3),_2,_4):((_12,_1),_48,_3)";
        a.flat_divide(tiler!(4, layout!(3 : 2))) => "(_4,_3,_2,(_2,_2)):(_12,_2,_48,(_1,_6))";
        block.logical_product(shape!(3)) => "((_2,_2),_3):((_1,_2),_4)";
        block.zipped_product(tiler!(3, 2)) => "((_2,_2),(_3,_2)):((_1,_2),(_2,_1))";
        block.tiled_product(tiler!(3, 2)) => "((_2,_2),_3,_2):((_1,_2),_2,_1)";
        block.flat_product(tiler!(3, 2)) => "(_2,_2,_3,_2):(_1,_2,_2,_1)";
        block.blocked_product(layout!((2, 3) : (3, 1))) => "((_2,_2),(_2,_3)):((_1,_12),(_2,_4))";
        block.raked_product(layout!((2, 3) : (3, 1))) => "((_2,_2),(_3,_2)):((_12,_1),(_4,_2))";
        block.tile_to_shape(shape!(4, 6)) => "((_2,_2),(_2,_3)):((_1,_4),(_2,_8))";
        block.tile_to_shape_ordered(shape!(4, 6), shape!(1, 0))
            => "((_2,_2),(_2,_3)):((_1,_12),(_2,_4))";
        a.upcast(shape!(4)) => "(_8,_3):(_3,_1)";
        a.downcast(shape!(2)) => "(_8,_24):(_24,_1)";
    }
    let _: Layout![((4, 3), (2, 4)) : ((12, 1), (48, 3))] = a.zipped_divide(tiler!(4, 3));
    let _: usize = a.max_common_vector(a);
}

#[test]
fn algebra_on_mixed_leaves() {
    let (a, block) = (layout!((M, 8) : (LD, 1)), layout!((2, 2) : (1, 2)));
    pinned! {
        layout!((2, 4, M) : (1, 2, 8)).coalesce() => "(_8,12):(_1,_8)";
        layout!((M, 3, 4) : (0, LD, 2)).filter() => "(1,3,_4):(_0,16,_2)";
        a.compose(tiler!(4, 2)) => "(_4,_2):(16,_1)";
        a.compose((N, ..)) => "(4,_8):(16,_1)";
        layout!((4, M) : (1, LD)).compose(layout!((2, 4) : (1, 2))) => "(_2,(_2,_2)):(_1,(_2,16))";
        a.compose(layout!(3 : 2)) => "(3,1):(32,1)";
        layout!(4 : 2).complement(M) => "(_2,2):(_1,_8)";
        layout!(N : 2).complement(shape!(64)) => "(_2,8):(_1,8)";
        layout!(4 : LD).complement(shape!(128)) => "(16,2):(_1,64)";
        layout!((4, M) : (1, 4)).right_inverse() => "(_4,12):(_1,_4)";
        layout!((M, 4) : (4, 1)).left_inverse() => "(4,12):(12,1)";
        a.logical_divide(tiler!(4, 2)) => "((_4,3),(_2,_4)):((16,64),(_1,_2))";
        a.zipped_divide(tiler!(4, N)) => "((_4,4),(3,2)):((16,_1),(64,4))";
        a.tiled_divide(tiler!(4, 2)) => "((_4,_2),3,_4):((16,_1),64,_2)";
        a.flat_divide((N, N)) => "(4,4,3,2):(16,_1,64,4)";
        block.logical_product(M) => "((_2,_2),12):((_1,_2),_4)";
        layout!(N : 1).logical_product(shape!(3)) => "(4,_3):(_1,4)";
        block.blocked_product(column_major(shape!(M, 2))) => "((_2,12),(_2,_2)):((_1,_4),(_2,48))";
        block.raked_product(column_major(shape!(2, M))) => "((_2,_2),(12,_2)):((_4,_1),(_8,_2))";
        block.tile_to_shape(shape!(4, M)) => "((_2,_2),(_2,6)):((_1,_4),(_2,_8))";
        a.upcast(shape!(4)) => "(12,_2):(4,_1)";
        a.upcast(N) => "(12,2):(4,_1)";
        a.downcast(shape!(2)) => "(12,_16):(32,_1)";
        make_layout((M, N), (N, 1)).downcast(shape!(2)) => "(12,8):(8,1)";
        identity(shape!(M, 8)).zipped_divide(tiler!(4, 2))
            => "((_4,_2),(3,_4)):((_1@0,_1@1),(_4@0,_2@1))";
    }
    let _: Layout![((4, 2), (usize, 4)) : ((isize, 1), (isize, 2))] = a.zipped_divide(tiler!(4, 2));
    let _: Result<Layout![(4, 2) : (isize, 1)], LayoutError> = a.try_compose(tiler!(4, 2));
}

#[test]
fn swizzles() {
    let tile = layout!((8, 64) : (64, 1)).swizzled(Swizzle::<3, 3, 3>);
    pinned! {
        tile => "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)";
        tile.tile_to_shape(shape!(16, 64))
            => "Sw<3,3,3> o _0 o ((_8,_2),(_64,_1)):((_64,_512),(_1,_0))";
        tile.tile_to_shape(shape!(M + 4, 64))
            => "Sw<3,3,3> o _0 o ((_8,2),(_64,_1)):((_64,_512),(_1,_0))";
        tile.slice((3, ..)) => "Sw<3,3,3> o 192 o (_64):(_1)";
        tile.upcast(shape!(8)) => "Sw<3,0,3> o _0 o (_8,_8):(_8,_1)";
        tile.downcast(shape!(2)) => "Sw<3,4,3> o _0 o (_8,_128):(_128,_1)";
        tile.unswizzled() => "(_8,_64):(_64,_1)";
    }
    assert_eq!((Swizzle::<3, 3, 3>.apply(136), size_of_val(&tile)), (152, 0));
}
