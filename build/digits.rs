//! Writes the tables of `src/types/number/hex.rs`: each digit's sum and product with each other.
//!
//! A trait can choose an impl by one type only. So `A::Plus<B, _>` asks `B` for the column that is
//! named after `A`.

fn digit(value: u16) -> String {
    format!("HexDigit<{}>", value % 16)
}

fn bit(is_set: bool) -> &'static str {
    if is_set { "B1" } else { "B0" }
}

pub fn tables() -> String {
    let sums = (0..=16).map(|other| format!("type Plus{other}: DigitSum;\n"));
    let products = (0..16).map(|other| format!("type Times{other}: DigitProduct;\n"));
    let impls: String = (0..16).flat_map(|value| [row(value), nibble(value)]).collect();
    format!("pub trait Tables {{\n{}}}\n{impls}", String::from_iter(sums.chain(products)))
}

fn row(value: u16) -> String {
    let sums = (0..=16).map(|other| {
        format!("type Plus{other} = ({}, {});\n", digit(value + other), bit(value + other > 15))
    });
    let products = (0..16).map(|other| {
        format!("type Times{other} = ({}, {});\n", digit(value * other), digit(value * other / 16))
    });
    format!("impl Tables for {} {{\n{}}}\n", digit(value), String::from_iter(sums.chain(products)))
}

fn nibble(value: u16) -> String {
    let (times_number, before) = match value {
        0 => ("Nought", "High::Shifted"),
        1 => ("N", "Numeral<Self, High>"),
        _ => ("N::Scaled<Self, HexDigit<0>>", "Numeral<Self, High>"),
    };
    let appended = (0..4).rev().fold("High".to_owned(), |high, place| {
        let step = if value >> place & 1 == 1 { "DoublePlusOne" } else { "Double" };
        format!("<{high} as Binary>::{step}")
    });
    format!(
        "impl Nibble for {} {{
            type IsNought = {};
            type Complement = {};
            type Doubled = {};
            type Next = {};
            type Plus<R: Nibble, Carry: Bit> = Carry::PickSum<R::Plus{}, R::Plus{value}>;
            type Times<R: Nibble> = R::Times{value};
            type TimesNumber<N: Hex> = {times_number};
            type Before<High: Hex> = {before};
            type AppendTo<High: Binary> = {appended};
            type Decimal<Higher> = Digit<{value}, Higher>;
        }}\n",
        digit(value),
        bit(value == 0),
        digit(15 - value),
        digit(2 * value),
        digit(value + 1),
        value + 1,
    )
}
