//! Gives expressions their types.

use super::scope::{Checked, Scope, type_named};
use super::{kinds, sides};
use crate::board::{Field, NOWHERE, Players, Set, Side, Wide};
use crate::diagnostic::Fault;
use crate::ir::{Body, BuiltIn, Definition, Expr, Name, Noun, Operator, Quantifier, Selection, Term, Word};
use crate::rules::code::{Blank, Code, Frame, Layer, MAX_WORK, Op, Reads, Type, pack, slot};
use crate::source::Span;

pub(super) fn described(ty: Type) -> String {
    match ty {
        Type::Truth => "a test".to_owned(),
        Type::Squares => "a set of squares".to_owned(),
        Type::Kinds => "a list of kinds".to_owned(),
        _ => format!("a {ty}"),
    }
}

impl<'a> Scope<'a> {
    pub fn typed(&mut self, expr: &'a Expr, ty: Type) -> Checked<Code> {
        let code = self.expr(expr)?;
        self.expect(code, ty, expr.span)
    }

    pub fn expect(&self, code: Code, ty: Type, span: Span) -> Checked<Code> {
        let found = code.ty;
        let code = self.converted(code, ty).ok_or_else(|| {
            let fault =
                Fault::new(span, format!("expected {}, but this is {}", described(ty), described(found)));
            match (found, ty) {
                (Type::Piece | Type::Square | Type::Squares, Type::Truth) => {
                    fault.help("to ask whether there is one, add `exists`")
                }
                (Type::Square, Type::Piece) => fault.help("`piece-on(...)` gives the piece on a square"),
                (Type::Kind, Type::Piece) => fault.help("`piece(KIND, SIDE)` makes a new piece"),
                _ => fault,
            }
        })?;
        self.known_here(&code, span)?;
        Ok(code.settled(self.setting))
    }

    pub fn value_of(&mut self, definition: &Definition, value: &'a Expr) -> Checked<Code> {
        match &definition.holds {
            Some(ty) => self.typed(value, type_named(ty)?),
            None => self.expr(value),
        }
    }

    /// The squares of a zone for each side in turn.
    pub fn for_each_side(&mut self, zone: &'a Expr) -> Checked<Vec<Wide>> {
        let squares = |code: &Code, side| code.set(&mut Blank(self.setting), &mut Frame::new(side));
        let Some(players) = self.players() else {
            let code = self.clone().typed(zone, Type::Squares)?;
            return Ok(Side::BOTH.map(|side| squares(&code, side)).into());
        };
        let code = |player| Scope { us: sides::named(player), ..self.clone() }.typed(zone, Type::Squares);
        players.indices().map(|player| Ok(squares(&code(player)?, Side::White))).collect()
    }

    /// A missing guard always holds.
    pub fn guard(&mut self, guard: &'a Option<Expr>) -> Checked<Code> {
        guard.as_ref().map_or(Ok(Code::truth(true)), |test| self.typed(test, Type::Truth))
    }

    fn known_here(&self, code: &Code, span: Span) -> Checked<()> {
        if code.reads.only(self.context.knows.and(Reads::LOCALS)) {
            return Ok(());
        }
        let fault = Fault::new(span, format!("this is not known in {}", self.context.name));
        Err(self
            .calls
            .first()
            .into_iter()
            .fold(fault, |fault, call| fault.label(call.span, "it is used here")))
    }

    pub fn expr(&mut self, expr: &'a Expr) -> Checked<Code> {
        self.spend(1, expr.span)?;
        self.depth += 1;
        let code = self.term(expr);
        self.depth -= 1;
        let code = code?;
        self.known_here(&code, expr.span)?;
        Ok(code.settled(self.setting))
    }

