//! Checks a game's statements and files each under its step.

mod action;
mod analysis;
mod built_in;
mod castling;
mod claims;
mod conversion;
mod endings;
mod expr;
mod kinds;
mod names;
mod path;
mod pieces;
mod players;
mod preference;
mod scope;
mod setting;
mod sides;
mod start;
mod tables;

use self::claims::Claims;
use self::scope::{Checked, Context, Names, Removal, Scope, type_named};
use super::action::{Action, Operation, flatten};
use super::code::{Code, Op, Type, slot};
use super::{CheckBy, Continuation, Effect, Endings, Hindrance, Movement, Question, Rule, Rules, Setting};
use crate::board::{BySidedKind, Field, Kind, Set, Wide};
use crate::diagnostic::Fault;
use crate::ir::{self, Banned, Body, Definer, Event, Game, Item, Phase, Protection, Statement, Verdict};
use crate::source::Span;

/// `None` if there were errors.
pub(crate) fn compile(game: &Game, faults: &mut Vec<Fault>) -> Option<Rules> {
    let mut names = names::names(game).map_err(|fault| faults.push(fault)).ok()?;
    let (setting, start) = setting::setting(game, &names, faults).map_err(|fault| faults.push(fault)).ok()?;
    names::initialise(game, &mut names, &setting).map_err(|fault| faults.push(fault)).ok()?;
    let mut compiler = Compiler {
        game,
        names: &names,
        setting: &setting,
        rules: blank_rules(setting.clone(), start, &names, game),
        claims: Claims::default(),
        shared_movements: Vec::new(),
        displaced: Vec::new(),
        reach_bans: Vec::new(),
        promotion_ban: Code::truth(false),
        more_choices: Vec::new(),
        dropped: Vec::new(),
        warnings: Vec::new(),
    };
    for item in &game.items {
        faults.extend(compiler.item(item).err());
    }
    faults.append(&mut compiler.warnings);
    let Rules { observation_bans, move_bans, endings, .. } = &compiler.rules;
    let idle = observation_bans
        .iter()
        .chain(move_bans)
        .chain(endings.goals.iter().map(|goal| &goal.1))
        .filter(|rule| rule.code.is_false());
    faults.extend(idle.map(|rule| Fault::warning(rule.span, "this rule can never apply")));
    (!faults.iter().any(Fault::is_error)).then(|| compiler.finish())
}

fn blank_rules(setting: Setting, start: ir::Name, names: &Names, game: &Game) -> Rules {
    let kinds = setting.kinds.len();
    Rules {
        setting,
        sources: game.sources.clone(),
        costliest: None,
        start,
        piece_spans: Vec::new(),
        zones: Vec::new(),
        memories: names.memories.clone(),
        attributes: names.attributes.clone(),
        movements: vec![Vec::new(); kinds],
        notes: names.notes.len(),
        labels: names.labels.clone(),
        castlings: Default::default(),
        rights: Default::default(),
        recalls: false,
        observes: false,
        waiting_pieces: Vec::new(),
        droppers: Vec::new(),
        borrowings: Vec::new(),
        capture_origins: Vec::new(),
        drops: Vec::new(),
        moves_enemies: false,
        pass: Code::truth(false),
        protection: Protection::Each,
        checks: Vec::new(),
        paths_rewrite: false,
        promotion_changes_royalty: false,
        effects_capture: false,
        bans_ask_victims: false,
        effects_ask_victims: false,
        has_hands: false,
        has_walls: false,
        has_double_moves: false,
        passing_slots: 0,
        observation_bans: Vec::new(),
        move_bans: Vec::new(),
        continuation: None,
        promotions: vec![Vec::new(); kinds],
        effects: Vec::new(),
        requirements: Vec::new(),
        preferences: Vec::new(),
        player_goals: Vec::new(),
        eliminations: Vec::new(),
        named_goals: Vec::new(),
        questions: Vec::new(),
        endings: Endings {
            checkmate: Verdict::Lose,
            stalemate: Verdict::Draw,
            repetition: None,
            move_count: None,
            perpetual_check: None,
            progress_after: None,
            progress: event_test(Event::Capture),
            goals: Vec::new(),
            count_start: None,
            rulings: Vec::new(),
            insufficient_material: false,
        },
        initial_squares: BySidedKind::new(kinds, |_| Wide::EMPTY),
        unmoved_squares: BySidedKind::new(kinds, |_| Wide::EMPTY),
        check_by: CheckBy::RoyalCaptures,
        revives: false,
    }
}

