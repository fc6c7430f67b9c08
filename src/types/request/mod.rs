//! What a user asks for: arguments, operations, and the bound and result of each.

mod argument;
mod literal;
mod operation;
mod subject;
mod swizzle;
mod tuple;

pub use self::{
    argument::{
        Const, Coord, Extent, GuideOf, Layouts, Lifted, Point, Sealed, Selection, Shape, ShapeTree,
        StaticInt, Strides, Tiler,
    },
    literal::{Literal, Signed, TenBits, ten_bits, top_bits},
    operation::{Deferred, Derived, Judged, Operation, Runner, derive},
    subject::{
        Applied, AtBuild, Check, Output, PastCheck, Request, Subject, Tree, TreeOf, static_result,
        valid_and, without_overlap,
    },
    swizzle::{AnySwizzle, Swizzle},
    tuple::TupleBuilder,
};
