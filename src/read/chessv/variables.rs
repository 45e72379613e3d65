//! A game's variables: declaring them, setting them, and the values that the user picks.

use super::choice::Choice;
use super::fault::{Read, unknown};
use super::setup::{Keeper, Setup, Stage, Variable};
use super::value::{Given, Value};
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit};
use crate::source::Span;

/// These are about a game's history, its looks, and ChessV's search. Our moves are never listed twice.
pub(super) const SKIPPED: [&str; 16] = [
    "Name",
    "Invented",
    "InventedBy",
    "GameDescription1",
    "GameDescription2",
    "Tags",
    "XBoardName",
    "ColorScheme",
    "PieceSet",
    "NumberOfColors",
    "NumberOfSquareColors",
    "Player1Color",
    "Player2Color",
    "StaticExchangeEvaluation",
    "DeduplicateMoves",
    "SimpleMoveGeneration",
];

impl Setup<'_> {
    pub fn define(&mut self, name: &str, value: Value, keeper: Keeper, span: Span) {
        self.variables.insert(name.to_owned(), Variable { given: Given { value, span }, keeper });
    }

    pub fn define_choice(&mut self, choice: Choice, keeper: Keeper) {
        self.define(&choice.name, Value::Choice(self.choices.len()), keeper, choice.span);
        self.choices.push(choice);
    }

    /// A line such as `Choice Name;`.
    pub fn declare(&mut self, sort: &Name, name: &Name) -> Read<()> {
        if self.variables.contains_key(&name.text) {
            return Err(Fault::new(name.span, format!("this game already has a variable `{name}`")));
        }
        self.spend(1, name.span)?;
        let value = match sort.text.as_str() {
            "Int" => Value::Number(0),
            "Bool" => Value::Truth(false),
            "String" => Value::Text("".into()),
            "Choice" | "IntRange" => {
                let (numeric, span) = (sort.text == "IntRange", name.span);
                let choice = Choice { name: name.text.clone(), numeric, span, ..Choice::default() };
                self.define_choice(choice, Keeper::Script);
                return Ok(());
            }
            _ => return Err(unknown(sort, "type", ["Int", "IntRange", "Bool", "String", "Choice"])),
        };
        self.define(&name.text, value, Keeper::Script, name.span);
        Ok(())
    }

    /// One of the base game's variables; `null` if this base does not have it.
    pub fn variable(&self, name: &str) -> Given {
        let variable = self.variables.get(name).filter(|variable| variable.keeper == Keeper::Base);
        variable.map_or(Given { value: Value::Null, span: self.origin }, |variable| variable.given.clone())
    }

    /// One of the base game's choices.
    pub fn choice(&self, name: &str) -> Option<&Choice> {
        let Value::Choice(index) = self.variable(name).value else { return None };
        Some(&self.choices[index])
    }

    /// The rule of the option that a choice of the base game has, and the place that picked it.
    pub fn picked_rule(&self, name: &str) -> Option<(&'static Unit, Span)> {
        let choice = self.choice(name)?;
        Some((choice.picked.as_ref()?.rule?, choice.span))
    }

    /// A choice stands for its value.
    pub fn settled(&self, given: Given) -> Given {
        let Value::Choice(index) = given.value else { return given };
        Given { value: self.choices[index].value(), ..given }
    }

    pub fn set_variable(&mut self, name: &Name, given: Given) -> Read<()> {
        let settled = self.settled(given.clone());
        let Some(variable) = self.variables.get_mut(&name.text) else {
            if SKIPPED.contains(&name.text.as_str()) {
                return Ok(());
            }
            if ["NumFiles", "NumRanks", "Symmetry"].contains(&name.text.as_str()) {
                return Err(Fault::new(name.span, format!("`{name}` can be set only outside the hooks")));
            }
            let known = self.variables.keys().map(String::as_str).chain(SKIPPED);
            return Err(unknown(name, "variable of this game", known));
        };
        match variable.given.value {
            _ if variable.keeper == Keeper::Loose => variable.given = given,
            Value::Choice(index) => {
                self.choices[index].assign(&settled)?;
                self.spend(self.choices[index].options.len(), name.span)?;
            }
            Value::Null | Value::Piece(_) => variable.given = given.piece().map(|_| given)?,
            ref old if old.noun() == settled.value.noun() => variable.given = settled,
            ref old => return Err(settled.mismatch(old.noun())),
        }
        self.check_in_time(&name.text, name.span);
        Ok(())
    }

    /// Warns of a variable that is set after the base game has read it.
    pub fn check_in_time(&mut self, name: &str, span: Span) {
        if self.stage == Stage::Rules && self.variables.get(name).is_some_and(|it| it.keeper == Keeper::Base)
        {
            let message = format!("setting `{name}` here changes no rule: the base game has already read it");
            self.warn(Fault::warning(span, message).help("set it in `SetGameVariables`"));
        }
    }

    /// Gives the user's values to the variables, and a value to each choice that is still open.
    pub fn fill_in(&mut self, choices: &[(String, String)]) -> Read<()> {
        choices.iter().try_for_each(|(name, value)| self.set_by_user(name, value))?;
        for index in 0..self.choices.len() {
            let choice = &mut self.choices[index];
            if choice.picked.is_some() {
                continue;
            }
            if let Some(default) = choice.default.clone().filter(|default| default.value != Value::Null) {
                choice.assign(&default)?;
            } else if let Some(first) = choice.options.first().cloned() {
                let Choice { name, span, .. } = &*choice;
                let message = format!("`{name}` is left to the player; `{}` is assumed", first.name);
                let help = format!("add `#{name}=VALUE` to the file's name; it can be {}", choice.listed());
                let warning = Fault::warning(*span, message).help(help);
                choice.picked = Some(first);
                self.warn(warning);
            }
        }
        Ok(())
    }

    fn set_by_user(&mut self, name: &str, text: &str) -> Read<()> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        let settable = self.variables.iter().filter(|(_, it)| it.given.value != Value::Null);
        let settable = settable.filter(|(_, variable)| variable.keeper != Keeper::Loose);
        let Some((known, variable)) = settable.clone().find(|(known, _)| bare(known) == bare(name)) else {
            let names: Vec<&str> = settable.map(|(known, _)| known.as_str()).collect();
            let fault = Fault::new(self.origin, format!("this game has no variable `{name}` to set"));
            return Err(fault.help(format!("it has {}", names.join(", "))).suggest(name, names));
        };
        let (span, old) = (variable.given.span, &variable.given.value);
        let value = match old {
            &Value::Choice(index) => return self.choices[index].pick(text, span),
            Value::Truth(_) => text.to_lowercase().parse().ok().map(Value::Truth),
            Value::Number(_) => text.parse().ok().map(Value::Number),
            _ => Some(Value::text(text, span)?),
        };
        let value = value
            .ok_or_else(|| Fault::new(span, format!("`{known}` takes {}, and not `{text}`", old.noun())))?;
        self.set_variable(&Name { text: known.clone(), span }, Given { value, span })
    }
}
