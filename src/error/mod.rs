//! Refusals: which operation, which rule, which numbers.

mod at_build;
mod at_run;
mod forms;

pub(crate) use self::forms::fallible;
pub use self::{
    at_run::refuse,
    forms::{attempt, run},
};

use core::fmt;

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident { $($field:ident),* } $raised:ident $text:literal $cure:literal;)*) => {
        /// A precondition that an operation found broken, with the numbers at fault.
        ///
        /// It prints as the words that the compiler uses when static leaves break the same rule.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nMessage: `", $text, "`")]
                $name {
                    $(#[doc = concat!("`{", stringify!($field), "}` in the message.")] $field: usize),*
                },
            )*
        }

        impl Rule {
            /// Stops the build with this rule's message.
            #[track_caller]
            pub(crate) const fn refuse_build(self, operation: &str) -> ! {
                match self {
                    $(Self::$name { $($field),* } => {
                        at_build::stop(operation, $text, &[$((stringify!($field), $field)),*])
                    })*
                }
            }
        }

        impl fmt::Display for Rule {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$name { $($field),* } => write!(f, $text $(, $field = $field)*),)*
                }
            }
        }
    };
}

include!("rules.rs");

/// An operation's refusal: what was asked, and the [`Rule`] that it breaks.
///
/// ```
/// use modewise::{Rule, prelude::*};
///
/// let n = 13;
/// let error = layout!((4, 4) : (4, 1)).try_compose(layout!(n : 1)).unwrap_err();
/// assert_eq!(error.operation(), "compose");
/// assert_eq!(error.rule(), Rule::ShapeDivisibility { extent: 13, steps: 4 });
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayoutError {
    operation: &'static str,
    rule: Rule,
}

impl LayoutError {
    #[inline]
    pub(crate) const fn new(operation: &'static str, rule: Rule) -> Self {
        Self { operation, rule }
    }

    /// The name of the method or function that refused, without `try_`.
    pub const fn operation(&self) -> &'static str {
        self.operation
    }

    /// The broken rule, with its numbers.
    pub const fn rule(&self) -> Rule {
        self.rule
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.operation, self.rule)
    }
}

/// Prints the message, so that `unwrap` and `?` in `main` read as well as a panic does.
impl fmt::Debug for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for LayoutError {}

/// For an operation made of others, which reports their refusals under its own name.
#[cfg(feature = "alloc")]
pub trait BrokenRule<T> {
    fn rule(self) -> Result<T, Rule>;
}

#[cfg(feature = "alloc")]
impl<T> BrokenRule<T> for Result<T, LayoutError> {
    fn rule(self) -> Result<T, Rule> {
        self.map_err(|error| error.rule)
    }
}

/// `Ok` if the rule `holds`.
#[inline(always)]
pub const fn require(holds: bool, rule: Rule) -> Result<(), Rule> {
    if holds { Ok(()) } else { Err(rule) }
}

/// In a `const` block, makes a broken rule a build error.
#[track_caller]
pub const fn or_stop_build(operation: &str, result: Result<(), Rule>) {
    if let Err(rule) = result {
        rule.refuse_build(operation)
    }
}

/// Turns the `try_` form of an operation into its short form.
#[inline(always)]
#[track_caller]
pub fn or_panic<T>(result: Result<T, LayoutError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => refuse(error),
    }
}
