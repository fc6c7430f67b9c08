//! Writes the tables of `src/types/number/hex.rs`: each digit's sum and product with each other.
//!
//! A trait can choose an impl by one type only. So `A::Plus<B>` asks `B` for the column that is
//! named after `A`.

fn digit(value: u16) -> String {
    format!("HexDigit<{}>", value % 16)
}

fn bit(is_set: bool) -> String {
    format!("B{}", u8::from(is_set))
}

/// A function of two digits: its name, its sort, and its value.
type Table = (&'static str, &'static str, fn(u16, u16) -> String);

const TABLES: [Table; 9] = [
    ("Plus", "Nibble", |a, b| digit(a + b)),
    ("Minus", "Nibble", |a, b| digit(16 + a - b)),
    ("TimesLow", "Nibble", |a, b| digit(a * b)),
    ("TimesHigh", "Nibble", |a, b| digit(a * b / 16)),
    ("Is", "Bit", |a, b| bit(a == b)),
    ("Carries", "Bit", |a, b| bit(a + b > 15)),
    ("CarriesWithOne", "Bit", |a, b| bit(a + b >= 15)),
    ("Above", "Bit", |a, b| bit(a > b)),
    ("AboveOrAt", "Bit", |a, b| bit(a >= b)),
];

/// The text that `write` gives for each column of each table.
fn columns(write: impl Fn(Table, u16) -> String) -> String {
    (0..16).flat_map(|a| TABLES.map(|table| write(table, a))).collect()
}

pub fn tables() -> String {
    let declared = columns(|(name, sort, _), a| format!("type {name}{a}: {sort};\n"));
    let impls = (0..16).map(|b| {
        let row = columns(|(name, _, value), a| format!("type {name}{a} = {};\n", value(a, b)));
        format!("impl Tables for {} {{\n{row}}}\n{}", digit(b), nibble(b))
    });
    format!("pub trait Tables {{\n{declared}}}\n{}", String::from_iter(impls))
}

fn nibble(value: u16) -> String {
    let (times_number, before) = match value {
        0 => ("Nought", "High::Shifted"),
        1 => ("N", "Numeral<Self, High>"),
        _ => ("N::Scaled<Self, HexDigit<0>>", "Numeral<Self, High>"),
    };
    let appended = appended(value, 4);
    format!(
        "impl Nibble for {} {{
            type Previous = {};
            type Doubled = {};
            type Next = {};
            type Plus<R: Nibble> = R::Plus{value};
            type Minus<R: Nibble> = R::Minus{value};
            type Carries<R: Nibble, Carry: Bit> = Carry::PickBit<R::CarriesWithOne{value}, R::Carries{value}>;
            type Above<R: Nibble, OrEqual: Bit> = OrEqual::PickBit<R::AboveOrAt{value}, R::Above{value}>;
            type Is<R: Nibble> = R::Is{value};
            type TimesLow<R: Nibble> = R::TimesLow{value};
            type TimesHigh<R: Nibble> = R::TimesHigh{value};
            type TimesNumber<N: Hex> = {times_number};
            type Before<High: Hex> = {before};
            type AppendTo<High: Binary> = {appended};
            type Decimal<Higher> = Digit<{value}, Higher>;
        }}\n",
        digit(value),
        digit(value + 15),
        digit(2 * value),
        digit(value + 1),
    )
}

/// The type `High`, with the low `count` bits of `value` added at its end.
fn appended(value: u16, count: u16) -> String {
    (0..count).rev().fold("High".to_owned(), |high, place| {
        let step = if value >> place & 1 == 1 { "DoublePlusOne" } else { "Double" };
        format!("<{high} as Binary>::{step}")
    })
}

/// The impls of `src/types/request/literal.rs`.
pub fn bit_groups() -> String {
    let group = |name: &str, value: u16, after: String| {
        format!("impl BitGroup for {name}<{value}> {{ type After<High: Binary> = {after}; }}\n")
    };
    let fives = (0..32).map(|value| group("FiveBits", value, appended(value, 5)));
    let tens = (0..1024).map(|value| {
        let (high, low) = (value / 32, value % 32);
        group(
            "TenBits",
            value,
            format!("Appended<Appended<High, FiveBits<{high}>>, FiveBits<{low}>>"),
        )
    });
    fives.chain(tens).collect()
}
