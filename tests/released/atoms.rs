//! Atoms and operations that another crate defines, and the result types of partitions.

use modewise::{Check, Holds, Unstrided, atom::*, op, prelude::*};

/// One thread adds the outer product of two pairs to a 2×2 tile.
#[derive(Clone, Copy)]
struct Outer;

impl MmaAtom for Outer {
    type Shape = (Int![2], Int![2], Int![1]);
    type Threads = Layout![1 : 0];
    type A = Layout![(1, 2) : (0, 1)];
    type B = Layout![(1, 2) : (0, 1)];
    type C = Layout![(1, 4) : (0, 1)];
}

impl MmaOperation<i32, i32, i32> for Outer {
    type Atom = Self;

    unsafe fn mma(&self, a: *const i32, b: *const i32, c: *mut i32) {
        for index in 0..4 {
            // SAFETY: the caller gives 2, 2 and 4 values.
            unsafe { *c.add(index) += *a.add(index % 2) * *b.add(index / 2) };
        }
    }
}

// SAFETY: it touches only the atom's values.
unsafe impl SafeMma<i32, i32, i32> for Outer {}

/// One thread moves 64 bits.
#[derive(Clone, Copy)]
struct Move;

impl CopyAtom for Move {
    type Source = Layout![(1, 64) : (0, 1)];
    type Destination = Layout![(1, 64) : (0, 1)];
    type Reference = Layout![(1, 64) : (0, 1)];
}

impl CopyOperation<i32> for Move {
    type Atom = Self;

    unsafe fn copy(&self, source: *const i32, destination: *mut i32) {
        // SAFETY: the caller gives two values on each side.
        unsafe { destination.copy_from_nonoverlapping(source, 2) }
    }
}

// SAFETY: it touches only the atom's values.
unsafe impl SafeCopy<i32> for Move {
    const ALIGNMENT: usize = 4;
}

/// The raw forms need no bound in generic code.
unsafe fn multiply<Atom: MmaAtom, Atoms: modewise::Layouts>(
    mma: TiledMma<Atom, Atoms>,
    operation: &impl MmaOperation<i32, i32, i32, Atom = Atom>,
    (a, b, c): (impl RawSource<i32>, impl RawSource<i32>, impl RawTarget<i32>),
) {
    // SAFETY: the caller's duty.
    unsafe { mma.gemm_raw(operation, a, b, c) }
}

fn alone<Atom: MmaAtom>(atom: Atom) -> TiledMma<Atom, Layout![1 : 0]>
where
    Check<op::make_tiled_mma, Unstrided<()>, TiledMma<Atom, Layout![1 : 0]>>: Holds,
{
    TiledMma::new(atom, layout!(1 : 0))
}

#[test]
fn a_users_mma_runs_in_both_forms() {
    let (mma, column) = (alone(Outer), View::new(&[1, 2], layout!((2, 1) : (1, 0))));
    let (a, b) = (mma.thread(0).partition_a(column), mma.thread(0).partition_b(column));
    let mut c = mma.thread(0).partition_fragment_c::<i32, _>(shape!(2, 2));
    mma.gemm(&Outer, a, b, &mut c);
    mma.gemm(
        &FnOperation::new(Outer, |_: &[i32], _: &[i32], c: &mut [i32]| c[0] += 5),
        a,
        b,
        &mut c,
    );
    // SAFETY: the operands are safe tensors.
    unsafe { multiply(mma, &Outer, (a, b, c.as_raw())) };
    assert_eq!(c.as_slice(), [7, 4, 4, 8]);
}

#[test]
fn a_users_copy_runs_in_every_form() {
    let copy = TiledCopy::new(Move, shape!(32), layout!(1 : 0), layout!(2 : 1));
    let source = copy.thread(0).partition_s(View::new(&[1, 2, 3, 4], layout!(4 : 1)));
    let places = copy.thread(0).partition_s(identity_tensor(shape!(4)));
    let mut targets = [(); 4].map(|()| source.make_fragment_like::<i32>());
    let [first, second, third, fourth] = &mut targets;
    copy.copy(&Move, source, &mut *first);
    copy.copy_if(&Move, source, second, places, |place| place < 2);
    // SAFETY: the operands are safe tensors.
    unsafe {
        copy.copy_raw(&Move, source, third.as_raw());
        copy.copy_if_raw(&Move, source, fourth.as_raw(), places, |place| place >= 2);
    }
    let mut starts = vec![];
    copy.for_each_atom(source, first, places, |_, _, place| starts.push(place));
    let found = targets.each_ref().map(|target| target.as_slice());
    assert_eq!(found, [[1, 2, 3, 4], [1, 2, 0, 0], [1, 2, 3, 4], [0, 0, 3, 4]]);
    assert_eq!(starts, [0, 2]);
}

#[test]
fn partitions() {
    let mma = TiledMma::new(SM80_16x8x16_F32F16F16F32_TN, layout!(2 : 1));
    let wide = mma.with_permutation(tiler!(_, 16));
    let load = TiledCopy::for_a(SM75_U32x4_LDSM_N, shape!(16), mma);
    let (rows, ld) = (64, 72);
    let (tile, ragged) = (row_major(shape!(64, 32)), layout!((rows, 32) : (ld, 1)));
    let fragment = mma.thread(5).partition_fragment_a::<u16, _>(tile);
    pinned! {
        SM80_16x8x16_F32F16F16F32_TN.layout_a_tv()
            => "((_4,_8),(_2,_2,_2)):((_32,_1),(_16,_8,_128))";
        SM75_U32x4_LDSM_N.layout_d_tv() => "(_32,(_32,_4)):(_32,(_1,_1024))";
        Layout_K_SW128_Atom.layout(shape!(16)) => "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)";
        wide.tile_shape() => "(_32,_16,_16)";
        mma.thread_layout() => "(_32,_2,_1,_1):(_1,_32,_0,_0)";
        wide.layout_c_tv() => "((_4,_8,_2),((_2,_2),(_1,_2))):((_64,_1,_16),((_32,_8),(_0,_256)))";
        mma.thread_values_b(tile)
            => "((_4,_8,_2),(_2,_2),(_8,_2)):((_2,_32,_0),(_1,_8),(_256,_16))";
        mma.thread(5).partition_a(tile).0 => "((_2,_2,_2),_2,_2):((_1,_256,_8),_1024,_16)";
        mma.thread(5).partition_c(ragged).0 => "((_2,_2),2,_4):((_1,576),2304,_8)";
        fragment.layout() => "((_2,_2,_2),_2,_2):((_1,_2,_4),_16,_8)";
        load.tiler() => "(_32,_16)";
        load.layout_s_tv() => "((_16,_2,_2),(_8,_1)):((_1,_256,_16),(_32,_0))";
        load.thread(5).partition_s(ragged).0 => "((_8,_1),2,_2):((_1,_0),2304,_16)";
        load.thread_values_d(tile)
            => "((_4,_8,_2),((_2,_2,_2),_1),(_2,_2)):((_2,_32,_512),((_1,_256,_8),_0),(_1024,_16))";
        load.retile(fragment.layout()) => "((_8,_1),_2,_2):((_1,_0),_16,_8)";
    }
}
