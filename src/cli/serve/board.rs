//! A game as the page's board needs it.

use std::collections::{BTreeMap, HashMap};

use heterodox::{Error, Move, MoveError, Picture, Piece, Position, Side, Variant};
use serde_json::{Value, json};

use crate::output::{Failure, located};
use crate::show::{state, status};

pub struct Game {
    pub position: Position,
    played: Vec<Value>,
    /// What of the page's FEN and moves these rules do not take.
    remark: Option<String>,
}

impl Game {
    /// Goes as far as the rules allow, since they may have been edited since the moves were made.
    pub fn replay(variant: &Variant, fen: Option<&str>, moves: &[String]) -> Result<Game, Failure> {
        let (position, remark) = match fen.map(|fen| (fen, variant.position(fen))) {
            None => (variant.start(), None),
            Some((_, Ok(position))) => (position, None),
            Some((fen, Err(why))) => {
                // A composed diagram may lack a king, and is shown all the same.
                (variant.diagram(fen)?, Some(format!("As a game, {why}.")))
            }
        };
        position.validate()?;
        let mut game = Game { position, played: Vec::new(), remark };
        for text in moves {
            if let Err(why) = game.play(text) {
                let cause = if let MoveError::Overrun(limit) = why {
                    format!(": {}", located(&limit))
                } else {
                    String::new()
                };
                game.remark = Some(format!("These rules stop the game before {text}{cause}."));
                break;
            }
        }
        Ok(game)
    }

    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let position = &mut self.position;
        let mv = position.parse_move(text)?;
        let dots = if position.turn() == Side::White { "." } else { "..." };
        let number = format!("{}{dots}", position.move_number());
        let entry = json!({ "number": number, "san": position.try_san(mv)?, "squares": names(position, mv) });
        position.play(mv).map(|()| self.played.push(entry))
    }

    pub fn describe(&self, flipped: bool) -> Result<Value, Error> {
        let (position, variant) = (&self.position, self.position.variant());
        let mut legal = position.try_legal_moves()?;
        legal.sort_unstable();
        // What a player clicks: a piece in the hand, if any, and then squares.
        let clicks = |mv: Move| {
            let held = position.spent_piece(mv).map(|piece| format!("@{}", piece.letter()));
            held.into_iter().chain(names(position, mv)).collect::<Vec<_>>()
        };
        let mut sharing = HashMap::<_, usize>::new();
        legal.iter().for_each(|&mv| {
            *sharing.entry(clicks(mv).into_iter().take(2).collect::<Vec<_>>()).or_default() += 1
        });
        let mut icons = BTreeMap::new();
        let mut icon = |piece: Piece| {
            let picture =
                || Picture::of_piece(variant, piece.kind(), piece.side()).map(|it| it.to_string()).ok();
            icons.entry(piece.kind().to_owned()).or_insert_with(picture);
            piece.kind().to_owned()
        };
        let describe = |&mv: &Move| {
            let clicks = clicks(mv);
            let mut value = json!({ "id": position.coordinates(mv), "clicks": clicks });
            // Only a move that may come up in a choice needs a name, and SAN takes time.
            if clicks.len() < 2 || (sharing[&clicks[..2]] > 1 && legal.len() <= 400) {
                // A limit that lies behind one move is reported when that move is played.
                value["san"] = position.try_san(mv).unwrap_or_else(|_| position.coordinates(mv)).into();
            }
            let mover = mv.departure().and_then(|square| position.piece_at(square));
            value["kind"] = position.chosen_piece(mv).or(mover).map(&mut icon).into();
            value
        };
        let moves: Vec<Value> = legal.iter().map(describe).collect();
        let is_royal = |&square: &_| {
            position.piece_at(square).is_some_and(|it| it.is_royal() && it.side() == position.turn())
        };
        let royals = crate::show::squares(variant).filter(is_royal).map(|square| variant.square_name(square));
        let picture = Picture::of_position(position);
        let mut value = state(position)?;
        value["svg"] = if flipped { picture.flipped() } else { picture }.to_string().into();
        (value["status"], value["royals"]) = (status(position)?.into(), royals.collect());
        (value["moves"], value["icons"]) = (moves.into(), json!(icons));
        (value["played"], value["remark"]) = (self.played.clone().into(), self.remark.clone().into());
        Ok(value)
    }
}

fn names(position: &Position, mv: Move) -> Vec<String> {
    mv.squares().map(|square| position.variant().square_name(square)).collect()
}
