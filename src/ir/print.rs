//! Prints a game as `.variant` text that reads back as the same game.

use std::fmt::{self, Display};
use std::mem::discriminant;

use super::*;

pub(super) struct Joined<'a, T>(pub &'a [T], pub &'a str);

impl<T: Display> Display for Joined<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index| if index == 0 { "" } else { self.1 };
        self.0.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", separator(index)))
    }
}

pub(super) struct When<'a>(pub &'a Option<Expr>);

impl Display for When<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => Ok(()),
            Some(Expr { term: Term::Not(test), .. }) => write!(f, " unless {test}"),
            Some(test) => write!(f, " when {test}"),
        }
    }
}

/// A value after its keyword, or nothing.
fn clause(keyword: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!(" {keyword} {value}")).unwrap_or_default()
}

fn zone(zone: &Option<Expr>) -> String {
    clause("in", zone.as_ref().map(|zone| zone.at_least(binding::SUM)))
}

/// Lines between braces, or all on one line if there is only one.
fn block(lines: &[impl Display]) -> String {
    let lines: Vec<String> = lines.iter().map(ToString::to_string).collect();
    match &lines[..] {
        [] => "{}".to_owned(),
        [line] if !line.contains('\n') => format!("{{ {line} }}"),
        _ => {
            let text = lines.join("\n");
            let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") };
            format!("{{\n{}}}", text.lines().map(indent).collect::<String>())
        }
    }
}

