//! Takes one move through the referee's own steps, and says in plain words what each rule made of it.

use crate::board::{Kind, NOWHERE, Set, Side, Square, Wide};
use crate::diagnostic::Fault;
use crate::engine::game::Compiled;
use crate::engine::reference::effects::Halt;
use crate::engine::reference::referee::Referee;
use crate::engine::state::moves::Move;
use crate::engine::state::position::{Setup, State};
use crate::ir::{Modes, Protection, Verdict};
use crate::rules::Castling;
use crate::rules::code::Frame;
use crate::source::Span;

/// A move that somebody tried to write.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attempt {
    /// `onward` is where a capture on `to` goes on to, or `NOWHERE`.
    Move {
        from: Square,
        to: Square,
        onward: Square,
        promotion: Option<Kind>,
    },
    /// Towards the higher files, if `short`.
    Castling {
        short: bool,
    },
    Drop {
        kind: Kind,
        to: Square,
    },
    Pass,
}

/// Why a move was refused, and how many of the steps it had passed.
pub(crate) struct Refusal {
    pub progress: u8,
    pub reasons: Vec<Fault>,
}

impl Refusal {
    pub(super) fn at(progress: u8, reason: Fault) -> Refusal {
        Refusal { progress, reasons: vec![reason] }
    }

    /// The first of those that came furthest.
    pub fn furthest(all: impl IntoIterator<Item = Refusal>) -> Option<Refusal> {
        all.into_iter().min_by_key(|it| std::cmp::Reverse(it.progress))
    }
}

pub(super) type Tracer<'a> = Referee<'a, Wide>;

impl Compiled {
    /// Why no legal move is the one attempted.
    pub fn refusal(&self, setup: &Setup, attempt: Attempt) -> Refusal {
        let mut state = State::new(setup);
        let mut tracer = Tracer::new(self, &mut state);
        if let Some(reason) = tracer.decision() {
            return Refusal::at(0, reason);
        }
        match attempt {
            Attempt::Move { from, to, onward, promotion } => tracer.try_move(from, to, onward, promotion),
            Attempt::Castling { short } => {
                tracer.try_castling(|it| (it.partner.from > it.king.from) == short)
            }
            Attempt::Drop { kind, to } => tracer.try_drop(kind, to),
            Attempt::Pass => tracer.try_pass(),
        }
    }

    /// What a legal move does, and by which rules.
    pub fn account(&self, setup: &Setup, mv: Move) -> Vec<Fault> {
        let mut state = State::new(setup);
        let mut tracer = Tracer::new(self, &mut state);
        let (mut reasons, them) = (vec![tracer.licence(mv)], tracer.state.turn.opponent());
        reasons.append(&mut tracer.make_traced(mv).1);
        if let Some(decision) = tracer.decision() {
            reasons.push(decision);
        } else if tracer.is_checked(them) {
            reasons.extend(tracer.check_on(them, "this is check:", "could"));
        }
        reasons
    }
}

impl<'a> Tracer<'a> {
    fn decision(&mut self) -> Option<Fault> {
        let (side, verdict, span) = self.reached_goal()?;
        let result = match verdict {
            Verdict::Win => format!("{side} has won"),
            Verdict::Lose => format!("{side} has lost"),
            Verdict::Draw => "it is drawn".to_owned(),
        };
        Some(Fault::new(span, format!("the game is over: {result} by this rule")))
    }

