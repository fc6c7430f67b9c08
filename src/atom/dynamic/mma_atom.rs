//! One matrix multiply-accumulate instruction.

use super::table::{self, Row, check_table};
use crate::{
    atom::tables::mma_atoms,
    dynamic::DynLayout,
    error::{Rule, fallible, require},
    ops::complement::values::{Packing, complement_into},
    value::LeafList,
};
use alloc::{borrow::Cow, vec::Vec};

/// One of the three matrices of `C += A * B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrix {
    A,
    B,
    C,
}

impl Matrix {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// Which two of M, N and K are its modes.
    pub const fn axes(self) -> [usize; 2] {
        match self {
            Self::A => [0, 2],
            Self::B => [1, 2],
            Self::C => [0, 1],
        }
    }
}

/// An instruction that computes `C += A * B`, as the layouts of its operands.
///
/// Each operand's layout sends (thread, value) to a column-major index in its tile: M×K for A, N×K
/// for B and M×N for C.
///
/// ```
/// use modewise::{dynamic::DynLayout, dynamic_atom::DynMmaAtom};
///
/// // One thread adds the outer product of two vectors of 4 to a 4×4 tile.
/// let one_thread = |values: usize| DynLayout::new((1, values), (0, 1));
/// let new = |c| DynMmaAtom::try_new([4, 4, 1], DynLayout::new(1, 0), one_thread(4), one_thread(4), c);
/// assert!(new(one_thread(16)).is_ok());
/// assert_eq!(
///     new(one_thread(12)).unwrap_err().to_string(),
///     "new: table does not cover its tile: it reaches 12 of 16 elements",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DynMmaAtom {
    name: Cow<'static, str>,
    shape: [usize; 3],
    threads: DynLayout,
    operands: [DynLayout; 3],
}

/// (M, N, K), and the text of the layouts of the threads, A, B and C.
fn rows() -> Vec<Row<([usize; 3], [&'static str; 4])>> {
    let mut rows = Vec::new();
    macro_rules! row {
        ($(#[$doc:meta])* [$($name:ident),*] shape $shape:tt, $($field:ident [$($text:tt)*]),*) => {
            rows.push(Row {
                names: &[$(stringify!($name)),*],
                tables: ($shape.into(), [$(stringify!($($text)*)),*]),
            });
        };
    }
    mma_atoms!(row);
    rows
}

impl DynMmaAtom {
    fallible!(
        /// An atom of `shape` (M, N, K). `threads` sends each of its threads to a lane.
        ///
        /// Each of `a`, `b` and `c` must have the modes (thread, value), reach every element of its
        /// tile and reach nothing else. Copies of `threads` must be able to fill a range of lanes.
        #[try_form(try_new)]
        pub fn new(
            shape: [usize; 3],
            threads: impl Into<DynLayout>,
            a: impl Into<DynLayout>,
            b: impl Into<DynLayout>,
            c: impl Into<DynLayout>,
        ) -> Self {
            let (name, operands) = (table::UNNAMED.into(), [a.into(), b.into(), c.into()]);
            Self { name, shape, threads: threads.into(), operands }.checked()
        }
    );

    fn checked(self) -> Result<Self, Rule> {
        let lanes = self.threads.plain()?.leaves;
        complement_into(lanes, 1, Packing::Exact, &mut LeafList::new())?;
        let (table, atom) = (self.threads.filter().size(), self.threads.size());
        require(table == atom, Rule::ThreadCountsDiffer { table, atom })?;
        for operand in Matrix::ALL {
            let [rows, columns] = operand.axes().map(|axis| self.shape[axis]);
            let tile = rows.checked_mul(columns).ok_or(Rule::SizeOverflow {})?;
            check_table(self.table(operand), atom, tile)?;
        }
        Ok(self)
    }

    /// The built-in atom that CuTe calls `name`, in upper or lower case.
    pub fn named(name: &str) -> Option<Self> {
        let (name, (shape, layouts)) = table::find(rows(), name)?;
        let [threads, operands @ ..] = layouts.map(table::parse);
        Some(Self { name: name.into(), shape, threads, operands })
    }

    /// The names of all the built-in atoms.
    pub fn names() -> impl Iterator<Item = &'static str> {
        table::names(rows())
    }

    /// The same atom under another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Cow::Owned(name.into()), ..self }
    }

    /// The name that pictures show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// (M, N, K).
    #[doc(alias = "Shape_MNK")]
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The lane of each of the atom's threads.
    #[doc(alias = "ThrID")]
    pub fn thread_layout(&self) -> &DynLayout {
        &self.threads
    }

    /// From (thread, value) to the index in the M×K tile.
    #[doc(alias = "ALayout")]
    pub fn layout_a_tv(&self) -> &DynLayout {
        self.table(Matrix::A)
    }

    /// From (thread, value) to the index in the N×K tile.
    #[doc(alias = "BLayout")]
    pub fn layout_b_tv(&self) -> &DynLayout {
        self.table(Matrix::B)
    }

    /// From (thread, value) to the index in the M×N tile.
    #[doc(alias = "CLayout")]
    pub fn layout_c_tv(&self) -> &DynLayout {
        self.table(Matrix::C)
    }

    pub(super) fn table(&self, operand: Matrix) -> &DynLayout {
        &self.operands[operand as usize]
    }
}
