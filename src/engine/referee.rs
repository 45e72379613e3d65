//! A position together with its rules. The steps of a move are this type's methods, a file each.

use smallvec::SmallVec;

use super::fast::Tables;
use super::plan::Plan;
use super::state::State;

use super::{Compiled, Happening, Move};
use crate::board::{NOBODY, NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::ir::{Modes, Verdict};
use crate::rules::code::{Frame, Layer, World, slot};
use crate::rules::{Rules, Setting};
use crate::source::Span;

pub(super) struct Referee<'a, S> {
    pub game: &'a Compiled,
    pub rules: &'a Rules,
    /// The plain engine has none, and takes no shortcut.
    pub tables: Option<&'a Tables<S>>,
    pub state: &'a mut State<S>,
    /// Whether a move is being tried only to see if it gives check.
    pub in_trial: bool,
    /// Whether a rule is asking if there is a legal move.
    pub in_search: bool,
    /// The terms that loops and choices have cost in this position.
    pub work: usize,
    /// Where to report what effects do, if anyone is asking.
    pub trace: Option<&'a mut Vec<(Happening, Span)>>,
}

/// The pieces that a move takes, as values of a frame.
pub(super) type Victims = SmallVec<[i64; 4]>;

impl<'a, S: Set> Referee<'a, S> {
    #[inline(always)]
    pub fn new(game: &'a Compiled, tables: Option<&'a Tables<S>>, state: &'a mut State<S>) -> Self {
        Referee {
            game,
            rules: &game.rules,
            tables,
            state,
            in_trial: false,
            in_search: false,
            work: 0,
            trace: None,
        }
    }

    #[inline(always)]
    pub fn victims(&mut self, mv: Move) -> Victims {
        if mv.script_number() != 0 {
            return self.script(mv).map_or(Victims::new(), |script| self.victims_of(&script, mv.from));
        }
        let mut victims = self.lifted(mv);
        if mv.is(Move::UNLOAD) && !victims.is_empty() {
            victims.remove(0);
        }
        victims
    }

    /// The victims, after the piece that is only to be put down elsewhere, if there is one.
    #[inline(always)]
    pub fn lifted(&self, mv: Move) -> Victims {
        let (mut values, mut count) = ([0; 4], 0);
        let mut add = |square: Square| {
            let piece = self.state.at(square);
            values[count % 4] = piece.on(square);
            count += usize::from(piece.exists() && square != mv.from);
        };
        if mv.is(Move::TAKES) {
            mv.via.into_iter().filter(|&square| square != mv.to).for_each(&mut add);
        }
        if !mv.is(Move::CASTLING) {
            add(if mv.is(Move::EN_PASSANT) { self.state.passing.passer } else { mv.target() });
        }
        Victims::from_buf_and_len(values, count)
    }

    /// No piece for a pass.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        if mv.is(Move::DROP) {
            self.rules.setting.new_piece(SidedKind::new(mv.via[1] as u8, self.state.turn))
        } else {
            self.state.at(mv.from)
        }
    }

    /// The frame of a move that has not been made yet.
    #[inline(always)]
    pub fn frame(&self, mv: Move, victims: &[i64]) -> Frame {
        let mut frame = Frame::new(self.state.turn);
        self.describe(mv, victims, &mut frame);
        frame
    }

    /// Fills a frame where it lies. Copying one that has just been written stalls the processor.
    #[inline(always)]
    pub fn describe(&self, mv: Move, victims: &[i64], frame: &mut Frame) {
        let mover = self.mover(mv);
        (frame[slot::US], frame[slot::FROM]) = (mover.side() as i64, mv.from.into());
        (frame[slot::MOVER], frame[slot::DEPARTING]) = (mover.on(mv.from), mover.on(mv.from));
        if mv.from == NOWHERE {
            (frame[slot::US], frame[slot::DEPARTING]) = (self.state.turn as i64, NOBODY);
        }
        frame[slot::TRIAL] = self.in_trial.into();
        (frame[slot::TO], frame[slot::LABELS]) = (mv.to.into(), mv.labels.into());
        frame[slot::EN_PASSANT] = mv.is(Move::EN_PASSANT).into();
        frame[slot::VICTIM] = victims.last().copied().unwrap_or(NOBODY);
        let [partner, partner_to] = if mv.is(Move::CASTLING) { mv.via } else { [NOWHERE; 2] };
        (frame[slot::PARTNER], frame[slot::PARTNER_TO]) =
            (self.state.at(partner).on(partner), partner_to.into());
    }

    #[inline(always)]
    pub fn plan(&self, mv: Move, victims: &[i64]) -> &'a Plan {
        let is_usual = mv.from != NOWHERE && !mv.is(Move::UNLOAD) && mv.script_number() == 0;
        let Some(tables) = self.tables.filter(|_| is_usual) else {
            return &self.game.plan;
        };
        let mover = self.state.at(mv.from);
        match *victims {
            [] if mv.is(Move::CASTLING) => &tables.castling[mover.side() as usize],
            [] => &tables.class(self.game, mover.sided_kind(), Piece::NONE).plan,
            [victim] if Piece(victim as u32).side() != mover.side() => {
                &tables.class(self.game, mover.sided_kind(), Piece(victim as u32)).plan
            }
            _ => &self.game.plan,
        }
    }

    /// Step 7: a goal that has been reached, and by whom. The side that has just moved is asked first.
    pub fn reached_goal(&mut self) -> Option<(Side, Verdict, Span)> {
        let turn = self.state.turn;
        let mut frame = Frame::new(turn);
        for ((verdict, rule), tests) in self.rules.endings.goals.iter().zip(&self.game.goals) {
            for side in [turn.opponent(), turn] {
                if tests[side as usize].holds(self, &mut frame) {
                    return Some((side, *verdict, rule.span));
                }
            }
        }
        None
    }

    pub fn is_progress(&mut self, mv: Move) -> bool {
        let victims = self.victims(mv);
        let mut frame = self.frame(mv, &victims);
        self.rules.endings.progress.holds(self, &mut frame)
    }

    /// The empty squares on which a piece of `side` could take the passer.
    #[inline(always)]
    pub fn passant_squares(&self, side: Side) -> S {
        let passing = self.state.passing;
        if passing.passer == NOWHERE || passing.side == side || !self.state.at(passing.passer).exists() {
            return S::EMPTY;
        }
        passing.squares::<S>(self.rules.board()) & !self.state.occupied()
    }
}

