//! The statements of a game or a condition.

use super::{Read, Rule, Tree, action, expr, piece, unquoted};
use crate::diagnostic::either;
use crate::ir::{
    Aspect, Banned, Body, Castle, Castler, Definition, Holds, Item, Memory, Name, Parameter, Phase, Shared,
    Sharing, Statement, Word,
};

/// A statement, and those that it holds: what a piece declares belongs to its unit.
pub(super) fn items(tree: &Tree) -> Read<Vec<Item>> {
    let inner = |part: &Tree| {
        let declares =
            matches!(part.rule(), Rule::setting | Rule::likeness | Rule::named_path | Rule::definition);
        let is_rule = matches!(part.rule(), Rule::shared_rule | Rule::ban | Rule::effect);
        tree.rule() == Rule::piece && (declares || is_rule)
    };
    let item = |part: Tree| {
        let statement = match part.rule() {
            Rule::likeness => likeness(tree.get(Rule::name).lowercase(), &part),
            _ => read(&part)?,
        };
        Ok(Item { statement, span: part.span(), origin: 0 })
    };
    [tree.clone()].into_iter().chain(tree.parts().filter(inner)).map(item).collect()
}

fn likeness(kind: Name, rule: &Tree) -> Statement {
    let aspect = if rule.has(Rule::k_counts) { Aspect::Role } else { Aspect::Figure };
    Statement::Likeness { kind, aspect, model: rule.get(Rule::name).lowercase() }
}

/// What an `if` or its `else` holds.
fn branch(tree: &Tree) -> Read<Vec<Item>> {
    if tree.rule() == Rule::conditional {
        return items(tree);
    }
    let mut all = Vec::new();
    for part in tree.parts().filter(|part| !matches!(part.rule(), Rule::open | Rule::close)) {
        if [Rule::uses, Rule::setting].into_iter().any(|it| part.rule() == it || part.has(it)) {
            return Err(part.fault("this cannot depend on a parameter").help("move it out of the `if`"));
        }
        all.extend(items(&part)?);
    }
    Ok(all)
}

pub(super) fn read(tree: &Tree) -> Read<Statement> {
    let name = |index| tree.nth(Rule::name, index).lowercase();
    let number = |index| expr::number(&tree.nth(Rule::number, index));
    let value = || expr::nth(tree, 0);
    let guard = expr::guard(tree)?;
    Ok(match tree.rule() {
        Rule::board => Statement::Board { files: number(0)?, ranks: number(1)? },
        Rule::levels => Statement::Levels(word(tree), number(0)?),
        Rule::layout => Statement::Rings,
        Rule::placing => Statement::Placing(name(0), value()?),
        Rule::holes => Statement::Holes(value()?),
        Rule::wrap => Statement::Wrap(word(tree)),
        Rule::first_rank => Statement::FirstRank(number(0)?),
        Rule::symmetry => Statement::Symmetry(word(tree)),
        Rule::link => {
            let ends =
                |edge: Tree| (edge.nth(Rule::square, 0).lowercase(), edge.nth(Rule::square, 1).lowercase());
            Statement::Link { name: name(0), edges: tree.all(Rule::edge).map(ends).collect() }
        }
        Rule::start => Statement::Start(unquoted(&tree.get(Rule::string))),
        Rule::player => Statement::Player {
            name: name(0),
            letter: tree.find(Rule::letter).map(|it| it.verbatim()),
            // The name may be such a word too.
            facing: tree
                .parts()
                .filter_map(|part| Word::from_word(part.text()))
                .next_back()
                .expect("the grammar asks for it"),
        },
        Rule::team => Statement::Team { members: expr::names(tree), out_separately: tree.has(Rule::k_out) },
        Rule::elimination => Statement::Elimination(action::block(&tree.get(Rule::block))?),
        Rule::removal if tree.has(Rule::k_castling) => Statement::RemoveCastling,
        Rule::removal => Statement::RemovePiece(name(0)),
        Rule::zone | Rule::definition => Statement::Definition(definition(tree)?),
        Rule::setting => Statement::Parameter(Parameter {
            name: name(0),
            holds: if tree.has(Rule::names) { Holds::OneOf(expr::names(tree)) } else { Holds::Type(name(1)) },
            default: expr::optional(tree, Rule::expr)?,
        }),
        Rule::conditional => {
            let otherwise = tree.has(Rule::k_else).then(|| tree.parts().next_back()).flatten();
            let otherwise = otherwise.as_ref().map(branch).transpose()?.unwrap_or_default();
            Statement::Conditional { test: value()?, then: branch(&tree.get(Rule::statements))?, otherwise }
        }
        Rule::named_goal => Statement::NamedGoal { name: tree.get(Rule::title).lowercase(), test: value()? },
        Rule::ruling => Statement::Ruling {
            reason: name(0),
            verdict: tree.word(),
            after: expr::optional(tree, Rule::sum)?,
            guard,
        },
        Rule::memory => Statement::Memory(Memory {
            keeper: tree
                .parts()
                .nth(1)
                .filter(|part| part.rule() != Rule::name)
                .and_then(|part| Word::from_word(part.text())),
            name: name(0),
            holds: name(1),
            initial: expr::optional(tree, Rule::expr)?,
            mark: tree.find(Rule::string).as_ref().map(unquoted),
        }),
        Rule::file_names => {
            Statement::FileNames(tree.all(Rule::file_name).map(|it| it.lowercase()).collect())
        }
        Rule::square_names => {
            let names = tree.all(Rule::string).map(|it| unquoted(&it));
            Statement::SquareNames(tree.all(Rule::square).map(|it| it.lowercase()).zip(names).collect())
        }
        Rule::by_file => Statement::RanksByFile,
        Rule::drop => {
            let mut names = tree.all(Rule::name).map(|it| it.lowercase());
            let kind = if tree.has(Rule::k_any) { None } else { names.next() };
            Statement::Drop {
                kind,
                face: names.next(),
                freely: tree.has(Rule::k_freely),
                unmoved: if tree.has(Rule::k_unmoved) {
                    Some(true)
                } else {
                    tree.has(Rule::k_moved).then_some(false)
                },
                zone: expr::optional(tree, Rule::sum)?,
            }
        }
        Rule::pass => Statement::Pass(guard),
        Rule::neutrals if tree.has(Rule::k_moving) => Statement::MovingEnemies,
        Rule::neutrals => Statement::NeutralPieces,
        Rule::protect => Statement::Protect(word(tree)),
        Rule::check => Statement::Check(guard.expect("`check` has a guard")),
        Rule::piece => Statement::Piece(piece::read(tree)?),
        Rule::castle => Statement::Castle(Box::new(Castle {
            king: castler(&tree.nth(Rule::castler, 0)),
            partner: castler(&tree.nth(Rule::castler, 1)),
            only: tree.find(Rule::name).map(|side| side.lowercase()),
        })),
        Rule::named_path => Statement::NamedPath { name: name(0), path: piece::path(&tree.get(Rule::path))? },
        Rule::more_choices => Statement::MoreChoices(value()?),
        Rule::shared_rule if let Some(rule) = tree.find(Rule::likeness) => match tree.find(Rule::name) {
            Some(kind) if !tree.has(Rule::sum) => likeness(kind.lowercase(), &rule),
            _ => return Err(rule.fault("this is said of one kind, wherever it stands")),
        },
        Rule::shared_rule => Statement::Shared(Box::new(shared(tree)?)),
        Rule::capture_table => Statement::CaptureTable(piece::table(tree)),
        Rule::ban => {
            let subject = match tree.word() {
                Some(event) => Banned::Event(event),
                None if tree.has(Rule::k_reach) => Banned::Reach,
                None if tree.has(Rule::k_observation) => Banned::Observation,
                None => Banned::Promotion,
            };
            Statement::Ban { subject, guard }
        }
        Rule::continuation => Statement::Continuation { model: value()?, guard },
        Rule::effect => {
            let actions = action::block(&tree.get(Rule::block))?;
            let phase = tree.find(Rule::name).as_ref().map(phase).transpose()?;
            Statement::Effect { event: word(tree), phase, guard, actions }
        }
        Rule::requirement => Statement::Requirement(value()?),
        Rule::preference => Statement::Preference {
            score: value()?,
            moment: tree.word(),
            sparing: tree.has(Rule::number).then(|| number(0)).transpose()?,
            guard,
        },
        Rule::ending => {
            let count = tree.has(Rule::number).then(|| number(0)).transpose()?;
            Statement::Ending { ending: word(tree), count, verdict: tree.word() }
        }
        Rule::goal => Statement::Goal { verdict: word(tree), guard: guard.expect("a goal has a guard") },
        Rule::count_start => Statement::CountStart(value()?),
        Rule::progress => Statement::Progress(guard.expect("`progress` has a guard")),
        _ => return Err(tree.fault("this is not a statement")),
    })
}

