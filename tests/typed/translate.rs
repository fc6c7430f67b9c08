//! From an expression of the conformance rows to the Rust that a user would write for it.

use crate::rows::call;
use std::collections::BTreeSet;

/// Writes expressions, and collects the constants that stand for their run-time leaves.
#[derive(Default)]
pub struct Translator {
    /// A bare constant is a run-time value to the macros.
    pub constants: BTreeSet<String>,
}

impl Translator {
    /// Rust for a value that prints as the expression's result.
    pub fn expression(&mut self, expression: &str) -> String {
        let (name, arguments) = call(expression);
        let number = |index: usize| arguments[index].trim_start_matches('_');
        let numbers = || (1..arguments.len()).map(number).collect::<Vec<_>>().join(", ");
        let values: Vec<_> = arguments.iter().map(|text| self.value(text, "shape")).collect();
        let (a, b) = (&values[0], values.get(1).map_or("", String::as_str));
        let rest = values[1..].join(", ");
        let mut wild = |index: usize, kind| self.value(arguments[index], kind);
        match name {
            "size" | "cosize" => format!("{a}.static_{name}()"),
            "crd2idx" if arguments[1].contains('@') => {
                format!("shape!({b}.coord_at({}))", wild(0, "coord"))
            }
            "crd2idx" if arguments[1].contains(':') => format!("{b}.at({})", wild(0, "coord")),
            "crd2idx" | "idx2crd" => format!("{name}({}, {b})", wild(0, "coord")),
            "slice" => format!("{b}.slice({})", wild(0, "coord")),
            "slice_and_offset" => {
                format!(
                    "format!({:?}, {b}.{name}({})).replace(' ', \"\")",
                    "{:?}",
                    wild(0, "coord")
                )
            }
            "group" | "take" => format!("{a}.{name}::<{}>()", numbers()),
            "select" => format!("{a}.select(modes!({}))", numbers()),
            "replace" => format!("{a}.replace::<{}, _>({})", number(1), values[2]),
            "coalesce" | "filter" if !b.is_empty() => {
                format!("{a}.{name}_by({})", wild(1, "coord"))
            }
            "shape_div" | "ceil_div" => format!("{name}({a}, {b})"),
            "compatible" | "congruent" => format!("u8::from({name}({a}, {b}))"),
            "make_ordered_layout" => format!("ordered({a}, {b})"),
            "complement" if b.is_empty() => format!("{a}.complement({a}.static_cosize())"),
            "tile_to_shape" if values.len() == 3 => format!("{a}.tile_to_shape_ordered({rest})"),
            "swizzle" => format!("{a}.apply({})", number(1)),
            "composition" => format!("{a}.compose({})", wild(1, "tiler")),
            _ if name.ends_with("_divide") || name.ends_with("_product") => {
                format!("{a}.{name}({})", wild(1, "tiler"))
            }
            _ => format!("{a}.{name}({rest})"),
        }
    }

    /// One argument. A bare tree goes into the macro `kind`.
    pub fn value(&mut self, text: &str, kind: &str) -> String {
        if let Some((swizzle, layout)) = text.split_once(" o _0 o ") {
            format!("{}.swizzled({})", self.value(layout, kind), self.value(swizzle, kind))
        } else if let Some(parameters) = text.strip_prefix("Sw") {
            format!("Swizzle::{parameters}")
        } else if let Some(modes) = text.strip_prefix('<') {
            let modes = top_level(&modes[..modes.len() - 1]);
            format!("({})", modes.map(|mode| self.value(mode, "tiler") + ",").collect::<String>())
        } else if let Some((shape, stride)) = text.split_once(':') {
            format!("layout!({} : {})", self.tree(shape, "usize"), self.tree(stride, "isize"))
        } else {
            format!("{kind}!({})", self.tree(text, "usize"))
        }
    }

    fn tree(&mut self, text: &str, run_time_type: &str) -> String {
        let pieces = text.split_inclusive(['(', ',', ')']);
        pieces.map(|piece| self.leaf(piece, run_time_type)).collect()
    }

    /// A leaf, if `piece` starts with one, and the basis and punctuation after it.
    fn leaf(&mut self, piece: &str, run_time_type: &str) -> String {
        let (number, rest) =
            piece.split_at(piece.find(['(', ',', ')', '@']).unwrap_or(piece.len()));
        if matches!(number, "" | "_") {
            return piece.into();
        }
        if let Some(literal) = number.strip_prefix('_') {
            return format!("{literal}{rest}");
        }
        let name = format!("{}_{}", run_time_type.to_uppercase(), number.replace('-', "MINUS_"));
        self.constants.insert(format!("const {name}: {run_time_type} = {number};"));
        name + rest
    }
}

/// The entries of a list, split at the commas that no bracket encloses.
fn top_level(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |letter| {
        depth += i32::from("(<".contains(letter)) - i32::from(")>".contains(letter));
        letter == ',' && depth == 0
    })
}