    fn term(&mut self, expr: &'a Expr) -> Checked<Code> {
        Ok(match &expr.term {
            Term::Number(number) => Code::constant(Type::Number, *number),
            Term::Vector(right, up) if right.abs().max(up.abs()) > 400 => {
                return Err(Fault::new(expr.span, "this is longer than any board"));
            }
            Term::Vector(right, up) => Code::constant(Type::Vector, pack((*right, *up))),
            Term::Call(name, arguments) => self.call(name, arguments)?,
            Term::Squares(areas) => self.areas(areas)?,
            Term::Kinds(names) => self.kinds(names)?,
            Term::Field(owner, name) => {
                if let Some((players, memories)) = self.players().zip(self.player_memories(name)) {
                    let (side, ty) = (self.typed(owner, Type::Side)?, self.names.memories[memories[0]].ty);
                    self.spend(memories.len() * side.size(), expr.span)?;
                    let memory = |player: usize| Code::new(Op::Memory(memories[player]), ty, []);
                    return Ok(sides::by_side(players, &side, Code::constant(ty, 0), memory));
                }
                if let Some([white, black]) = self.side_memory(name) {
                    let memory = |index| Code::new(Op::Memory(index), Type::Number, []);
                    return Ok(Code::new(
                        Op::If,
                        Type::Number,
                        [self.is_black(owner)?, memory(black), memory(white)],
                    ));
                }
                let piece = self.typed(owner, Type::Piece)?;
                if name.text == "neutral" && self.field(name).is_err() {
                    return Ok(Code::truth(false));
                }
                match self.field(name)? {
                    (Op::Field(Field::ROYAL), _) if self.players().is_some() => {
                        self.spend(piece.size(), expr.span).map(|()| sides::is_royal(piece))?
                    }
                    (op, ty) => piece.apply(op, ty),
                }
            }
            Term::Exists(value) => match self.expr(value)? {
                piece if piece.ty == Type::Piece => piece.exists(),
                other => self.expect(other, Type::Squares, value.span)?.apply(Op::Any, Type::Truth),
            },
            Term::Not(test) => self.typed(test, Type::Truth)?.negated(),
            Term::Binary(operator, sides) => self.binary(*operator, &sides[0], &sides[1], expr.span)?,
            Term::If(parts) => {
                let (test, then, otherwise) =
                    (self.typed(&parts[0], Type::Truth)?, self.expr(&parts[1])?, self.expr(&parts[2])?);
                let Some([then, otherwise]) = self.unified(&then, &otherwise, &[then.ty, otherwise.ty])
                else {
                    let fault = Fault::plain("the two answers of this `if` have different types");
                    return Err(fault
                        .label(parts[1].span, described(then.ty))
                        .label(parts[2].span, described(otherwise.ty)));
                };
                if then.ty == Type::Kinds {
                    self.spend_on_each(then.args.len() + otherwise.args.len(), test.size(), expr.span)?;
                    return Ok(kinds::either(&test, &then, &otherwise));
                }
                Code::new(Op::If, then.ty, [test, then, otherwise])
            }
            Term::Query(quantifier, selection) if selection.noun == Noun::Kind => {
                self.query_kinds(*quantifier, selection)?
            }
            Term::Query(quantifier, selection) => {
                let set = self.select(selection, *quantifier == Quantifier::Every, expr.span)?.0;
                match quantifier {
                    Quantifier::Each => set,
                    Quantifier::Count => set.apply(Op::Size, Type::Number),
                    Quantifier::Any => set.apply(Op::Any, Type::Truth),
                    Quantifier::No | Quantifier::Every => set.apply(Op::Any, Type::Truth).negated(),
                }
            }
        })
    }

    /// Where each side's own memory of this name is kept.
    pub fn side_memory(&self, name: &Name) -> Option<[usize; 2]> {
        let white = self.names.memories.iter().position(|it| it.name == name.text && it.side.is_some())?;
        Some([white, white + 1])
    }

    pub fn is_black(&mut self, side: &'a Expr) -> Checked<Code> {
        Ok(self.typed(side, Type::Side)?.test(Op::Equal, Code::constant(Type::Side, 1)))
    }

    pub fn side_of(&self) -> Op {
        if self.players().is_some() { Op::Field(Players::OWNER) } else { Op::SideOf }
    }

