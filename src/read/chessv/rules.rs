//! The rule classes that a script can construct, find, change and remove.

use super::fault::Read;
use super::law::{Change, Law, MAX_RULES};
use super::setup::Setup;
use super::value::{Call, Given, Signature, Value, Zone};
use crate::diagnostic::Fault;
use crate::ir::Name;
use crate::source::Span;

pub(super) const GAME_FUNCTIONS: &[Signature] = &[
    ("AddRule", 1, 1),
    ("FindRule", 1, 2),
    ("RemoveRule", 1, 2),
    ("ReplaceRule", 2, 2),
    ("AddBasicPromotionRule", 3, 4),
    ("AddEnPassantRule", 2, 2),
    ("AddCastlingRule", 0, 0),
    ("AddFlexibleCastlingRule", 0, 0),
    ("CastlingMove", 6, 6),
    ("FlexibleCastlingMove", 5, 6),
];

pub(super) const CLASSES: &[Signature] = &[
    ("BareKingRule", 0, 0),
    ("BasicPromotionRule", 3, 4),
    ("CaptureByAdvanceRule", 1, 1),
    ("CastlingRule", 0, 0),
    ("CheckmateRule", 1, 1),
    ("EnPassantRule", 2, 2),
    ("ExtinctionRule", 1, 1),
    ("FlexibleCastlingRule", 0, 0),
    ("LimitPieceTypeQuantityRule", 2, 2),
    ("LocationVictoryConditionRule", 2, 2),
    ("Move50Rule", 1, 1),
    ("PieceChangeTypeRule", 0, 0),
    ("PieceLocationRestrictionRule", 2, 2),
    ("PromoteByReplacementRule", 2, 2),
    ("RepetitionDrawRule", 0, 0),
];

const TYPE_CHANGES: &[Signature] =
    &[("TypeChangeOnCapture", 2, 3), ("TypeChangeOnNonCapture", 2, 2), ("TypeChangeOnEveryMove", 2, 2)];

