//! Runs a game's header and hooks, in ChessV's order.

use super::eval::Scope;
use super::fault::{Read, unknown};
use super::script::Declaration;
use super::setup::{Setup, Stage};
use super::start::Start;
use super::value::{Given, MAX_SIZE};
use super::variables::SKIPPED;
use super::{base, library, piece_type, rules};
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit, UnitKind};

const HOOKS: [&str; 5] =
    ["SetGameVariables", "SetOtherVariables", "AddPieceTypes", "AddRules", "AddEvaluations"];

impl<'a> Setup<'a> {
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
        let (size, symmetry) = base::layout(bases);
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
            rules::GAME_FUNCTIONS.iter().chain(piece_type::FUNCTIONS).any(|function| function.0 == name.text)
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
