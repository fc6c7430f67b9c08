// The operands that a refusal can blame. The library and the build script both include this table.
//
// A row is: name, the places of its one or two operands in the call, and its words.

culprits! {
    Nobody [] "";
    Source [0] "the source";
    Destination [1] "the destination";
    SourceAndDestination [0, 1] "the source and the destination";
    SourceAndCoordinates [0, 2] "the source and the coordinates";
    SourceAndTarget [0, 1] "the source and the target";
    SourceAndKeys [0, 2] "the source and the keys";
    TargetAndKeys [1, 2] "the target and the keys";
    TargetAndSource [1, 0] "the target and the source";
    XAndY [0, 1] "x and y";
    YAndX [1, 0] "y and x";
    OperandA [0] "operand A";
    OperandB [1] "operand B";
    OperandC [2] "operand C";
    AlongM [0, 2] "the M modes of operands A and C";
    AlongN [1, 2] "the N modes of operands B and C";
    AlongK [0, 1] "the K modes of operands A and B";
    Numbered [0, 1] "operands";
}
