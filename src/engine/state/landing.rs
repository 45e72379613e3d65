//! What a move is: how the ends of a piece's paths become moves, and whom a move takes.

use smallvec::SmallVec;

use super::budget::Overrun;
use super::moves::Move;
use super::position::State;
use super::script::{Edit, Script};
use crate::board::{Field, NOBODY, NOWHERE, Piece, Set, SidedKind, Square};
use crate::ir::{Modes, Protection};
use crate::rules::Rules;
use crate::rules::code::{Frame, slot};

/// The pieces that a move takes, as values of a frame.
pub type Victims = SmallVec<[i64; 4]>;

#[inline]
pub fn squares_of<S: Set>(victims: &[i64]) -> S {
    S::gather(victims.iter().map(|&victim| Piece::from_value(victim).1))
}

/// What a path has done on its way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Marks {
    pub taken: [Square; 2],
    /// The first and the last square of its trail.
    pub trail: [Square; 2],
    /// Where it puts down the piece that it takes.
    pub unload: Square,
    /// The number of its draft while it is walked, and in a landing that of its script.
    pub draft: u32,
}

impl Marks {
    pub const NONE: Marks = Marks { taken: [NOWHERE; 2], trail: [NOWHERE; 2], unload: NOWHERE, draft: 0 };

    pub fn trailing(self, square: Square) -> Marks {
        Marks { trail: [if self.trail[0] == NOWHERE { square } else { self.trail[0] }, square], ..self }
    }
}

/// A square that a path ends on, whatever stands there.
#[derive(Clone, Copy)]
pub struct Landing {
    pub to: Square,
    pub modes: Modes,
    pub origin: Square,
    pub marks: Marks,
}

impl Landing {
    /// The move that it gives, if its square holds what the path may end on.
    #[inline(always)]
    pub fn as_move<S: Set>(
        &self,
        model: Move,
        script: Option<&Script>,
        state: &State<S>,
        rules: &Rules,
    ) -> Option<Move> {
        let Landing { to, modes, origin, marks } = *self;
        let (from, us) = (model.from, state.mover(model, rules).side());
        let is_vacated = to == from || marks.taken.contains(&to) || script.is_some_and(|it| it.lifts(to));
        let occupant = if is_vacated { Piece::NONE } else { state.at(to) };
        let needed = match occupant {
            Piece::NONE
                if modes.has(Modes::EN_PASSANT) && state.passant_squares(us, rules.board()).has(to) =>
            {
                Modes::EN_PASSANT
            }
            Piece::NONE => Modes::QUIET,
            Piece::WALL => return None,
            _ if occupant.side() == us => Modes::FRIEND,
            _ if occupant.is_royal() => Modes::ROYAL,
            _ => Modes::COMMONER,
        };
        let mut mv = Move::new(from, to);
        if let Some(script) = script {
            mv = Move { labels: script.labels, ..script.becomes.map_or(mv, |kind| mv.promoting(kind)) };
        }
        if from == NOWHERE {
            return modes.has(needed).then_some(Move { via: model.via, flags: Move::DROP, ..mv });
        } else if marks.taken[0] != NOWHERE {
            (mv.via, mv.flags) = (marks.taken, Move::TAKES);
        } else if origin != from {
            (mv.via[1], mv.flags) = (origin, Move::FROM_ORIGIN);
        } else if needed == Modes::QUIET {
            mv = mv.with_trail(marks.trail);
        }
        if marks.unload != NOWHERE && (mv.is(Move::TAKES) || needed != Modes::QUIET) {
            let unload = marks.unload;
            if unload == to || (state.at(unload).exists() && unload != from && !marks.taken.contains(&unload))
            {
                return None;
            }
            (mv.flags, mv.choices[0]) = (mv.flags | Move::UNLOAD, unload + Move::CHOSEN_SQUARE);
        }
        if needed == Modes::EN_PASSANT {
            mv.flags |= Move::EN_PASSANT;
        }
        modes.has(needed).then_some(mv)
    }
}

#[derive(Default)]
pub struct Landings {
    pub list: Vec<Landing>,
    pub scripts: Vec<Script>,
}

impl Landings {
    #[inline(always)]
    pub fn script(&self, landing: &Landing) -> Option<&Script> {
        self.scripts.get((landing.marks.draft as usize).wrapping_sub(1))
    }