fn word<W: Word>(tree: &Tree) -> W {
    tree.word().expect("the grammar allows only these words")
}

fn phase(name: &Tree) -> Read<Phase> {
    Phase::from_word(name.text()).ok_or_else(|| {
        let fault = name.fault(format!("there is no phase named `{}`", name.text()));
        fault.help(format!("the phases are {}", either(Phase::words())))
    })
}

fn definition(tree: &Tree) -> Read<Definition> {
    let parameter = |it: Tree| (it.nth(Rule::name, 0).lowercase(), it.nth(Rule::name, 1).lowercase());
    Ok(Definition {
        definer: word(tree),
        name: tree.get(Rule::name).lowercase(),
        parameters: tree
            .all(Rule::parameters)
            .flat_map(|list| list.all(Rule::parameter))
            .map(parameter)
            .collect(),
        holds: tree.all(Rule::name).nth(1).map(|ty| ty.lowercase()),
        body: match tree.find(Rule::block) {
            Some(block) => Body::Actions(action::block(&block)?),
            None => Body::Value(expr::nth(tree, 0)?),
        },
    })
}

fn castler(tree: &Tree) -> Castler {
    Castler {
        kind: tree.first().lowercase(),
        from: expr::corners(&tree.get(Rule::area)),
        to: tree.get(Rule::square).lowercase(),
    }
}

fn shared(tree: &Tree) -> Read<Shared> {
    let rule = tree.parts().next_back().expect("a shared rule ends with what it shares");
    let how = match rule.rule() {
        Rule::borrowing => Sharing::MovesAs { models: expr::nth(&rule, 0)?, guard: expr::guard(&rule)? },
        Rule::remote => Sharing::CapturesFrom { square: expr::nth(&rule, 0)?, guard: expr::guard(&rule)? },
        _ => Sharing::Moves { movement: piece::movement(&rule, false)?, also: tree.has(Rule::k_also) },
    };
    let kind = tree.find(Rule::name).map(|kind| kind.lowercase());
    Ok(Shared { kind, zone: expr::optional(tree, Rule::sum)?, how })
}
