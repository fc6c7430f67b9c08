//! Swizzles with run-time parameters, and putting one on a layout.

use super::DynLayout;
use crate::{error::fallible, value::SwizzleBits};

/// CuTe's `Swizzle<B, M, S>` with run-time parameters: it XORs one field of an offset into another.
///
/// ```
/// use modewise::dynamic::{DynLayout, DynSwizzle};
///
/// let tile = DynLayout::row_major((8, 64)).swizzled(DynSwizzle::new(3, 3, 3));
/// assert_eq!(tile.to_string(), "Sw<3,3,3> o 0 o (8,64):(64,1)");
/// assert_eq!(tile.at((1, 0)), 72);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DynSwizzle(pub(crate) SwizzleBits);

impl DynSwizzle {
    fallible!(
        /// Two fields of `bits` bits, the lower at bit `base` and the other `|shift|` bits higher.
        /// A positive `shift` changes the lower field. The fields must not overlap.
        #[try_form(try_new)]
        pub fn new(bits: usize, base: usize, shift: isize) -> Self {
            let swizzle = SwizzleBits { bits, base, shift };
            swizzle.check().map(|()| Self(swizzle))
        }
    );

    /// The width of each field: CuTe's `B`.
    pub const fn bits(self) -> usize {
        self.0.bits
    }

    /// The number of low bits that stay as they are: CuTe's `M`.
    pub const fn base(self) -> usize {
        self.0.base
    }

    /// The distance between the fields: CuTe's `S`.
    pub const fn shift(self) -> isize {
        self.0.shift
    }

    /// The swizzled offset. A swizzle is its own inverse.
    pub const fn apply(self, offset: isize) -> isize {
        self.0.apply(offset)
    }
}

impl DynLayout {
    fallible!(
        /// The layout `swizzle(self(i))`. It must have integer strides and no swizzle yet.
        #[try_form(try_swizzled)]
        pub fn swizzled(&self, swizzle: impl Into<DynSwizzle>) -> Self {
            Self::from_tree(self.plain()?.to_tree(), Some((swizzle.into(), 0)))
        }
    );

    /// The layout beneath the swizzle, without the offset kept inside it.
    #[must_use]
    pub fn unswizzled(&self) -> Self {
        Self { tree: self.tree.clone(), swizzle: None }
    }

    /// The swizzle, if there is one.
    pub fn swizzle(&self) -> Option<DynSwizzle> {
        self.swizzle.map(|(swizzle, _)| swizzle)
    }

    /// The swizzle, or one that changes nothing.
    #[inline]
    pub(crate) fn swizzle_bits(&self) -> SwizzleBits {
        self.swizzle().map_or(SwizzleBits::NONE, |swizzle| swizzle.0)
    }

    /// The offset that is added before the swizzle applies. Only slicing makes it other than 0.
    pub fn inner_offset(&self) -> isize {
        self.swizzle.map_or(0, |(_, start)| start)
    }
}
