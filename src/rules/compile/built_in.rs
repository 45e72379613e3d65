//! The meaning and the type of each built-in name.

use super::scope::{Checked, Scope};
use crate::board::{Field, NOBODY, NOWHERE, Set, Wide};
use crate::diagnostic::Fault;
use crate::ir::{BuiltIn, Expr, Name};
use crate::rules::code::{Code, Layer, Op, Reads, Type, slot};
use crate::source::Span;

impl<'a> Scope<'a> {
    pub fn built_in(&mut self, built_in: BuiltIn, name: &Name, arguments: &'a [Expr]) -> Checked<Code> {
        use {BuiltIn as B, Type::*};
        let board = &self.setting.board;
        let (op, parameters, result): (Op, &[Type], Type) = match built_in {
            B::Us => return self.arguments(name, arguments, &[]).map(|_| self.us.clone()),
            B::Mover => (Op::Slot(slot::MOVER), &[], Piece),
            B::Victim => (Op::Slot(slot::VICTIM), &[], Piece),
            B::From => (Op::Slot(slot::FROM), &[], Square),
            B::To => (Op::Slot(slot::TO), &[], Square),
            B::Here => (Op::Slot(slot::HERE), &[], Square),
            B::Departing => (Op::Slot(slot::DEPARTING), &[], Piece),
            B::Partner => (Op::Slot(slot::PARTNER), &[], Piece),
            B::PartnerTo => (Op::Slot(slot::PARTNER_TO), &[], Square),
            B::EnPassant => (Op::Slot(slot::EN_PASSANT), &[], Truth),
            B::True => (Op::Const(1), &[], Truth),
            B::False => (Op::Const(0), &[], Truth),
            B::White => (Op::Const(0), &[], Side),
            B::Black => (Op::Const(1), &[], Side),
            B::Nobody => (Op::Const(NOBODY), &[], Piece),
            B::Nowhere => (Op::Const(NOWHERE.into()), &[], Square),
            B::Everywhere => (Op::Squares(board.squares.into()), &[], Squares),
            B::FileCount => (Op::Const(board.width() as i64), &[], Number),
            B::LevelCount => (Op::Const(board.levels as i64), &[], Number),
            B::File | B::Level | B::OnLevel if board.levels > 1 || built_in != B::File => {
                return self.of_levels(built_in, name, arguments);
            }
            B::RankCount => (Op::Const(board.ranks as i64), &[], Number),
            B::Occupied => (Op::Occupied, &[], Squares),
            B::Royals => (Op::Royals, &[], Squares),
            B::Buried => (Op::Buried, &[], Squares),
            B::InCheck => (Op::InCheck, &[], Truth),
            B::ToMove => (Op::ToMove, &[], Side),
            B::Piece => (Op::NewPiece, &[Kind, Side], Piece),
            B::PieceOn => (Op::PieceOn, &[Square], Piece),
            B::Starts => (Op::Starts, &[Kind, Side], Squares),
            B::File | B::Level | B::OnLevel => (Op::File, &[Square], Number),
            B::Rank => (Op::Rank, &[Square], Number),
            B::Files => (Op::Files, &[Number, Number], Squares),
            B::Ranks => (Op::Ranks, &[Number, Number], Squares),
            B::SquareAt => (Op::SquareAt, &[Number, Number], Square),
            B::Own => (Op::Own, &[Squares], Squares),
            B::Neighbours => (Op::Neighbours, &[Squares], Squares),
            B::Nearest => (Op::Nearest, &[Squares, Square], Square),
            B::Size => (Op::Size, &[Squares], Number),
            B::Length => (Op::Length, &[Vector], Number),
            B::TestingCheck => (Op::Slot(slot::TRIAL), &[], Truth),
            B::Attacked => (Op::Attacked, &[Square], Truth),
            B::CanMove => (Op::CanMove, &[Squares, Squares], Truth),
            B::Destinations => (Op::Destinations, &[Square], Squares),
            B::Wall => (Op::Const(crate::board::Piece::WALL.on(NOWHERE)), &[], Piece),
            B::Walls => (Op::Walls, &[], Squares),
            B::InHand => (Op::InHand, &[Kind, Side], Number),
            B::HandSize => (Op::HandSize, &[Side], Number),
            B::Unpromoted => (Op::Unpromoted, &[Kind], Kind),
            B::FilesOf => (Op::FilesOf, &[Squares], Squares),
            B::Shifted => (Op::Shifted, &[Squares, Vector], Squares),
            B::Ray => (Op::Ray, &[Square, Vector, Squares], Squares),
            B::LastFrom => (Op::Last(0), &[], Square),
            B::LastTo => (Op::Last(1), &[], Square),
            B::Exposed => (Op::Exposed(0), &[Piece, Square], Truth),
            B::ExposedTo => return self.exposed_to(name, arguments),
            B::Supposing => (Op::Supposing, &[Piece, Square, Truth], Truth),
            B::Spread => return self.spread(name, arguments),
            B::Role => {
                return self.arguments(name, arguments, &[Kind]).and_then(|it| self.role(&it[0], name.span));
            }
            B::NextOf => {
                return self
                    .arguments(name, arguments, &[Kinds, Kind])
                    .and_then(|it| self.next_of(&it[0], &it[1], name.span));
            }
            B::Taken if self.is_score => (Op::Taken, &[], Squares),
            B::Taken if self.context.knows.any(Reads::NOTES) => (Op::Note(self.taken_note()), &[], Squares),
            B::Taken => {
                return Err(Fault::new(name.span, "`taken` is known only in a path and in `prefer`")
                    .help("a rule on capture is asked for each `victim` in turn"));
            }
            B::Neutrals => {
                (self.setting.neutral.map_or(Op::Squares(Wide::EMPTY.into()), Op::Having), &[], Squares)
            }
            B::AsKind => (Op::With(Field::KIND), &[Piece, Kind], Piece),
            B::AsSide => (Op::With(Field::SIDE), &[Piece, Side], Piece),
            B::AsNeutral => (Op::With(self.neutral(name.span)?), &[Piece], Piece),
            B::Quotient => (Op::Quotient, &[Number, Number], Number),
            B::Remainder => (Op::Remainder, &[Number, Number], Number),
        };
        let mut args = self.arguments(name, arguments, parameters)?;
        if let Some(players) = self.players()
            && let Some(code) = self.among_players(players, built_in, name, &args)?
        {
            return Ok(code);
        }
        match op {
            // Fixed squares have both images worked out now, and not at each move.
            Op::Own if matches!(args[0].op, Op::Squares(_)) => return Ok(self.own(args.remove(0))),
            Op::Attacked | Op::Destinations if self.context.layer != Some(Layer::Observes) => {
                return Err(Fault::new(
                    name.span,
                    format!("`{name}` depends on {}, so it cannot be used in one", self.context.name),
                ));
            }
            Op::With(Field::SIDE) if let Some(neutral) = self.setting.neutral => {
                args[0] = Code::new(Op::With(neutral), Piece, [args[0].clone(), Code::truth(false)])
            }
            Op::With(_) if built_in == B::AsNeutral => args.push(Code::truth(true)),
            Op::CanMove => args.insert(0, self.us.clone()),
            Op::Own | Op::InCheck => args.push(self.us.clone()),
            _ => {}
        }
        Ok(Code::new(op, result, args))
    }