    /// Whether one of them lets the piece on `from` take a piece on `target`, were that an enemy's.
    pub fn bear_on<S: Set>(&self, target: Square, from: Square, state: &State<S>, rules: &Rules) -> bool {
        let mode = if state.at(target).is_royal() { Modes::ROYAL } else { Modes::COMMONER };
        let passant = match target == state.passing.passer {
            true => {
                state.passant_squares(state.at(from).side(), rules.board())
                    & state.passing.squares(rules.board())
            }
            false => S::EMPTY,
        };
        self.list.iter().any(|landing| {
            let (script, on_the_way) = (self.script(landing), landing.marks.taken.contains(&target));
            let overwrites = |it: &Script| !it.lifts(target) && it.overwritten().any(|it| it == target);
            (landing.to == target && landing.modes.has(mode))
                || (landing.modes.has(Modes::EN_PASSANT) && passant.has(landing.to))
                || ((on_the_way || landing.to != target && script.is_some_and(overwrites))
                    && landing.as_move(Move::new(from, from), script, state, rules).is_some())
        })
    }
}

/// One piece's moves before any rule has been asked. Paths with the same departure, arrival and victims
/// are one move.
#[derive(Default)]
pub struct Candidates {
    pub plain: Vec<Move>,
    pub scripted: Vec<(Move, Script)>,
}

impl Candidates {
    /// Takes the moves that landings give to the piece that `model` moves. It has further moves without a
    /// script to `others`, which count when scripts are numbered.
    pub fn gather<S: Set>(
        &mut self,
        state: &mut State<S>,
        rules: &Rules,
        model: Move,
        landings: &Landings,
        others: S,
    ) {
        let taken = |mv: &Move| if mv.is(Move::TAKES) { S::gather(mv.via) } else { S::EMPTY };
        let mut arrivals = S::EMPTY;
        for landing in &landings.list {
            let script = landings.script(landing);
            let Some(mv) = landing.as_move(model, script, state, rules) else { continue };
            if let Some(script) = script.filter(|script| !script.edits.is_empty()) {
                self.scripted.push(with_all_in_script(mv, script.clone(), state));
                continue;
            }
            let same = |other: &&mut Move| {
                (other.to, other.promotion, other.choices) == (mv.to, mv.promotion, mv.choices)
                    && taken(other) == taken(&mv)
            };
            match arrivals.has(mv.to).then(|| self.plain.iter_mut().find(same)).flatten() {
                // Of two ways to one square, a capture en passant counts, or else one that leaves a trail.
                Some(other) => {
                    let best = std::cmp::max_by_key(*other, mv, |it| (it.is_en_passant(), it.flags, *it));
                    *other = Move { labels: other.labels | mv.labels, ..best }
                }
                None => self.plain.push(mv),
            }
            arrivals |= S::of(mv.to);
        }
        if !self.scripted.is_empty() {
            self.number_scripts(arrivals | others, state);
        }
    }

    /// Gives each move the number of its script, and merges those that are alike. A move without a script,
    /// to one of the squares `plain`, comes first.
    fn number_scripts<S: Set>(&mut self, plain: S, state: &mut State<S>) {
        let moves = &mut self.scripted;
        moves.sort_by(|(a, one), (b, other)| (a.to, one.result(), a).cmp(&(b.to, other.result(), b)));
        let (mut number, mut kept) = (0, 0usize);
        for index in 0..moves.len() {
            let (mv, script) = &moves[index];
            number = match kept.checked_sub(1).map(|before| &moves[before]).filter(|it| it.0.to == mv.to) {
                Some((_, before)) => number + u16::from(before.result() != script.result()),
                None => 1 + u16::from(plain.has(mv.to)),
            };
            if number > Move::MAX_SCRIPTS {
                state.budget.run_over(Overrun::Walk(script.span));
                return moves.clear();
            }
            let mv = mv.with_script_number(number);
            let earlier = moves[..kept].iter_mut().rev().map(|it| &mut it.0);
            let mut alike = earlier.take_while(|it| (it.to, it.script_number()) == (mv.to, number));
            if let Some(twin) = alike.find(|it| it.promotion == mv.promotion) {
                twin.labels |= mv.labels;
            } else {
                moves[index].0 = mv;
                moves.swap(kept, index);
                kept += 1;
            }
        }
        moves.truncate(kept);
    }

    /// Each move, with its script.
    pub fn all(&self) -> impl Iterator<Item = (Move, Option<&Script>)> {
        self.plain.iter().map(|&mv| (mv, None)).chain(self.scripted.iter().map(|it| (it.0, Some(&it.1))))
    }

