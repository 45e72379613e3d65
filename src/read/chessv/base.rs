//! What the base game does in each hook, before the script's own version runs.

use super::capability::{self, Capability};
use super::choice::{Alternative, Choice};
use super::fault::Read;
use super::law::Law;
use super::piece_type::Attribute;
use super::setup::{Keeper, Setup};
use super::start::Start;
use super::value::{Given, Symmetry, Value, Zone};
use super::{library, pieces};
use crate::diagnostic::Fault;
use crate::ir::{self, Body, Name, Sharing, Statement, Unit, UnitKind};
use crate::source::Span;

/// The base game makes these first, and its rules are about them whatever the script calls them later.
const KING: usize = 0;
const PAWN: usize = 1;

/// The variables that are true or false, each with the name by which a base game turns it on.
const SWITCHES: [(&str, &str); 3] =
    [("EnPassant", "en-passant"), ("BareKing", "bare-king"), ("PawnDoubleMove", "pawn-double-move")];

fn statements<'a>(bases: &[&'a Unit]) -> impl Iterator<Item = &'a Statement> {
    bases.iter().flat_map(|base| library::statements(base))
}

/// The files and ranks, and the symmetry, where the base games fix them.
pub(super) fn layout(bases: &[&Unit]) -> (Option<(i32, i32)>, Option<Symmetry>) {
    statements(bases).fold((None, None), |(size, symmetry), statement| match *statement {
        Statement::Board { files, ranks } => (Some((files as i32, ranks as i32)), symmetry),
        Statement::Symmetry(ir::Symmetry::Mirror) => (size, Some(Symmetry::Mirror)),
        Statement::Symmetry(ir::Symmetry::Rotate) => (size, Some(Symmetry::Rotational)),
        _ => (size, symmetry),
    })
}

/// The pieces that the base games use or define. A later one takes the place of its namesake.
fn definitions<'a>(bases: &[&'a Unit]) -> Vec<&'a ir::Piece> {
    let mut all: Vec<&ir::Piece> = Vec::new();
    for base in bases {
        let used = base.uses.iter().filter_map(|used| library::find(UnitKind::Piece, &used.name.text));
        for piece in used.chain([*base]).flat_map(pieces::definition) {
            match all.iter_mut().find(|known| known.name.text == piece.name.text) {
                Some(known) => *known = piece,
                None => all.push(piece),
            }
        }
    }
    all
}

