//! Runs statements and works out expressions.

use std::collections::HashMap;

use super::fault::{Read, unknown};
use super::piece_type::{self, Attribute, PieceType};
use super::script::{Expr, Statement, Term};
use super::setup::{Keeper, Setup};
use super::value::{Call, Given, Signature, Value, Zone};
use super::variables::SKIPPED;
use super::{capability, library, pieces, rules};
use crate::diagnostic::Fault;
use crate::ir::{Name, UnitKind};
use crate::source::Span;

/// Statements and expressions inside each other, through all the piece types that they construct.
const MAX_DEPTH: usize = 200;
const MAX_LIST: usize = 1000;
/// The classes that are neither piece types, rules nor attributes.
const CONSTRUCTORS: &[Signature] = &[("MoveCapability", 0, 5), ("Direction", 2, 2)];

/// What one run of a hook can see.
#[derive(Default)]
pub(super) struct Scope<'a> {
    /// The piece type whose hook this is, which cannot see the game.
    pub piece: Option<usize>,
    locals: HashMap<&'a str, Value>,
}

impl Scope<'_> {
    pub fn of_piece(piece: usize) -> Self {
        Scope { piece: Some(piece), locals: HashMap::new() }
    }
}

/// Something that can be assigned to.
enum Target<'a> {
    Name(&'a Name),
    Member(Given, &'a Name),
}

impl<'a> Setup<'a> {
    /// Returns whether the hook has returned.
    pub fn execute(&mut self, statement: &'a Statement, scope: &mut Scope<'a>) -> Read<bool> {
        self.depth += 1;
        let mut returned = false;
        match statement {
            Statement::Block(statements) => {
                self.spend(1, self.origin)?;
                for statement in statements {
                    returned = returned || self.execute(statement, scope)?;
                }
            }
            Statement::Do(expr) => drop(self.evaluate(expr, scope)?),
            Statement::If { arms, otherwise } => {
                let mut chosen = otherwise.as_deref();
                for (test, body) in arms {
                    if self.evaluate(test, scope)?.truth()? {
                        chosen = Some(body);
                        break;
                    }
                }
                returned = chosen.map_or(Ok(false), |body| self.execute(body, scope))?;
            }
            Statement::Return(value) => {
                value.as_ref().map(|value| self.evaluate(value, scope)).transpose()?;
                returned = true;
            }
            Statement::Bind { local, name, value } => {
                let given = self.evaluate(value, scope)?;
                if *local || scope.piece.is_some() {
                    scope.locals.insert(&name.text, given.value);
                } else {
                    self.bind(name, given)?;
                }
            }
        }
        self.depth -= 1;
        Ok(returned)
    }

    /// `var NAME = ...`.
    fn bind(&mut self, name: &Name, given: Given) -> Read<()> {
        if self.variables.get(&name.text).is_some_and(|variable| variable.keeper != Keeper::Loose) {
            let fault = Fault::new(name.span, format!("this game already has a variable `{name}`"));
            return Err(fault.help("leave out `var` to set it"));
        }
        self.define(&name.text, given.value, Keeper::Loose, given.span);
        Ok(())
    }

    pub fn evaluate(&mut self, expr: &'a Expr, scope: &mut Scope<'a>) -> Read<Given> {
        self.spend(1, expr.span)?;
        if self.depth > MAX_DEPTH {
            return Err(Fault::new(expr.span, format!("this is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let value = self.term(&expr.term, expr.span, scope)?;
        self.depth -= 1;
        Ok(Given { value, span: expr.span })
    }

    fn plain(&mut self, expr: &'a Expr, scope: &mut Scope<'a>) -> Read<Given> {
        self.evaluate(expr, scope).map(|given| self.settled(given))
    }

    fn term(&mut self, term: &'a Term, span: Span, scope: &mut Scope<'a>) -> Read<Value> {
        match term {
            Term::Literal(value) => Ok(value.clone()),
            Term::Name(name) => self.look_up(name, scope),
            Term::List(items) => self.list(items, scope),
            Term::Predicate(name, test) => self.predicate(name, test, scope),
            Term::Member(owner, name) => self.member_of(owner, name, scope),
            Term::Call(function, arguments) => self.call(function, arguments, span, scope),
            Term::Index(list, index) => self.item(list, index, scope),
            Term::Unary(operator, operand) => {
                let operand = self.plain(operand, scope)?;
                match operator.text.as_str() {
                    "!" => Ok(Value::Truth(!operand.truth()?)),
                    sign => Given { value: Value::Number(0), span }.operate(sign, &operand),
                }
            }
            Term::Binary(left, operator, right) => self.binary(left, &operator.text, right, scope),
            Term::Increment(target, operator) => {
                let target = self.target(target, scope)?;
                let old = self.read(&target, span, scope)?;
                let value = old.operate(&operator.text[1..], &Given { value: Value::Number(1), span })?;
                self.assign(&target, Given { value, span }, scope).map(|()| old.value)
            }
            Term::Conditional(parts) => {
                let holds = self.evaluate(&parts[0], scope)?.truth()?;
                Ok(self.evaluate(&parts[if holds { 1 } else { 2 }], scope)?.value)
            }
            Term::Attribute(subject, name) => {
                let (subject, attribute) = (self.evaluate(subject, scope)?, Attribute::named(name)?);
                let piece = self.piece_or_class(&subject)?;
                self.give_attribute(piece, attribute, name).map(Value::Piece)
            }
        }
    }

    fn binary(
        &mut self,
        left: &'a Expr,
        operator: &str,
        right: &'a Expr,
        scope: &mut Scope<'a>,
    ) -> Read<Value> {
        match operator {
            "&&" | "||" => {
                let first = self.evaluate(left, scope)?.truth()?;
                let decides = first == (operator == "||");
                Ok(Value::Truth(if decides { first } else { self.evaluate(right, scope)?.truth()? }))
            }
            "=" | "+=" | "-=" => {
                let target = self.target(left, scope)?;
                let mut given = self.evaluate(right, scope)?;
                if operator != "=" {
                    let old = self.read(&target, left.span, scope)?;
                    given.value = old.operate(&operator[..1], &self.settled(given.clone()))?;
                }
                self.assign(&target, given.clone(), scope).map(|()| given.value)
            }
            _ => self.plain(left, scope)?.operate(operator, &self.plain(right, scope)?),
        }
    }

    fn list(&mut self, items: &'a [Expr], scope: &mut Scope<'a>) -> Read<Value> {
        if let Some(item) = items.get(MAX_LIST) {
            return Err(Fault::new(item.span, format!("a list has at most {MAX_LIST} items")));
        }
        let item = |item| match self.plain(item, scope)? {
            given @ Given { value: Value::List(_), .. } => Err(given.fault("a list cannot hold a list")),
            given => Ok(given.value),
        };
        items.iter().map(item).collect::<Read<_>>().map(Value::List)
    }

    fn item(&mut self, list: &'a Expr, index: &'a Expr, scope: &mut Scope<'a>) -> Read<Value> {
        let (list, index) = (self.plain(list, scope)?, self.plain(index, scope)?);
        let at = usize::try_from(index.number()?).unwrap_or(usize::MAX);
        let item = match &list.value {
            Value::List(items) => items.get(at).cloned(),
            Value::Text(text) => text.chars().nth(at).map(|it| Value::Text(it.to_string().into())),
            _ => return Err(list.mismatch("a list")),
        };
        item.ok_or_else(|| index.fault("there is no item of this index; the first is 0"))
    }

    /// Nothing in a predicate can change during play, so it is the squares of which it holds.
    fn predicate(&mut self, name: &'a Name, test: &'a Expr, scope: &mut Scope<'a>) -> Read<Value> {
        let hidden = scope.locals.remove(name.text.as_str());
        let mut squares = Vec::new();
        for (rank, file) in self.squares() {
            scope.locals.insert(&name.text, Value::Location { rank: rank as i32, file: file as i32 });
            squares.push(self.evaluate(test, scope)?.truth()?);
        }
        scope.locals.remove(name.text.as_str());
        scope.locals.extend(hidden.map(|value| (name.text.as_str(), value)));
        Ok(Value::Predicate(Zone::Squares(squares.into())))
    }

    fn look_up(&self, name: &Name, scope: &Scope) -> Read<Value> {
        let (word, in_game) = (name.text.as_str(), scope.piece.is_none());
        let variable = self.variables.get(word).filter(|_| in_game).map(|variable| &variable.given.value);
        if let Some(value) = scope.locals.get(word).or(variable) {
            return Ok(value.clone());
        }
        match word {
            "NumFiles" => return Ok(Value::Number(self.files as i32)),
            "NumRanks" => return Ok(Value::Number(self.ranks as i32)),
            "ActivePromotionRule" if in_game => return self.active_promotion(name.span),
            _ => {}
        }
        if let Some(piece) = scope.piece.filter(|_| piece_type::is_member(word)) {
            return self.pieces[piece].member(name);
        }
        if in_game && SKIPPED.contains(&word) {
            return Ok(Value::Skipped);
        }
        if self.classes().any(|class| class == word) {
            return Ok(Value::Class(word.into()));
        }
        let variables = self.variables.keys().map(String::as_str).filter(|_| in_game);
        let known = scope.locals.keys().copied().chain(variables).chain(self.classes());
        let known = known.chain(["NumFiles", "NumRanks", "ActivePromotionRule", "true", "false", "null"]);
        let known = known.chain(["MirrorSymmetry", "RotationalSymmetry", "NoSymmetry"]);
        Err(unknown(name, "variable, piece type or rule", known))
    }

    fn classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let others = rules::CLASSES.iter().chain(CONSTRUCTORS).map(|signature| signature.0);
        self.piece_classes()
            .chain(others.chain(piece_type::ATTRIBUTES.map(|it| it.0)).map(|name| name as &'a str))
    }

    fn member_of(&mut self, owner: &'a Expr, name: &Name, scope: &mut Scope<'a>) -> Read<Value> {
        // `Board.NumRanks` is all that a script can ask of the board.
        if matches!(&owner.term, Term::Name(owner) if owner.text == "Board") {
            return match name.text.as_str() {
                "NumFiles" | "NumRanks" => self.look_up(name, scope),
                _ => Err(unknown(name, "member of the board", ["NumFiles", "NumRanks"])),
            };
        }
        let owner = self.evaluate(owner, scope)?;
        self.member(&owner, name)
    }

    fn member(&self, owner: &Given, name: &Name) -> Read<Value> {
        match (&owner.value, name.text.as_str()) {
            (&Value::Location { rank, .. }, "Rank") => Ok(Value::Number(rank)),
            (&Value::Location { file, .. }, "File") => Ok(Value::Number(file)),
            (Value::Location { .. }, _) => Err(unknown(name, "member of a square", ["Rank", "File"])),
            (&Value::Choice(index), _) => self.choices[index].member(name),
            (&Value::Piece(index), _) => self.pieces[index].member(name),
            (&Value::Move(index), _) => self.capabilities[index].member(name),
            (&Value::Rule(index), _) => self.rules[index].member(name),
            _ => Err(memberless(owner, name)),
        }
    }

    fn target(&mut self, expr: &'a Expr, scope: &mut Scope<'a>) -> Read<Target<'a>> {
        match &expr.term {
            Term::Name(name) => Ok(Target::Name(name)),
            Term::Member(owner, name) => Ok(Target::Member(self.evaluate(owner, scope)?, name)),
            _ => Err(Fault::new(expr.span, "only a variable or a member can be assigned to")),
        }
    }

    fn read(&self, target: &Target, span: Span, scope: &Scope) -> Read<Given> {
        let value = match target {
            Target::Name(name) => self.look_up(name, scope)?,
            Target::Member(owner, name) => self.member(owner, name)?,
        };
        Ok(self.settled(Given { value, span }))
    }

    fn assign(&mut self, target: &Target<'a>, given: Given, scope: &mut Scope<'a>) -> Read<()> {
        match (target, scope.piece) {
            (Target::Name(name), _) if scope.locals.contains_key(name.text.as_str()) => {
                scope.locals.insert(&name.text, given.value);
                Ok(())
            }
            (Target::Name(name), Some(piece)) => self.set_piece_member(piece, name, &given),
            (Target::Name(name), None) => self.set_variable(name, given),
            (Target::Member(owner, name), _) => {
                let given = self.settled(given);
                match owner.value {
                    Value::Choice(index) => {
                        self.check_in_time(&self.choices[index].name.clone(), owner.span);
                        self.choices[index].set_member(name, &given)?;
                        self.spend(self.choices[index].options.len(), name.span)
                    }
                    Value::Piece(index) => self.set_piece_member(index, name, &given),
                    Value::Move(index) => self.capabilities[index].set_member(name, &given),
                    Value::Rule(index) => self.rules[index].set_member(name, &given),
                    _ => Err(memberless(owner, name)),
                }
            }
        }
    }

    fn call(
        &mut self,
        function: &'a Expr,
        arguments: &'a [Expr],
        span: Span,
        scope: &mut Scope<'a>,
    ) -> Read<Value> {
        let (owner, name) = match &function.term {
            Term::Name(name) => (None, name),
            Term::Member(owner, name) => (Some(self.evaluate(owner, scope)?), name),
            _ => return Err(Fault::new(function.span, "this is not a function")),
        };
        let arguments = arguments.iter().map(|it| self.plain(it, scope)).collect::<Read<Vec<Given>>>()?;
        let items = |given: &Given| if let Value::List(items) = &given.value { items.len() } else { 0 };
        self.spend(arguments.iter().map(items).sum(), span)?;
        let call = Call { name, arguments, span };
        let Some(owner) = owner else { return self.call_by_name(&call, scope) };
        match &owner.value {
            &Value::Choice(index) => {
                self.choices[index].call(&call)?;
                self.spend(self.choices[index].options.len(), span).map(|()| Value::Null)
            }
            &Value::Piece(index) => self.call_piece(index, &call),
            &Value::Move(index) => self.capabilities[index].call(&call).map(|()| owner.value),
            &Value::Rule(index) => self.call_rule(index, &call).map(|()| Value::Null),
            Value::Class(class) if &**class == "MoveCapability" => {
                call.checked("`MoveCapability`", capability::MAKERS)?;
                self.keep_capability(capability::made(&call)?).map(Value::Move)
            }
            _ => Err(memberless(&owner, name)),
        }
    }

    fn call_by_name(&mut self, call: &Call, scope: &Scope) -> Read<Value> {
        let word = call.name.text.as_str();
        match scope.piece {
            Some(piece) if call.is_among(piece_type::FUNCTIONS) => return self.call_piece(piece, call),
            None if call.is_among(pieces::GAME_FUNCTIONS) => return self.call_for_pieces(call),
            None if call.is_among(rules::GAME_FUNCTIONS) => return self.call_for_rules(call),
            _ => {}
        }
        if call.is_among(rules::CLASSES) {
            return self.construct_rule(call).map(Value::Rule);
        }
        if call.is_among(CONSTRUCTORS) {
            if call.checked("a script", CONSTRUCTORS)? == "MoveCapability" {
                return self.keep_capability(capability::constructed(call)?).map(Value::Move);
            }
            let direction = Value::direction(call[0].number()?, call[1].number()?);
            return direction
                .ok_or_else(|| Fault::new(call.span, "this direction goes nowhere on any board"));
        }
        if self.piece_classes().any(|class| class == word) {
            return self.construct_piece(call).map(Value::Piece);
        }
        if piece_type::ATTRIBUTES.iter().any(|attribute| attribute.0 == word) {
            return Ok(Value::Class(word.into()));
        }
        let functions = match scope.piece {
            Some(_) => piece_type::FUNCTIONS.to_vec(),
            None => [pieces::GAME_FUNCTIONS, rules::GAME_FUNCTIONS].concat(),
        };
        Err(unknown(call.name, "function or class", functions.iter().map(|it| it.0).chain(self.classes())))
    }
}

/// Making a piece type runs its `AddMoves`, so whatever can make one is a part of evaluation.
impl Setup<'_> {
    /// A new piece type of a class, which is not yet in the game.
    fn instantiate(&mut self, class: &str, span: Span) -> Read<usize> {
        let Some(declared) = self.script.pieces.iter().find(|piece| piece.name.text == class) else {
            let built_in =
                library::find(UnitKind::Piece, class).and_then(|unit| pieces::definition(unit).next());
            let built_in =
                built_in.ok_or_else(|| Fault::new(span, format!("`{class}` is not a piece type")))?;
            return self.built_in_piece(built_in, span);
        };
        if self.making.contains(&class) {
            return Err(Fault::new(span, format!("`{class}` is defined by its own moves")));
        }
        if let Some((_, name)) = declared.variables.first() {
            return Err(Fault::new(name.span, "a variable of a piece type is not supported"));
        }
        let piece = self.keep_piece(class, span);
        self.making.push(&declared.name.text);
        for (name, value) in &declared.header {
            let given = self.evaluate(value, &mut Scope::of_piece(piece))?;
            self.set_piece_member(piece, name, &given)?;
        }
        for hook in &declared.hooks {
            if hook.name.text != "AddMoves" {
                return Err(unknown(&hook.name, "hook of a piece type", ["AddMoves"]));
            }
            self.execute(&hook.body, &mut Scope::of_piece(piece))?;
        }
        self.making.pop();
        let made = &mut self.pieces[piece];
        (made.name, made.scripted_moves) = (class.to_owned(), made.moves.len());
        Ok(piece)
    }

    /// `Class( name, notation, midgame, endgame, image )`.
    fn construct_piece(&mut self, call: &Call) -> Read<usize> {
        let piece = self.instantiate(&call.name.text, call.span)?;
        self.christen(piece, &call.arguments, call).map(|()| piece)
    }

    /// One of `pieces::GAME_FUNCTIONS`.
    fn call_for_pieces(&mut self, call: &Call) -> Read<Value> {
        if call.checked("a game", pieces::GAME_FUNCTIONS)? == "AddChessPieceTypes" {
            for class in ["Queen", "Rook", "Bishop", "Knight"] {
                let definition =
                    library::find(UnitKind::Piece, class).into_iter().flat_map(pieces::definition);
                for definition in definition {
                    let piece = self.built_in_piece(definition, call.span)?;
                    self.add_piece(piece, call.span)?;
                }
            }
            return Ok(Value::Null);
        }
        let piece = match call[0].value {
            Value::Piece(piece) if call.arguments.len() == 1 || !self.pieces[piece].added => piece,
            // A piece's name hides the class of that name, which is the one that is meant here.
            Value::Piece(piece) => {
                let PieceType { name, class, .. } = &self.pieces[piece];
                let meant = self.piece_classes().find(|it| it == name).unwrap_or(class).to_owned();
                self.instantiate(&meant, call[0].span)?
            }
            Value::Class(ref class) => self.instantiate(class, call[0].span)?,
            _ => return Err(call[0].mismatch("a piece type")),
        };
        if call.arguments.len() > 1 || call[0].piece().is_err() {
            self.christen(piece, &call.arguments[1..], call)?;
        }
        self.add_piece(piece, call.span).map(|()| Value::Piece(piece))
    }

    /// The piece that a value is, or a new one if it is a class.
    fn piece_or_class(&mut self, given: &Given) -> Read<usize> {
        match &given.value {
            Value::Class(class) => self.instantiate(class, given.span),
            _ => given.piece().map_err(|_| given.mismatch("a piece type")),
        }
    }

    fn call_piece(&mut self, piece: usize, call: &Call) -> Read<Value> {
        if call.checked("a piece type", piece_type::FUNCTIONS)? != "AddMovesOf" {
            return self.change_piece(piece, call);
        }
        let model = self.piece_or_class(&call[0])?;
        self.share_moves(piece, &self.pieces[model].moves.clone(), call.span).map(|()| Value::Null)
    }
}

fn memberless(owner: &Given, name: &Name) -> Fault {
    match &owner.value {
        Value::Class(class) => owner
            .fault(format!("`{class}` is a class here, so it has no `{name}`"))
            .help("a piece has members once `AddPieceType` has added it, under the name that it got there"),
        Value::Null => owner.fault(format!("this finds nothing, so it has no `{name}`")),
        other => Fault::new(name.span, format!("{} has no `{name}`", other.noun())),
    }
}