    pub(super) fn try_move(
        &mut self,
        from: Square,
        to: Square,
        onward: Square,
        promotion: Option<Kind>,
    ) -> Refusal {
        let (piece, us) = (self.state.at(from), self.state.turn);
        if !piece.is_man() {
            return Refusal::at(0, Fault::plain(format!("there is no piece on {}", self.name(from))));
        } else if piece.side() != us {
            return Refusal::at(
                0,
                Fault::plain(format!("it is {us}'s move, and {} is not {us}'s", self.on(from))),
            );
        }
        let mut candidates = self.candidates(from, Modes::ALL);
        let ends_right = |mv: &Move| mv.is(Move::TAKES) && mv.via[0] == to && mv.to == onward;
        candidates.retain(|mv| mv.to == to || ends_right(mv));
        if candidates.iter().any(|mv| promotion.is_some() && mv.promoted_kind() == promotion) {
            candidates.retain(|mv| mv.promoted_kind() == promotion);
        }
        let castles = |it: &Castling| it.king.from == from && [it.king.to, it.partner.from].contains(&to);
        let tried: Vec<Refusal> =
            candidates.iter().map(|&mv| self.try_candidate(mv, onward, promotion)).collect();
        match Refusal::furthest(tried) {
            Some(refusal) => refusal,
            None if self
                .rules
                .castlings(us)
                .iter()
                .any(|it| castles(it) && it.king.sided == piece.sided_kind()) =>
            {
                self.try_castling(castles)
            }
            None => self.obstacles(from, to),
        }
    }

    /// Steps 2 to 6.
    pub(super) fn try_candidate(&mut self, mv: Move, onward: Square, promotion: Option<Kind>) -> Refusal {
        if let Some(span) = self.ban_on(mv) {
            return Refusal::at(3, Fault::new(span, "this rule forbids the move"));
        }
        let Some((arrivals, rule)) = self.arrivals(mv).zip(self.rules.continuation.as_ref()) else {
            return self.try_making(mv, promotion);
        };
        if arrivals.has(onward) {
            return self.try_making(mv.continued(onward), promotion);
        }
        let message = match arrivals.is_empty() {
            true => "the capture must go on by this rule, and has nowhere to go".to_owned(),
            false => format!("the capture must go on by this rule, to {}", self.names(arrivals)),
        };
        Refusal::at(4, Fault::new(rule.span, message))
    }

    /// Makes a move, and says what happened in it. The caller rewinds.
    fn make_traced(&mut self, mv: Move) -> (Option<Stop>, Vec<Fault>) {
        let mut happenings = Vec::new();
        let licence = (mv.promotion != 0).then(|| self.licence_span(mv)).flatten();
        let mut referee = Tracer::new(self.game, self.state);
        (referee.in_trial, referee.trace) = (self.in_trial, Some(&mut happenings));
        let stop = referee.apply(mv).err().map(|halt| Stop::of(halt, mv));
        let words = happenings.into_iter().filter_map(|(happening, span)| {
            let span = licence.filter(|_| span == Default::default()).unwrap_or(span);
            Some(Fault::new(span, self.happening(happening)?))
        });
        (stop, words.collect())
    }

    /// Steps 4 to 6.
    fn try_making(&mut self, mv: Move, promotion: Option<Kind>) -> Refusal {
        let (us, before, royals) =
            (self.state.turn, self.state.moment(), self.state.royals_to_keep(self.rules));
        let (stop, mut effects) = self.make_traced(mv);
        let mut reasons = match &stop {
            Some(Stop::Refused(reason)) => vec![reason.clone()],
            Some(Stop::Choice { .. }) => Vec::new(),
            None if self.state.royals_of(us).len() < royals => {
                vec![Fault::plain(format!("the move would cost {us} a royal piece"))]
            }
            None if self.is_checked(us) => self.check_on(us, "after it", "would"),
            None => Vec::new(),
        };
        self.state.rewind(before);
        match stop {
            Some(Stop::Choice { options, span }) => self.try_options(&options, span, promotion),
            _ if reasons.is_empty() => self.try_selection(mv, promotion),
            _ => {
                reasons.splice(1..1, effects.drain(..));
                Refusal { progress: 5, reasons }
            }
        }
    }