    pub fn field(&self, name: &Name) -> Checked<(Op, Type)> {
        let mut fields = vec![
            ("kind", Op::KindOf, Type::Kind),
            ("side", self.side_of(), Type::Side),
            ("square", Op::SquareOf, Type::Square),
            ("royal", Op::Field(Field::ROYAL), Type::Truth),
            ("unmoved", Op::Field(Field::UNMOVED), Type::Truth),
        ];
        fields.splice(
            ..0,
            self.names
                .attributes
                .iter()
                .filter(|it| !it.name.is_empty())
                .filter_map(|it| Some((it.name.as_str(), Op::Field(it.field?), it.ty))),
        );
        let names = || fields.iter().map(|field| field.0);
        fields.iter().find(|field| field.0 == name.text).map(|(_, op, ty)| (op.clone(), *ty)).ok_or_else(
            || {
                let fault = Fault::new(name.span, format!("a piece has no `{name}`"));
                fault
                    .help(format!("it has {}", names().collect::<Vec<_>>().join(", ")))
                    .suggest(&name.text, names())
            },
        )
    }

    fn areas(&self, areas: &[(Name, Option<Name>)]) -> Checked<Code> {
        let board = &self.setting.board;
        if let [(name, None)] = areas {
            let square = Some(self.square(name)?).filter(|&square| board.squares.has(square));
            return Ok(Code::constant(Type::Square, square.unwrap_or(NOWHERE).into()));
        }
        let mut set = Wide::EMPTY;
        for (first, last) in areas {
            let corner = |name| self.square(name).map(|square| board.coordinates(square).unwrap_or_default());
            let (a, b) = (corner(first)?, corner(last.as_ref().unwrap_or(first))?);
            for rank in a.1.min(b.1)..=a.1.max(b.1) {
                set |= Wide::gather((a.0.min(b.0)..=a.0.max(b.0)).map(|file| board.at(file, rank)));
            }
        }
        Ok(Code::squares(set))
    }

    /// The squares that a selection picks (or, if `failing`, leaves), and a scope with its variable.
    pub fn select(
        &mut self,
        selection: &'a Selection,
        failing: bool,
        span: Span,
    ) -> Checked<(Code, Scope<'a>)> {
        let (pieces, name) =
            (selection.noun != Noun::Square, selection.name.as_ref().map(|it| it.text.as_str()));
        let (slot, mut inner) =
            self.with_variable(name, if pieces { Type::Piece } else { Type::Square }, span)?;
        let them = Code::new(Op::Subtract, Type::Side, [Code::constant(Type::Number, 1), self.us.clone()]);
        let mut domain = match selection.noun {
            Noun::Piece => Code::new(
                Op::Difference,
                Type::Squares,
                [Op::Occupied, Op::Walls].map(|op| Code::new(op, Type::Squares, [])),
            ),
            Noun::Enemy | Noun::Friend if let Some(players) = self.players() => {
                self.camp(players, selection.noun == Noun::Friend, span)?
            }
            Noun::Enemy => self.pieces_of(them),
            Noun::Friend => self.pieces_of(self.us.clone()),
            Noun::Square | Noun::Kind => Code::squares(self.setting.board.squares),
        };
        if let Some(within) = &selection.within {
            domain = Code::new(Op::Intersection, Type::Squares, [domain, self.typed(within, Type::Squares)?]);
        }
        let test = inner.guard(&selection.test)?;
        let test = if failing { test.negated() } else { test };
        let set = if test.is_true() {
            domain
        } else {
            Code::new(Op::Filter { slot, pieces }, Type::Squares, [domain, test])
        };
        Ok((self.affordable(set, span)?, inner))
    }

    /// The slot for the variable of a query, and the scope within that query.
    pub fn with_variable(&self, name: Option<&'a str>, ty: Type, span: Span) -> Checked<(u8, Scope<'a>)> {
        let slot = self.next_slot;
        if slot == slot::COUNT {
            return Err(Fault::new(
                span,
                format!("queries are nested more than {} deep", slot::COUNT - slot::LOCALS),
            ));
        }
        let mut inner = Scope { next_slot: slot + 1, ..self.clone() };
        inner.locals.extend(name.map(|name| (name, Code::slot(slot, ty))));
        Ok((slot, inner))
    }

