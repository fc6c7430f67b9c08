//! Visits each coordinate of several tensors that have one shape.

use super::{
    nest::{Nest, Stride, each_step},
    operand::{IntoTensor, Operand},
    plan::{Known, PLAN_DEPTH, Plan, plan, static_size},
    shapes::{Roles, check_pair},
};
use crate::{
    error::site::{Breach, Finding},
    tensor::{AnyLayout, Mapping, Movable, Storage, Tensor},
};

/// A GPU thread has no room for a plan made at run time, and no cache to block for.
pub const PLANS_AT_RUN_TIME: bool = !cfg!(any(target_arch = "nvptx64", target_arch = "amdgpu"));

/// A tuple of one to eight [`Operand`]s, for [`zip`](super::zip).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of operands",
    label = "pass a tuple of up to 8 views, or references to views or owned tensors",
    note = "a slice or a `Vec` has no shape: `View::new(&data, layout)` gives it one"
)]
pub trait Operands: Zips {}

#[diagnostic::do_not_recommend]
impl<O: Zips> Operands for O {}

pub trait Zips {
    /// What the types tell of each layout.
    const OUTLINES: &[Known];

    type Items;

    fn zip_with(self, roles: Roles, visit: impl FnMut(Self::Items)) -> Finding;
}

/// A tuple of `N` tensors. Keys are explained at `Tensor::key_of`.
pub trait Group<const N: usize> {
    const KNOWN: [Known; N];
    const PLAN: Option<Plan<N>> = plan(Self::KNOWN);

    type Items;

    /// Gives the common size. The other methods need this to have passed.
    fn check(&self, roles: Roles) -> Result<usize, Breach>;
    fn mode_size(&self, mode: usize) -> usize;
    fn keys_of(&self, index: usize) -> [isize; N];
    fn resolve(&self, strides: [Stride; N]) -> [isize; N];
    /// `keys` moved by `steps` times `strides`, without a loop that would delay the unrolling of those around it.
    fn moved(keys: [isize; N], strides: [isize; N], steps: usize) -> [isize; N];
    /// Fills an empty nest, unless the leaves do not nest. The size must not be 0.
    fn plan_now(&self, nest: &mut Nest<N>) -> bool;

    /// # Safety
    /// As for `Tensor::item_at`, with each key.
    unsafe fn items(&self, keys: [isize; N]) -> Self::Items;
}

/// Checks every pair, since one of rank 1 agrees with two that differ from each other.
macro_rules! check_pairs {
    ($group:ident, $roles:ident;) => {};
    ($group:ident, $roles:ident; $first:tt $($other:tt)*) => {
        $(check_pair(&$group.$first.layout, &$group.$other.layout, $roles, [$first, $other])?;)*
        check_pairs!($group, $roles; $($other)*);
    };
}

macro_rules! groups {
    ($($count:literal: $($storage:ident $layout:ident $place:tt),+;)*) => {$(
        impl<$($storage: Storage, $layout: AnyLayout),+> Group<$count> for ($(Tensor<$storage, $layout>,)+) {
            const KNOWN: [Known; $count] = [$($layout::OUTLINE),+];

            type Items = ($($storage::Item,)+);

            #[inline(always)]
            fn check(&self, roles: Roles) -> Result<usize, Breach> {
                let _ = roles;
                check_pairs!(self, roles; $($place)+);
                Ok(self.0.size())
            }

            #[inline(always)]
            fn mode_size(&self, mode: usize) -> usize {
                self.0.layout.size_of_mode(mode)
            }

            #[inline(always)]
            fn keys_of(&self, index: usize) -> [isize; $count] {
                [$(self.$place.key_of(index)),+]
            }

            #[inline(always)]
            fn resolve(&self, strides: [Stride; $count]) -> [isize; $count] {
                [$(self.$place.resolve(strides[$place])),+]
            }

            #[inline(always)]
            fn moved(keys: [isize; $count], strides: [isize; $count], steps: usize) -> [isize; $count] {
                [$(keys[$place].wrapping_add(strides[$place].wrapping_mul(steps as isize))),+]
            }

            #[inline(always)]
            fn plan_now(&self, nest: &mut Nest<$count>) -> bool {
                let mut own = [Nest::EMPTY; $count];
                $(self.$place.add_loops(&mut own[$place]);)+
                let nests = nest.pair(&own);
                nest.arrange();
                nests
            }

            #[inline(always)]
            unsafe fn items(&self, keys: [isize; $count]) -> Self::Items {
                // SAFETY: the caller's duty.
                unsafe { ($(self.$place.item_at(keys[$place]),)+) }
            }
        }

        impl<$($storage: Operand),+> Zips for ($($storage,)+) {
            const OUTLINES: &[Known] = &[$(<$storage as IntoTensor>::Layout::OUTLINE),+];

            type Items = ($(<$storage::Storage as Movable>::Item,)+);

            #[inline(always)]
            fn zip_with(self, roles: Roles, visit: impl FnMut(Self::Items)) -> Finding {
                walk(($(self.$place.into_tensor(),)+), roles, visit)
            }
        }
    )*};
}

