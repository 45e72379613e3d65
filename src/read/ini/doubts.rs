//! Names each setting that is not honoured, or that the engine plays in a way of its own.

use super::config::{Config, SIDES};
use super::keys::{self, Sort};
use crate::diagnostic::Fault;

pub(super) fn of(config: &Config) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, sort) in keys::options() {
        match (*sort, config.text(key)) {
            (Sort::Unsupported(idle), Some(value)) if value != idle && !value.is_empty() => {
                faults.push(Fault::new(config.span(key), format!("`{key}` is not supported")));
            }
            (Sort::Unjudged(idle), Some(value)) if value != idle => {
                let message = format!("`{key}` is left out; it changes no move, only some results");
                faults.push(Fault::warning(config.span(key), message));
            }
            _ => {}
        }
    }
    if config.text("wallingRule") == Some("edge") {
        faults.push(Fault::new(config.span("wallingRule"), "`wallingRule = edge` is not supported"));
    }
    let has_walls = config.text("startFen").is_some_and(|fen| fen.contains('*'));
    let promoted = |key: &str| config.paired("promotedPieceType", key);
    let targets = || config.types.iter().filter_map(|it| promoted(&it.key));
    let is_set = |key: &str| config.text(key).is_some_and(|it| it != "none");
    let pass = ["passWhite", "passBlack", "passOnStalemateWhite", "passOnStalemateBlack"];
    let pass = pass.into_iter().find(|it| config.on(it));
    let petrifies = config.on("petrifyBlastPieces") || !config.list("petrifyOnCaptureTypes", "").is_empty();
    // The built-in games' own regions keep their pieces far from the enemy's king.
    let region = config
        .types
        .iter()
        .filter(|it| it.key != "king")
        .flat_map(|it| SIDES.map(|side| keys::mobility(&it.key, side)));
    let region = region.into_iter().find(|key| config.span(key) != config.header);
    let bans_checks = !config.stays_on("checking") || !config.stays_on("dropChecks");
    let differences = [
        (
            region.as_deref().unwrap_or_default(),
            region.is_some()
                && (bans_checks && config.has("king") || config.text("wallingRule") == Some("arrow")),
            "a piece checks and shoots only within its region here; Fairy-Stockfish overlooks the region for arrows and forbidden checks",
        ),
        (
            "wallingRule",
            is_set("wallingRule") && (pass.is_some() || config.on("pieceDrops")),
            "a pass or a drop places its wall here; in Fairy-Stockfish it has no choice of wall",
        ),
        (
            pass.unwrap_or_default(),
            pass.is_some() && config.has("pawn") && !config.has("king") && config.number("nMoveRule", 50) > 0,
            "a pass never restarts the move count here; without a `king`, Fairy-Stockfish may take it for a pawn's move",
        ),
        (
            "immobilityIllegal",
            config.on("immobilityIllegal") && (has_walls || is_set("wallingRule") || petrifies),
            "only the edge of the board makes a piece immobile here; in Fairy-Stockfish walls do too",
        ),
        (
            "flipEnclosedPieces",
            is_set("flipEnclosedPieces") && (config.has("king") || config.on("extinctionPseudoRoyal")),
            "check is judged after the flips here; Fairy-Stockfish judges it without them",
        ),
        (
            "pieceDemotion",
            config.on("pieceDemotion")
                && config.on("capturesToHand")
                && !config.list("promotionPieceTypesWhite", "").is_empty(),
            "a pawn that has promoted by `promotionPieceTypes` is never demoted here; in Fairy-Stockfish it can be",
        ),
        (
            "wallingRule",
            is_set("wallingRule") && targets().next().is_some(),
            "a move that promotes through `promotedPieceType` places its wall here; in Fairy-Stockfish it has no choice of wall",
        ),
        (
            "connectPieceTypes",
            config.text("connectPieceTypes") == Some("*"),
            "`*` stands for all types here, as documented; written out, it makes Fairy-Stockfish see no line",
        ),
        (
            "enclosingDrop",
            config.text("enclosingDrop") == Some("anyside"),
            "`anyside` drops come from all four edges here, as documented; Fairy-Stockfish plays them differently",
        ),
        (
            "enclosingDrop",
            config.text("enclosingDrop") == Some("reversi") && has_walls,
            "a wall ends an enclosed line here; Fairy-Stockfish encloses across walls",
        ),
        (
            "promotedPieceType",
            targets().any(|it| promoted(it).is_some()),
            "a piece promotes once here; in Fairy-Stockfish it can promote again, and forgets what it was",
        ),
        (
            "promotedPieceType",
            targets().any(|it| !config.has(it)),
            "a promotion to a type without a letter is left out; in Fairy-Stockfish it gives a piece that cannot move",
        ),
    ];
    let differences = differences.into_iter().filter(|it| it.1);
    faults.extend(differences.map(|(key, _, message)| Fault::warning(config.span(key), message)));
    faults
}
