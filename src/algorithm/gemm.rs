//! The reference matrix product.

use super::{
    operand::{Loads, Stores},
    plan::{Known, check_modes, check_rank},
};
use crate::{
    error::{Rule, require},
    tensor::{AnyLayout, Tensor},
    value::check_same_size,
};
use core::ops::{Add, Mul};

/// Fails if static leaves show that the shapes are not `(M, K)`, `(N, K)` and `(M, N)`.
pub const fn check_product(a: Known, b: Known, c: Known) -> Result<(), Rule> {
    match (check_rank(a, 2), check_rank(b, 2), check_rank(c, 2)) {
        (Err(rule), _, _) | (_, Err(rule), _) | (_, _, Err(rule)) => Err(rule),
        _ => match (check_modes((a, 0), (c, 0)), check_modes((b, 0), (c, 1))) {
            (Err(rule), _) | (_, Err(rule)) => Err(rule),
            _ => check_modes((a, 1), (b, 1)),
        },
    }
}

#[inline(always)]
fn matrix_shape(layout: &impl AnyLayout) -> Result<(usize, usize), Rule> {
    let left = layout.mode_count();
    require(left == 2, Rule::RankMismatch { left, right: 2 })?;
    Ok((layout.size_of_mode(0), layout.size_of_mode(1)))
}

/// Checks the shapes, then adds the products to `c`, in the order of `k`.
#[inline(always)]
pub fn multiply<T, A, B, C>(
    a: Tensor<A, impl AnyLayout>,
    b: Tensor<B, impl AnyLayout>,
    c: Tensor<C, impl AnyLayout>,
) -> Result<(), Rule>
where
    T: Copy + Add<Output = T> + Mul<Output = T>,
    A: Loads<Element: Copy + Into<T>>,
    B: Loads<Element: Copy + Into<T>>,
    C: Stores<Element = T>,
{
    let ((rows, depth), (columns, b_depth)) = (matrix_shape(&a.layout)?, matrix_shape(&b.layout)?);
    let (c_rows, c_columns) = matrix_shape(&c.layout)?;
    for (left, right) in [(rows, c_rows), (columns, c_columns), (depth, b_depth)] {
        check_same_size(left, right)?;
    }
    if c.size() == 0 {
        return Ok(());
    }
    for k in 0..depth {
        for n in 0..columns {
            for m in 0..rows {
                // SAFETY: each index is below the size of its mode, and no item outlives this step.
                let (x, y, mut sum) = unsafe {
                    (
                        a.item_at(a.key_of(m).wrapping_add(a.key_of(rows * k))),
                        b.item_at(b.key_of(n).wrapping_add(b.key_of(columns * k))),
                        c.item_at(c.key_of(m).wrapping_add(c.key_of(rows * n))),
                    )
                };
                if let (Some(&x), Some(&y), Some(sum)) =
                    (A::element(&x), B::element(&y), C::element_mut(&mut sum))
                {
                    *sum = *sum + x.into() * y.into();
                }
            }
        }
    }
    Ok(())
}
