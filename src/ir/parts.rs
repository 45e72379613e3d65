//! The expressions, actions and paths that a statement is made of, for a stage that rewrites them.

use super::*;

pub(crate) enum Part<'a> {
    Expr(&'a mut Expr),
    /// The test of a rule that does nothing unless it holds.
    Guard(&'a mut Expr),
    Actions(&'a mut Vec<Action>),
    Path(&'a mut Path),
    /// Its variable is known in its test, and in these actions.
    Selection(&'a mut Selection, Option<&'a mut Vec<Action>>),
}

fn exprs<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> Vec<Part<'a>> {
    all.into_iter().map(Part::Expr).collect()
}

fn guarded<'a>(guard: &'a mut Option<Expr>, others: impl IntoIterator<Item = Part<'a>>) -> Vec<Part<'a>> {
    guard.iter_mut().map(Part::Guard).chain(others).collect()
}

impl Statement {
    /// Without the statements that a conditional holds.
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Statement::Holes(value)
            | Statement::Placing(_, value)
            | Statement::Requirement(value)
            | Statement::Progress(value)
            | Statement::MoreChoices(value)
            | Statement::CountStart(value)
            | Statement::NamedGoal { test: value, .. }
            | Statement::Conditional { test: value, .. }
            | Statement::Definition(Definition { body: Body::Value(value), .. }) => exprs([value]),
            Statement::Definition(Definition { body: Body::Actions(actions), .. })
            | Statement::Elimination(actions) => {
                vec![Part::Actions(actions)]
            }
            Statement::Parameter(Parameter { default: value, .. })
            | Statement::Memory(Memory { initial: value, .. })
            | Statement::Drop { zone: value, .. } => exprs(value),
            Statement::NamedPath { path, .. } => vec![Part::Path(path)],
            Statement::Check(guard) | Statement::Goal { guard, .. } => vec![Part::Guard(guard)],
            Statement::Ruling { after, guard, .. } => guarded(guard, exprs(after)),
            Statement::Pass(guard) | Statement::Ban { guard, .. } => guarded(guard, []),
            Statement::Continuation { model, guard } => exprs(guard.iter_mut().chain([model])),
            Statement::Preference { score, guard, .. } => guarded(guard, exprs([score])),
            Statement::Effect { guard, actions, .. } => guarded(guard, [Part::Actions(actions)]),
            Statement::Piece(piece) => {
                let promotions =
                    piece.promotions.iter_mut().flat_map(|it| it.zone.iter_mut().chain(&mut it.guard));
                let mut parts = exprs(promotions.chain(piece.morphs.iter_mut().flat_map(|it| &mut it.guard)));
                parts.extend(piece.movements.iter_mut().flat_map(Movement::parts));
                parts
            }
            Statement::Shared(shared) => {
                let mut parts = match &mut shared.how {
                    Sharing::Moves { movement, .. } => movement.parts(),
                    Sharing::MovesAs { models: value, guard }
                    | Sharing::CapturesFrom { square: value, guard } => guarded(guard, exprs([value])),
                };
                parts.extend(exprs(&mut shared.zone));
                parts
            }
            _ => Vec::new(),
        }
    }
}

impl Movement {
    fn parts(&mut self) -> Vec<Part<'_>> {
        let mut parts = exprs(&mut self.guard);
        match &mut self.way {
            Way::Spelled(path) => parts.push(Part::Path(path)),
            Way::XBetza(_) => {}
        }
        parts
    }
}

impl Path {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Path::If(value) | Path::Go(value) => exprs([&mut **value]),
            Path::Do(actions) => vec![Part::Actions(actions)],
            Path::Sequence(paths) | Path::Either(paths) => paths.iter_mut().map(Part::Path).collect(),
            Path::Repeat { path, .. } => vec![Part::Path(path)],
            _ => Vec::new(),
        }
    }
}

impl Operation {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Operation::Place { piece, square, otherwise } | Operation::Send { piece, square, otherwise } => {
                vec![Part::Expr(piece), Part::Expr(square), Part::Actions(otherwise)]
            }
            Operation::Remove { squares: value, .. }
            | Operation::Surface { squares: value, .. }
            | Operation::Store(value)
            | Operation::Spend(value) => exprs([value]),
            Operation::Change { piece: first, into: second }
            | Operation::Set { target: first, value: second }
            | Operation::Bury { piece: first, square: second, .. } => exprs([first, second]),
            Operation::If { test, then, otherwise } => {
                vec![Part::Expr(test), Part::Actions(then), Part::Actions(otherwise)]
            }
            Operation::Each { selection, body } | Operation::Choose { selection, body, .. } => {
                vec![Part::Selection(selection, Some(body))]
            }
            Operation::Invoke { arguments, .. } => exprs(arguments),
            Operation::MoveAgain | Operation::Veto => Vec::new(),
        }
    }
}

impl Term {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Term::Call(_, arguments) => exprs(arguments),
            Term::Field(value, _) | Term::Exists(value) | Term::Not(value) => exprs([&mut **value]),
            Term::Binary(_, sides) => exprs(&mut **sides),
            Term::If(parts) => exprs(&mut **parts),
            Term::Query(_, selection) => vec![Part::Selection(selection, None)],
            Term::Number(_) | Term::Vector(..) | Term::Squares(_) | Term::Kinds(_) => Vec::new(),
        }
    }
}
