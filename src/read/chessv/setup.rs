//! What a script sets up.

use std::collections::BTreeMap;

use super::capability::Capability;
use super::choice::Choice;
use super::fault::Read;
use super::law::{Law, MAX_RULES, Rule};
use super::piece_type::PieceType;
use super::script::Script;
use super::value::{Given, Symmetry};
use crate::diagnostic::{Fault, MOST_FAULTS};
use crate::source::Span;

/// A script has no loops, but piece types that add each other's moves can multiply without bound.
/// The games of a script share this.
const MAX_STEPS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Variables,
    Pieces,
    Rules,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeper {
    /// The base game, which reads it when it adds its rules.
    Base,
    /// The script, which declared it with a type.
    Script,
    /// `var` or `AddPieceType`, after which it may hold anything.
    Loose,
}

pub(super) struct Variable {
    /// With the place that last set it.
    pub given: Given,
    pub keeper: Keeper,
}

pub(super) struct Setup<'a> {
    pub script: &'a Script,
    /// The place for what the base game brings: its name in the script.
    pub origin: Span,
    pub stage: Stage,
    pub files: usize,
    pub ranks: usize,
    pub symmetry: Symmetry,
    pub variables: BTreeMap<String, Variable>,
    pub choices: Vec<Choice>,
    pub pieces: Vec<PieceType>,
    pub capabilities: Vec<Capability>,
    pub rules: Vec<Rule>,
    /// The rules that have been added to the game. Of two that would rewrite a move, the first does.
    pub in_force: Vec<usize>,
    pub warnings: Vec<Fault>,
    /// The script's piece types that are being made, each for the one before it.
    pub making: Vec<&'a str>,
    /// How deep the evaluation is.
    pub depth: usize,
    steps: usize,
}

impl<'a> Setup<'a> {
    pub fn new(script: &'a Script, origin: Span) -> Self {
        Setup {
            script,
            origin,
            stage: Stage::Variables,
            files: 0,
            ranks: 0,
            symmetry: Symmetry::Mirror,
            variables: BTreeMap::new(),
            choices: Vec::new(),
            pieces: Vec::new(),
            capabilities: Vec::new(),
            rules: Vec::new(),
            in_force: Vec::new(),
            warnings: Vec::new(),
            making: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    pub fn warn(&mut self, warning: Fault) {
        if self.warnings.len() < MOST_FAULTS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Read<()> {
        self.steps += steps;
        let most = MAX_STEPS / self.script.games.len().max(10);
        if self.steps > most {
            return Err(Fault::new(span, format!("setting up this game takes more than {most} steps")));
        }
        Ok(())
    }

    /// Each rank and file, rank by rank from a1.
    pub fn squares(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let files = self.files;
        (0..files * self.ranks).map(move |square| (square / files, square % files))
    }

    pub fn keep_capability(&mut self, capability: Capability) -> Read<usize> {
        self.spend(1, capability.span)?;
        self.capabilities.push(capability);
        Ok(self.capabilities.len() - 1)
    }

    pub fn keep_rule(&mut self, law: Law, span: Span) -> usize {
        self.rules.push(Rule { law, span });
        self.rules.len() - 1
    }

    pub fn put_in_force(&mut self, rule: usize, span: Span) -> Read<()> {
        if self.in_force.len() == MAX_RULES {
            return Err(Fault::new(span, format!("a game has at most {MAX_RULES} rules")));
        }
        self.in_force.push(rule);
        Ok(())
    }

    pub fn enact(&mut self, law: Law, span: Span) -> Read<()> {
        let rule = self.keep_rule(law, span);
        self.put_in_force(rule, span)
    }
}
