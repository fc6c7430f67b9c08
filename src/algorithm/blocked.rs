//! Copies along a nest of loops that is known only at run time, in blocks that suit the caches.
//!
//! Two loops matter: the one along which the target is densest, and the one for the source. They
//! form a [`Plane`], which is copied tile by tile; the other loops just repeat it.
//!
//! Every `unsafe fn` here has one contract: each source element that its arguments describe is
//! readable, each target element is writable, and no target element is also a source element.

use super::{
    nest::{Loop, Nest, each_step},
    registers::{self, LINE, side},
};
use core::mem::MaybeUninit;

/// The bytes of a tile, which should fit the first-level cache twice over.
const TILE_BYTES: usize = 16 << 10;
/// The size from which a transposed target is written past the caches, which it would only flush.
const STREAM_BYTES: usize = 4 << 20;
/// The columns in one sweep of a large plane. Each may lie in its own page, and needs a TLB entry.
const BAND: usize = 2048;

/// Copies each element that `nest` reaches. Its layout 0 is the target, and 1 the source.
///
/// # Safety
/// See the module. `nest` was planned at run time and arranged.
pub unsafe fn copy_nest<T: Copy>(to: *mut T, from: *const T, nest: &Nest<2>) {
    if size_of::<T>() == 0 {
        return;
    }
    let size: usize = nest.loops().iter().map(|level| level.extent).product();
    let (run, loops) = match nest.loops() {
        [inner, outer @ ..] if inner.is_contiguous() => (inner.extent, outer),
        loops => (1, loops),
    };
    let (&rows, others) = loops.split_first().unwrap_or((&Loop::ONCE, &[]));
    // A source stride of 0 rereads what is cached already, so it needs no blocking.
    let distance = |level: &Loop<2>| level.steps()[1].unsigned_abs().wrapping_sub(1);
    let densest = (0..others.len()).min_by_key(|&level| distance(&others[level]));
    let (below, columns, above) = match densest {
        Some(level) => (&others[..level], others[level], &others[level + 1..]),
        None => (others, Loop::ONCE, others),
    };
    let (rows_step, columns_step) = (PlaneLoop::of(rows), PlaneLoop::of(columns));
    let transposes = run == 1 && rows_step.to == 1 && columns_step.from == 1 && side::<T>() > 1;
    let streams = transposes
        && registers::CAN_STREAM
        && columns.extent >= 16
        && size.saturating_mul(size_of::<T>()) >= STREAM_BYTES;
    each_step(above, [0; 2], &mut |start| {
        each_step(below, start, &mut |[to_offset, from_offset]| {
            let (to, from) = (to.wrapping_offset(to_offset), from.wrapping_offset(from_offset));
            let plane = Plane { to, from, rows: rows_step, columns: columns_step };
            // SAFETY: the plane with its runs is the part of the nest at one step of the other
            // loops. `transposes` is the further condition of the first two.
            unsafe {
                if streams {
                    plane.stream();
                } else if transposes {
                    let (height, width) = plane.cached_tile();
                    plane.each_tile(height, width, |tile| tile.transpose());
                } else if distance(&columns) < distance(&rows) {
                    // Rows of the source may all compete for one set of an 8-way cache.
                    let height = if run * size_of::<T>() < LINE { 16 } else { 8 };
                    plane.each_tile(height, 16, |tile| tile.copy_runs(run));
                } else {
                    plane.copy_runs(run);
                }
            }
        });
    });
    if streams {
        registers::finish_streaming();
    }
}

/// One loop: `count` steps, which move the target by `to` and the source by `from`.
#[derive(Clone, Copy)]
struct PlaneLoop {
    count: usize,
    to: isize,
    from: isize,
}

impl PlaneLoop {
    fn of(level: Loop<2>) -> Self {
        let [to, from] = level.steps();
        Self { count: level.extent, to, from }
    }
}

/// Two loops. The target is densest from row to row.
#[derive(Clone, Copy)]
struct Plane<T> {
    to: *mut T,
    from: *const T,
    rows: PlaneLoop,
    columns: PlaneLoop,
}

impl<T: Copy> Plane<T> {
    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> (*mut T, *const T) {
        let offset = |down: isize, across: isize| {
            down.wrapping_mul(row as isize).wrapping_add(across.wrapping_mul(column as isize))
        };
        (
            self.to.wrapping_offset(offset(self.rows.to, self.columns.to)),
            self.from.wrapping_offset(offset(self.rows.from, self.columns.from)),
        )
    }

    /// The part of at most this height and width whose corner is at this row and column.
    #[inline(always)]
    fn part(&self, (row, column): (usize, usize), (height, width): (usize, usize)) -> Self {
        let (to, from) = self.at(row, column);
        let rows = PlaneLoop { count: height.min(self.rows.count - row), ..self.rows };
        let columns = PlaneLoop { count: width.min(self.columns.count - column), ..self.columns };
        Self { to, from, rows, columns }
    }

