//! Reads the text that `print` writes, and the ways in which people and other tools write it.

use super::{DynLayout, DynSwizzle, DynTiler, DynTuple, ParseError, scanner::Scanner};
use crate::{
    error::{Rule, require},
    ops::compact::nested::write_zipped,
    value::nested::{Entry, MAX_DEPTH, MAX_LEAVES, Token, TokenTree},
};
use alloc::vec::Vec;
use core::str::FromStr;

fn write_tuple(scanner: &mut Scanner<'_>, out: &mut TokenTree<Entry>) -> Result<(), ParseError> {
    if scanner.eat('(') {
        out.open();
        scanner.list(')', |scanner| match scanner.peek() {
            '0'..='9' if out.leaves.len() < MAX_LEAVES => scanner.entry().map(|at| out.push(at)),
            _ => write_tuple(scanner, out),
        })?;
        out.close();
    } else if scanner.eat_wildcard() {
        out.tokens.push(Token::Wildcard);
    } else if matches!(scanner.peek(), '0'..='9' | '_' | '-') {
        out.push(scanner.entry()?);
    } else {
        return Err(scanner.expected("an integer or `(`"));
    }
    // Stops a huge text early. The exact check comes once the tuple is whole.
    if out.leaves.len() > MAX_LEAVES || out.tokens.len() > MAX_LEAVES * (2 * MAX_DEPTH + 1) {
        return Err(too_many_leaves(scanner));
    }
    Ok(())
}

fn too_many_leaves(scanner: &Scanner<'_>) -> ParseError {
    let rule = Rule::TooManyLeaves { leaves: MAX_LEAVES + 1, limit: MAX_LEAVES };
    scanner.broken(scanner.position(), rule)
}

fn tuple(scanner: &mut Scanner<'_>) -> Result<DynTuple, ParseError> {
    let (start, mut tree) = (scanner.position(), TokenTree::new());
    write_tuple(scanner, &mut tree)?;
    tree.root().check_limits().map_err(|rule| scanner.broken(start, rule))?;
    Ok(DynTuple(tree))
}

#[inline]
fn layout(scanner: &mut Scanner<'_>) -> Result<DynLayout, ParseError> {
    let start = scanner.position();
    let swizzle = if matches!(scanner.peek(), 'S' | 's') { swizzle_prefix(scanner)? } else { None };
    let (mut shape, mut stride) = (DynTuple(TokenTree::new()), DynTuple(TokenTree::new()));
    write_tuple(scanner, &mut shape.0)?;
    scanner.expect(':', "`:`")?;
    write_tuple(scanner, &mut stride.0)?;
    DynLayout::build(swizzle, |out| write_zipped(shape.numbers()?, stride.numbers()?, out))
        .map_err(|rule| scanner.broken(start, rule))
}

/// Reads `Sw<3,4,3> o 0 o`. The offset may be left out, or be CuTe's mark for byte addresses.
fn swizzle_prefix(scanner: &mut Scanner<'_>) -> Result<Option<(DynSwizzle, isize)>, ParseError> {
    let start = scanner.position();
    let Some(swizzle) = scanner.swizzle()? else { return Ok(None) };
    let composition = |scanner: &mut Scanner<'_>| {
        if scanner.eat_composition() { Ok(()) } else { Err(scanner.expected("`o`")) }
    };
    composition(scanner)?;
    if let Some(bits) = scanner.byte_pointer()? {
        let swizzle = swizzle.on_elements(bits).map_err(|rule| scanner.broken(start, rule))?;
        return composition(scanner).map(|()| Some((swizzle, 0)));
    }
    let mut ahead = scanner.clone();
    match ahead.integer() {
        Ok(offset) if ahead.eat_composition() => {
            *scanner = ahead;
            Ok(Some((swizzle, offset)))
        }
        _ => Ok(Some((swizzle, 0))),
    }
}

impl DynSwizzle {
    /// This swizzle of byte addresses, as one of offsets counted in elements of `bits` bits.
    pub(crate) fn on_elements(self, bits: usize) -> Result<Self, Rule> {
        require(bits > 0, Rule::ZeroDivisor {})?;
        self.0.downcast(8)?.upcast(bits).map(Self)
    }
}

fn tiler(scanner: &mut Scanner<'_>) -> Result<DynTiler, ParseError> {
    let (start, mut ahead) = (scanner.position(), scanner.clone());
    let tiler = if scanner.eat('<') {
        let (mut modes, mut leaves) = (Vec::new(), 0);
        scanner.list('>', |scanner| {
            let mode = tiler(scanner)?;
            leaves += mode.tree.leaves.len().max(1);
            modes.push(mode);
            if leaves > MAX_LEAVES { Err(too_many_leaves(scanner)) } else { Ok(()) }
        })?;
        DynTiler::from(modes)
    } else {
        let extents = tuple(&mut ahead)?;
        if ahead.peek() == ':' {
            layout(scanner)?.into()
        } else {
            *scanner = ahead;
            extents.into()
        }
    };
    tiler.checked().map_err(|rule| scanner.broken(start, rule))?;
    Ok(tiler)
}

fn swizzle(scanner: &mut Scanner<'_>) -> Result<DynSwizzle, ParseError> {
    scanner.swizzle()?.ok_or_else(|| scanner.expected("a swizzle such as `Sw<3,4,3>`"))
}

macro_rules! from_str {
    ($($name:ty: $read:ident),*) => {$(
        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                let mut scanner = Scanner::new(text, MAX_DEPTH);
                let value = $read(&mut scanner);
                if value.is_err() || scanner.is_at_end() {
                    value
                } else {
                    Err(scanner.expected("the end"))
                }
            }
        }
    )*};
}

from_str!(DynLayout: layout, DynTuple: tuple, DynTiler: tiler, DynSwizzle: swizzle);
