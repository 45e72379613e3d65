//! Merges ordered units into one game: what replaces what, and what cannot be combined.

use std::collections::HashMap;

use crate::diagnostic::Fault;
use crate::ir::{Aspect, Definer, Game, Item, Name, Origin, Statement, UnitKind};

pub(super) struct Layer {
    pub items: Vec<Item>,
    /// Another letter for the piece that this layer adds.
    pub letter: Option<Name>,
}

/// What a statement settles, if a game has only one of it.
fn subject(statement: &Statement) -> Option<String> {
    Some(match statement {
        Statement::Board { .. } => "the board".to_owned(),
        Statement::Levels(..) => "the number of levels or boards".to_owned(),
        Statement::FirstRank(_) => "the first rank's number".to_owned(),
        Statement::Symmetry(_) => "the symmetry".to_owned(),
        Statement::Start(_) => "the start position".to_owned(),
        Statement::CountStart(_) => "where the move count starts".to_owned(),
        Statement::Progress(_) => "what counts as progress".to_owned(),
        Statement::Ending { ending, .. } => format!("the result of {ending}"),
        Statement::NamedGoal { name, .. } => format!("the goal `{name}`"),
        Statement::NamedPath { name, .. } => format!("the path `{name}`"),
        Statement::Likeness { kind, aspect, .. } => format!("what `{kind}` {aspect}"),
        Statement::Link { name, .. } => format!("the link `{name}`"),
        Statement::Piece(piece) => format!("the piece `{}`", piece.name),
        Statement::Memory(memory) => format!("`{}`", memory.name),
        Statement::FileNames(_) => "the names of the files".to_owned(),
        Statement::MovingEnemies => "moving enemy pieces".to_owned(),
        Statement::NeutralPieces => "neutral pieces".to_owned(),
        Statement::Protect(_) => "which royal pieces must be safe".to_owned(),
        Statement::Definition(definition) => format!("`{}`", definition.name),
        _ => return None,
    })
}

pub(super) fn merge(mut game: Game, layers: Vec<Layer>, faults: &mut Vec<Fault>) -> Game {
    let mut items: Vec<Item> = Vec::new();
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for (origin, layer) in layers.into_iter().enumerate() {
        for mut item in layer.items {
            item.origin = origin;
            if let (Statement::Piece(piece), UnitKind::Piece) =
                (&mut item.statement, game.origins[origin].kind)
            {
                piece.letter = layer.letter.clone().unwrap_or(piece.letter.clone());
                // A pawn does not promote to a second king, nor to what another piece merely needs.
                let is_needed = |it: &Origin| it.kind == UnitKind::Piece && it.builds_on.contains(&origin);
                let is_helper = !game.origins[origin].listed && game.origins.iter().any(is_needed);
                added.extend((!piece.royal && !is_helper).then(|| piece.name.clone()));
            }
            if let Err(fault) = displace(&mut items, &item, &game) {
                faults.push(fault);
            }
            match item.statement {
                Statement::RemovePiece(name) => removed.push((name.text, origin)),
                Statement::RemoveCastling => {}
                _ => items.push(item),
            }
        }
    }
    offer(&mut items, &added);
    for (kind, remover) in removed {
        // The name may have been given to something else since.
        let names_it = |item: &Item| match &item.statement {
            Statement::Piece(piece) => piece.name.text == kind,
            Statement::Definition(definition) => definition.name.text == kind,
            _ => false,
        };
        if !items.iter().any(names_it) {
            let inherited =
                items.iter_mut().filter(|it| game.origins[remover].builds_on.contains(&it.origin));
            inherited.for_each(|item| super::absent::answer(&kind, item));
        }
    }

    let mut rivals: HashMap<String, Vec<&Item>> = HashMap::new();
    let subjects: Vec<_> = items.iter().map(|item| subject(&item.statement)).collect();
    for (item, subject) in items.iter().zip(&subjects) {
        if let Some(subject) = subject {
            rivals.entry(subject.clone()).or_default().push(item);
        }
    }
    let mut merged = Vec::new();
    for (item, subject) in items.iter().zip(&subjects) {
        // The winner takes the place of the first, so that kinds keep their order.
        match subject.as_ref().map(|subject| (subject, rivals.remove(subject))) {
            None => merged.push(item.clone()),
            Some((subject, Some(rivals))) => {
                merged.push(Contest { game: &game, subject }.winner(&rivals, faults))
            }
            Some((_, None)) => {}
        }
    }
    game.items = merged;
    game
}

