//! The rules that bear on a move once its path is known: all of them, or those left for one class.

use crate::board::Field;
use crate::ir::Phase;
use crate::rules::code::{Code, Known, Type, slot};
use crate::rules::{Continuation, Effect, Rule, Rules};

pub(super) struct Plan {
    pub bans: Vec<Rule>,
    pub continuation: Option<Continuation>,
    /// The effects before promotion, and after it.
    pub early: Vec<Effect>,
    pub late: Vec<Effect>,
    pub requirements: Vec<Rule>,
}

impl Plan {
    pub fn whole(rules: &Rules) -> Plan {
        // What a piece does not observe, it does not take.
        let on_capture = |ban: &Rule| Rule {
            code: Code::slot(slot::VICTIM, Type::Piece).exists().and(ban.code.clone()),
            ..*ban
        };
        let (early, late) = rules.effects.iter().cloned().partition(|effect| effect.phase == Phase::Removal);
        Plan {
            bans: rules
                .observation_bans
                .iter()
                .map(on_capture)
                .chain(rules.move_bans.iter().cloned())
                .collect(),
            continuation: rules.continuation.clone(),
            early,
            late,
            requirements: rules.requirements.clone(),
        }
    }

    /// What is left of this plan for the moves that `known` describes.
    pub fn specialised(&self, mut known: Known, may_promote: bool) -> Plan {
        let rules = |known: &Known, rules: &[Rule], idle: bool| -> Vec<Rule> {
            let all = rules.iter().map(|rule| Rule { code: known.specialise(&rule.code), ..*rule });
            all.filter(|rule| rule.code.value() != Some(idle.into())).collect()
        };
        let effects = |known: &mut Known, effects: &[Effect]| -> Vec<Effect> {
            let all = effects
                .iter()
                .map(|effect| Effect { actions: known.specialise_actions(&effect.actions), ..*effect });
            all.filter(|effect| !effect.actions.is_empty()).collect()
        };
        let bans = rules(&known, &self.bans, false);
        let captures = !known.fold(&Code::slot(slot::VICTIM, Type::Piece).exists()).is_false();
        let continuation = self.continuation.as_ref().filter(|_| captures);
        let continuation = continuation.map(|it| Continuation {
            model: known.fold(&it.model),
            arrival: known.fold(&it.arrival),
            span: it.span,
        });
        let early = effects(&mut known, &self.early);
        if may_promote || !early.is_empty() {
            known = known.forget(slot::MOVER, Field::KIND);
        }
        let late = effects(&mut known, &self.late);
        Plan { bans, continuation, early, late, requirements: rules(&known, &self.requirements, true) }
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.early.iter().chain(&self.late)
    }

    /// Whether nothing happens but the move itself, and nothing is asked of it afterwards.
    pub fn is_uneventful(&self) -> bool {
        self.early.is_empty() && self.late.is_empty() && self.requirements.is_empty()
    }
}
