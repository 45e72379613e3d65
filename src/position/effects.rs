//! What a move does, as data.

use super::Position;
use crate::board::public::{Piece, Square};
use crate::board::{self, Kind, NOWHERE};
use crate::engine::facts::Course;
use crate::engine::{Core, Happening, Move};
use crate::source::Span;

/// One thing that a move does. [`Position::effects`] lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect<'a> {
    /// The piece is captured on this square.
    Captured(Piece<'a>, Square),
    /// The mover, its castling partner or a piece that a rule sends goes from the first square to the second.
    Moved(Piece<'a>, Square, Square),
    /// The piece comes on to the board, as by a drop or a rebirth.
    Placed(Piece<'a>, Square),
    /// The piece leaves the board without being captured.
    Removed(Piece<'a>, Square),
    /// The piece on this square is promoted, and is now this one.
    Promoted(Piece<'a>, Square),
    /// A rule changes the kind, side or royalty of the piece on this square, which is now this one.
    Changed(Piece<'a>, Square),
    /// The piece goes into its side's hand.
    Stored(Piece<'a>),
    /// The piece leaves its side's hand.
    Spent(Piece<'a>),
    /// The piece is kept under this square.
    Buried(Piece<'a>, Square),
    /// The piece comes up from under this square.
    Surfaced(Piece<'a>, Square),
    /// A wall appears on this square.
    WallPlaced(Square),
    /// A wall leaves this square.
    WallRemoved(Square),
}

impl Position {
    /// Whether a legal move captures anything.
    ///
    /// # Panics
    /// As [`legal_moves`](Position::legal_moves).
    pub fn is_capture(&self, mv: Move) -> bool {
        self.insist(self.ask(|core| core.is_capture(mv)))
    }

    /// The pieces that a legal move captures, each with the square that it stands on.
    ///
    /// ```
    /// let chess = heterodox::Variant::load("chess")?;
    /// let position = chess.position("4k3/8/8/3pP3/8/8/8/4K3 w - d6")?;
    /// let victims = position.victims(position.parse_move("exd6")?);
    /// assert_eq!(victims, [(chess.parse_square("d5")?, chess.parse_piece("p")?)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// As [`legal_moves`](Position::legal_moves).
    pub fn victims(&self, mv: Move) -> Vec<(Square, Piece<'_>)> {
        let victims = self.insist(self.ask(|core| core.course(mv))).victims.into_iter();
        victims.map(|(square, piece)| (Square(square), self.variant.piece(piece))).collect()
    }

    /// The piece that a legal move moves or drops; `None` for a pass.
    pub fn mover(&self, mv: Move) -> Option<Piece<'_>> {
        if mv.is(Move::DROP) {
            return Some(self.variant.piece_of(self.turn(), mv.via[1] as Kind));
        }
        self.piece_at(mv.departure()?)
    }

    /// The piece that a legal move drops, or that the player chose to promote to.
    ///
    /// ```
    /// let position = heterodox::Variant::load("chess")?.position("7k/P7/8/8/8/8/8/K7")?;
    /// assert_eq!(position.chosen_piece(position.parse_move("a8=N")?).unwrap().kind(), "knight");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chosen_piece(&self, mv: Move) -> Option<Piece<'_>> {
        let kind = mv.promoted_kind().or(mv.is(Move::DROP).then_some(mv.via[1] as Kind))?;
        Some(self.variant.piece_of(self.turn(), kind))
    }

    /// The piece that a legal move takes from the hand.
    pub fn spent_piece(&self, mv: Move) -> Option<Piece<'_>> {
        (mv.is(Move::DROP) && mv.via[0] != NOWHERE)
            .then(|| self.variant.piece_of(self.turn(), mv.via[0] as Kind))
    }

    /// All that a legal move does: first the captures of its path, then the move itself, then what the rules
    /// add, in their order, and last any walls. Pieces that move together, as in castling, are all lifted
    /// before any is put down. To redraw a board, [`changes`](Position::changes) is simpler.
    ///
    /// ```
    /// use heterodox::Effect::{Captured, Moved, Placed};
    ///
    /// let circe = heterodox::Recipe::named("chess").with("circe").compile()?;
    /// let position = circe.position("4k3/8/8/3r4/8/2N5/8/4K3 w")?;
    /// let (knight, rook) = (circe.parse_piece("N")?, circe.parse_piece("r")?);
    /// let [c3, d5, a8] = ["c3", "d5", "a8"].map(|name| circe.square(name).unwrap());
    /// let effects = position.effects(position.parse_move("Nxd5")?);
    /// assert_eq!(effects, [Captured(rook, d5), Moved(knight, c3, d5), Placed(rook, a8)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// As [`long_notation`](Position::long_notation).
    pub fn effects(&self, mv: Move) -> Vec<Effect<'_>> {
        let (course, happenings, changes) =
            self.insist(self.ask(|core| (core.course(mv), core.happenings(mv), changes(core, mv))));
        let mut effects = self.effects_of_path(mv, &course);
        self.add_effects_of_rules(course, happenings, &mut effects);
        effects.extend(changes.into_iter().filter_map(|(square, old, new)| match (old, new) {
            (board::Piece::WALL, _) => Some(Effect::WallRemoved(Square(square))),
            (_, board::Piece::WALL) => Some(Effect::WallPlaced(Square(square))),
            _ => None,
        }));
        effects
    }

    /// The squares that look different after a legal move, each with the piece that stands there then.
    ///
    /// # Panics
    /// As [`long_notation`](Position::long_notation).
    pub fn changes(&self, mv: Move) -> Vec<(Square, Option<Piece<'_>>)> {
        let shown = |piece: board::Piece| piece.is_man().then(|| self.variant.piece(piece));
        let letters = self.variant.rules().setting.letters();
        let look = |piece: board::Piece| (piece.exists(), piece.is_man().then(|| letters.write(piece)));
        let changes = self.insist(self.ask(|core| changes(core, mv))).into_iter();
        changes
            .filter(|it| look(it.1) != look(it.2))
            .map(|(square, _, new)| (Square(square), shown(new)))
            .collect()
    }

    fn effects_of_path(&self, mv: Move, course: &Course) -> Vec<Effect<'_>> {
        let piece = |piece| self.variant.piece(piece);
        let captures = course.victims.iter().map(|&(square, it)| Effect::Captured(piece(it), Square(square)));
        let mut effects: Vec<_> = captures.chain(self.spent_piece(mv).map(Effect::Spent)).collect();
        if mv.is(Move::DROP) {
            effects.push(Effect::Placed(piece(course.mover), Square(course.arrival)));
        }
        let ways = [(mv.from, course.arrival)].into_iter().chain(course.carried);
        for (from, to) in ways.filter(|&(from, to)| from != NOWHERE && from != to) {
            effects.push(Effect::Moved(piece(self.core.at(from)), Square(from), Square(to)));
        }
        effects
    }

    fn add_effects_of_rules<'a>(
        &'a self,
        Course { mut arrival, mut victims, .. }: Course,
        happenings: Vec<(Happening, Span)>,
        effects: &mut Vec<Effect<'a>>,
    ) {
        let shown = |piece| self.variant.piece(piece);
        // The piece that an action has just put down, which that same action may promote.
        let mut landed = None;
        for (happening, span) in happenings {
            let effect = match happening {
                Happening::Promoted(piece)
                    if let Some(Effect::Buried(buried, square)) = effects.last_mut()
                        && landed == Some((square.0, span)) =>
                {
                    *buried = shown(piece);
                    continue;
                }
                Happening::Promoted(piece) => {
                    let square = landed.filter(|&(_, action)| action == span).map_or(arrival, |it| it.0);
                    Effect::Promoted(shown(piece), Square(square))
                }
                Happening::Placed(piece, square) => Effect::Placed(shown(piece), Square(square)),
                Happening::Surfaced(piece, square) => Effect::Surfaced(shown(piece), Square(square)),
                Happening::Buried(piece, square) => Effect::Buried(shown(piece), Square(square)),
                Happening::Removed(piece, square) => {
                    // A path reports the captures that it makes on its way.
                    if victims.extract_if(.., |it| *it == (square, piece) && square != arrival).count() > 0 {
                        continue;
                    }
                    Effect::Removed(shown(piece), Square(square))
                }
                Happening::Sent { piece, from, to } => Effect::Moved(shown(piece), Square(from), Square(to)),
                Happening::Changed { old, new, square, .. } if shown(old) != shown(new) => {
                    Effect::Changed(shown(new), Square(square))
                }
                Happening::Held(piece, change) if piece.is_man() => {
                    let held = self.new_piece(piece.sided_kind());
                    if change > 0 { Effect::Stored(held) } else { Effect::Spent(held) }
                }
                _ => continue,
            };
            landed = match effect {
                Effect::Moved(_, _, to)
                | Effect::Placed(_, to)
                | Effect::Surfaced(_, to)
                | Effect::Buried(_, to) => Some((to.0, span)),
                _ => None,
            };
            // What a path carries off the mover's arrival is another piece, and it is lifted first.
            if let Happening::Sent { from, to, piece } = happening
                && from == arrival
                && piece != self.core.at(from)
            {
                arrival = to;
            }
            effects.push(effect);
        }
    }
}

/// Each square that a move changes, with its old and its new piece.
fn changes(core: &mut dyn Core, mv: Move) -> Vec<(board::Square, board::Piece, board::Piece)> {
    let before = core.setup().pieces;
    core.play(mv);
    let all = (0..).zip(before).map(|(square, old)| (square, old, core.at(square)));
    let changes = all.filter(|(_, old, new)| old != new).collect();
    core.undo();
    changes
}
