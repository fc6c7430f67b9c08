//! Where a rule is broken: the operands, the mode and the shapes.

use super::{Rule, text::Text};

macro_rules! culprits {
    ($($name:ident [$($place:literal),*] $words:literal;)*) => {
        /// The operand, or the two, that a refusal blames.
        #[derive(Clone, Copy)]
        pub enum Culprit { $($name),* }

        impl Culprit {
            pub(super) const ALL: &[Self] = &[$(Self::$name),*];

            /// Their places among the operands of the call.
            pub const fn places(self) -> &'static [usize] {
                match self { $(Self::$name => &[$($place),*]),* }
            }

            const fn words(self) -> &'static str {
                match self { $(Self::$name => $words),* }
            }
        }
    };
}

include!("culprits.rs");

/// The size of each mode of an operand, if it has few enough to show.
#[derive(Clone, Copy)]
pub struct ModeSizes {
    pub(super) rank: u8,
    pub(super) sizes: [u32; Self::MAX_RANK],
}

impl ModeSizes {
    pub const MAX_RANK: usize = 6;
    /// Stands for a size that is not known, or is too large to keep.
    pub(super) const UNKNOWN: u32 = u32::MAX;
    pub const NONE: Self = Self { rank: 0, sizes: [0; Self::MAX_RANK] };

    /// These modes, and then one more.
    #[inline(always)]
    pub const fn with(mut self, size: Option<usize>) -> Self {
        if (self.rank as usize) < Self::MAX_RANK {
            self.sizes[self.rank as usize] = match size {
                Some(size) if size <= Self::UNKNOWN as usize => size as u32,
                _ => Self::UNKNOWN,
            };
        }
        self.rank = self.rank.saturating_add(1);
        self
    }

    pub(super) const fn is_shown(&self) -> bool {
        self.rank > 0 && self.rank as usize <= Self::MAX_RANK
    }

    const fn write(&self, text: &mut Text) {
        let mut mode = 0;
        while mode < self.rank as usize {
            text.push(if mode == 0 { "(" } else { "," });
            match self.sizes[mode] {
                Self::UNKNOWN => text.push("?"),
                size => text.push_decimal(size as usize),
            }
            mode += 1;
        }
        text.push(")");
    }
}

/// What is known of the place of a refusal.
#[derive(Clone, Copy)]
pub struct Site {
    pub culprit: Culprit,
    pub mode: Option<u8>,
    /// The places of `Culprit::Numbered`.
    pub operands: [u8; 2],
    pub shapes: [ModeSizes; 2],
}

impl Site {
    pub const NOWHERE: Self = Self::of(Culprit::Nobody, None);

    #[inline(always)]
    pub const fn of(culprit: Culprit, mode: Option<usize>) -> Self {
        let mode = match mode {
            Some(mode) if mode < u8::MAX as usize => Some(mode as u8),
            _ => None,
        };
        Self { culprit, mode, operands: [0; 2], shapes: [ModeSizes::NONE; 2] }
    }

    /// This site, with the shapes that it blames taken from those of all the operands.
    pub const fn with_shapes(mut self, shapes: &[ModeSizes]) -> Self {
        let (places, mut index) = (self.culprit.places(), 0);
        while index < places.len() {
            self.shapes[index] = shapes[places[index]];
            index += 1;
        }
        self
    }

    /// Writes `separator` and the place in words, unless nothing is known of it.
    pub(super) const fn write(&self, separator: &str, text: &mut Text) {
        let count = self.culprit.places().len();
        if count == 0 && self.mode.is_none() {
            return;
        }
        text.push(separator);
        text.push("at fault: ");
        if let Some(mode) = self.mode {
            text.push("mode ");
            text.push_decimal(mode as usize);
            text.push(if count > 0 { " of " } else { "" });
        }
        text.push(self.culprit.words());
        if let Culprit::Numbered = self.culprit {
            text.push(" ");
            text.push_decimal(self.operands[0] as usize);
            text.push(" and ");
            text.push_decimal(self.operands[1] as usize);
        }
        let [first, second] = &self.shapes;
        if first.is_shown() && (count < 2 || second.is_shown()) {
            text.push(if count < 2 { ", of shape " } else { ", of shapes " });
            first.write(text);
            if count == 2 {
                text.push(" and ");
                second.write(text);
            }
        }
    }
}

/// A broken rule, and its place.
#[derive(Clone, Copy)]
pub struct Breach {
    pub rule: Rule,
    pub site: Site,
}

/// What static leaves say of a call.
pub type Finding = Result<(), Breach>;

/// The result of a check that names no place.
pub const fn anywhere(result: Result<(), Rule>) -> Finding {
    at(Site::NOWHERE, result)
}

/// The result of a check of one place.
pub const fn at(site: Site, result: Result<(), Rule>) -> Finding {
    match result {
        Ok(()) => Ok(()),
        Err(rule) => Err(Breach { rule, site }),
    }
}

/// The first failure among `findings`.
pub const fn first(findings: &[Finding]) -> Finding {
    match findings {
        [] => Ok(()),
        [Ok(()), others @ ..] => first(others),
        [failure, ..] => *failure,
    }
}

/// `finding`, with the shapes that it blames taken from those of all the operands.
pub const fn with_shapes(finding: Finding, shapes: &[ModeSizes]) -> Finding {
    match finding {
        Ok(()) => Ok(()),
        Err(Breach { rule, site }) => Err(Breach { rule, site: site.with_shapes(shapes) }),
    }
}

/// A finding, for the run-time code that must not go on without it.
#[inline(always)]
pub const fn rule_of(finding: Finding) -> Result<(), Rule> {
    match finding {
        Ok(()) => Ok(()),
        Err(breach) => Err(breach.rule),
    }
}
