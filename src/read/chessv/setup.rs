//! What a script sets up, and the order in which its hooks run.

use std::collections::BTreeMap;

use super::Read;
use super::array::Start;
use super::capability::Capability;
use super::choice::Choice;
use super::eval::Scope;
use super::pieces::PieceType;
use super::rules::Rule;
use super::script::{Declaration, Script};
use super::value::{Given, MAX_SIZE, Symmetry, unknown};
use super::variables::{SKIPPED, Variable};
use super::{library, rules};
use crate::diagnostic::{Fault, MOST_FAULTS};
use crate::ir::{Name, Unit, UnitKind};
use crate::source::Span;

/// A script has no loops, but piece types that add each other's moves can multiply without bound.
/// The games of a script share this.
const MAX_STEPS: usize = 2_000_000;
const HOOKS: [&str; 5] =
    ["SetGameVariables", "SetOtherVariables", "AddPieceTypes", "AddRules", "AddEvaluations"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Variables,
    Pieces,
    Rules,
}

pub(super) struct Setup<'a> {
    pub script: &'a Script,
    /// The place for what the base game brings: its name in the script.
    pub origin: Span,
    pub stage: Stage,
    pub files: usize,
    pub ranks: usize,
    pub symmetry: Symmetry,
    pub variables: BTreeMap<String, Variable>,
    pub choices: Vec<Choice>,
    pub pieces: Vec<PieceType>,
    pub capabilities: Vec<Capability>,
    pub rules: Vec<Rule>,
    /// The rules that have been added to the game. Of two that would rewrite a move, the first does.
    pub in_force: Vec<usize>,
    pub warnings: Vec<Fault>,
    /// The script's piece types that are being made, each for the one before it.
    pub making: Vec<&'a str>,
    /// How deep the evaluation is.
    pub depth: usize,
    steps: usize,
}