fn otherwise(actions: &[Action]) -> String {
    clause("else", (!actions.is_empty()).then(|| block(actions)))
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.about.lines() {
            writeln!(f, "{}", format!("# {line}").trim_end())?;
        }
        let mut lines = Vec::new();
        let mut previous = None;
        for item in self.items.iter().filter(|item| item.origin != Game::PRELUDE) {
            let text = item.statement.to_string();
            let paragraph = (discriminant(&item.statement), text.contains('\n'));
            if previous.is_some_and(|previous| previous != paragraph || paragraph.1) {
                lines.push(String::new());
            }
            previous = Some(paragraph);
            lines.push(text);
        }
        writeln!(f, "variant {} {}", self.name, block(&lines))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Statement::Board { files, ranks } => write!(f, "board {files} x {ranks}"),
            Statement::Levels(stacking, count) => write!(f, "{stacking} {count}"),
            Statement::Rings => f.write_str("layout rings"),
            Statement::Placing(kind, squares) => write!(f, "start with {kind} on {squares}"),
            Statement::Holes(squares) => write!(f, "holes {squares}"),
            Statement::Wrap(axis) => write!(f, "wrap {axis}"),
            Statement::FirstRank(number) => write!(f, "first rank {number}"),
            Statement::Symmetry(symmetry) => write!(f, "symmetry {symmetry}"),
            Statement::Link { name, edges } => {
                let edges: Vec<_> = edges.iter().map(|(from, to)| format!("{from} to {to}")).collect();
                write!(f, "link {name} = {}", edges.join(", "))
            }
            Statement::Start(fen) => write!(f, "start \"{fen}\""),
            Statement::Player { name, letter, facing } => {
                let letter = letter.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
                write!(f, "side {name}{letter} facing {facing}")
            }
            Statement::Team { members, out_separately } => {
                write!(
                    f,
                    "team {}{}",
                    Joined(members, ", "),
                    if *out_separately { " out separately" } else { "" }
                )
            }
            Statement::Elimination(actions) => write!(f, "after elimination {}", block(actions)),
            Statement::RemovePiece(name) => write!(f, "remove piece {name}"),
            Statement::RemoveCastling => write!(f, "remove castling"),
            Statement::Definition(definition) => definition.fmt(f),
            Statement::Parameter(parameter) => write!(f, "parameter {parameter}"),
            Statement::Conditional { test, then, otherwise } => {
                let [then, otherwise] =
                    [then, otherwise].map(|it| it.iter().map(|it| &it.statement).collect::<Vec<_>>());
                write!(f, "if {test} {} else {}", block(&then), block(&otherwise))
            }
            Statement::Memory(Memory { keeper, name, holds, initial, mark }) => {
                let keeper = keeper.map(|keeper| format!("{keeper}.")).unwrap_or_default();
                let mark = clause("marked", mark.as_ref().map(|mark| format!("\"{mark}\"")));
                write!(f, "remember {keeper}{name}: {holds}{}{mark}", clause("=", initial.as_ref()))
            }
            Statement::FileNames(names) => write!(f, "files {}", Joined(names, " ")),
            Statement::SquareNames(names) => {
                let names: Vec<_> =
                    names.iter().map(|(square, name)| format!("{square} \"{name}\"")).collect();
                write!(f, "name squares {}", names.join(", "))
            }
            Statement::RanksByFile => write!(f, "ranks by file"),
            Statement::Drop { kind, face, freely, unmoved, zone: within } => {
                let unmoved = unmoved.map_or("", |it| if it { " unmoved" } else { " moved" });
                let (kind, freely) = (
                    kind.as_ref().map_or("any piece", |kind| &kind.text),
                    if *freely { " freely" } else { "" },
                );
                write!(f, "drop {kind}{}{freely}{unmoved}{}", clause("as", face.as_ref()), zone(within))
            }
            Statement::Pass(guard) => write!(f, "pass{}", When(guard)),
            Statement::Protect(which) => write!(f, "protect {which} royal"),
            Statement::MovingEnemies => f.write_str("allow moving enemy pieces"),
            Statement::NeutralPieces => f.write_str("allow neutral pieces"),
            Statement::NamedPath { name, path } => write!(f, "path {name} = {path}"),
            Statement::Likeness { kind, aspect, model } => write!(f, "any {kind} {aspect} {model}"),
            Statement::MoreChoices(kinds) => write!(f, "also promote to {kinds}"),
            Statement::Check(test) => write!(f, "check when {test}"),
            Statement::Piece(piece) => piece.fmt(f),
            Statement::Castle(castle) => {
                write!(
                    f,
                    "castle {} with {}{}",
                    castle.king,
                    castle.partner,
                    clause("only", castle.only.as_ref())
                )
            }
            Statement::Shared(shared) => shared.fmt(f),
            Statement::CaptureTable(table) => write!(f, "capture table {table}"),
            Statement::Ban { subject, guard } => write!(f, "forbid {subject}{}", When(guard)),
            Statement::Continuation { model, guard } => {
                write!(f, "after capture continue as {model}{}", When(guard))
            }
            Statement::Effect { event, phase, guard, actions } => {
                // A parameter may have left a guard that says nothing.
                let guard = &guard.clone().filter(|it| it.as_name().is_none_or(|name| name.text != "true"));
                write!(f, "after {event}{}{} {}", clause("in phase", *phase), When(guard), block(actions))
            }
            Statement::Requirement(test) => write!(f, "require {test}"),
            Statement::Preference { score, moment, sparing, guard } => {
                let moment = moment.map(|it| format!(" {it}")).unwrap_or_default();
                write!(f, "prefer {score}{moment}{}{}", clause("sparing", *sparing), When(guard))
            }
            Statement::Ruling { reason, verdict, after, guard } => {
                let verdict = verdict.map_or("continue".to_owned(), |verdict| verdict.to_string());
                let after =
                    after.as_ref().map_or(String::new(), |plies| format!(" after ({plies}) half-moves"));
                write!(f, "{verdict} on {reason}{after}{}", When(guard))
            }
            Statement::NamedGoal { name, test } => write!(f, "goal {name} = {test}"),
            Statement::Ending { ending, count, verdict } => {
                let verdict = verdict.map_or("continue".to_owned(), |verdict| verdict.to_string());
                write!(
                    f,
                    "{verdict} on {ending}{}",
                    count.map(|count| format!(" {count}")).unwrap_or_default()
                )
            }
            Statement::Goal { verdict, guard } => write!(f, "{verdict} when {guard}"),
            Statement::CountStart(plies) => write!(f, "start move-count from {plies}"),
            Statement::Progress(test) => write!(f, "progress when {test}"),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.holds {
            Holds::Type(ty) => write!(f, "{}: {ty}", self.name)?,
            Holds::OneOf(words) => write!(f, "{}: one of {}", self.name, Joined(words, ", "))?,
        }
        f.write_str(&clause("=", self.default.as_ref()))
    }
}

impl Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name} = "))?;
        self.value.fmt(f)
    }
}

impl Display for Banned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Banned::Reach => f.write_str("reach"),
            Banned::Observation => f.write_str("observation"),
            Banned::Promotion => f.write_str("promotion"),
            Banned::Event(event) => event.fmt(f),
        }
    }
}

