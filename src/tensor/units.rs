//! Distances in memory, each with its unit in its type.

use crate::{
    LayoutError,
    error::Rule,
    value::{in_groups, in_parts},
};
use core::ops::{Add, Mul, Neg, Sub};

/// A distance in [`Elements`], [`Vectors`] or [`Bytes`]. Two of different units do not add.
///
/// ```
/// use modewise::tensor::{Bytes, Distance, Elements, Vectors};
///
/// assert_eq!(Elements(64).to_bytes::<f32>(), Ok(Bytes(256)));
/// assert_eq!(Bytes(256).to_vectors::<f32, 4>(), Ok(Vectors::<4>(16)));
/// assert!(Bytes(6).to_elements::<f32>().is_err());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a distance: it has no unit",
    label = "write `Elements(n)`, `Vectors::<N>(n)` or `Bytes(n)`"
)]
pub trait Distance: Measured {
    /// This distance in elements of type `T`.
    ///
    /// # Errors
    ///
    /// If that is not a whole number, or does not fit `isize`.
    #[inline(always)]
    fn to_elements<T>(self) -> Result<Elements, LayoutError> {
        self.in_elements::<T>().map(Elements).map_err(|rule| LayoutError::new("to_elements", rule))
    }

    /// This distance in vectors of `N` elements of type `T`.
    ///
    /// # Errors
    ///
    /// If that is not a whole number, or does not fit `isize`.
    #[inline(always)]
    fn to_vectors<T, const N: usize>(self) -> Result<Vectors<N>, LayoutError> {
        let vectors = self.in_elements::<T>().and_then(|count| in_groups(count, N));
        vectors.map(Vectors).map_err(|rule| LayoutError::new("to_vectors", rule))
    }

    /// This distance in bytes, for elements of type `T`.
    ///
    /// # Errors
    ///
    /// If it is not a whole number of elements, or does not fit `isize`.
    #[inline(always)]
    fn to_bytes<T>(self) -> Result<Bytes, LayoutError> {
        let bytes = self.in_elements::<T>().and_then(|count| in_parts(count, size_of::<T>()));
        bytes.map(Bytes).map_err(|rule| LayoutError::new("to_bytes", rule))
    }
}

pub trait Measured: Copy {
    fn in_elements<T>(self) -> Result<isize, Rule>;
}

macro_rules! units {
    ($($(#[$doc:meta])* $unit:ident $(<$N:ident>)?, |$count:ident| $in_elements:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $unit $(<const $N: usize>)? (pub isize);

        #[diagnostic::do_not_recommend]
        impl $(<const $N: usize>)? Distance for $unit $(<$N>)? {}

        impl $(<const $N: usize>)? Measured for $unit $(<$N>)? {
            #[inline(always)]
            fn in_elements<T>(self) -> Result<isize, Rule> {
                let Self($count) = self;
                $in_elements
            }
        }

        impl $(<const $N: usize>)? Add for $unit $(<$N>)? {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl $(<const $N: usize>)? Sub for $unit $(<$N>)? {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl $(<const $N: usize>)? Neg for $unit $(<$N>)? {
            type Output = Self;

            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl $(<const $N: usize>)? Mul<isize> for $unit $(<$N>)? {
            type Output = Self;

            fn mul(self, times: isize) -> Self {
                Self(self.0 * times)
            }
        }
    )*};
}

units! {
    /// A distance in elements, the unit of a layout's offsets.
    Elements, |count| Ok(count);
    /// A distance in vectors of `N` elements.
    Vectors<N>, |count| in_parts(count, N);
    /// A distance in bytes.
    Bytes, |count| in_groups(count, size_of::<T>());
}
