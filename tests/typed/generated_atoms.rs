//! Random tiled atoms and their partitions, against those of run-time rank and against brute force.

use crate::{
    cases::Cases,
    compiled::{Rows, outcomes_of_rows},
    rows::eval,
    translate::Translator,
};
use modewise::dynamic::DynLayout;
use std::collections::BTreeSet;

/// One expression, for the calculator and in Rust.
type Twins = (String, String);

/// A static layout that numbers a grid of these extents, in some order.
fn grid(cases: &mut Cases, extents: &[&[usize]]) -> String {
    let shape = Vec::from_iter(extents.iter().map(|choices| cases.pick(choices)));
    let order = Vec::from_iter(extents.iter().map(|_| cases.below(3)));
    let text = DynLayout::ordered(shape, order).to_string();
    text.replace('(', "(_").replace(',', ",_")
}

fn tiled_mma(cases: &mut Cases, translator: &mut Translator) -> Twins {
    let atom = cases.pick(&[
        "UniversalFMA",
        "SM70_8x8x4_F32F16F16F32_NT",
        "SM70_8x8x4_F16F16F16F16_TN",
        "SM80_16x8x8_F32F16F16F32_TN",
        "SM80_8x8x4_F64F64F64F64_TN",
    ]);
    let atoms = grid(cases, &[&[1, 2, 3, 4], &[1, 1, 2, 3], &[1, 1, 1, 2]]);
    let rust = format!("TiledMma::new({atom}, {})", translator.value(&atoms, ""));
    (format!("make_tiled_mma({atom}, {atoms})"), rust)
}

fn tiled_copy(cases: &mut Cases, translator: &mut Translator) -> Twins {
    let atom = cases.pick(&["UniversalCopy_4B", "UniversalCopy_16B", "SM75_U32x2_LDSM_N"]);
    let bits = cases.pick(&[16, 16, 32, 64]);
    let threads = grid(cases, &[&[1, 3, 8, 8, 16], &[4, 4, 8]]);
    let values = grid(cases, &[&[1, 1, 2], &[1, 4, 8, 8, 12]]);
    let layouts = [&threads, &values].map(|text| translator.value(text, "")).join(", ");
    let rust = format!("TiledCopy::new({atom}, shape!({bits}), {layouts})");
    (format!("make_tiled_copy({atom}, {bits}, {threads}, {values})"), rust)
}

fn case(cases: &mut Cases, translator: &mut Translator) -> Twins {
    let operand = cases.pick(&["A", "B", "C", "S", "D"]);
    let (text, rust) = match operand {
        "S" | "D" => tiled_copy(cases, translator),
        _ => tiled_mma(cases, translator),
    };
    let (table, letter) = (format!("get_layout{operand}_TV({text})"), operand.to_lowercase());
    let Ok(indices) = eval(&table) else {
        return (text, format!("{{ let _ = {rust}; 0 }}"));
    };
    let indices = BTreeSet::from_iter(indices.layout().unwrap().offsets());
    assert_eq!(indices.last(), Some(&(indices.len() as isize - 1)), "{table} skips an element");
    if cases.below(3) == 0 {
        return (table, format!("{rust}.layout_{letter}_tv()"));
    }
    let [rows, columns] = [(); 2].map(|()| cases.number(&[0, 1, 48, 96, 96, 192]));
    let strides = [cases.number(&[1]), cases.number(&[192, 200])];
    let first = cases.below(2);
    let layout = format!("({rows},{columns}):({},{})", strides[first], strides[1 - first]);
    let rust = format!("{rust}.thread_values_{letter}({})", translator.value(&layout, ""));
    (format!("thread_values_{operand}({text}, {layout})"), rust)
}

#[test]
fn typed_atoms_agree_with_those_of_run_time_rank() {
    let mut rows = Rows::default();
    let (texts, sources): (Vec<_>, Vec<_>) =
        Cases::draw(40, |cases| case(cases, &mut rows.translator)).into_iter().unzip();
    rows.list = sources.into_iter().zip(texts.iter().map(|text| eval(text).is_err())).collect();

    let outcomes = outcomes_of_rows("atoms", &rows);
    let faults = Vec::from_iter(texts.iter().zip(outcomes).filter_map(|(text, outcome)| {
        let [ours, theirs] = [outcome.value(), eval(text)].map(|result| {
            let modes = |layout: DynLayout| Vec::from_iter(layout.modes().map(|it| it.coalesce()));
            result.map(|value| modes(value.layout().unwrap())).ok()
        });
        (ours != theirs).then(|| format!("{text}\n    {outcome:?}\n    {theirs:?}"))
    }));
    assert!(faults.is_empty(), "{} cases differ:\n{}", faults.len(), faults.join("\n"));
}