impl Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.definer, self.name)?;
        if !self.parameters.is_empty() {
            let parameters: Vec<_> =
                self.parameters.iter().map(|(name, holds)| format!("{name}: {holds}")).collect();
            write!(f, "({})", parameters.join(", "))?;
        }
        self.holds.iter().try_for_each(|holds| write!(f, ": {holds}"))?;
        match &self.body {
            Body::Value(value) => write!(f, " = {value}"),
            Body::Actions(actions) => write!(f, " {}", block(actions)),
        }
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}piece {} {}", if self.royal { "royal " } else { "" }, self.name, self.letter)?;
        let mut rules: Vec<String> = self.movements.iter().map(ToString::to_string).collect();
        for Promotion { choices, optional, zone: within, guard, .. } in &self.promotions {
            let verb = if *optional { "may promote" } else { "promotes" };
            rules.push(format!("{verb} to {}{}{}", Joined(choices, ", "), zone(within), When(guard)));
        }
        for Morph { choices, guard, table } in &self.morphs {
            let choices = clause("choosing", (!choices.is_empty()).then_some(Joined(choices, ", ")));
            rules.push(format!("morph{choices}{} {table}", When(guard)));
        }
        match &rules[..] {
            [] => Ok(()),
            [rule] if !rule.contains('\n') => write!(f, " {rule}"),
            _ => write!(f, " {}", block(&rules)),
        }
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.rows.iter().map(|row| Joined(row, " ")).collect();
        f.write_str(&block(&rows))
    }
}

impl Display for Castler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.from.1.as_ref().map(|last| format!("..{last}")).unwrap_or_default();
        write!(f, "{} {}{last} to {}", self.kind, self.from.0, self.to)
    }
}

impl Display for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "any {}{} ", self.kind.as_ref().map_or("piece", |kind| &kind.text), zone(&self.zone))?;
        match &self.how {
            Sharing::Moves { movement, also } => write!(f, "{}{movement}", if *also { "also " } else { "" }),
            Sharing::MovesAs { models, guard } => write!(f, "moves as {models}{}", When(guard)),
            Sharing::CapturesFrom { square, guard } => write!(f, "captures from {square}{}", When(guard)),
        }
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An open-ended expression would swallow the word after it.
        let closed = |expr: &Expr| expr.at_least(binding::OR).to_string();
        match &self.operation {
            Operation::Place { piece, square, otherwise: rest } => {
                write!(f, "place {} on {}{}", closed(piece), closed(square), otherwise(rest))
            }
            Operation::Remove { squares, captures: None } => write!(f, "remove {squares}"),
            Operation::Remove { squares, captures: Some(true) } => write!(f, "take {squares}"),
            Operation::Remove { squares, captures: Some(false) } => {
                write!(f, "remove {} without capturing", closed(squares))
            }
            Operation::Send { piece, square, otherwise: rest } => {
                write!(f, "send {} to {}{}", closed(piece), closed(square), otherwise(rest))
            }
            Operation::Change { piece, into } => write!(f, "change {} to {into}", closed(piece)),
            Operation::Set { target, value } => write!(f, "set {target} = {value}"),
            Operation::Bury { piece, square, promotes } => {
                write!(f, "{} {} under {square}", if *promotes { "place" } else { "bury" }, closed(piece))
            }
            Operation::Surface { squares, last_first } => {
                write!(f, "surface {squares}{}", if *last_first { " last first" } else { "" })
            }
            Operation::If { test, then, otherwise: rest } => {
                write!(f, "if {test} {}{}", block(then), otherwise(rest))
            }
            Operation::Each { selection, body } => write!(f, "for each {selection} {}", block(body)),
            Operation::Choose { selection, optional, body } => {
                write!(f, "{}choose {selection} {}", if *optional { "may " } else { "" }, block(body))
            }
            Operation::Store(piece) => write!(f, "store {piece}"),
            Operation::Spend(piece) => write!(f, "spend {piece}"),
            Operation::MoveAgain => f.write_str("move again"),
            Operation::Veto => f.write_str("veto"),
            Operation::Invoke { name, arguments } if arguments.is_empty() => name.fmt(f),
            Operation::Invoke { name, arguments } => write!(f, "{name}({})", Joined(arguments, ", ")),
        }
    }
}
