//! Stops the build with a refusal, in an error that is short and names the user's line.
//!
//! The compiler names only the direct caller of the function whose constant failed. So each public
//! function holds its own `const { or_stop_at::<..>(..) }`, on one line, and what it calls holds none.
//!
//! The compiler also prints the constant that panics, with every generic argument of its function:
//! thousands of characters. So that constant does not panic itself. It spells the refusal out as a small
//! type, `[[(); 7]; 6]` for the numbers 7 and 6, and asks for `Halt::<that type>::NOW`, which does.
//!
//! These functions must be generic, and must run only in `const` blocks. Otherwise the compiler would
//! generate code for every type that they can spell.

use super::{
    Rule,
    site::{Breach, Culprit, Finding, ModeSizes, Site, anywhere},
    text::Text,
};
use core::marker::PhantomData;

/// A type that stands for an operation.
pub trait Named {
    /// The name that errors give it.
    const NAME: &'static str;
    /// `Title<0>` if the compiler can print the type's own name. See the build script.
    type Title;
}

/// The number under which the build script lists an operation.
pub struct Title<const NUMBER: u8>;

/// In a `const` block, makes a broken rule a build error.
pub const fn or_stop_build<O: Named>(result: Result<(), Rule>) {
    or_stop_at::<O>(anywhere(result));
}

/// The same, for a rule whose place may be known.
pub const fn or_stop_at<O: Named>(finding: Finding) {
    if let Err(breach) = finding {
        spell::<O, ()>(Code::of(breach));
    }
}

/// Adds the rest of `code` to the type `Spelt`, and then stops.
#[inline(never)]
const fn spell<O: Named, Spelt: Spelling>(mut code: Code) {
    if code.read == code.length {
        return stop::<O, Spelt>();
    }
    let digit = code.next_digit();
    // `match digit { 0 => spell::<O, [Spelt; 0]>(code), 1 => ... }`
    include!(concat!(env!("OUT_DIR"), "/spell.rs"))
}

/// A function of its own, because a function's constants are evaluated as soon as it is entered.
#[inline(never)]
const fn stop<O: Named, Spelt: Spelling>() {
    Halt::<O, Spelt>::NOW
}

struct Halt<O, Spelt>(PhantomData<(O, Spelt)>);

impl<O: Named, Spelt: Spelling> Halt<O, Spelt> {
    const NOW: () = say(O::NAME, Spelt::CODE);
}

#[track_caller]
const fn say(operation: &str, code: Code) {
    let (Breach { rule, site }, mut text) = (code.breach(), Text::EMPTY);
    text.push(operation);
    text.push(": ");
    rule.write(&mut text);
    site.write("\n", &mut text);
    rule.write_cure("\nhelp: ", &mut text);
    panic!("{}", text.as_str())
}

/// `()`, inside an array for each digit.
trait Spelling {
    const CODE: Code;
}

impl Spelling for () {
    const CODE: Code = Code::EMPTY;
}

impl<Earlier: Spelling, const DIGIT: usize> Spelling for [Earlier; DIGIT] {
    const CODE: Code = Earlier::CODE.with_digit(DIGIT);
}

/// A refusal as a list of numbers in base 500. A digit has 500 added if its number goes on.
#[derive(Clone, Copy)]
struct Code {
    digits: [u16; 96],
    length: usize,
    read: usize,
}

impl Code {
    const EMPTY: Self = Self { digits: [0; 96], length: 0, read: 0 };
    const BASE: usize = 500;
    /// The most digits that keep the compiler's label on a line of 250 characters.
    const ROOM: usize = 19;

    const fn of(Breach { rule, site }: Breach) -> Self {
        let (rule, [first, second]) = rule.numbers();
        let mode = match site.mode {
            Some(mode) => mode as usize + 1,
            None => 0,
        };
        let place = site.culprit as usize + Culprit::ALL.len() * mode;
        let mut brief = Self::EMPTY.with(rule).with(first).with(second).with(place);
        if let Culprit::Numbered = site.culprit {
            brief = brief.with(site.operands[0] as usize * 8 + site.operands[1] as usize);
        }
        let whole = brief.with_shape(site.shapes[0]).with_shape(site.shapes[1]);
        if whole.length <= Self::ROOM { whole } else { brief }
    }

    const fn breach(mut self) -> Breach {
        let rule = Rule::from_numbers(self.next(), [self.next(), self.next()]);
        let (place, count) = (self.next(), Culprit::ALL.len());
        let mut site = Site::of(Culprit::ALL[place % count], (place / count).checked_sub(1));
        if let Culprit::Numbered = site.culprit {
            let both = self.next() as u8;
            site.operands = [both / 8, both % 8];
        }
        site.shapes = [self.next_shape(), self.next_shape()];
        Breach { rule, site }
    }

    const fn with_digit(mut self, digit: usize) -> Self {
        self.digits[self.length] = digit as u16;
        self.length += 1;
        self
    }

    const fn with(self, number: usize) -> Self {
        if number < Self::BASE {
            return self.with_digit(number);
        }
        self.with_digit(Self::BASE + number % Self::BASE).with(number / Self::BASE)
    }

    /// The rank, then each size plus one, with 0 for one that is not known.
    const fn with_shape(mut self, shape: ModeSizes) -> Self {
        if shape.is_shown() {
            self = self.with(shape.rank as usize);
            let mut mode = 0;
            while mode < shape.rank as usize {
                self = self.with(shape.sizes[mode].wrapping_add(1) as usize);
                mode += 1;
            }
        }
        self
    }

    /// The next digit; 0 past the end.
    const fn next_digit(&mut self) -> usize {
        self.read += 1;
        self.digits[self.read - 1] as usize
    }

    const fn next(&mut self) -> usize {
        match self.next_digit() {
            digit @ ..Self::BASE => digit,
            digit => digit - Self::BASE + Self::BASE * self.next(),
        }
    }

    const fn next_shape(&mut self) -> ModeSizes {
        let (rank, mut shape) = (self.next(), ModeSizes::NONE);
        while (shape.rank as usize) < rank {
            shape = shape.with(self.next().checked_sub(1));
        }
        shape
    }
}