struct Compiler<'a> {
    game: &'a Game,
    names: &'a Names<'a>,
    setting: &'a Setting,
    rules: Rules,
    claims: Claims<'a>,
    /// Movements of `any piece` or of any piece of one kind, and when they displace its own.
    shared_movements: Vec<(Option<Kind>, Movement)>,
    displaced: Vec<(Option<Kind>, Rule)>,
    reach_bans: Vec<ReachBan>,
    promotion_ban: Code,
    more_choices: Vec<Kind>,
    /// The kinds that are dropped, each with whether it then counts as unmoved, if that is said.
    dropped: Vec<(Kind, Option<bool>, Span)>,
    warnings: Vec<Fault>,
}

struct ReachBan {
    only: Option<Kind>,
    rule: Rule,
    /// The same ban in the smallest parts that can be pointed at.
    cells: Vec<Rule>,
}

fn event_test(event: Event) -> Code {
    let exists = |slot| Code::slot(slot, Type::Piece).exists();
    match event {
        Event::Move => Code::truth(true),
        Event::Capture => exists(slot::VICTIM),
        Event::Quiet => exists(slot::VICTIM).negated(),
        Event::Castling => exists(slot::PARTNER),
        Event::Drop => exists(slot::DEPARTING).negated().and(exists(slot::MOVER)),
    }
}

/// The phase of an effect that names none follows from the first thing it does.
fn natural_phase(actions: &[Action]) -> Phase {
    let phase = |action: &&Action| match action.operation {
        Operation::Remove(_) | Operation::Capture(_) => Some(Phase::Removal),
        Operation::Send { .. } => Some(Phase::Return),
        Operation::Place { .. } | Operation::Bury { .. } => Some(Phase::Rebirth),
        Operation::Change { field, .. } if field != Field::KIND && field != Field::SIDE => {
            Some(Phase::Settle)
        }
        Operation::Change { ref piece, .. } if piece.is_slot(slot::MOVER) => Some(Phase::Morph),
        Operation::Change { .. } => Some(Phase::Change),
        Operation::Remember { .. }
        | Operation::Note { .. }
        | Operation::Surface { .. }
        | Operation::Veto
        | Operation::Choose { .. }
        | Operation::ChooseKind { .. }
        | Operation::Hand { .. }
        | Operation::MoveAgain => Some(Phase::Settle),
        Operation::If { .. } | Operation::Each { .. } => None,
    };
    flatten(actions).iter().find_map(phase).unwrap_or(Phase::Settle)
}

