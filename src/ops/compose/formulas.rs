//! The arithmetic on one leaf, which values and types share.

use crate::types::number::{
    AtLeastOne, CeilDiv, Div, Divides, If, IsOne, IsZero, Less, Min, Not, One, OneDividesOther, Or,
    Reach, formulas,
};

formulas! {
    // Composition. The right-hand leaf `Extent:Stride` meets a left-hand mode of size `Size`.

    /// How many steps of `Stride` start inside the mode.
    Room(Size, Stride) -> usize = CeilDiv(AtLeastOne(Size), Stride);
    /// The extent of the piece of the leaf that lands in the mode.
    Piece(Size, Extent, Stride) -> usize = PieceIn(Room(Size, Stride), Extent, Stride);
    /// The same, given the room.
    PieceIn(Steps, Extent, Stride) -> usize =
        If(Or(IsZero(Stride), IsOne(Extent)), Extent, If(IsOne(Steps), One, Min(Extent, Steps)));
    /// The extent left over for later modes.
    ExtentAfter(Size, Extent, Stride) -> usize =
        If(IsZero(Stride), One, Div(Extent, Piece(Size, Extent, Stride)));
    /// The stride with which the leaf enters the next mode.
    StrideAfter(Size, Stride) -> usize = CeilDiv(Stride, Size);

    // The rules of composition, at a `Boundary`: the size of all left-hand modes up to some point.

    StaysBelow(Boundary, Extent, Stride) -> bool =
        Or(IsZero(Stride), Not(Less(Room(Boundary, Stride), Extent)));
    StrideRule(Boundary, Extent, Stride) -> bool =
        Or(StaysBelow(Boundary, Extent, Stride), OneDividesOther(Stride, Boundary));
    ShapeRule(Boundary, Extent, Stride) -> bool =
        Or(StaysBelow(Boundary, Extent, Stride), Divides(Room(Boundary, Stride), Extent));
    /// How far the leaf reaches without passing the boundary.
    ReachBelow(Boundary, Extent, Stride) -> usize = Reach(Piece(Boundary, Extent, Stride), Stride);
}
