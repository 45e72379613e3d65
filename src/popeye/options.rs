//! The `Option` command.

use std::time::Duration;

use super::keywords::{self, Keyword};
use super::parser::Parser;
use super::words::{WIDTH, Words};
use crate::board::Square;
use crate::diagnostic::Fault;
use crate::solve::Sides;

fn count(words: &mut Words) -> Result<u32, Fault> {
    match words.number() {
        Some(0) => Err(Fault::new(words.last(), "expected a number above 0")),
        count => count.ok_or_else(|| words.expected("a number")),
    }
}

/// A number from 0. No problem is so long that more than 200 would mean something else.
fn limit(words: &mut Words) -> Result<u8, Fault> {
    words.number().map(|it| it.min(200) as u8).ok_or_else(|| words.expected("a number"))
}

impl Parser<'_> {
    pub fn options(&mut self) -> Result<(), Fault> {
        while let Some(option) = self.words.keyword(keywords::class("option"))? {
            if self.draft.options.place(option.english).is_none() {
                self.draft.options.given.push((option, self.words.last()));
            }
            self.option(option)?;
        }
        Ok(())
    }

    fn option(&mut self, option: Keyword) -> Result<(), Fault> {
        let (words, options) = (&mut self.words, &mut self.draft.options);
        match option.english {
            "SetPlay" => options.wishes.set_play = true,
            "Variations" => options.wishes.variations = true,
            "NoThreat" => options.wishes.no_threats = true,
            "NoShortVariations" => options.wishes.no_short_variations = true,
            "Try" => options.wishes.refutations = options.wishes.refutations.max(1),
            "Defence" => options.wishes.refutations = count(words)? as usize,
            "MaxSolutions" => options.wishes.most_solutions = Some(count(words)? as usize),
            "MaxTime" => options.time_limit = Some(Duration::from_secs(count(words)?.into())),
            "TrivialTriesAvoid" => options.wishes.no_checking_tries = true,
            "MatesIn1" => options.wishes.mates_in_one = true,
            "StopOnShortSolutions" => options.wishes.stop_on_short = true,
            "WhiteToPlay" => options.wishes.white_begins = true,
            "PostKeyPlay" => options.wishes.post_key_play = true,
            "Quodlibet" => options.wishes.quodlibet = true,
            "GoalIsEnd" => options.wishes.goal_is_end = true,
            "Threat" => options.wishes.longest_threat = Some(limit(words)?),
            "MaxFlightsquares" => options.wishes.most_flights = Some(limit(words)?.into()),
            "NonTrivial" => options.wishes.non_trivial = Some((limit(words)?, limit(words)?)),
            "Intelligent" => {
                options.wishes.from_pictures = true;
                if words.peek().is_some_and(|word| word.text.parse::<u32>().is_ok()) {
                    options.wishes.most_per_picture = Some(count(words)? as usize);
                }
            }
            "CastlingMutuallyExclusive" => {
                let rooks = words.two_squares()?;
                options.exclusive_castlings.retain(|&it| it != rooks);
                options.exclusive_castlings.push(rooks);
            }
            "Duplex" => options.wishes.sides = Sides::Both,
            "HalfDuplex" => options.wishes.sides = Sides::Swapped,
            "NoCastling" => options.no_castling.extend(words.squares()?),
            "EnPassant" => {
                options.en_passant = words.squares()?;
                if !is_long_step(&options.en_passant) {
                    let message = "expected a move's departure, the squares that it passed, and its arrival";
                    options.en_passant.clear();
                    return Err(Fault::new(words.last(), message).help("for example `f7f6f5`"));
                }
            }
            // These are asked for by name when the problem is set up.
            "NoWk" | "NoBk" | "NoBoard" => {}
            "KeepMatingPiece" => options.wishes.keeps_mating_piece = true,
            "MoveNumbers" => self.ignore(option, "a terminal shows a progress bar instead"),
            "SuppressGrid" | "WriteGrid" => self.ignore(option, "the diagram is always drawn plain"),
            "Beep" => {
                self.ignore(option, "the solver is silent");
                self.words.number();
            }
            _ => {
                self.draft.faults.push(self.unsupported("option", option));
                while self.words.number().is_some() || self.words.squares().is_ok() {}
            }
        }
        Ok(())
    }
}

/// Whether there are three or more squares, each next to the last in one direction.
fn is_long_step(squares: &[Square]) -> bool {
    let step = |pair: &[Square]| {
        let [from, to] = [pair[0], pair[1]].map(|it| (i32::from(it % WIDTH), i32::from(it / WIDTH)));
        (to.0 - from.0, to.1 - from.1)
    };
    squares.len() >= 3
        && matches!(step(squares), (-1..=1, -1 | 1))
        && squares.windows(2).all(|pair| step(pair) == step(squares))
}
