//! Whether static leaves refuse an operation, and how the compiler comes to say so.

mod outcome;
mod report;

pub use self::{
    outcome::{
        AllThree, Blaming, Both, ChoosesVerdict, InFirstMode, Judge, Need, Pass, Verdict, When,
        culprit, rule,
    },
    report::Holds,
};
