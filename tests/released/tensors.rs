//! The result type of each operation on tensors.

use modewise::{
    prelude::*,
    tensor::{Bytes, Elements, Vectors},
};

const M: usize = 12;
const N: usize = 4;
static DATA: [u32; 96] = [0; 96];

#[test]
fn derived_views() {
    let v = View::new(&DATA, row_major(shape!(M, 8)));
    let threads = layout!((2, 4) : (4, 1));
    pinned! {
        v.shape() => "(12,_8)";
        v.slice((1, ..)).layout() => "(_8):(_1)";
        v.mode::<1>().layout() => "_8:_1";
        v.mode_at(path!(0)).layout() => "12:_8";
        v.take::<1, 2>().layout() => "(_8):(_1)";
        v.select(modes!(1, 0)).layout() => "(_8,12):(_1,_8)";
        v.transpose().coalesce().layout() => "(_8,12):(_1,_8)";
        v.group::<0, 2>().flatten().layout() => "(12,_8):(_8,_1)";
        v.coalesce_by((1, 1)).layout() => "(12,_8):(_8,_1)";
        v.compose(tiler!(4, N)).layout() => "(_4,4):(_8,_1)";
        v.logical_divide(tiler!(4, 2)).layout() => "((_4,3),(_2,_4)):((_8,_32),(_1,_2))";
        v.zipped_divide(tiler!(4, 2)).layout() => "((_4,_2),(3,_4)):((_8,_1),(_32,_2))";
        v.tiled_divide(tiler!(4, 2)).layout() => "((_4,_2),3,_4):((_8,_1),_32,_2)";
        v.flat_divide(tiler!(4, 2)).layout() => "(_4,_2,3,_4):(_8,_1,_32,_2)";
        v.local_tile(tiler!(4, 2), (1, ..)).layout() => "(_4,_2,_4):(_8,_1,_2)";
        v.local_tile_projected(tiler!(4, 9, 2), (1, 0, ..), coord!(1, _, 1)).layout()
            => "(_4,_2,_4):(_8,_1,_2)";
        v.local_partition(threads, 3).layout() => "(6,_2):(_16,_4)";
        v.local_partition_projected(threads, 3, coord!(1, _)).layout() => "(6,_8):(_16,_1)";
        v.domain_offset(coord!(1, 2)).layout() => "(11,_6):(_8,_1)";
        v.domain_offset((1, 2)).layout() => "(11,6):(_8,_1)";
        v.masked(shape!(8, 3)).layout() => "(16,_9):(_1@0,_1@1)";
        v.vectorized::<4>().layout() => "(12,_2):(_2,_1)";
        v.slices::<0>().next().unwrap().layout() => "_8:_1";
        v.partitions(threads).next().unwrap().layout() => "(6,_2):(_16,_4)";
        v.tiles(tiler!(5, _)).next().unwrap().clipped().layout() => "(5,_8):(_8,_1)";
        v.compose(tiler!(4, _)).make_fragment_like::<f32>().layout() => "(_4,_8):(_1,_4)";
        identity_tensor(shape!(M, 8)).local_tile(tiler!(4, 2), (1, 1)).layout()
            => "(_4,_2):(_1@0,_1@1)";
    }
    let _: Option<
        Tile<View<u32, Layout![(5, 8) : (8, 1)]>, View<u32, Layout![(usize, 8) : (8, 1)]>>,
    > = v.tiles(tiler!(5, _)).next();
    let _: View<[u32; 4], Layout![(usize, 2) : (2, 1)]> = v.vectorized::<4>();
    let _: (&u32, Option<&u32>) = (&v[(1, 2)], v.get((1, 2)));
    let _: Option<Option<&u32>> = v.masked(shape!(8, 3)).iter().next();
    let _: (usize, usize) = identity_tensor((M, N)).at(3);
}

#[cfg(feature = "bytemuck")]
#[test]
fn recasts() {
    let v = View::new(&DATA, row_major(shape!(M, 8)));
    pinned! {
        v.upcast::<[u32; 2], _>(shape!(2)).layout() => "(12,_4):(_4,_1)";
        v.downcast::<u16, _>(shape!(2)).layout() => "(12,_16):(_16,_1)";
        View::<_, DynLayout>::from(v).downcast::<u8>(4).layout() => "(12,32):(32,1)";
    }
}

#[test]
fn storage_and_algorithms() {
    let tile = row_major(shape!(2, 2));
    let mut fragment = Fragment::filled(tile, 1u32);
    let mut heap = HeapTensor::filled(column_major((2, 2)), 2u32);
    assert_eq!((size_of_val(&fragment), align_of_val(&fragment)), (16, 16));

    fill(&mut fragment, 3);
    copy(&fragment, heap.view_mut());
    copy_if(View::new(&[5; 4], tile), &mut heap, identity_tensor((2, 2)), |(m, n)| m == n);
    map(&heap, &mut fragment, |x| x + 1);
    zip((&mut heap, &fragment), |(to, from)| *to += from);
    axpby(2, &fragment, 1, &mut heap);
    gemm(&fragment, &fragment, &mut heap);
    assert_eq!(heap.as_slice(), [75, 63, 63, 75]);

    let view = View::with_origin(&DATA, Bytes(16), layout!(4 : -1));
    let raw: RawTensor<u32, _> = heap.as_raw().offset(Elements(1)).offset(Vectors::<2>(1));
    assert_eq!((view.size(), raw.domain_offset((1, 1)).size()), (4, 4));
}
