//! `modewise demangle`: a filter that rewrites the layout types in a compiler's output.

mod align;
mod cute;
mod diagnostic;
mod difference;
mod lex;
mod long_types;
mod mismatch;
mod paint;
mod record;
mod rewrite;
mod rust;
mod sketch;
mod stream;

pub use stream::run;