/// Takes out what `item` does away with.
fn displace(items: &mut Vec<Item>, item: &Item, game: &Game) -> Result<(), Fault> {
    let inherited = |other: &Item| other.origin != item.origin;
    match &item.statement {
        Statement::Start(_) => {
            items.retain(|other| !(inherited(other) && matches!(other.statement, Statement::Placing(..))))
        }
        Statement::Player { .. } | Statement::Team { .. } => items.retain(|other| match other.statement {
            Statement::Player { .. } if matches!(item.statement, Statement::Team { .. }) => true,
            Statement::Player { .. } | Statement::Team { .. } => !inherited(other),
            _ => true,
        }),
        Statement::Board { .. } => items.retain(|other| {
            !(inherited(other)
                && matches!(
                    other.statement,
                    Statement::Holes(_)
                        | Statement::Link { .. }
                        | Statement::FileNames(_)
                        | Statement::SquareNames(_)
                        | Statement::RanksByFile
                        | Statement::Levels(..)
                        | Statement::Rings
                ))
        }),
        // A unit's lines on an ending replace the inherited ones. A plain line stays as the default of guarded ones.
        Statement::Ruling { .. } | Statement::Ending { .. } => {
            let reason = |item: &Item| match &item.statement {
                Statement::Ruling { reason, .. } => Some(reason.text.clone()),
                Statement::Ending { ending, .. } => Some(ending.to_string()),
                _ => None,
            };
            let is_ruling = |other: &Item| matches!(other.statement, Statement::Ruling { .. });
            items.retain(|other| !(inherited(other) && is_ruling(other) && reason(other) == reason(item)))
        }
        Statement::Castle(_) if game.origins[item.origin].kind != UnitKind::Game => {}
        Statement::Castle(_) => {
            items.retain(|other| !(inherited(other) && matches!(other.statement, Statement::Castle(_))))
        }
        Statement::RemoveCastling => {
            items.retain(|other| !matches!(other.statement, Statement::Castle(_)));
            for piece in pieces(items) {
                piece.movements.iter_mut().for_each(|movement| movement.remove_castling());
            }
        }
        Statement::RemovePiece(name) => {
            let known: Vec<String> = pieces(items).map(|piece| piece.name.text.clone()).collect();
            if !known.contains(&name.text) {
                let fault = Fault::new(name.span, format!("there is no piece named `{name}` to remove"));
                return Err(fault.suggest(&name.text, known.iter().map(String::as_str)));
            }
            items.retain(|other| match &other.statement {
                Statement::Piece(piece) => piece.name.text != name.text,
                Statement::Likeness { kind, .. } => kind.text != name.text,
                Statement::Castle(castle) => {
                    castle.king.kind.text != name.text && castle.partner.kind.text != name.text
                }
                _ => true,
            });
            choice_lists(items).for_each(|choices| choices.retain(|choice| choice.text != name.text));
        }
        _ => {}
    }
    Ok(())
}

fn pieces(items: &mut [Item]) -> impl Iterator<Item = &mut crate::ir::Piece> {
    items.iter_mut().filter_map(|item| match &mut item.statement {
        Statement::Piece(piece) => Some(piece),
        _ => None,
    })
}

fn choice_lists(items: &mut [Item]) -> impl Iterator<Item = &mut Vec<Name>> {
    pieces(items).flat_map(|piece| {
        let morphs = piece.morphs.iter_mut().map(|morph| &mut morph.choices);
        piece.promotions.iter_mut().map(|promotion| &mut promotion.choices).chain(morphs)
    })
}