impl<S: Set> World for Referee<'_, S> {
    type Set = S;

    fn setting(&self) -> &Setting {
        &self.rules.setting
    }

    fn spend(&mut self, terms: usize) -> bool {
        self.afford(terms)
    }

    fn at(&self, square: Square) -> Piece {
        self.state.at(square)
    }

    fn of_sided_kind(&self, sided: SidedKind) -> S {
        self.state.of_sided_kind(sided)
    }

    fn of_side(&self, side: Side) -> S {
        self.state.of_side(side)
    }

    fn royals(&self) -> S {
        self.state.royals
    }

    fn buried(&self) -> S {
        S::gather(self.state.buried.iter().map(|&(square, _)| square))
    }

    fn turn(&self) -> Side {
        self.state.turn
    }

    fn memory(&self, index: usize) -> i64 {
        self.state.memory[index]
    }

    /// Inside a trial the question would go round in a circle, so there the answer is no.
    fn in_check(&mut self, side: Side) -> bool {
        !self.in_trial && self.is_checked(side)
    }

    fn note(&self, index: usize) -> S {
        self.state.notes.get(index).copied().unwrap_or(S::EMPTY)
    }

    fn last_move(&self) -> [Square; 2] {
        self.state.last
    }

    fn is_exposed(&mut self, piece: Piece, from: Square, to: Square, labels: u8) -> bool {
        if self.in_trial {
            return false;
        }
        let (before, notes) = (self.state.moment(), std::mem::take(&mut self.state.notes));
        if self.state.at(from) == piece {
            self.state.set(from, Piece::NONE);
        }
        self.state.set(to, piece);
        let exposed = self.capture_of(to, labels).is_some();
        self.state.rewind(before);
        self.state.notes = notes;
        exposed
    }

    fn walls(&self) -> S {
        self.state.walls
    }

    fn in_hand(&self, sided: SidedKind) -> u16 {
        self.state.hands[sided.index()]
    }

    fn is_attacked(&mut self, square: Square) -> bool {
        !self.in_trial && self.can_be_taken(square)
    }

    /// Moves from all squares include drops and a pass. Asked again inside the search, the answer is yes.
    fn can_move(&mut self, side: Side, from: S, to: S) -> bool {
        if self.in_search || self.in_trial {
            return true;
        }
        let saved = (std::mem::replace(&mut self.state.turn, side), self.trace.take());
        let (mut moves, all) = (Vec::new(), S::narrowed(&self.rules.board().squares));
        self.in_search = true;
        self.generate_list(&mut moves);
        self.in_search = false;
        (self.state.turn, self.trace) = saved;
        moves.iter().any(|mv| (from == all || from.has(mv.from)) && (to == all || to.has(mv.to)))
    }

    fn destinations(&mut self, from: Square) -> S {
        let vacant = !self.state.occupied();
        let landings = self.landings(from, Modes::QUIET, vacant);
        S::gather(landings.iter().filter(|it| it.spoils.taken[0] == NOWHERE).map(|it| it.to)) & vacant
    }

    fn watchers(&mut self, layer: Layer, among: S, target: Square) -> S {
        self.find_watchers(layer, among, target)
    }

    fn watched(&mut self, layer: Layer, targets: S, by: S) -> S {
        self.find_watched(layer, targets, by)
    }
}