    /// Each level of query multiplies the work by the size of the board.
    pub fn affordable(&self, set: Code, span: Span) -> Checked<Code> {
        let squares = self.setting.board.size();
        let cost = set.cost(squares);
        if cost > 2 * MAX_WORK {
            return Err(Fault::new(span, "these nested queries would take too long on this board"));
        }
        let cost = cost.saturating_mul(squares.pow((self.next_slot - slot::LOCALS).into()));
        if self.names.costliest.get().is_none_or(|(most, _)| cost > most) {
            self.names.costliest.set(Some((cost, self.calls.first().map_or(span, |call| call.span))));
        }
        Ok(set)
    }

    pub fn call(&mut self, name: &'a Name, arguments: &'a [Expr]) -> Checked<Code> {
        let text = name.text.as_str();
        let local = self.locals.iter().rev().find(|(local, _)| *local == text).map(|(_, code)| code.clone());
        let kind = || self.find_kind(text).map(|kind| Code::constant(Type::Kind, kind.into()));
        let memories = &self.names.memories;
        let memory = || {
            memories
                .iter()
                .position(|it| it.name == text && it.side.is_none())
                .map(|it| Code::new(Op::Memory(it), memories[it].ty, []))
        };
        if let Some(code) = local.or_else(kind).or_else(memory).or_else(|| self.note(text)) {
            self.arguments(name, arguments, &[])?;
            self.spend(code.size(), name.span)?;
            return Ok(code);
        }
        if !self.names.definitions.contains_key(text)
            && let Some(code) = self.side_word(name, arguments)?
        {
            return Ok(code);
        }
        match (self.names.definitions.get(text), BuiltIn::from_word(text)) {
            (Some(definition @ Definition { body: Body::Value(value), .. }), _) => {
                self.enter(definition, name, arguments)?.value_of(definition, value)
            }
            (Some(_), _) => Err(Fault::new(name.span, format!("`{name}` does something, and has no value"))),
            (None, Some(built_in)) => self.built_in(built_in, name, arguments),
            (None, None) => match self.setting.board.links.iter().find(|(link, _)| link == text) {
                Some((_, link)) => {
                    Ok(self.arguments(name, arguments, &[Type::Square])?.remove(0).along(link))
                }
                None => Err(self.unknown(name)),
            },
        }
    }

    /// What a path remembers. After the path, what its move has kept is a bit of the labels.
    fn note(&self, name: &str) -> Option<Code> {
        let index = self.names.notes.iter().position(|note| note.name == name)?;
        let label = self.names.labels.iter().position(|&it| it == index);
        let Some(bit) = label.filter(|_| !self.context.knows.any(Reads::NOTES)) else {
            return Some(Code::new(Op::Note(index), self.names.notes[index].ty, []));
        };
        let number = |value| Code::constant(Type::Number, value);
        let up_to_it = [Code::slot(slot::LABELS, Type::Number), number(2 << bit)];
        Some(number((1 << bit) - 1).test(Op::Less, Code::new(Op::Remainder, Type::Number, up_to_it)))
    }

    pub fn arguments(&mut self, name: &Name, arguments: &'a [Expr], types: &[Type]) -> Checked<Vec<Code>> {
        if arguments.len() != types.len() {
            let wanted: Vec<String> = types.iter().map(|&ty| described(ty)).collect();
            let wanted = if wanted.is_empty() { "nothing".to_owned() } else { wanted.join(", ") };
            return Err(Fault::new(name.span, format!("`{name}` takes {wanted} in brackets")));
        }
        arguments.iter().zip(types).map(|(argument, &ty)| self.typed(argument, ty)).collect()
    }

