//! Random operations on typed views, against views of run-time rank and against brute force.

use crate::{
    cases::Cases,
    compiled::{Outcome, Rows, needs_merging, outcomes_of_rows},
    rows::is_all_static,
};
use modewise::{
    dynamic::{DynTiler, DynTuple},
    prelude::*,
};

const LENGTH: usize = 1 << 16;

/// A view of a buffer whose elements are their own positions, and one method of it.
#[derive(Debug)]
struct Case {
    layout: String,
    method: &'static str,
    /// Each argument's macro, and its text.
    arguments: Vec<(&'static str, String)>,
}

impl Case {
    fn draw(cases: &mut Cases) -> Self {
        let plain = cases.layout(4);
        let layout = cases.maybe_swizzled(&plain);
        let rank = plain.parse::<DynLayout>().map_or(1, |it| it.rank());
        let coordinate = |cases: &mut Cases, wildcards: usize| {
            let entry = |_| match cases.below(4) < wildcards {
                true => "_".into(),
                false => cases.number(&[0, 0, 1, 1, 2]),
            };
            let entries = Vec::from_iter((0..rank).map(entry)).join(",");
            ("coord", if plain.starts_with('(') { format!("({entries})") } else { entries })
        };
        let tile = |cases: &mut Cases| {
            let extents = (0..rank).map(|_| cases.number(&[1, 1, 2, 2, 2, 4]));
            ("tiler", format!("({})", Vec::from_iter(extents).join(",")))
        };
        let (method, arguments) = match cases.below(8) {
            0 | 1 => ("compose", vec![("tiler", cases.tiler(1))]),
            2 => ("logical_divide", vec![("tiler", cases.tiler(1))]),
            3 => ("zipped_divide", vec![tile(cases)]),
            4 => ("slice", vec![coordinate(cases, 2)]),
            5 => ("domain_offset", vec![coordinate(cases, 0)]),
            6 => ("local_tile", vec![tile(cases), ("coord", cases.number(&[0, 1]))]),
            _ => ("local_partition", vec![("", cases.layout(1)), ("", cases.below(3).to_string())]),
        };
        Self { layout, method, arguments }
    }

    fn rust(&self, rows: &mut Rows) -> String {
        let mut value = |kind: &str, text: &str| match kind.is_empty() && !text.contains(':') {
            true => text.into(),
            false => rows.translator.value(text, kind),
        };
        let arguments = Vec::from_iter(self.arguments.iter().map(|(kind, text)| value(kind, text)));
        format!(
            "{{ let data = Vec::from_iter(0..{LENGTH}usize); let view = View::new(&data, {}).{}({}); \
             view.layout().to_string().parse::<DynLayout>().unwrap(); \
             format!(\"{{}} {{:?}}\", view.size(), Vec::from_iter(view.iter().take(256))) }}",
            value("", &self.layout),
            self.method,
            arguments.join(", "),
        )
    }

    /// The same call at run-time rank, on a view with this layout.
    fn on<'a>(&self, data: &'a [usize], layout: DynLayout) -> Option<View<'a, usize, DynLayout>> {
        let view = View::try_new(data, layout).ok()?;
        let tiler = || self.arguments[0].1.parse::<DynTiler>().ok();
        let tuple = |index: usize| self.arguments[index].1.parse::<DynTuple>().unwrap();
        let result = match self.method {
            "compose" => view.try_compose(tiler()?),
            "logical_divide" => view.try_logical_divide(tiler()?),
            "zipped_divide" => view.try_zipped_divide(tiler()?),
            "slice" => view.try_slice(tuple(0)),
            "domain_offset" => view.try_domain_offset(tuple(0)),
            "local_tile" => view.try_local_tile(tiler()?, tuple(1)),
            _ => {
                let threads: DynLayout = self.arguments[0].1.parse().ok()?;
                view.try_local_partition(threads, tuple(1).integer()? as usize)
            }
        };
        result.ok()
    }

    /// What the row must print, or `None` if it must be refused.
    fn expected(&self, data: &[usize]) -> Option<String> {
        let layout: DynLayout = self.layout.parse().ok()?;
        let result = self.on(data, layout.clone())?;
        let elements = Vec::from_iter(result.iter().take(256));

        // The same call on a view of indices says which of the parent's elements it must pick.
        let parent = View::new(data, layout.clone());
        if let Some(indices) = self.on(data, DynLayout::column_major(layout.shape())) {
            let picked = indices.iter().take(256).map(|&index| &parent[index]);
            assert!(picked.eq(elements.iter().copied()), "{self:?}");
        }
        Some(format!("{} {elements:?}", result.size()))
    }
}

#[test]
fn typed_views_agree_with_views_of_run_time_rank() {
    let (cases, data) = (Cases::draw(128, Case::draw), Vec::from_iter(0..LENGTH));
    let (expected, mut rows) = (cases.iter().map(|it| it.expected(&data)), Rows::default());
    let expected = Vec::from_iter(expected);
    for (case, expected) in cases.iter().zip(&expected) {
        let rust = case.rust(&mut rows);
        rows.list.push((rust, expected.is_none()));
    }
    assert!(expected.iter().flatten().count() * 4 > cases.len(), "too few have an answer");

    let mut faults = Vec::new();
    for ((case, expected), outcome) in
        cases.iter().zip(expected).zip(outcomes_of_rows("views", &rows))
    {
        let numbers =
            case.arguments.iter().filter(|(kind, text)| !kind.is_empty() || text.contains(':'));
        let numbers = Vec::from_iter(numbers.map(|(_, text)| text.as_str())).join(", ");
        let is_static = is_all_static(&format!("view({}, {numbers})", case.layout));
        let agrees = match (&outcome, &expected) {
            (Outcome::Prints(text), _) => Some(text) == expected.as_ref(),
            (Outcome::DoesNotCompile(_), None) => true,
            (Outcome::Panics(message), None) => !message.contains("unwrap"),
            (Outcome::DoesNotCompile(message), Some(_)) => {
                !is_static && (needs_merging(message) || message.contains("nested mode"))
            }
            (Outcome::Panics(message), Some(_)) => !is_static && message.ends_with("use DynLayout"),
        };
        faults.extend((!agrees).then(|| format!("{case:?}\n    {outcome:?}\n    {expected:?}")));
    }
    assert!(faults.is_empty(), "{} cases differ:\n{}", faults.len(), faults.join("\n"));
}