    pub fn script_of(&self, mv: Move) -> Option<&Script> {
        let is_it = |it: &Move| (it.to, it.script_number()) == (mv.to, mv.script_number());
        self.scripted.iter().find(|it| is_it(&it.0)).map(|it| &it.1)
    }
}

/// A script says all that its move does, so it takes over what the move's own fields would say.
fn with_all_in_script<S: Set>(mut mv: Move, mut script: Script, state: &State<S>) -> (Move, Script) {
    let mut lifted = state.lifted(mv).into_iter().map(|victim| Piece::from_value(victim).1);
    if mv.is(Move::UNLOAD) {
        let unload = std::mem::take(&mut mv.choices[0]) - Move::CHOSEN_SQUARE;
        script.edits.insert_many(0, lifted.next().map(|load| Edit::Carry(load, unload)));
    }
    lifted.filter(|&square| square != mv.to).for_each(|square| script.edits.push(Edit::Take(square)));
    let flags = mv.flags & !(Move::UNLOAD | Move::TAKES);
    (Move { to: script.namesake(mv.from), flags, ..mv }, script)
}

/// Each of these is about a move that has not been made yet.
impl<S: Set> State<S> {
    /// No piece for a pass.
    #[inline(always)]
    pub fn mover(&self, mv: Move, rules: &Rules) -> Piece {
        if mv.is(Move::DROP) {
            rules.setting.new_piece(SidedKind::new(mv.via[1] as u8, self.turn))
        } else if rules.setting.is_neutral(self.at(mv.from)) {
            self.at(mv.from).with(Field::SIDE, self.turn as u32)
        } else {
            self.at(mv.from)
        }
    }

    pub fn victims(&self, mv: Move, script: Option<&Script>) -> Victims {
        let Some(script) = script else {
            let mut victims = self.lifted(mv);
            if mv.is(Move::UNLOAD) && !victims.is_empty() {
                victims.remove(0);
            }
            return victims;
        };
        let mut victims = Victims::new();
        for square in script.overwritten().filter(|&square| square != mv.from && !script.lifts(square)) {
            let victim = self.at(square);
            if victim.exists() && !victims.contains(&victim.on(square)) {
                victims.push(victim.on(square));
            }
        }
        victims
    }

    /// The victims, after the piece that is only to be put down elsewhere, if there is one.
    #[inline(always)]
    pub fn lifted(&self, mv: Move) -> Victims {
        let (mut values, mut count) = ([0; 4], 0);
        let mut add = |square: Square| {
            let piece = self.at(square);
            values[count % 4] = piece.on(square);
            count += usize::from(piece.exists() && square != mv.from);
        };
        if mv.is(Move::TAKES) {
            mv.via.into_iter().filter(|&square| square != mv.to).for_each(&mut add);
        }
        if !mv.is(Move::CASTLING) {
            add(if mv.is(Move::EN_PASSANT) { self.passer_over(mv.target()) } else { mv.target() });
        }
        Victims::from_buf_and_len(values, count)
    }

    #[inline(always)]
    pub fn frame(&self, mv: Move, mover: Piece, victims: &[i64], in_trial: bool) -> Frame {
        let mut frame = Frame::new(if mv.from == NOWHERE { self.turn } else { mover.side() });
        (frame[slot::FROM], frame[slot::MOVER]) = (mv.from.into(), mover.on(mv.from));
        frame[slot::DEPARTING] = if mv.from == NOWHERE { NOBODY } else { mover.on(mv.from) };
        (frame[slot::TO], frame[slot::LABELS]) = (mv.to.into(), mv.labels.into());
        (frame[slot::TRIAL], frame[slot::EN_PASSANT]) = (in_trial.into(), mv.is(Move::EN_PASSANT).into());
        frame[slot::VICTIM] = victims.last().copied().unwrap_or(NOBODY);
        if mv.is(Move::CASTLING) {
            (frame[slot::PARTNER], frame[slot::PARTNER_TO]) =
                (self.at(mv.via[0]).on(mv.via[0]), mv.via[1].into());
        }
        frame
    }

    /// How many royal pieces the side to move must have afterwards.
    #[inline(always)]
    pub fn royals_to_keep(&self, rules: &Rules) -> u32 {
        let royals = self.protected(self.turn);
        if royals.has_several() && rules.protection == Protection::Each {
            royals.len()
        } else {
            (!royals.is_empty()).into()
        }
    }
}