    /// A height and width for tiles that stay in the cache: square, unless the plane is narrow.
    fn cached_tile(&self) -> (usize, usize) {
        let elements = TILE_BYTES / size_of::<T>();
        let other = |first: usize| elements / first.min(64) / side::<T>() * side::<T>();
        let height = other(self.columns.count) / 2;
        (height, other(self.rows.count.min(height)).max(64))
    }

    /// Visits tiles that hold each element once, in the order of the source.
    #[inline(always)]
    fn each_tile(&self, height: usize, width: usize, mut visit: impl FnMut(Self)) {
        for row in (0..self.rows.count).step_by(height) {
            for column in (0..self.columns.count).step_by(width) {
                visit(self.part((row, column), (height, width)));
            }
        }
    }

    #[inline(always)]
    fn each(&self, visit: impl Fn(*mut T, *const T)) {
        for column in 0..self.columns.count {
            for row in 0..self.rows.count {
                let (to, from) = self.at(row, column);
                visit(to, from);
            }
        }
    }

    /// Copies `run` contiguous elements at each row and column.
    ///
    /// # Safety
    /// See the module.
    unsafe fn copy_runs(mut self, run: usize) {
        if self.rows.count < 4 && self.columns.count > self.rows.count {
            (self.rows, self.columns) = (self.columns, self.rows);
        }
        let bytes = run * size_of::<T>();
        // SAFETY: each call copies the `bytes` bytes of one run, and each range suits its width.
        unsafe {
            match bytes {
                _ if run == 1 => self.each(|to, from| to.write(from.read())),
                2..4 => self.each(|to, from| copy_short::<2>(to.cast(), from.cast(), bytes)),
                4..8 => self.each(|to, from| copy_short::<4>(to.cast(), from.cast(), bytes)),
                8..16 => self.each(|to, from| copy_short::<8>(to.cast(), from.cast(), bytes)),
                16..32 => self.each(|to, from| copy_short::<16>(to.cast(), from.cast(), bytes)),
                32..=64 => self.each(|to, from| copy_short::<32>(to.cast(), from.cast(), bytes)),
                65..=128 => self.each(|to, from| copy_short::<64>(to.cast(), from.cast(), bytes)),
                _ => self.each(|to, from| to.copy_from_nonoverlapping(from, run)),
            }
        }
    }

    /// Copies squares through registers, and the ragged edges one element at a time.
    ///
    /// # Safety
    /// See the module. Also `rows.to` and `columns.from` are 1, and `side::<T>()` is 2 or more.
    #[inline]
    unsafe fn transpose(self) {
        let side = const { side::<T>() };
        let (height, width) = (self.rows.count / side * side, self.columns.count / side * side);
        let (to_pitch, from_pitch) = (self.columns.to, self.rows.from);
        // SAFETY: the caller's duty, and these are the conditions of `interleave` and `separate`.
        unsafe {
            if height == 0 && to_pitch == self.rows.count as isize {
                return self.interleave();
            } else if width == 0 && from_pitch == self.columns.count as isize {
                return self.separate();
            }
        }
        for column in 0..width / side {
            let (mut to, mut from) = self.at(0, column * side);
            for _ in 0..height / side {
                // SAFETY: the square lies within `height` and `width`, and the unit strides make
                // its source rows and its target columns contiguous.
                unsafe { registers::transpose_square(to, to_pitch, from, from_pitch, [side; 2]) };
                to = to.wrapping_add(side);
                from = from.wrapping_offset(from_pitch.wrapping_mul(side as isize));
            }
        }
        for edge in
            [self.part((height, 0), (side, width)), self.part((0, width), (usize::MAX, side))]
        {
            if edge.rows.count > 0 && edge.columns.count > 0 {
                // SAFETY: the edge is a part of this plane.
                unsafe { edge.copy_runs(1) };
            }
        }
    }

    /// Transposes a few rows into adjoining columns, as from colour planes to pixels.
    ///
    /// # Safety
    /// As for `transpose`. Also `columns.to` is `rows.count`, which is less than `side::<T>()`.
    #[inline(never)]
    unsafe fn interleave(self) {
        let side = const { side::<T>() };
        let width = (self.columns.count / side).saturating_sub(1) * side;
        let (size, rest) = ([self.rows.count, side], self.part((0, width), (side, usize::MAX)));
        // SAFETY: each register that is stored spills into the next `side` columns at most, which
        // exist, and are written after it.
        unsafe {
            for column in (0..width).step_by(side) {
                let (to, from) = self.at(0, column);
                registers::transpose_square(to, self.columns.to, from, self.rows.from, size);
            }
            rest.copy_runs(1);
        }
    }