groups! {
    1: A La 0;
    2: A La 0, B Lb 1;
    3: A La 0, B Lb 1, C Lc 2;
    4: A La 0, B Lb 1, C Lc 2, D Ld 3;
    5: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4;
    6: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4, F Lf 5;
    7: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4, F Lf 5, G Lg 6;
    8: A La 0, B Lb 1, C Lc 2, D Ld 3, E Le 4, F Lf 5, G Lg 6, H Lh 7;
}

/// Whether the plan from the types is as good as one made at run time: the shape is static, or the
/// innermost loop has a known stride in the tensor that sets the order.
const fn suffices<const N: usize>(plan: Option<Plan<N>>, first: Known) -> bool {
    match plan {
        Some([inner, outer, ..]) => {
            let is_only_loop = outer.extent == 1 && outer.unknown_mode.is_none();
            !PLANS_AT_RUN_TIME
                || static_size(first).is_some()
                || is_only_loop
                || inner.strides[0].unknown.is_none()
        }
        None => false,
    }
}

/// Checks the shapes, then gives `visit` the items of each coordinate once.
#[inline(always)]
pub fn walk<const N: usize, G: Group<N>>(
    group: G,
    roles: Roles,
    mut visit: impl FnMut(G::Items),
) -> Finding {
    let size = group.check(roles)?;
    if size == 0 {
        return Ok(());
    }
    let mut visit = with_keys(
        // SAFETY: each way below gives the keys of each coordinate once, and the group is consumed.
        #[inline(always)]
        |keys| visit(unsafe { group.items(keys) }),
    );
    if const { suffices(G::PLAN, G::KNOWN[0]) } {
        follow_plan::<N, G, false>(&group, visit);
    } else if const { PLANS_AT_RUN_TIME && static_size(G::KNOWN[0]).is_none() } {
        plan_and_follow(&group, size, visit);
    } else {
        for index in 0..size {
            visit(group.keys_of(index));
        }
    }
    Ok(())
}

/// A place where a closure may carry an attribute.
#[inline(always)]
pub fn with_keys<const N: usize, F: FnMut([isize; N])>(closure: F) -> F {
    closure
}

/// Runs the loops of `G::PLAN`, which must exist, less the innermost if `SKIPS_INNER`.
/// The size must not be 0.
#[inline(always)]
pub fn follow_plan<const N: usize, G: Group<N>, const SKIPS_INNER: bool>(
    group: &G,
    mut visit: impl FnMut([isize; N]),
) {
    macro_rules! loops {
        ($keys:ident;) => {
            visit($keys)
        };
        ($keys:ident; $level:literal $($inner:literal)*) => {{
            let (extent, strides) = planned::<N, G, $level>(group);
            let (mut step, extent) = (0, if SKIPS_INNER && $level == 0 { 1 } else { extent });
            loop {
                let $keys = G::moved($keys, strides, step);
                loops!($keys; $($inner)*);
                step += 1;
                if step == extent {
                    break;
                }
            }
        }};
    }
    const { assert!(PLAN_DEPTH == 8) };
    let keys = [0; N];
    loops!(keys; 7 6 5 4 3 2 1 0);
}

/// The extent and the strides of one loop of `G::PLAN`.
#[inline(always)]
pub fn planned<const N: usize, G: Group<N>, const LEVEL: usize>(group: &G) -> (usize, [isize; N]) {
    let level = const {
        match G::PLAN {
            Some(plan) => plan[LEVEL],
            None => super::nest::Loop::ONCE,
        }
    };
    let extent = match level.unknown_mode {
        Some(mode) => group.mode_size(mode.into()),
        None => level.extent,
    };
    (extent, group.resolve(level.strides))
}

#[inline(always)]
fn plan_and_follow<const N: usize, G: Group<N>>(
    group: &G,
    size: usize,
    mut visit: impl FnMut([isize; N]),
) {
    let mut nest = Nest::EMPTY;
    if !group.plan_now(&mut nest) {
        return (0..size).for_each(|index| visit(group.keys_of(index)));
    }
    let inner = nest.level(0);
    each_step(nest.loops().get(1..).unwrap_or(&[]), [0; N], &mut |start| {
        // A constant stride lets the compiler use vectors.
        if inner.is_contiguous() {
            (0..inner.extent).for_each(|step| visit(G::moved(start, [1; N], step)));
        } else {
            (0..inner.extent).for_each(|step| visit(G::moved(start, inner.steps(), step)));
        }
    });
}
