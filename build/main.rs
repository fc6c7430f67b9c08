//! Writes the impls that are too many to write out, and that no macro can count through.

mod digits;
mod messages;

use std::{env, fs, path::Path};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/error/rules.rs");
    println!("cargo::rerun-if-changed=src/error/culprits.rs");
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let files = [
        ("bit_groups.rs", digits::bit_groups()),
        ("culprit_markers.rs", messages::culprit_markers()),
        ("spell.rs", spell()),
        ("titles.rs", messages::titles()),
        ("digits.rs", digits::tables()),
        ("messages.rs", messages::traits()),
        ("rule_markers.rs", messages::markers()),
        ("shifts.rs", (-62..=62).map(shift).collect()),
    ];
    files.iter().try_for_each(|(name, text)| fs::write(Path::new(&folder).join(name), text))
}

/// Lifts one signed const generic, which typenum cannot do.
fn shift(places: i32) -> String {
    let magnitude = format!("typenum::U{}", places.abs());
    let step = if places < 0 { format!("typenum::NInt<{magnitude}>") } else { magnitude };
    format!("impl StaticShift for Shift<{places}> {{ type Type = {step}; }}\n")
}

/// Turns a digit of `src/error/at_build.rs` from a value into a type.
fn spell() -> String {
    let arms = (0..1000).map(|digit| format!("{digit} => spell::<O, [Spelt; {digit}]>(code),\n"));
    format!("match digit {{ {} _ => unreachable!() }}", String::from_iter(arms))
}
