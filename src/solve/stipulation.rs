//! What a problem asks for: `#2`, `h=2.5`, `ser-s#6`.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::board::Side;

/// The table keeps a length in a byte.
const MOST_PLIES: u32 = 250;

/// A kind of play, a goal and a length.
///
/// The play is direct (no letter), `s`, `r`, `semi-r`, `h`, `hs`, `ser-`, `ser-h` or `ser-s`, and the
/// goal is `#` or `=`. Help play may have a half move. `exact-` before help or series play leaves out
/// shorter solutions, and `*` at the end asks for the set play.
///
/// ```
/// let stipulation: heterodox::solve::Stipulation = "HS#3*".parse()?;
/// assert_eq!(stipulation.to_string(), "hs#3*");
/// assert!("h+2".parse::<heterodox::solve::Stipulation>().is_err());
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub(super) play: Play,
    pub(super) goal: Goal,
    /// In half moves, counting a reply to each move whether or not there is one.
    halves: u16,
    pub(super) exact: bool,
    pub(super) set_play: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Mate,
    Stalemate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Play {
    Direct,
    /// Self play.
    Compelled,
    Reflex,
    SemiReflex,
    Help,
    HelpSelf,
    Series,
    SeriesHelp,
    SeriesSelf,
}

const PLAYS: [(&str, Play); 9] = [
    ("", Play::Direct),
    ("s", Play::Compelled),
    ("r", Play::Reflex),
    ("semi-r", Play::SemiReflex),
    ("h", Play::Help),
    ("hs", Play::HelpSelf),
    ("ser-", Play::Series),
    ("ser-h", Play::SeriesHelp),
    ("ser-s", Play::SeriesSelf),
];

impl Play {
    /// Whether one side resists, so that a solution is a tree and not a line.
    pub fn is_battle(self) -> bool {
        matches!(self, Play::Direct | Play::Compelled | Play::Reflex | Play::SemiReflex)
    }

    pub fn is_help(self) -> bool {
        matches!(self, Play::Help | Play::HelpSelf)
    }

    pub fn is_reflex(self) -> bool {
        matches!(self, Play::Reflex | Play::SemiReflex)
    }
}

impl Stipulation {
    /// The error says why not.
    pub(crate) fn read(text: &str) -> Result<Stipulation, String> {
        let lower = text.trim().to_lowercase();
        let (rest, set_play) = lower.strip_suffix('*').map_or((&*lower, false), |rest| (rest, true));
        let (rest, exact) = rest.strip_prefix("exact-").map_or((rest, false), |rest| (rest, true));
        let (rest, half) = rest.strip_suffix(".5").map_or((rest, false), |rest| (rest, true));
        let unsupported = || {
            format!(
                "the stipulation `{text}` is not supported; one is s, r, semi-r, h, hs, ser-, ser-h, ser-s \
                 or nothing, then # or =, then a number"
            )
        };
        let (play, moves) = rest.split_once(['#', '=']).ok_or_else(unsupported)?;
        let goal = if rest[play.len()..].starts_with('#') { Goal::Mate } else { Goal::Stalemate };
        let play = PLAYS.iter().find(|it| it.0 == play).ok_or_else(unsupported)?.1;
        if moves.is_empty() || !moves.bytes().all(|c| c.is_ascii_digit()) {
            return Err(unsupported());
        }
        let most = if play.is_battle() || play.is_help() { MOST_PLIES / 2 } else { MOST_PLIES };
        let Some(moves) = moves.parse::<u16>().ok().filter(|&moves| u32::from(moves) <= most) else {
            return Err(format!("`{text}` is longer than the limit of {most} moves"));
        };
        if half && !play.is_help() {
            Err(format!("`{text}` has a half move, which only help play can have"))
        } else if moves == 0 && !half {
            Err(format!("`{text}` has no moves"))
        } else if exact && play.is_battle() {
            Err(format!("`{text}` is not supported: `exact-` goes with help and series play"))
        } else {
            Ok(Stipulation { play, goal, halves: 2 * moves + u16::from(half), exact, set_play })
        }
    }

    /// The side that moves first, unless the problem swaps the parts.
    pub fn starter(self) -> Side {
        let usual =
            if matches!(self.play, Play::Help | Play::SeriesHelp) { Side::Black } else { Side::White };
        if self.has_half_move() { usual.opponent() } else { usual }
    }

    /// The same without its first half move, if that leaves help play with a half move.
    pub(crate) fn shortened(self) -> Option<Stipulation> {
        (self.play.is_help() && !self.has_half_move())
            .then(|| Stipulation { halves: self.halves - 1, ..self })
    }

    pub(crate) fn has_set_play(self) -> bool {
        self.set_play
    }

    pub(super) fn has_half_move(self) -> bool {
        self.halves % 2 == 1
    }

    /// Whether anything is left to play if the first side passes.
    pub(crate) fn allows_set_play(self) -> bool {
        match self.play {
            Play::Series => false,
            Play::Help => self.halves > 1,
            Play::HelpSelf => self.halves > 2,
            _ => true,
        }
    }

    /// In battle play the attacker's moves, and else the half moves of the longest line.
    pub(super) fn length(self) -> u8 {
        (match self.play {
            Play::Help | Play::HelpSelf => self.halves,
            Play::SeriesHelp | Play::SeriesSelf => self.halves / 2 + 1,
            _ => self.halves / 2,
        }) as u8
    }
}

impl FromStr for Stipulation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Stipulation, Error> {
        Stipulation::read(text).map_err(Error::plain)
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = |test: bool, text| if test { text } else { "" };
        let play = PLAYS.iter().find(|it| it.1 == self.play).map_or("", |it| it.0);
        let goal = if self.goal == Goal::Mate { '#' } else { '=' };
        let (exact, half) = (when(self.exact, "exact-"), when(self.has_half_move(), ".5"));
        write!(f, "{exact}{play}{goal}{}{half}{}", self.halves / 2, when(self.set_play, "*"))
    }
}
