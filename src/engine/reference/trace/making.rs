//! Steps 4 to 6 of a move that is being explained: its effects, its choices, check and the preferences.

use super::effects::Choice;
use super::facts::{Asked, since};
use super::steps::{Refusal, Wishes};
use super::tracer::Tracer;
use super::words::Mood;
use crate::board::{NOWHERE, Set, Side, Square};
use crate::diagnostic::Fault;
use crate::engine::reference::effects::Halt;
use crate::engine::state::happening::Happening;
use crate::engine::state::moves::Move;
use crate::ir::Protection;
use crate::rules::code::{Frame, slot};
use crate::source::Span;

impl Tracer<'_> {
    /// Makes a move, and says what happened in it. The caller rewinds.
    pub(super) fn make_traced(&mut self, mv: Move, chosen: &[Square]) -> (Option<Stop>, Vec<Fault>) {
        let (mut happenings, victims) = (Vec::new(), self.victims(mv));
        let mut frame = self.frame(mv, &victims);
        let arrival = self.script(mv).map_or(mv.to, |script| script.arrival);
        let licence = (mv.promotion != 0).then(|| self.licence_span(mv)).flatten();
        let mut referee = Tracer::new(self.game, self.state);
        (referee.in_trial, referee.trace) = (self.in_trial, Some(&mut happenings));
        let halt = referee.apply(mv).err();
        let mut options: Vec<Move> = halt.into_iter().flat_map(|halt| halt.options(mv)).collect();
        // What offers a choice of kinds borrows from the referee, which has to go now.
        let halt = halt.map(|halt| match halt {
            Halt::Veto(span) => Ok(Halt::Veto(span)),
            Halt::Unmet(span) => Ok(Halt::Unmet(span)),
            Halt::Squares(index, squares) | Halt::Options { index, squares, kinds: 0, .. } => {
                Ok(Halt::Squares(index, squares))
            }
            Halt::Promotion(rule) => Err(Some(rule.span)),
            _ => Err(None),
        });

        let mover_at = happenings.iter().fold(arrival, |at, (happening, _)| match *happening {
            Happening::Sent { from, to, .. } if from == at => to,
            _ => at,
        });
        if self.state.at(mover_at).is_man() {
            frame[slot::MOVER] = self.state.at(mover_at).on(mover_at);
        }
        let asked = &mut Asked { frame, mood: Mood::Would };
        let stop = halt.map(|halt| match halt {
            Ok(Halt::Veto(span)) => Stop::Refused(self.vetoed(span, asked)),
            Ok(Halt::Unmet(span)) => Stop::Refused(self.unmet(span, asked)),
            Ok(Halt::Squares(index, offered)) => {
                let earlier = mv.choices[..index].iter().filter(|&&it| it >= Move::CHOSEN_SQUARE).count();
                let named = chosen.get(earlier).copied();
                options.retain(|it| {
                    named.is_none_or(|square| it.choices[index] == square + Move::CHOSEN_SQUARE)
                });
                Stop::Square {
                    options,
                    choice: self.choice(offered, named, asked),
                    is_named: named.is_some(),
                }
            }
            other => Stop::Kind { options, span: other.err().flatten() },
        });
        let words = happenings.into_iter().filter_map(|(happening, span)| {
            let span = licence.filter(|_| span == Default::default()).unwrap_or(span);
            Some(Fault::new(span, self.happening(happening)?))
        });
        (stop, words.collect())
    }

    /// Steps 4 to 6.
    pub(super) fn try_making(&mut self, mv: Move, wishes: Wishes) -> Refusal {
        let (us, before, royals) =
            (self.state.turn, self.state.moment(), self.state.royals_to_keep(self.rules));
        let (stop, mut effects) = self.make_traced(mv, wishes.chosen);
        let mut reasons = match &stop {
            Some(Stop::Refused(reason)) => vec![reason.clone()],
            Some(_) => Vec::new(),
            None if self.state.protected(us).len() < royals => {
                vec![Fault::plain(format!("the move would cost {us} a royal piece"))]
            }
            None if self.is_checked(us) => self.check_on(us, "after it", "would"),
            None => Vec::new(),
        };
        self.state.rewind(before);
        match stop {
            Some(Stop::Kind { options, span }) => self.try_kinds(&options, span, wishes),
            Some(Stop::Square { options, choice, is_named }) => {
                self.try_squares(&options, choice, is_named, wishes)
            }
            _ if reasons.is_empty() => self.try_selection(mv, wishes),
            _ => {
                reasons.splice(1..1, effects.drain(..));
                Refusal { progress: 5, reasons, meant: None }
            }
        }
    }

    fn try_squares(&mut self, options: &[Move], choice: Choice, is_named: bool, wishes: Wishes) -> Refusal {
        let Choice { span, purpose, objection } = choice;
        let said = |progress, message: String| Refusal::at(progress, Fault::at(span, message));
        if let Some(objection) = objection {
            return said(4, objection);
        }
        match self.furthest_option(options, wishes) {
            None => said(4, format!("the move needs {purpose}, and there is none to choose")),
            Some(refusal) if refusal.progress < 7 || is_named => refusal,
            Some(_) => said(7, format!("the move must also name {purpose}, after a comma")),
        }
    }

    fn try_kinds(&mut self, options: &[Move], span: Option<Span>, wishes: Wishes) -> Refusal {
        let said = |progress, message: String| Refusal::at(progress, Fault::at(span, message));
        let kinds = self.kinds(options.iter().filter_map(|mv| mv.promoted_kind()));
        if let Some(kind) = wishes.promotion.filter(|_| span.is_some() && !options.is_empty()) {
            return match options.iter().find(|mv| mv.promoted_kind() == Some(kind)) {
                Some(&mv) => self.try_making(mv, wishes),
                None => said(4, format!("it may become {kinds} here, but not {}", self.kinds([kind]))),
            };
        }
        match self.furthest_option(options, wishes) {
            None => said(4, "it must promote there, and there is nothing that it may become".to_owned()),
            Some(refusal) if refusal.progress < 7 => refusal,
            Some(_) if span.is_some() => said(7, format!("the move must say what it becomes: {kinds}")),
            Some(_) => said(7, "the move must also name a kind of piece, after a `/`".to_owned()),
        }
    }

    /// One option that is legal settles it, and trying each may mean listing all the moves.
    fn furthest_option(&mut self, options: &[Move], wishes: Wishes) -> Option<Refusal> {
        let mut tried = Vec::new();
        for &mv in options {
            if tried.last().is_none_or(|it: &Refusal| it.progress < 7) {
                tried.push(self.try_making(mv, wishes));
            }
        }
        Refusal::furthest(tried)
    }

    /// Step 6.
    fn try_selection(&mut self, mv: Move, wishes: Wishes) -> Refusal {
        let mut moves = if self.rules.preferences.is_empty() { Vec::new() } else { self.generate() };
        for preference in &self.rules.preferences {
            let scores: Vec<(i64, Move)> = moves.iter().map(|&it| (self.score(preference, it), it)).collect();
            let (own, kept) = (self.score(preference, mv), self.preferred(preference, moves.clone()));
            if let Some(sparing) = preference.sparing {
                if moves.contains(&mv) && !kept.contains(&mv) {
                    let count = moves.len() - kept.len();
                    let message = format!(
                        "a rule allows such a move only if there are at most {sparing}, and there are {count}"
                    );
                    return Refusal::at(6, self.at_rule(preference.span, message));
                }
            } else if let Some(&(_, better)) = scores.iter().filter(|it| it.0 > own).max() {
                let (taken, most) = (self.count_victims(mv), self.count_victims(better));
                let is_about_captures =
                    scores.iter().all(|&(score, it)| score <= own || self.count_victims(it) > taken);
                let lead = match taken {
                    0 if is_about_captures => "a capture is compulsory here".to_owned(),
                    _ if is_about_captures => {
                        format!("a move that takes {most} comes before one that takes {taken}")
                    }
                    _ => "a rule prefers another move".to_owned(),
                };
                let message = format!("{lead}: {}", self.with_movers(better, |it| it.journey(better, "may")));
                return Refusal::at(6, self.at_rule(preference.span, message));
            }
            moves = kept;
        }
        let chosen = mv.choices.iter().filter(|&&it| it >= Move::CHOSEN_SQUARE).count();
        let message = match wishes.promotion.filter(|_| mv.promoted_kind() != wishes.promotion) {
            Some(kind) => format!("no rule lets it become {} here", self.kinds([kind])),
            None if wishes.chosen.len() > chosen => "the move has no further square to choose".to_owned(),
            None => return Refusal { progress: 7, reasons: Vec::new(), meant: Some(mv) },
        };
        Refusal::at(7, Fault::plain(message))
    }

    fn count_victims(&mut self, mv: Move) -> usize {
        self.with_movers(mv, |it| it.all_victims(mv).len())
    }

    /// Why a side is in check. `lead` opens the first sentence, and `modal` is its verb.
    pub(super) fn check_on(&mut self, side: Side, lead: &str, modal: &str) -> Vec<Fault> {
        if let Some(rule) = self.rules.checks.iter().find(|it| it.code.holds(self, &mut Frame::new(side))) {
            let mood = if modal == "would" { Mood::Would } else { Mood::Is };
            let facts = self.facts(&rule.code, &mut Asked { frame: Frame::new(side), mood });
            let message =
                since(&format!("{lead} this rule {modal} put {} in check", self.called(side)), facts);
            return vec![self.at_rule(rule.span, message)];
        }
        let royals = self.state.protected(side);
        let attack = match self.rules.protection {
            Protection::One if royals.has_several() => self.capture_of(royals.first(), 0),
            _ => self.attack_on(side),
        };
        let Some(attack) = attack else {
            return vec![Fault::plain(format!("{lead} {} is in check", self.called(side)))];
        };
        self.on_trial(side.opponent(), |tracer| {
            tracer.state.lend_movers(attack, tracer.rules);
            let message = format!("{lead} {}", tracer.journey(attack, modal));
            let mut reasons = vec![Fault::at(tracer.licence_span(attack), message)];
            // A capture of the king speaks for itself.
            if attack.to == NOWHERE || !royals.has(attack.to) {
                let before = tracer.state.moment();
                reasons.append(&mut tracer.make_traced(attack, &[]).1);
                tracer.state.rewind(before);
            }
            reasons
        })
    }
}

/// Why a move was not carried through.
pub(super) enum Stop {
    Refused(Fault),
    /// The span is that of a promotion.
    Kind {
        options: Vec<Move>,
        span: Option<Span>,
    },
    /// If the player has named the square, that is the only option.
    Square {
        options: Vec<Move>,
        choice: Choice,
        is_named: bool,
    },
}