impl Setup<'_> {
    pub fn base_variables(&mut self, bases: &[&Unit]) -> Read<()> {
        let (files, ranks, span, sized) = (self.files, self.ranks, self.origin, layout(bases).0.is_some());
        let uses = |name: &str| bases.iter().flat_map(|base| &base.uses).any(|used| used.name.text == name);
        let array =
            statements(bases).filter_map(|it| if let Statement::Start(fen) = it { Some(fen) } else { None });
        let pieces = definitions(bases);
        let letter =
            |name: &Name| pieces.iter().find(|it| it.name.text == name.text).map(|it| &*it.letter.text);
        let promotions = pieces[PAWN].promotions.iter().flat_map(|promotion| &promotion.choices);
        for (name, value) in [
            ("Array", Value::Text(array.last().map_or("", |fen| &fen.text).into())),
            ("FENStart", Value::Text("#{Array} w #default #default 0 1".into())),
            ("PromotionTypes", Value::Text(promotions.filter_map(letter).collect::<String>().into())),
            ("PromotingType", Value::Null),
            ("CastlingType", Value::Null),
        ] {
            self.define(name, value, Keeper::Base, span);
        }
        for (name, rule) in
            SWITCHES.into_iter().filter(|it| it.0 != "PawnDoubleMove" || (sized && ranks < 10))
        {
            self.define(name, Value::Truth(uses(rule)), Keeper::Base, span);
        }

        let mut choices = vec![("StalemateResult", vec!["stalemate-".to_owned()], &[][..])];
        let promotions =
            ["standard", "replacement", &format!("{files}x{ranks}-")].map(|it| format!("promotion-{it}"));
        choices.push(("PromotionRule", promotions[..2 + usize::from(sized)].to_vec(), &["None", "Custom"]));
        if sized {
            choices.push(("Castling", vec![format!("castling-{files}-")], &["None", "Custom"]));
        }
        if sized && ranks >= 10 {
            choices.push(("PawnMultipleMove", vec![format!("pawns-{ranks}-")], &["None", "Custom"]));
        }
        for (name, prefixes, others) in choices {
            let mut choice = Choice { name: name.to_owned(), span, ..Choice::default() };
            prefixes.iter().for_each(|prefix| choice.offer(prefix));
            let is_used = |used: &ir::Reference| {
                choice.options.iter().find(|it| it.rule.is_some_and(|rule| rule.name.text == used.name.text))
            };
            let picked = bases.iter().flat_map(|base| &base.uses).filter_map(is_used).next_back();
            let picked = picked.map_or("None", |option| &option.name).to_owned();
            if name == "Castling" && ranks >= 10 {
                let second_rank = |it: Alternative| Alternative { name: format!("2R {}", it.name), ..it };
                choice.options.extend(choice.options.clone().into_iter().map(second_rank));
            }
            others.iter().try_for_each(|option| choice.add(option, span))?;
            choice.pick(&picked, span)?;
            self.define_choice(choice, Keeper::Base);
        }
        Ok(())
    }

    pub fn base_pieces(&mut self, bases: &[&Unit]) -> Read<()> {
        if let Some(early) = self.pieces.first() {
            return Err(Fault::new(early.span, "a piece can be made only from `AddPieceTypes` on"));
        }
        for definition in definitions(bases) {
            let piece = self.built_in_piece(definition, self.origin)?;
            self.add_piece(piece, self.origin)?;
        }
        self.pieces[KING].attributes.push((Attribute::Royal, self.origin));
        self.define("CastlingType", Value::Piece(KING), Keeper::Base, self.origin);
        Ok(())
    }

    fn switched_on(&self, name: &str) -> Option<Span> {
        Some(self.variable(name)).filter(|given| given.value == Value::Truth(true)).map(|given| given.span)
    }

    pub fn base_rules(&mut self, start: &Start) -> Read<()> {
        let has_pawn = self.pieces[PAWN].is_in_play();
        self.base_promotion()?;
        if let Some(span) = self.switched_on("EnPassant").filter(|_| has_pawn) {
            self.enact(self.en_passant(PAWN), span)?;
        }
        if let Some(span) = self.switched_on("BareKing") {
            self.enact(Law::BareKing, span)?;
        }
        let attributes =
            self.in_play().flat_map(|(piece, it)| it.attributes.iter().map(move |&it| (piece, it)));
        for (piece, (attribute, span)) in attributes.collect::<Vec<_>>() {
            match attribute {
                Attribute::Royal => self.enact(Law::Checkmate(vec![piece]), span)?,
                Attribute::CaptureByAdvance => self.enact(Law::CaptureByAdvance(piece), span)?,
                _ => {}
            }
        }
        self.enact(Law::MoveCount { pawns: vec![PAWN], plies: 100 }, self.origin)?;
        self.enact(Law::Repetition, self.origin)?;

        let double =
            self.switched_on("PawnDoubleMove").map(|span| (library::condition("pawn-double-move"), span));
        if let Some((rule, span)) = double.or(self.picked_rule("PawnMultipleMove")) {
            self.lengthen_pawn(rule, span)?;
        }
        self.base_castling(start)
    }

    fn lengthen_pawn(&mut self, rule: &Unit, span: Span) -> Read<()> {
        for statement in library::statements(rule) {
            if let Statement::Shared(shared) = statement
                && let Sharing::Moves { movement, .. } = &shared.how
            {
                let origin = shared.zone.as_ref().map(|zone| Zone::Native(zone.to_string()));
                for capability in capability::of_movements(std::slice::from_ref(movement), span)? {
                    self.give_move(PAWN, Capability { origin: origin.clone(), ..capability })?;
                }
            }
        }
        Ok(())
    }

    fn base_promotion(&mut self) -> Read<()> {
        let Some((rule, span)) = self.picked_rule("PromotionRule") else { return Ok(()) };
        let zone =
            |name: &str| {
                library::statements(rule).find_map(|statement| match statement {
                    Statement::Definition(ir::Definition {
                        name: known, body: Body::Value(zone), ..
                    }) if known.text == name => Some(Zone::Native(zone.to_string())),
                    _ => None,
                })
            };
        let (to, optional) = (zone("compulsory").expect("a promotion has a zone"), zone("optional"));
        // Grand Chess's rule is for pawns, whatever `PromotingType` says.
        let piece =
            self.variable("PromotingType").piece().ok().filter(|_| optional.is_none()).unwrap_or(PAWN);
        if !self.pieces[piece].is_in_play() {
            return Ok(());
        }
        if rule.uses.iter().any(|used| used.name.text == "replacement") {
            return self.enact(Law::Replacement { piece, to, optional }, span);
        }
        let letters: Given = self.variable("PromotionTypes");
        let into = self.letters(&letters)?;
        self.enact(Law::Promotion { piece, into, to, from: None }, letters.span)
    }
}
