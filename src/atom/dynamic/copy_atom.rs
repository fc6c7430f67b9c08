//! One copy instruction.

use super::table::{self, Row, check_table};
use crate::{
    atom::tables::copy_atoms,
    dynamic::DynLayout,
    error::{BrokenRule, Rule, fallible, require},
};
use alloc::{borrow::Cow, vec::Vec};

/// An instruction that moves data, as layouts from (thread, bit) to the number of a bit it moves.
///
/// The *source* layout says which thread supplies a bit, and the *destination* layout which
/// receives it. The *reference* is the one of the two that is in registers: a tiled copy's threads
/// and values describe that side.
///
/// ```
/// use modewise::dynamic_atom::DynCopyAtom;
///
/// let ldmatrix = DynCopyAtom::named("SM75_U32x4_LDSM_N").unwrap();
/// assert_eq!(ldmatrix.layout_s_tv().upcast(16).to_string(), "(32,8):(8,1)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DynCopyAtom {
    name: Cow<'static, str>,
    threads: DynLayout,
    bits: CopyTables,
}

/// A copy atom's layouts, in bits or in elements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CopyTables {
    pub source: DynLayout,
    pub destination: DynLayout,
    pub reference: DynLayout,
}

impl CopyTables {
    /// Passes if the reference holds each of `size` units once, and the others hold each of them.
    fn check(&self, threads: usize, size: usize) -> Result<(), Rule> {
        let tables = [&self.reference, &self.source, &self.destination];
        table::check_permutation(&self.reference)?;
        tables.into_iter().try_for_each(|table| check_table(table, threads, size))
    }

    /// How many of a thread's values at a time are neighbours, in the source and the destination.
    pub fn runs(&self) -> [usize; 2] {
        [&self.source, &self.destination].map(|table| {
            match table.mode(1).coalesce().leaves().next() {
                Some((extent, 1)) => extent,
                _ => 1,
            }
        })
    }
}

/// The text of the layouts of the threads, the source, the destination and the reference.
fn rows() -> Vec<Row<[&'static str; 4]>> {
    let mut rows = Vec::new();
    macro_rules! row {
        ($(#[$doc:meta])* [$($name:ident),*] $($field:ident [$($text:tt)*]),*) => {
            rows.push(Row { names: &[$(stringify!($name)),*], tables: [$(stringify!($($text)*)),*] });
        };
    }
    copy_atoms!(row);
    rows
}

impl DynCopyAtom {
    fallible!(
        /// An atom with these layouts, in bits. Its threads are neighbouring lanes.
        ///
        /// Each layout must have the modes (thread, bit), with the same number of threads.
        /// `reference` must reach each bit below its size once, and the others the same bits.
        #[try_form(try_new)]
        pub fn new(
            source: impl Into<DynLayout>,
            destination: impl Into<DynLayout>,
            reference: impl Into<DynLayout>,
        ) -> Self {
            let (source, destination, reference) =
                (source.into(), destination.into(), reference.into());
            Self::checked(CopyTables { source, destination, reference })
        }
    );

    fn checked(bits: CopyTables) -> Result<Self, Rule> {
        let threads =
            DynLayout::try_new(bits.reference.try_mode(0).rule()?.size(), 1).rule()?.coalesce();
        bits.check(threads.size(), bits.reference.size())?;
        Ok(Self { name: table::UNNAMED.into(), threads, bits })
    }

    /// The built-in atom that CuTe calls `name`, in upper or lower case.
    ///
    /// Where CuTe's atom takes a type, the name ends in that type's width: `UniversalCopy_16B`.
    pub fn named(name: &str) -> Option<Self> {
        let (name, layouts) = table::find(rows(), name)?;
        let [threads, source, destination, reference] = layouts.map(table::parse);
        Some(Self {
            name: name.into(),
            threads,
            bits: CopyTables { source, destination, reference },
        })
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

    /// The lane of each of the atom's threads.
    #[doc(alias = "ThrID")]
    pub fn thread_layout(&self) -> &DynLayout {
        &self.threads
    }

    /// From (thread, bit) to the bit that the thread supplies.
    #[doc(alias = "SrcLayout")]
    pub fn layout_s_tv(&self) -> &DynLayout {
        &self.bits.source
    }

    /// From (thread, bit) to the bit that the thread receives.
    #[doc(alias = "DstLayout")]
    pub fn layout_d_tv(&self) -> &DynLayout {
        &self.bits.destination
    }

    /// From (thread, bit) to the bit in the thread's registers.
    #[doc(alias = "RefLayout")]
    pub fn layout_ref_tv(&self) -> &DynLayout {
        &self.bits.reference
    }

    /// The layouts in elements of this width, none of which may be split between threads.
    pub(crate) fn in_elements(&self, element_bits: usize) -> Result<CopyTables, Rule> {
        require(element_bits > 0, Rule::ZeroDivisor {})?;
        for count in self.bits.runs() {
            let partial = Rule::SplitElement { run: count, element_bits };
            require(count.is_multiple_of(element_bits), partial)?;
        }
        let tables = CopyTables {
            source: self.bits.source.try_upcast(element_bits).rule()?,
            destination: self.bits.destination.try_upcast(element_bits).rule()?,
            reference: self.bits.reference.try_upcast(element_bits).rule()?,
        };
        tables.check(self.threads.size(), self.bits.reference.size() / element_bits)?;
        Ok(tables)
    }
}
