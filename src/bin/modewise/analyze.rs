//! `modewise analyze`.

use crate::{
    json,
    report::{self, Outcome, Stop},
};
use modewise::{
    LayoutError,
    analysis::{Access, BankConflicts, try_suggest_swizzle},
    calc::{CalcError, Calculator, Failure, Value},
    dynamic::DynLayout,
};
use serde_json::{Value as Json, json};
use std::{fmt::Display, io::Write};

const EXAMPLES: &str = "\
Examples:
  modewise analyze '(4,2):(1,3)'
  modewise analyze '(3,4):(8,1)' --locate 10 --same-as '(3,(2,2)):(8,(1,2))'
  modewise analyze '32:32' --bits 32
  modewise analyze '(8,64):(64,1)' --bits 16 --vector 8 --suggest-swizzle
  modewise analyze '(32,32):(32,1)' '(32,32):(1,32)' --bits 32 --suggest-swizzle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct AnalyzeOptions {
    /// Layouts. With --bits, mode 0 of each is the thread and its other modes are the values
    #[arg(value_name = "EXPRESSION", required = true)]
    expressions: Vec<String>,

    /// List the coordinates at this offset
    #[arg(long, value_name = "OFFSET", allow_negative_numbers = true)]
    locate: Vec<String>,

    /// Say whether this layout has the same function
    #[arg(long, value_name = "EXPRESSION")]
    same_as: Option<String>,

    /// Read each layout's offsets as indices of this layout, and analyze the composition
    #[arg(long, value_name = "EXPRESSION")]
    tile: Option<String>,

    /// The bits of an element: count bank conflicts and 32-byte sectors
    #[arg(long)]
    bits: Option<usize>,

    /// The elements that a thread moves at a time: one number, or one for each layout
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1", requires = "bits")]
    vector: Vec<usize>,

    /// Find the swizzle that leaves the fewest bank conflicts over all the layouts
    #[arg(long, requires = "bits")]
    suggest_swizzle: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Answers, as text and as JSON. A refused question does not stop the others.
#[derive(Default)]
struct Answers {
    text: String,
    fields: serde_json::Map<String, Json>,
    has_refusal: bool,
}

impl Answers {
    fn add(&mut self, label: &str, answer: Result<(impl Display, Json), LayoutError>) -> Json {
        self.has_refusal |= answer.is_err();
        let (text, json) = match answer {
            Ok((text, json)) => (text.to_string(), json),
            Err(error) => (format!("error: {error}"), json!({ "error": error.to_string() })),
        };
        let indented = text.trim_end().replace('\n', &format!("\n{:16}", ""));
        self.text += &format!("{label:<15} {indented}\n");
        json
    }

    /// Adds an answer whose key in JSON is its label.
    fn field(&mut self, label: &str, answer: Result<(impl Display, Json), LayoutError>) {
        let json = self.add(label, answer);
        self.fields.insert(label.replace(' ', "_"), json);
    }

    fn fact(&mut self, label: &str, fact: impl Display + Into<Json>) {
        self.field(label, Ok((fact.to_string(), fact.into())));
    }
}

pub fn run(options: &AnalyzeOptions, calculator: &mut Calculator, out: &mut dyn Write) -> Outcome {
    let answers =
        answer(options, calculator).map_err(|stop| json::or_stop(stop, options.json, out))?;
    if options.json {
        writeln!(out, "{}", Json::Object(answers.fields))?;
    } else {
        writeln!(out, "{}", answers.text.trim_end())?;
    }
    if answers.has_refusal { Err(Stop::Reported(Failure::Refusal)) } else { Ok(()) }
}

fn answer(options: &AnalyzeOptions, calculator: &mut Calculator) -> Result<Answers, Stop> {
    let layouts = layouts(options, calculator)?;
    let other =
        options.same_as.as_ref().map(|text| report::layout_of(calculator, text)).transpose()?;
    let offsets = options.locate.iter().map(|text| offset_of(calculator, text));
    let offsets = offsets.collect::<Result<Vec<_>, _>>()?;
    let accesses = accesses(options)?;

    let (mut answers, mut objects) = (Answers::default(), Vec::new());
    for (index, layout) in layouts.iter().enumerate() {
        describe(layout, &mut answers);
        locate(layout, &offsets, &mut answers);
        if let Some(other) = &other {
            answers.field("same function", layout.try_same_function(other).map(verdict));
        }
        if let Some(&access) = accesses.get(index) {
            count_traffic(layout, access, &mut answers);
        }
        answers.text.push('\n');
        objects.push(std::mem::take(&mut answers.fields));
    }
    answers.fields.insert("layouts".into(), objects.into());
    if options.suggest_swizzle {
        let advice = try_suggest_swizzle(&layouts.iter().zip(accesses).collect::<Vec<_>>());
        let advice = advice.map(|it| {
            let (before, after) = (conflicts(&it.before), conflicts(&it.after));
            let json = json!({ "swizzle": it.swizzle.map(json::swizzle), "before": before, "after": after });
            (it, json)
        });
        answers.field("suggestion", advice);
    }
    Ok(answers)
}

fn layouts(options: &AnalyzeOptions, calculator: &mut Calculator) -> Result<Vec<DynLayout>, Stop> {
    let tile = options.tile.as_ref().map(|text| report::tile_of(calculator, text)).transpose()?;
    let each = options.expressions.iter().map(|text| {
        let layout = report::layout_of(calculator, text)?;
        Ok(tile.as_ref().map(|tile| tile.try_compose(&layout)).transpose()?.unwrap_or(layout))
    });
    each.collect()
}

fn offset_of(calculator: &mut Calculator, text: &str) -> Result<isize, Stop> {
    let value = report::value_of(calculator, text)?;
    let offset = if let Value::Tuple(tuple) = &value { tuple.integer() } else { None };
    Ok(offset.ok_or_else(|| value.is_not("an offset"))?)
}

/// One access for each layout, or none without `--bits`.
fn accesses(options: &AnalyzeOptions) -> Result<Vec<Access>, CalcError> {
    let (widths, layouts) = (options.vector.len(), options.expressions.len());
    if widths != 1 && widths != layouts {
        return Err(CalcError::misuse(format!(
            "--vector has {widths} numbers, not 1 or {layouts}"
        )));
    }
    let vectors = options.vector.iter().cycle().take(layouts);
    Ok(vectors.filter_map(|&vector| Some(Access::of_bits(options.bits?).vector(vector))).collect())
}

fn verdict(holds: bool) -> (String, Json) {
    (if holds { "yes" } else { "no" }.into(), holds.into())
}

fn describe(layout: &DynLayout, answers: &mut Answers) {
    answers.fact("layout", layout.to_string());
    answers.fact("coalesced", layout.coalesce().to_string());
    answers.fact("size", layout.size());
    if !layout.has_basis() {
        answers.fact("cosize", layout.cosize());
        if let Some((least, greatest)) = layout.least_offset().zip(layout.greatest_offset()) {
            answers
                .field("bounds", Ok((format!("{least} to {greatest}"), json!([least, greatest]))));
        }
        answers.field("contiguous", layout.try_is_contiguous().map(verdict));
    }
    let collision = layout.try_collision();
    let injective = collision.clone().and_then(|pair| match pair {
        Some([a, b]) => {
            Ok((format!("no: {a} and {b} both give {}", layout.try_coord_at(&a)?), false.into()))
        }
        None => Ok(verdict(true)),
    });
    answers.field("injective", injective);
    if let Ok(Some(pair)) = collision {
        answers.fields.insert("collision".into(), json::tuples(&pair));
    }
}

fn locate(layout: &DynLayout, offsets: &[isize], answers: &mut Answers) {
    let located = offsets.iter().map(|&offset| {
        let answer = layout.try_locate(offset).map(|found| {
            let texts: Vec<_> = found.iter().map(ToString::to_string).collect();
            (
                if found.is_empty() { "nowhere".into() } else { texts.join(" ") },
                json::tuples(&found),
            )
        });
        (offset.to_string(), answers.add(&format!("offset {offset}"), answer))
    });
    let located: serde_json::Map<_, _> = located.collect();
    if !offsets.is_empty() {
        answers.fields.insert("locate".into(), located.into());
    }
}

fn count_traffic(layout: &DynLayout, access: Access, answers: &mut Answers) {
    let banks = layout.try_bank_conflicts(access);
    answers.field("bank conflicts", banks.map(|it| (it.to_string(), conflicts(&it))));
    let sectors = layout.try_sectors(access).map(|it| {
        (it, json!({ "requests": it.requests, "touched": it.touched, "ideal": it.ideal }))
    });
    answers.field("sectors", sectors);
}

fn conflicts(it: &BankConflicts) -> Json {
    let worst = it
        .worst
        .as_ref()
        .map(|it| json!({ "bank": it.bank, "value": it.value, "threads": it.threads }));
    json!({
        "ways": it.ways(),
        "requests": it.requests,
        "phases": it.phases,
        "wavefronts": it.wavefronts,
        "worst": worst,
    })
}