    fn try_options(&mut self, options: &[Move], span: Option<Span>, wish: Option<Kind>) -> Refusal {
        let said = |message: String| Fault::at(span, message);
        let kinds = self.kinds(options.iter().filter_map(|mv| mv.promoted_kind()));
        if options.is_empty() {
            return Refusal::at(
                4,
                said("the move needs a choice, and there is nothing to choose".to_owned()),
            );
        } else if let Some(kind) = wish.filter(|_| span.is_some()) {
            return match options.iter().find(|mv| mv.promoted_kind() == wish) {
                Some(&mv) => self.try_making(mv, wish),
                None => Refusal::at(
                    4,
                    said(format!("it may become {kinds} here, but not {}", self.kinds([kind]))),
                ),
            };
        }
        let tried: Vec<Refusal> = options.iter().map(|&mv| self.try_making(mv, wish)).collect();
        match Refusal::furthest(tried).filter(|it| it.progress < 7) {
            Some(refusal) => refusal,
            None if span.is_some() => {
                Refusal::at(7, said(format!("the move must say what it becomes: {kinds}")))
            }
            None => Refusal::at(
                7,
                said("an effect of the move offers a choice, which the move must name".to_owned()),
            ),
        }
    }

    /// Step 6.
    fn try_selection(&mut self, mv: Move, promotion: Option<Kind>) -> Refusal {
        let mut moves = self.generate();
        for preference in &self.rules.preferences {
            let mut score = |mv: Move| {
                let victims = self.victims(mv);
                let mut frame = self.frame(mv, &victims);
                preference.code.eval(self, &mut frame)
            };
            let scores: Vec<(i64, Move)> = moves.iter().map(|&it| (score(it), it)).collect();
            let own = score(mv);
            if let Some(&(_, better)) = scores.iter().filter(|it| it.0 > own).max() {
                let message = format!("this rule prefers another move: {}", self.journey(better, "may"));
                return Refusal::at(6, Fault::new(preference.span, message));
            }
            moves = scores.into_iter().filter(|it| it.0 == own).map(|it| it.1).collect();
        }
        let message = match promotion.filter(|_| mv.promoted_kind() != promotion) {
            Some(kind) => format!("no rule lets it become {} here", self.kinds([kind])),
            None => "the piece can go there, but the move is written otherwise".to_owned(),
        };
        Refusal::at(7, Fault::plain(message))
    }

    /// Why a side is in check. `lead` opens the first sentence, and `modal` is its verb.
    pub(super) fn check_on(&mut self, side: Side, lead: &str, modal: &str) -> Vec<Fault> {
        if let Some(rule) = self.rules.checks.iter().find(|it| it.code.holds(self, &mut Frame::new(side))) {
            return vec![Fault::new(rule.span, format!("{lead} this rule {modal} put {side} in check"))];
        }
        let royals = self.state.royals_of(side);
        let attack = match self.rules.protection {
            Protection::One if royals.has_several() => self.capture_of(royals.first(), 0),
            _ => self.attack_on(side),
        };
        let Some(attack) = attack else { return vec![Fault::plain(format!("{lead} {side} is in check"))] };
        self.on_trial(side.opponent(), |tracer| {
            let message = format!("{lead} {}", tracer.journey(attack, modal));
            let mut reasons = vec![Fault::at(tracer.licence_span(attack), message)];
            // A capture of the king speaks for itself.
            if attack.to == NOWHERE || !royals.has(attack.to) {
                let before = tracer.state.moment();
                reasons.append(&mut tracer.make_traced(attack).1);
                tracer.state.rewind(before);
            }
            reasons
        })
    }
}

/// Why a move was not carried through.
enum Stop {
    Refused(Fault),
    /// The span is that of a promotion.
    Choice {
        options: Vec<Move>,
        span: Option<Span>,
    },
}

impl Stop {
    fn of(halt: Halt<'_, Wide>, mv: Move) -> Stop {
        match halt {
            Halt::Veto(span) => {
                Stop::Refused(Fault::new(span, "this effect cannot be carried out, so the move is illegal"))
            }
            Halt::Unmet(span) => Stop::Refused(Fault::new(span, "this would not hold after the move")),
            Halt::Promotion(promotion) => {
                Stop::Choice { options: halt.options(mv).collect(), span: Some(promotion.span) }
            }
            _ => Stop::Choice { options: halt.options(mv).collect(), span: None },
        }
    }
}
