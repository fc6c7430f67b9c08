//! Whether static leaves refuse an operation, and how the compiler comes to say so.

mod outcome;
mod report;

pub use self::{
    outcome::{AllThree, Both, ChoosesVerdict, Judge, Need, Pass, Verdict, When, rule},
    report::Holds,
};
