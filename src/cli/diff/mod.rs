//! The `diff` command: looks for a position in which two games differ, or a game and an engine.

mod difference;
mod engines;
mod games;
mod report;
mod shrink;
mod uci;

use std::time::Duration;

use clap::Args;
use heterodox::{Engine, Recipe};

use self::difference::Effort;
use crate::output::{Output, Reply};
use crate::player::counts_within;
use crate::setup::{Setup, load};
use crate::solve::duration;
use crate::threads::Threads;

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    position: Setup,
    /// The other game; with --against-with, by default the first again
    #[arg(value_name = "OTHER", required_unless_present_any = ["engine_command", "against_with"])]
    other: Option<String>,
    /// What to add to the other game, in place of what --with adds to both
    #[arg(long, value_name = "NAME_OR_FILE,...", value_delimiter = ',')]
    against_with: Option<Vec<String>>,
    /// Compare the game with the UCI engine that this command line starts
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["other", "against_with"])]
    engine_command: Option<String>,
    /// A UCI option, such as VariantPath=my.ini; UCI_Variant is the game's name unless it is given
    #[arg(long, value_name = "NAME=VALUE", requires = "engine_command", value_parser = option)]
    engine_option: Vec<(String, String)>,
    /// How long to wait for each of the engine's answers
    #[arg(long, value_name = "SECONDS", requires = "engine_command", default_value = "30", value_parser = duration)]
    engine_timeout: Duration,
    /// How many games to play; by default 200, or 20 with an engine
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Follow every line this far from the start; by default as far as is quick
    #[arg(long, value_name = "HALF_MOVES", value_parser = clap::value_parser!(u8).range(1..=64))]
    depth: Option<u8>,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|_| !text.contains(char::is_control));
    parts.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned())).ok_or("expected NAME=VALUE")
}

pub fn run(args: &Diff, engine: Engine, out: &mut Output) -> Reply {
    args.threads.start()?;
    let (game, first) = (&args.position.game, args.position.set_up(engine)?);
    let effort = |most_leaves, games| {
        let depth =
            args.depth.map_or_else(|| counts_within(&first, most_leaves).map(|it| it.len() as u8), Ok);
        depth.map(|depth| Effort { depth, games: args.games.unwrap_or(games) as usize, seed: args.seed })
    };
    let own = name(&game.variant, game.with.names());
    if let Some(command) = &args.engine_command {
        let mut peer = uci::Peer::start(command, args.engine_timeout)?;
        peer.configure(first.variant().name(), &args.engine_option)?;
        let from_start = args.position.fen.is_none() && args.position.play.is_none();
        let effort = effort(1_000_000, 20)?;
        let finding = engines::compare(&first, from_start, &mut peer, effort)?;
        return report::print([&own, peer.name()], &finding, effort, out);
    }
    let other = args.other.as_deref().unwrap_or(&game.variant);
    let added: Vec<&str> = match &args.against_with {
        Some(names) => names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect(),
        None => game.with.names().collect(),
    };
    let recipe = added.iter().copied().fold(Recipe::named(other), Recipe::with).engine(engine);
    let second = args.position.position(&load(&recipe)?, None)?;
    let effort = effort(50_000, 200)?;
    let finding = games::compare([first, second], effort)?;
    report::print([&own, &name(other, added.into_iter())], &finding, effort, out)
}

/// As the user wrote it: two files may well call their games the same.
fn name<'a>(game: &str, additions: impl Iterator<Item = &'a str>) -> String {
    let additions: Vec<&str> = additions.collect();
    if additions.is_empty() { game.to_owned() } else { format!("{game} with {}", additions.join(", ")) }
}