/// An added piece joins every promotion that is already a choice. If it counts as some kind, it joins only those
/// that offer that kind.
fn offer(items: &mut [Item], added: &[Name]) {
    let role = |name: &Name| {
        items.iter().find_map(|item| match &item.statement {
            Statement::Likeness { kind, aspect: Aspect::Role, model } if kind.text == name.text => {
                Some(model.text.clone())
            }
            _ => None,
        })
    };
    let roles: Vec<_> = added.iter().map(role).collect();
    for choices in choice_lists(items).filter(|choices| choices.len() > 1) {
        for (name, role) in added.iter().zip(&roles) {
            let offers = |kind: &String| choices.iter().any(|choice| choice.text == *kind);
            if !offers(&name.text) && role.as_ref().is_none_or(offers) {
                choices.push(name.clone());
            }
        }
    }
}

/// Decides among the statements that settle one subject.
struct Contest<'a> {
    game: &'a Game,
    subject: &'a str,
}

impl Contest<'_> {
    fn winner(&self, rivals: &[&Item], faults: &mut Vec<Fault>) -> Item {
        let mut winner = rivals[0];
        for &rival in &rivals[1..] {
            if !self.overrides(winner, rival) {
                winner = rival;
            }
        }
        let losers = rivals.iter().filter(|&&rival| !std::ptr::eq(rival, winner));
        faults.extend(losers.filter_map(|loser| self.objection(winner, loser)).take(1));
        let mut winner = winner.clone();
        if let Statement::Definition(definition) = &mut winner.statement
            && definition.definer == Definer::Redefine
        {
            definition.definer = match &rivals[0].statement {
                Statement::Definition(first) if first.definer == Definer::Zone => Definer::Zone,
                _ => Definer::Define,
            };
            if rivals.len() == 1 {
                let fault =
                    Fault::new(definition.name.span, format!("there is no {} to redefine", self.subject));
                faults.push(fault.help("check its spelling, or write `define`"));
            }
        }
        winner
    }

    fn builds_on(&self, a: &Item, b: &Item) -> bool {
        self.game.origins[a.origin].builds_on.contains(&b.origin)
    }

    /// A unit overrides those that it builds on, and an addition the game that it is added to.
    fn overrides(&self, a: &Item, b: &Item) -> bool {
        let kind = |item: &Item| self.game.origins[item.origin].kind;
        let added_to = kind(a) == UnitKind::Condition && kind(b) == UnitKind::Game && !self.builds_on(b, a);
        a.origin != Game::PRELUDE && (b.origin == Game::PRELUDE || self.builds_on(a, b) || added_to)
    }

    fn objection(&self, winner: &Item, loser: &Item) -> Option<Fault> {
        let subject = self.subject;
        let (new, old) = (&self.game.origins[winner.origin].name, &self.game.origins[loser.origin].name);
        let at_both = |message: String| {
            Fault::plain(message)
                .label(winner.span, format!("in `{new}`"))
                .label(loser.span, format!("in `{old}`"))
        };
        if winner.origin == loser.origin {
            return Some(
                Fault::new(winner.span, format!("{subject} is given twice")).label(loser.span, "first here"),
            );
        }
        if loser.origin == Game::PRELUDE || winner.statement.to_string() == loser.statement.to_string() {
            return None;
        }
        let clash = format!("`{old}` and `{new}` cannot be combined: each has its own idea of {subject}");
        if !self.overrides(winner, loser) {
            return Some(at_both(clash));
        }
        if [winner, loser].iter().all(|item| self.game.origins[item.origin].listed) {
            return Some(at_both(clash).help(format!("`{new}` is a kind of `{old}`; name only one of them")));
        }
        let deliberate = match &winner.statement {
            Statement::Definition(it) if it.definer == Definer::Zone => self.builds_on(winner, loser),
            Statement::Definition(it) => it.definer == Definer::Redefine,
            Statement::Memory(_) => false,
            _ => true,
        };
        let fault = at_both(format!("{subject} is already defined"));
        (!deliberate).then(|| fault.help("choose another name, or write `redefine` to replace it"))
    }
}