    /// The scope of a definition's body.
    pub fn enter(
        &mut self,
        definition: &'a Definition,
        name: &'a Name,
        arguments: &'a [Expr],
    ) -> Checked<Scope<'a>> {
        if self.calls.iter().any(|call| call.text == name.text) {
            return Err(Fault::new(name.span, format!("`{name}` is defined in terms of itself")));
        }
        let types =
            definition.parameters.iter().map(|(_, ty)| type_named(ty)).collect::<Checked<Vec<_>>>()?;
        let values = self.arguments(name, arguments, &types)?;
        let locals = definition.parameters.iter().map(|(name, _)| name.text.as_str()).zip(values).collect();
        let mut inner = Scope { locals, ..self.clone() };
        inner.calls.push(name);
        Ok(inner)
    }

    fn binary(&mut self, operator: Operator, left: &'a Expr, right: &'a Expr, span: Span) -> Checked<Code> {
        use {Operator as O, Type as T};
        if operator == O::For {
            let us = self.typed(right, T::Side)?;
            return Scope { us, is_for_another: true, ..self.clone() }.expr(left);
        }
        let (a, b) = (self.expr(left)?, self.expr(right)?);
        let (types, spans) = ((a.ty, b.ty), (left.span, right.span));
        let mismatch = || {
            let fault = Fault::plain(format!("`{operator}` does not work on these two"));
            fault.label(spans.0, described(types.0)).label(spans.1, described(types.1))
        };
        let both = |ty_a, ty_b| {
            Checked::Ok((self.expect(a.clone(), ty_a, spans.0)?, self.expect(b.clone(), ty_b, spans.1)?))
        };
        let code = match operator {
            O::Or if [a.ty, b.ty].iter().all(|ty| matches!(ty, T::Kind | T::Kinds)) => {
                let (a, b) = both(T::Kinds, T::Kinds)?;
                self.spend_on_each(a.args.len() + b.args.len(), 1, span)?;
                kinds::list(a.args.into_iter().chain(b.args))
            }
            O::In | O::NotIn | O::Is | O::IsNot | O::Equal | O::Unequal
                if b.ty == T::Kinds && a.ty != T::Square =>
            {
                let (kind, list) = both(T::Kind, T::Kinds)?;
                self.spend_on_each(list.args.len(), kind.size(), span)?;
                kinds::contains(&list, &kind)
            }
            O::Is | O::IsNot | O::Equal | O::Unequal if a.ty == T::Kinds => return Err(mismatch()),
            O::And => both(T::Truth, T::Truth).map(|(a, b)| a.and(b))?,
            O::Or => both(T::Truth, T::Truth).map(|(a, b)| a.or(b))?,
            O::Less | O::AtLeast => both(T::Number, T::Number).map(|(a, b)| a.test(Op::Less, b))?,
            O::More | O::AtMost => both(T::Number, T::Number).map(|(a, b)| b.test(Op::Less, a))?,
            O::In | O::NotIn => {
                both(T::Square, T::Squares).map(|(square, set)| set.test(Op::Contains, square))?
            }
            O::Is | O::IsNot | O::Equal | O::Unequal => {
                match self.unified(&a, &b, &[a.ty, b.ty]).ok_or_else(mismatch)? {
                    [a, b] if a.ty == T::Squares => {
                        let beyond = |a: &Code, b: &Code| {
                            Code::new(Op::Difference, T::Squares, [a.clone(), b.clone()])
                                .apply(Op::Any, T::Truth)
                        };
                        self.spend(a.size() + b.size(), span)?;
                        beyond(&a, &b).or(beyond(&b, &a)).negated()
                    }
                    [a, b] => a.test(Op::Equal, b),
                }
            }
            O::Sees | O::Reaches | O::Observes => {
                let layer =
                    [Layer::Sees, Layer::Reaches, Layer::Observes][operator as usize - O::Sees as usize];
                if Some(layer) > self.context.layer {
                    let instead =
                        self.context.layer.map(|it| format!("; use `{}`", format!("{it:?}").to_lowercase()));
                    let fault = Fault::new(
                        span,
                        format!("`{operator}` depends on {}, so it cannot be used in one", self.context.name),
                    );
                    return Err(fault.help(format!(
                        "the rules would go round in a circle{}",
                        instead.unwrap_or_default()
                    )));
                }
                let (who, target) = both(T::Squares, T::Square)?;
                Code::new(Op::Watchers(layer), T::Squares, [who, target]).apply(Op::Any, T::Truth)
            }
            _ => self.arithmetic(operator, a, b).ok_or_else(mismatch)?,
        };
        let negative = matches!(operator, O::AtLeast | O::AtMost | O::NotIn | O::IsNot | O::Unequal);
        Ok(if negative { code.negated() } else { code })
    }
}