impl<'a> Compiler<'a> {
    fn scope(&self, context: Context) -> Scope<'a> {
        Scope::new(self.setting, self.names, context)
    }

    fn item(&mut self, item: &'a Item) -> Checked<()> {
        let span = item.span;
        let mut scope = self.scope(Context::MOVE);
        let rule = |code| Rule { code, span };
        match &item.statement {
            Statement::Definition(definition) if item.origin != Game::PRELUDE => {
                self.definition(definition)?
            }
            Statement::Piece(piece) => self.piece(piece)?,
            Statement::Likeness { kind, aspect, model } => {
                scope.kind(kind)?;
                (*aspect == ir::Aspect::Role).then(|| scope.kind(model)).transpose()?;
            }
            Statement::Castle(castle) => {
                let is_later =
                    |it: &Item| it.origin > item.origin && matches!(it.statement, Statement::Holes(_));
                let castlings =
                    castling::declared(castle, &scope, self.game.items.iter().any(is_later), span)?;
                if !castlings.is_empty() {
                    self.castlings(castlings, span)
                }
            }
            Statement::Shared(shared) => self.shared(shared, item)?,
            Statement::CaptureTable(table) => {
                let (actions, bans) = tables::captures(table, &scope)?;
                self.rules.effects.push(Effect { event: Event::Capture, phase: Phase::Removal, actions });
                self.rules.move_bans.extend(bans);
            }
            Statement::Ban { subject: Banned::Reach, guard } => {
                let rule = rule(self.scope(Context::REACH).guard(guard)?);
                self.reach_bans.push(ReachBan { only: None, cells: vec![rule.clone()], rule })
            }
            Statement::Ban { subject: Banned::Observation, guard } => {
                let ban = rule(self.scope(Context::OBSERVATION).guard(guard)?);
                self.rules.observation_bans.push(ban);
            }
            Statement::Ban { subject: Banned::Promotion, guard } => {
                self.promotion_ban = self.promotion_ban.clone().or(scope.guard(guard)?)
            }
            Statement::Ban { subject: Banned::Event(event), guard } => {
                self.rules.move_bans.push(rule(event_test(*event).and(scope.guard(guard)?)));
            }
            Statement::Continuation { model, guard } => {
                self.claims.claim("how a capture goes on", item, self.game)?;
                let continuation = Continuation {
                    model: scope.typed(model, Type::Piece)?,
                    arrival: scope.guard(guard)?,
                    span,
                };
                if self.rules.continuation.replace(continuation).is_some() {
                    return Err(Fault::new(span, "a capture can go on only once"));
                }
            }
            Statement::Effect { event, phase, guard, actions } => {
                let test = event_test(*event).and(scope.guard(guard)?);
                let phase = match phase {
                    Some(phase) => *phase,
                    None => {
                        natural_phase(&Scope { removal: Removal::Plain, ..scope.clone() }.actions(actions)?)
                    }
                };
                scope.removal = match (phase, event) {
                    // What a capture removes besides is no further capture, or an explosion would never end.
                    (Phase::Removal, Event::Capture) => Removal::Plain,
                    (Phase::Removal, _) => Removal::Captures,
                    _ => Removal::TooLate,
                };
                let then = scope.actions(actions)?;
                self.claims.of_actions(&then, item, self.game)?;
                let actions =
                    vec![Action { operation: Operation::If { test, then, otherwise: Vec::new() }, span }];
                self.rules.effects.push(Effect { event: *event, phase, actions });
            }
            Statement::Requirement(test) => {
                self.rules.requirements.push(rule(scope.typed(test, Type::Truth)?))
            }
            Statement::Preference { score, moment, sparing, guard } => {
                self.preference(score, *moment, sparing.map(|it| it.max(0) as usize), guard, span)?
            }
            Statement::Ruling { reason, verdict, after, guard } => {
                self.ruling(reason, *verdict, after, guard, span)?
            }
            Statement::NamedGoal { name, test } => {
                let test = self.question(rule(scope.typed(test, Type::Truth)?));
                self.rules.named_goals.push((name.text.clone(), test));
            }
            Statement::Ending { ending, count, verdict } => self.ending(*ending, *count, *verdict, span)?,
            Statement::Goal { verdict, guard } if let Some(players) = scope.players() => {
                self.player_goal(players, *verdict, guard, span)?
            }
            Statement::Elimination(actions) => self.elimination(actions)?,
            Statement::Goal { verdict, guard } => {
                let goal = rule(self.scope(Context::GOAL).typed(guard, Type::Truth)?);
                self.rules.endings.goals.push((*verdict, goal));
            }
            Statement::Drop { kind, face, freely, unmoved, zone } => {
                let faces = self.drops(kind, face, *freely, zone, span)?;
                self.dropped.retain(|it| !faces.contains(&it.0));
                self.dropped.extend(faces.into_iter().map(|face| (face, *unmoved, span)));
            }
            Statement::MoreChoices(kinds) => self.more_choices.extend(scope.fixed_kinds(kinds)?),
            Statement::NamedPath { name, path } => path::check(&scope, name, path)?,
            Statement::Pass(guard) => {
                self.rules.pass = self.rules.pass.clone().or(self.scope(Context::GOAL).guard(guard)?)
            }
            Statement::MovingEnemies => self.rules.moves_enemies = true,
            Statement::Protect(which) => self.rules.protection = *which,
            Statement::Check(test) => {
                let test = self.scope(Context::CHECK).typed(test, Type::Truth)?;
                self.rules.checks.push(rule(test));
            }
            Statement::CountStart(plies) => {
                let plies = rule(self.scope(Context::GOAL).typed(plies, Type::Number)?);
                self.rules.endings.count_start = Some(self.question(plies));
            }
            Statement::Progress(test) => self.progress(scope.typed(test, Type::Truth)?, span),
            _ => {}
        }
        Ok(())
    }

    /// Checks a definition whether or not a rule uses it.
    fn definition(&mut self, definition: &'a ir::Definition) -> Checked<()> {
        let mut scope =
            self.scope(if definition.definer == Definer::Zone { Context::ZONE } else { Context::ANY });
        scope.calls.push(&definition.name);
        for (name, ty) in &definition.parameters {
            let ty = type_named(ty)?;
            let any_value = match ty {
                Type::Squares => Code::new(Op::Occupied, ty, []),
                Type::Kinds => Code::new(Op::Kinds, ty, []),
                _ => Code::slot(slot::HERE, ty),
            };
            scope.locals.push((&name.text, any_value));
        }
        match &definition.body {
            Body::Value(value) if definition.definer == Definer::Zone => {
                let squares = scope.for_each_side(value)?;
                self.rules.zones.push((definition.name.text.clone(), squares));
                Ok(())
            }
            Body::Value(value) => scope.value_of(definition, value).map(drop),
            Body::Actions(actions) => scope.actions(actions).map(drop),
        }
    }

    fn question(&mut self, rule: Rule) -> Question {
        self.rules.questions.push(rule);
        Question(self.rules.questions.len() - 1)
    }

    fn finish(mut self) -> Rules {
        self.renew_dropped_pieces();
        self.setting.players.iter().for_each(|players| self.take_turns(players));
        let notes = self.names.taken.get().map_or(self.rules.notes, |taken| taken + 1);
        let mut rules =
            Rules { notes, costliest: self.names.costliest.get().map(|(_, span)| span), ..self.rules };
        for (kind, movements) in rules.movements.iter_mut().enumerate() {
            let applies = |only: &Option<Kind>| only.is_none_or(|only| usize::from(only) == kind);
            let hinder = |movements: &mut [Movement], hindrance, whole: &Rule, parts: &[Rule]| {
                for movement in movements.iter_mut().filter(|movement| !movement.drops) {
                    movement.guard = movement.guard.clone().and(whole.code.clone().negated());
                    movement.hindrances.extend(parts.iter().map(|part| (hindrance, part.clone())));
                }
            };
            for (_, rule) in self.displaced.iter().filter(|it| applies(&it.0)) {
                hinder(movements, Hindrance::Displaced, rule, std::slice::from_ref(rule));
            }
            movements.extend(self.shared_movements.iter().filter(|it| applies(&it.0)).map(|it| it.1.clone()));
            for ban in self.reach_bans.iter().filter(|ban| applies(&ban.only)) {
                hinder(movements, Hindrance::Barred, &ban.rule, &ban.cells);
            }
        }
        // Castling is no movement, so the bans on reach come to it as bans on the move.
        for ReachBan { only, rule: ban, .. } in
            self.reach_bans.into_iter().filter(|it| !it.rule.code.is_false())
        {
            if rules.castlings.iter().flatten().any(|it| only.is_none_or(|only| it.king.sided.kind() == only))
            {
                rules.move_bans.push(Rule { code: event_test(Event::Castling).and(ban.code), ..ban });
            }
        }
        for promotion in rules.promotions.iter_mut().flatten() {
            for &kind in self.more_choices.iter().filter(|_| !promotion.forced) {
                let joins = promotion.choices.len() > 1 && !promotion.choices.contains(&kind);
                promotion.choices.extend(joins.then_some(kind));
            }
            promotion.guard = promotion.guard.clone().and(self.promotion_ban.clone().negated());
        }
        rules.effects.sort_by_key(|effect| effect.phase);
        analysis::finish(&mut rules);
        rules
    }
}