    /// Transposes short, adjoining rows into a few columns: the reverse of `interleave`.
    ///
    /// # Safety
    /// As for `transpose`. Also `rows.from` is `columns.count`, which is less than `side::<T>()`.
    #[inline(never)]
    unsafe fn separate(self) {
        let side = const { side::<T>() };
        let height = (self.rows.count / side).saturating_sub(1) * side;
        let (size, rest) = ([side, self.columns.count], self.part((height, 0), (usize::MAX, side)));
        // SAFETY: each register that is loaded reaches into the next `side` rows at most, which exist.
        unsafe {
            for row in (0..height).step_by(side) {
                let (to, from) = self.at(row, 0);
                registers::transpose_square(to, self.columns.to, from, self.rows.from, size);
            }
            rest.copy_runs(1);
        }
    }

    /// Transposes each tile into a buffer, and streams it from there in whole cache lines.
    ///
    /// # Safety
    /// As for `transpose`. `finish_streaming` comes before any other access to the target.
    #[inline(never)]
    unsafe fn stream(self) {
        #[repr(align(64))]
        struct Buffer(MaybeUninit<[u8; TILE_BYTES]>);

        let mut buffer = Buffer(MaybeUninit::uninit());
        let stage: *mut T = buffer.0.as_mut_ptr().cast();
        let line = LINE / size_of::<T>();
        // Tiles start on line boundaries where one choice suits every column.
        let aligned = self.columns.to.unsigned_abs().is_multiple_of(line);
        let height = self.rows.count.min(4 * line);
        let head = if aligned && height < self.rows.count {
            self.to.addr().wrapping_neg() % LINE / size_of::<T>()
        } else {
            0
        };
        // In a wide tile, reading and writing would take long turns, and not overlap.
        let width =
            (TILE_BYTES / size_of::<T>() / height).min(8 * line) / side::<T>() * side::<T>();
        let copy_tile = |tile: Self| {
            let (height, width) = (tile.rows.count, tile.columns.count);
            let staged = Self {
                to: stage,
                columns: PlaneLoop { to: height as isize, ..tile.columns },
                ..tile
            };
            if !aligned {
                // The partial line at the foot of each column must be read before it is written.
                (0..width).for_each(|column| registers::prefetch(tile.at(height, column).0));
            }
            for row in (0..height).step_by(line) {
                let strip = staged.part((row, 0), (line, width));
                for row in 0..strip.rows.count {
                    let ahead = strip.at(row, width).1;
                    (0..width)
                        .step_by(line)
                        .for_each(|at| registers::prefetch(ahead.wrapping_add(at)));
                }
                // SAFETY: the source is a part of this plane. The target is the buffer, which is
                // aligned for any `T` of this size and holds `height * width` of them.
                unsafe { strip.transpose() };
            }
            let (pieces, length) = if tile.columns.to == height as isize {
                (1, height * width)
            } else {
                (width, height)
            };
            for piece in 0..pieces {
                let (to, from) = (tile.at(0, piece).0, staged.at(0, piece).0);
                // SAFETY: a piece is one column, or all of them if they adjoin, of the tile and of
                // the buffer. Tiles are disjoint, so nothing touches a streamed line again.
                unsafe { stream_bytes(to.cast(), from.cast(), length * size_of::<T>()) };
            }
        };
        self.each_tile(usize::MAX, BAND.next_multiple_of(width), |band| {
            band.part((0, 0), (head, usize::MAX)).each_tile(height, width, copy_tile);
            band.part((head, 0), (usize::MAX, usize::MAX)).each_tile(height, width, copy_tile);
        });
    }
}

/// Copies `bytes` as two moves of `WIDTH`, which may overlap each other.
///
/// # Safety
/// See the module. Also `WIDTH <= bytes <= 2 * WIDTH`.
#[inline(always)]
unsafe fn copy_short<const WIDTH: usize>(to: *mut u8, from: *const u8, bytes: usize) {
    for start in [0, bytes - WIDTH] {
        // SAFETY: `start + WIDTH <= bytes`.
        unsafe { to.add(start).copy_from_nonoverlapping(from.add(start), WIDTH) };
    }
}

/// Copies `bytes`, streaming the cache lines that they cover whole.
///
/// # Safety
/// See the module. `finish_streaming` comes before any other access to the target.
#[inline(always)]
unsafe fn stream_bytes(to: *mut u8, from: *const u8, bytes: usize) {
    let head = (to.addr().wrapping_neg() % LINE).min(bytes);
    let tail = bytes - (bytes - head) % LINE;
    for (start, length) in [(0, head), (tail, bytes - tail)] {
        if length > 0 {
            // SAFETY: `start + length <= bytes`.
            unsafe { to.add(start).copy_from_nonoverlapping(from.add(start), length) };
        }
    }
    for line in 0..(tail - head) / LINE {
        let start = head + line * LINE;
        // SAFETY: the line is aligned by the choice of `head`, and ends at or before `tail`.
        unsafe { registers::stream_line(to.add(start), from.add(start)) };
    }
}
