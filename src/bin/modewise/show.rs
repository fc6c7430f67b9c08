//! `modewise show`.

use crate::report::{self, Outcome, Stop};
use modewise::{
    calc::{Atom, CalcError, Calculator, Value},
    render::Picture,
};
use std::{fs, io::Write, path::PathBuf};

const EXAMPLES: &str = "\
Examples:
  modewise show '(4,(2,3)):(2,(1,8))'
  modewise show '((2,2),(2,3)):((2,12),(1,4))' --tile '(4,6)'
  modewise show 'Sw<3,0,3> o (8,8):(8,1)' --bits 128 --banks
  modewise show SM75_U32x4_LDSM_N --bits 16
  modewise show 'make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2,1))' --output mma.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowOptions {
    /// A layout, an MMA or copy atom, or a tiled one
    expression: String,

    /// Read the layout as (thread, value) to an index of this shape or layout, and colour by thread
    #[arg(long, value_name = "EXPRESSION")]
    tile: Option<String>,

    /// The bits of an element, for --banks and for a copy or shared-memory atom
    #[arg(long)]
    bits: Option<usize>,

    /// Colour each element by its shared-memory bank
    #[arg(long, requires = "bits")]
    banks: bool,

    /// Draw SVG instead of text
    #[arg(long)]
    svg: bool,

    /// Write to this file, as SVG if its name ends in `.svg`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Put this text above the picture
    #[arg(long)]
    title: Option<String>,
}

pub fn run(options: &ShowOptions, calculator: &mut Calculator, out: &mut dyn Write) -> Outcome {
    let mut picture = draw(options, calculator)?;
    if let Some(bits) = options.bits.filter(|_| options.banks) {
        picture = picture.try_by_bank(bits)?;
    }
    if let Some(title) = &options.title {
        picture = picture.with_title(title);
    }
    let extension = options.output.as_ref().and_then(|path| path.extension());
    let is_svg = options.svg || extension.is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    let text = if is_svg { picture.to_svg() } else { picture.to_string() };
    let text = format!("{}\n", text.trim_end());
    match &options.output {
        Some(path) => fs::write(path, text)
            .map_err(|error| Stop::File(format!("cannot write {}: {error}", path.display()))),
        None => Ok(out.write_all(text.as_bytes())?),
    }
}

fn draw(options: &ShowOptions, calculator: &mut Calculator) -> Result<Picture, Stop> {
    let value = report::value_of(calculator, &options.expression)?;
    let bits = || {
        let kind = value.kind();
        options.bits.ok_or_else(|| CalcError::misuse(format!("a {kind} needs --bits to be drawn")))
    };
    let picture = match (&value, &options.tile) {
        (_, Some(tile)) => {
            Picture::try_of_thread_values(value.layout()?, report::tile_of(calculator, tile)?)
        }
        (Value::Atom(atom, _), None) => match &**atom {
            Atom::Mma(atom) => Picture::try_of_mma_atom(atom),
            Atom::Copy(atom) => Picture::try_of_copy_atom(atom, bits()?),
            Atom::Smem(atom) => Picture::try_of_layout(atom.try_layout(bits()?)?),
            Atom::TiledMma(mma) => Picture::try_of_tiled_mma(mma),
            Atom::TiledCopy(copy) => Picture::try_of_tiled_copy(copy),
        },
        (_, None) => Picture::try_of_layout(value.layout()?),
    };
    Ok(picture?)
}