impl<'a> Setup<'a> {
    pub fn new(script: &'a Script, origin: Span) -> Self {
        Setup {
            script,
            origin,
            stage: Stage::Variables,
            files: 0,
            ranks: 0,
            symmetry: Symmetry::Mirror,
            variables: BTreeMap::new(),
            choices: Vec::new(),
            pieces: Vec::new(),
            capabilities: Vec::new(),
            rules: Vec::new(),
            in_force: Vec::new(),
            warnings: Vec::new(),
            making: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    pub fn warn(&mut self, warning: Fault) {
        if self.warnings.len() < MOST_FAULTS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Read<()> {
        self.steps += steps;
        let most = MAX_STEPS / self.script.games.len().max(10);
        if self.steps > most {
            return Err(Fault::new(span, format!("setting up this game takes more than {most} steps")));
        }
        Ok(())
    }

    /// Runs the script's game of this index. In each hook the base game goes first.
    pub fn run(&mut self, game: usize, choices: &[(String, String)]) -> Read<Start> {
        let (bases, games) = self.lineage(game)?;
        games.iter().try_for_each(|game| check_hooks(game))?;
        self.lay_out(&bases, &games)?;
        self.base_variables(&bases)?;
        games.iter().try_for_each(|game| self.own_variables(game))?;
        self.hook(&games, "SetGameVariables")?;
        self.fill_in(choices)?;
        self.hook(&games, "SetOtherVariables")?;

        self.stage = Stage::Pieces;
        self.base_pieces(&bases)?;
        self.hook(&games, "AddPieceTypes")?;
        self.finish_pieces()?;
        let start = self.start()?;

        self.base_rules(&start)?;
        self.stage = Stage::Rules;
        self.hook(&games, "AddRules")?;
        Ok(start)
    }

    /// The built-in games and then the script's own that a game descends from, each from the oldest.
    fn lineage(&mut self, mut game: usize) -> Read<(Vec<&'static Unit>, Vec<&'a Declaration>)> {
        let (all, mut games) = (&self.script.games, Vec::new());
        let base = loop {
            games.insert(0, &all[game]);
            let base = all[game].base.as_ref().expect("a game has a base");
            match all[..game].iter().rposition(|earlier| earlier.name.text == base.text) {
                Some(earlier) => game = earlier,
                None => break base,
            }
        };
        self.origin = base.span;
        let Some(built_in) = library::find(UnitKind::Game, &base.text) else {
            let known: Vec<String> =
                library::all(UnitKind::Game).map(|unit| library::title(&unit.name.text)).collect();
            let earlier = all[..game].iter().map(|earlier| earlier.name.text.as_str());
            return Err(Fault::new(base.span, format!("`{base}` is not a supported base game"))
                .help(format!(
                    "a game builds on an earlier one in its file, or on one of {}",
                    known.join(", ")
                ))
                .suggest(&base.text, known.iter().map(String::as_str).chain(earlier)));
        };
        let parent = |unit: &&Unit| library::find(UnitKind::Game, &unit.parent.as_ref()?.name.text);
        let mut bases: Vec<_> = std::iter::successors(Some(built_in), parent).collect();
        bases.reverse();
        Ok((bases, games))
    }

    /// The last value that a header gives `name`.
    fn header(&mut self, games: &[&'a Declaration], name: &str) -> Read<Option<Given>> {
        let setting = games.iter().flat_map(|game| &game.header).rfind(|setting| setting.0.text == name);
        setting.map(|(_, value)| self.evaluate(value, &mut Scope::default())).transpose()
    }

    /// The board's size and symmetry, which the header gives where the base game does not.
    fn lay_out(&mut self, bases: &[&Unit], games: &[&'a Declaration]) -> Read<()> {
        let (size, symmetry) = super::base::layout(bases);
        let mut length = |name: &str, fixed: Option<i32>| match (self.header(games, name)?, fixed) {
            (None, Some(fixed)) => Ok(fixed as usize),
            (None, None) => {
                Err(Fault::new(self.origin, format!("this base has no size, so the game needs `{name}`"))
                    .help(format!("add `{name} = 8;` before the hooks")))
            }
            (Some(given), _) => match (given.number()?, fixed) {
                (length, Some(fixed)) if length != fixed => Err(given
                    .fault(format!("the base game fixes `{name}` at {fixed}"))
                    .help("'Generic Chess' takes any size")),
                (length @ 1..=MAX_SIZE, _) => Ok(length as usize),
                _ => Err(given.fault(format!("`{name}` is from 1 to {MAX_SIZE}"))),
            },
        };
        let (files, ranks) =
            (length("NumFiles", size.map(|it| it.0))?, length("NumRanks", size.map(|it| it.1))?);
        (self.files, self.ranks) = (files, ranks);
        match (self.header(games, "Symmetry")?, symmetry) {
            (Some(given), None) => self.symmetry = given.symmetry()?,
            (given, Some(fixed)) => {
                self.symmetry = fixed;
                if let Some(given) = given
                    && given.symmetry()? != fixed
                {
                    self.warn(Fault::warning(
                        given.span,
                        "this changes nothing: the base game fixes the symmetry",
                    ));
                }
            }
            (None, None) => self.warn(Fault::warning(
                self.origin,
                "this base needs a `Symmetry`; `MirrorSymmetry` is assumed",
            )),
        }
        Ok(())
    }

    fn own_variables(&mut self, game: &'a Declaration) -> Read<()> {
        game.variables.iter().try_for_each(|(sort, name)| self.declare(sort, name))?;
        let passed_over = |name: &Name| {
            SKIPPED.iter().chain(&["NumFiles", "NumRanks", "Symmetry"]).any(|it| *it == name.text)
        };
        for (name, value) in game.header.iter().filter(|setting| !passed_over(&setting.0)) {
            if !self.variables.contains_key(&name.text) {
                let known = self.variables.keys().map(String::as_str).chain(SKIPPED);
                return Err(unknown(
                    name,
                    "setting of this game",
                    known.chain(["NumFiles", "NumRanks", "Symmetry"]),
                ));
            }
            let given = self.evaluate(value, &mut Scope::default())?;
            self.set_variable(name, given)?;
            let message =
                format!("`{name}` is read as if it were in `SetGameVariables`; ChessV may ignore it here");
            self.warn(Fault::warning(name.span, message));
        }
        Ok(())
    }

    fn hook(&mut self, games: &[&'a Declaration], name: &str) -> Read<()> {
        for hook in games.iter().flat_map(|game| &game.hooks).filter(|hook| hook.name.text == name) {
            self.execute(&hook.body, &mut Scope::default())?;
        }
        Ok(())
    }
}

fn check_hooks(game: &Declaration) -> Read<()> {
    for hook in &game.hooks {
        if !HOOKS.contains(&hook.name.text.as_str()) {
            return Err(unknown(&hook.name, "hook of a game", HOOKS));
        }
        let changes_rules = |name: &&Name| {
            rules::GAME_FUNCTIONS
                .iter()
                .chain(super::pieces::FUNCTIONS)
                .any(|function| function.0 == name.text)
        };
        if let Some(name) =
            hook.names.iter().filter(|_| hook.name.text == "AddEvaluations").find(changes_rules)
        {
            let fault = Fault::new(name.span, format!("`{name}` is not supported in `AddEvaluations`"));
            return Err(
                fault.help("that hook is about ChessV's search, and is not run; move this to `AddRules`")
            );
        }
    }
    Ok(())
}