impl Setup<'_> {
    pub fn en_passant(&self, pawn: usize) -> Law {
        let moves = self.pieces[pawn].moves.iter().map(|&index| &self.capabilities[index]);
        Law::EnPassant { pawn, captures: moves.filter(|it| it.can_capture).map(|it| it.direction).collect() }
    }

    pub fn active_promotion(&self, span: Span) -> Read<Value> {
        let rule = self.in_force.iter().find(|&&rule| matches!(self.rules[rule].law, Law::Promotion { .. }));
        rule.map(|&rule| Value::Rule(rule)).ok_or_else(|| {
            let fault = Fault::new(span, "there is no `ActivePromotionRule` here");
            fault.help("it exists in `AddRules`, when `PromotionRule` is \"Standard\"")
        })
    }

    /// One of `CLASSES`.
    pub fn construct_rule(&mut self, call: &Call) -> Read<usize> {
        let law = self.law(call.checked("a script", CLASSES)?, call)?;
        Ok(self.keep_rule(law, call.span))
    }

    fn law(&self, class: &str, call: &Call) -> Read<Law> {
        Ok(match class {
            "BareKingRule" => Law::BareKing,
            "BasicPromotionRule" => Law::Promotion {
                piece: call[0].piece()?,
                into: call[1].list(Given::piece)?,
                to: call[2].zone()?,
                from: call.optional(3, Given::zone)?,
            },
            "CaptureByAdvanceRule" => Law::CaptureByAdvance(call[0].piece()?),
            "CastlingRule" | "FlexibleCastlingRule" => {
                Law::Castling { flexible: class != "CastlingRule", castlings: Vec::new(), range: None }
            }
            "CheckmateRule" => Law::Checkmate(call[0].pieces()?),
            // ChessV's direction number 0 is straight ahead.
            "EnPassantRule" => match call[1].value {
                Value::Direction((0, 1)) | Value::Number(0) => self.en_passant(call[0].piece()?),
                _ => return Err(call[1].fault("en passant is supported only for the direction `<1, 0>`")),
            },
            "ExtinctionRule" => Law::Extinction(call[0].clone()),
            "LimitPieceTypeQuantityRule" => Law::Limit { piece: call[0].piece()?, most: call[1].number()? },
            "LocationVictoryConditionRule" => {
                Law::Victory { pieces: call[0].pieces()?, goal: call[1].zone()? }
            }
            "Move50Rule" => Law::MoveCount { pawns: call[0].pieces()?, plies: 100 },
            "PieceChangeTypeRule" => Law::Changes(Vec::new()),
            "PieceLocationRestrictionRule" => {
                Law::Restriction { piece: call[0].piece()?, barred: call[1].zone()? }
            }
            "RepetitionDrawRule" => Law::Repetition,
            _ => {
                let fault = Fault::new(call.name.span, format!("constructing a `{class}` is not supported"));
                return Err(fault.help("set `PromotionRule = \"Replacement\";`"));
            }
        })
    }

    /// The rule that a value is. A class that takes no arguments stands for a new one.
    fn rule_or_class(&mut self, given: &Given) -> Read<usize> {
        let Value::Class(class) = &given.value else { return given.rule() };
        let name = Name { text: class.to_string(), span: given.span };
        self.construct_rule(&Call { name: &name, arguments: Vec::new(), span: given.span })
    }

    /// The rules in force of the class that a call names first, and of its heirs if it then says `true`.
    fn found(&self, call: &Call) -> Read<Vec<usize>> {
        let (class, heirs) = (call[0].class()?, call.optional(1, Given::truth)? == Some(true));
        if CLASSES.iter().all(|known| *known.0 != *class) {
            return Err(call[0].fault(format!("`{class}` is not a rule")));
        }
        let is_meant = |found: &str| {
            *found == *class || (heirs && *class == *"CastlingRule" && found.ends_with(&*class))
        };
        Ok(self.in_force.iter().copied().filter(|&rule| is_meant(self.rules[rule].class())).collect())
    }

    /// One of `GAME_FUNCTIONS`.
    pub fn call_for_rules(&mut self, call: &Call) -> Read<Value> {
        match call.checked("a game", GAME_FUNCTIONS)? {
            "AddRule" => {
                let rule = self.rule_or_class(&call[0])?;
                self.put_in_force(rule, call.span)?;
            }
            "FindRule" => {
                return Ok(self.found(call)?.first().map_or(Value::Null, |&rule| Value::Rule(rule)));
            }
            "RemoveRule" => {
                let found = self.found(call)?;
                if found.is_empty() {
                    self.warn(Fault::warning(call.span, "the game has no such rule to remove here"));
                }
                self.in_force.retain(|rule| !found.contains(rule));
            }
            "ReplaceRule" => {
                let (old, new) = (call[0].rule()?, self.rule_or_class(&call[1])?);
                self.in_force.iter_mut().filter(|rule| **rule == old).for_each(|rule| *rule = new);
            }
            "CastlingMove" | "FlexibleCastlingMove" => self.add_castling(call)?,
            // The others are a class's name after `Add`.
            name => self.enact(self.law(&name["Add".len()..], call)?, call.span)?,
        }
        Ok(Value::Null)
    }

    pub fn call_rule(&mut self, rule: usize, call: &Call) -> Read<()> {
        let (owner, squares) = (format!("`{}`", self.rules[rule].class()), self.squares());
        match &mut self.rules[rule].law {
            Law::Promotion { to, .. } => {
                call.checked(&owner, &[("SetPromotionRank", 1, 1)])?;
                let wanted = usize::try_from(call[0].number()?).ok().filter(|&rank| rank < self.ranks);
                let wanted =
                    wanted.ok_or_else(|| call[0].fault("the board has no such rank; the first is 0"))?;
                *to = Zone::Squares(squares.map(|(rank, _)| rank == wanted).collect());
            }
            Law::Changes(changes) => {
                let name = call.checked(&owner, TYPE_CHANGES)?;
                if changes.len() == MAX_RULES {
                    return Err(Fault::new(
                        call.span,
                        format!("a rule has at most {MAX_RULES} changes of type"),
                    ));
                }
                changes.push(Change {
                    piece: call[0].piece()?,
                    into: call[1].piece()?,
                    on_quiet_move: name != "TypeChangeOnCapture",
                    on_capture: name != "TypeChangeOnNonCapture",
                    victim: call.optional(2, Given::piece)?,
                    span: call.span,
                });
            }
            _ => drop(call.checked(&owner, &[])?),
        }
        Ok(())
    }
}
