//! Random operations on typed layouts, hostile ones too, against `DynLayout`.

use crate::{
    cases::{Cases, EXTENTS},
    compiled::outcomes,
};

#[test]
fn typed_layouts_agree_with_dyn_layout() {
    agree("random", Cases::draw(256, operation));
}

#[test]
fn long_arithmetic_on_types_agrees_with_values() {
    agree("arithmetic", Cases::draw(96, arithmetic));
}

/// Sums, products, quotients and remainders of static numbers of up to 62 bits.
fn arithmetic(cases: &mut Cases) -> String {
    let mut number = |most_bits: usize| {
        let bits = 1 + cases.below(most_bits);
        // Runs of equal digits make carries and borrows travel far.
        let digits =
            (0..16).fold(0, |high, _| high << 4 | [0, 15, cases.below(16)][cases.below(3)]);
        (digits >> (64 - bits)) | 1 << (bits - 1)
    };
    let (a, b, c, long) = (number(31), number(30), number(30), number(62));
    match cases.below(5) {
        0 => format!("ceil_div(_{long}, _{a})"),
        1 => format!("shape_div(_{}, _{b})", a * b),
        2 => format!("composition(_{a}:_{b}, _{a}:_1)"),
        3 => format!("complement(_{a}:_{c}, _{long})"),
        _ => format!("idx2crd(_{long}, (_{a},_{b}))"),
    }
}

fn agree(name: &str, expressions: Vec<String>) {
    let outcomes = outcomes(name, &Vec::from_iter(expressions.iter().map(String::as_str)));
    let mut faults = Vec::new();
    for (expression, outcome) in expressions.iter().zip(&outcomes) {
        println!("{expression}\t{outcome:?}");
        let fault = outcome.disagreement(expression);
        faults.extend(fault.map(|fault| format!("{expression}\n    {outcome:?}\n    {fault}")));
    }
    assert!(faults.is_empty(), "{} cases differ:\n{}", faults.len(), faults.join("\n"));
}

fn operation(cases: &mut Cases) -> String {
    let grouping = cases.pick(&["logical", "zipped", "tiled", "flat"]);
    let (a, b) = (cases.layout(4), cases.layout(3));
    let swizzled = cases.maybe_swizzled(&a);
    match cases.below(24) {
        0..3 => format!("composition({swizzled}, {})", cases.tiler(1)),
        3 => format!("composition({}, {})", cases.with_basis(), cases.tiler(1)),
        4 => format!("composition({a}, {})", cases.with_basis()),
        5..7 => format!("{grouping}_divide({swizzled}, {})", cases.tiler(1)),
        7 => format!("{grouping}_divide({}, {})", cases.with_basis(), cases.tiler(1)),
        8 => format!("{grouping}_product({swizzled}, {})", cases.tiler(1)),
        9 => format!("{}_product({swizzled}, {b})", cases.pick(&["blocked", "raked"])),
        10 => format!("complement({a}, {})", cases.number(&[0, 1, 7, 24, 64, 100, 1000])),
        11 => format!("right_inverse({a})"),
        12 => format!("left_inverse({a})"),
        13 => format!("{}({swizzled})", cases.pick(&["coalesce", "filter", "flatten"])),
        14 => format!("{}({a}, {})", cases.pick(&["coalesce", "filter"]), cases.shape(&[1])),
        15 => {
            let function = cases.pick(&["upcast", "downcast"]);
            format!("{function}({swizzled}, _{})", cases.pick(&[0, 1, 2, 2, 3, 4, 4, 8]))
        }
        16 => format!("tile_to_shape({b}, {})", cases.shape(&[0, 8, 12, 24, 48, 48])),
        17 => {
            let function = cases.pick(&["shape_div", "ceil_div", "compatible"]);
            format!("{function}({}, {})", cases.shape(&EXTENTS), cases.shape(&EXTENTS))
        }
        18 => {
            format!("make_ordered_layout({}, {})", cases.shape(&EXTENTS), cases.shape(&[0, 1, 2]))
        }
        19 => format!("filter_zeros({swizzled})"),
        20 => format!("make_layout_like({swizzled})"),
        21 => format!("max_common_layout({a}, {b})"),
        22 => format!("max_common_vector({swizzled}, {a})"),
        _ => format!("idx2crd({}, {})", cases.shape(&[0, 1, 5, 30]), cases.shape(&EXTENTS)),
    }
}