    /// The grid holds the levels side by side, so a square's file there gives its level and its own file.
    fn of_levels(&mut self, built_in: BuiltIn, name: &Name, arguments: &'a [Expr]) -> Checked<Code> {
        let parameters = [Type::Square, Type::Number];
        let args =
            self.arguments(name, arguments, &parameters[..1 + usize::from(built_in == BuiltIn::OnLevel)])?;
        self.spend(3 * args[0].size(), name.span)?;
        let number = |value| Code::constant(Type::Number, value);
        let sum = |op, one, other| Code::new(op, Type::Number, [one, other]);
        let (column, width) =
            (args[0].clone().apply(Op::File, Type::Number), number(self.setting.board.width() as i64));
        let from_one = |op| {
            sum(Op::Add, sum(op, sum(Op::Subtract, column.clone(), number(1)), width.clone()), number(1))
        };
        Ok(match built_in {
            BuiltIn::Level => from_one(Op::Quotient),
            BuiltIn::File => Code::new(
                Op::If,
                Type::Number,
                [column.clone().test(Op::Equal, number(0)), number(0), from_one(Op::Remainder)],
            ),
            _ => {
                let before = sum(Op::Multiply, sum(Op::Subtract, args[1].clone(), number(1)), width.clone());
                let place = [
                    sum(Op::Add, before, from_one(Op::Remainder)),
                    args[0].clone().apply(Op::Rank, Type::Number),
                ];
                Code::new(Op::SquareAt, Type::Square, place)
            }
        })
    }

    /// In its second argument, `here` is each square that has been found.
    fn spread(&mut self, name: &Name, arguments: &'a [Expr]) -> Checked<Code> {
        let [start, next] = arguments else {
            return Err(Fault::new(name.span, format!("`{name}` takes two sets of squares in brackets")));
        };
        let (slot, mut inner) = self.with_variable(Some("here"), Type::Square, name.span)?;
        let args = [self.typed(start, Type::Squares)?, inner.typed(next, Type::Squares)?];
        self.affordable(Code::new(Op::Spread(slot), Type::Squares, args), name.span)
    }

    /// It comes after the notes that the game declares.
    pub fn taken_note(&self) -> usize {
        self.names.taken.set(Some(self.names.notes.len()));
        self.names.notes.len()
    }

    pub fn neutral(&self, span: Span) -> Checked<Field> {
        let fault = || Fault::new(span, "this game has no neutral pieces").help("add `allow neutral pieces`");
        self.setting.neutral.ok_or_else(fault)
    }

    /// Its last argument is no value, but names a truth that the capture must remember.
    fn exposed_to(&mut self, name: &Name, arguments: &'a [Expr]) -> Checked<Code> {
        let label =
            |&note: &usize| arguments.get(2).is_some_and(|it| it.to_string() == self.names.notes[note].name);
        let Some(bit) = self.names.labels.iter().position(label).filter(|_| arguments.len() == 3) else {
            return Err(Fault::new(
                name.span,
                format!("`{name}` takes a piece, a square, and the name of a truth that moves remember"),
            ));
        };
        let args = self.arguments(name, &arguments[..2], &[Type::Piece, Type::Square])?;
        Ok(Code::new(Op::Exposed(1 << bit), Type::Truth, args))
    }

    /// White's squares, or their image when `us` is Black.
    pub fn own(&self, squares: Code) -> Code {
        if let Some(players) = self.players() {
            return self.own_among(players, squares);
        }
        let black = Code::constant(Type::Side, 1);
        let image = Code::new(Op::Own, Type::Squares, [squares.clone(), black.clone()]).settled(self.setting);
        Code::new(Op::If, Type::Squares, [self.us.clone().test(Op::Equal, black), image, squares])
    }
}
