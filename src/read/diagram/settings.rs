//! The `key=value` lines. A key that affects the rules is honoured or refused; none is skipped.

use super::lines::Entry;
use crate::board::{MAX_KINDS, MAX_SQUARES, file_name};
use crate::diagnostic::Fault;
use crate::ir::{Name, Symmetry};
use crate::source::Span;

const HONOURED: &[&str] = &[
    "files",
    "ranks",
    "firstRank",
    "symmetry",
    "maxPromote",
    "promoZone",
    "promoChoice",
    "royal",
    "extinction",
    "stalemate",
    "iron",
    "morph",
    "shuffle",
    "promoOffset",
    "holdingsType",
    "baring",
    "protected",
    "counterStrike",
    "antiTrade",
    "captureMatrix",
];

/// Refused unless they are 0, which is their default.
const REFUSED_IF_SET: &[&str] = &["castleFlip", "autoGate", "zonal"];

const REFUSED: &[&str] =
    &["tradeThreshold", "burnZone", "trackPieces", "spell", "spellZone", "blastZone", "castlePartner"];

const COSMETIC: &[&str] = &[
    "graphicsDir",
    "graphicsType",
    "whitePrefix",
    "blackPrefix",
    "squareSize",
    "lightShade",
    "darkShade",
    "startShade",
    "shady",
    "useMarkers",
    "satellite",
    "enableAI",
    "rimColor",
    "coordColor",
    "borders",
    "newClick",
    "theme",
];

fn keys() -> impl Iterator<Item = &'static str> {
    [HONOURED, REFUSED_IF_SET, REFUSED, COSMETIC].into_iter().flatten().copied()
}

pub(super) fn is_key(word: &str) -> bool {
    keys().any(|key| key.eq_ignore_ascii_case(word))
}

pub(super) fn may_repeat(key: &str) -> bool {
    ["morph", "royal", "iron", "protected", "counterstrike", "antitrade", "baring"].contains(&key)
}

pub(super) struct Settings {
    pub files: usize,
    pub ranks: usize,
    pub first_rank: usize,
    /// Without one, Black's pieces are listed and not derived.
    pub symmetry: Option<Symmetry>,
    pub max_promote: usize,
    pub promo_zone: usize,
    pub promo_choice: Name,
    pub royal: Vec<Name>,
    pub iron: Vec<Name>,
    pub protected: Vec<Name>,
    pub counter_strike: Vec<Name>,
    pub baring: Vec<Name>,
    pub capture_matrix: Option<Name>,
    pub promo_offset: usize,
    pub holdings: i32,
    /// A bit for each side that loses only with its last royal piece.
    pub extinction: Option<usize>,
    pub stalemate_loses: Option<Span>,
}

pub(super) fn read(entries: &[Entry], faults: &mut Vec<Fault>) -> Settings {
    let mut settings = Settings {
        files: 8,
        ranks: 8,
        first_rank: 1,
        symmetry: Some(Symmetry::Mirror),
        max_promote: 1,
        promo_zone: 1,
        promo_choice: Name { text: "QNRB".to_owned(), span: Span::default() },
        royal: Vec::new(),
        iron: Vec::new(),
        protected: Vec::new(),
        counter_strike: Vec::new(),
        baring: Vec::new(),
        capture_matrix: None,
        promo_offset: 0,
        holdings: 0,
        extinction: None,
        stalemate_loses: None,
    };
    for entry in entries {
        if let Entry::Setting { key, value } = entry {
            faults.extend(settings.set(key, value).err());
        }
    }
    if settings.files * settings.ranks > MAX_SQUARES {
        faults.push(Fault::new(entries[0].span(), format!("a board has at most {MAX_SQUARES} squares")));
        (settings.files, settings.ranks) = (20, 20);
    }
    settings
}

impl Settings {
    fn set(&mut self, key: &Name, value: &Name) -> Result<(), Fault> {
        let span = key.span.through(value.span);
        let number = |least: usize, most: usize| {
            let digits = value.text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
            let number = digits.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| Fault::new(span, format!("`{key}` takes a number from {least} to {most}")))
        };
        let Some(known) = keys().find(|known| known.eq_ignore_ascii_case(&key.text)) else {
            let fault = Fault::new(key.span, format!("the setting `{key}` is not known"));
            return Err(fault
                .help("delete the line if it does not affect the rules")
                .suggest(&key.text, keys()));
        };
        let word = value.text.to_lowercase();
        match known {
            "files" => self.files = number(1, 26)?,
            "ranks" => self.ranks = number(1, 99)?,
            "firstRank" => self.first_rank = number(0, 99)?,
            "maxPromote" => self.max_promote = number(0, MAX_KINDS)?,
            "promoZone" => self.promo_zone = number(0, 99)?,
            "extinction" => self.extinction = Some(number(0, 3)?),
            "promoOffset" => self.promo_offset = number(0, MAX_KINDS)?,
            "protected" => self.protected.push(value.clone()),
            "counterStrike" => self.counter_strike.push(value.clone()),
            "baring" => self.baring.push(value.clone()),
            "captureMatrix" => self.capture_matrix = Some(value.clone()),
            "holdingsType" => {
                self.holdings =
                    word.parse().map_err(|_| Fault::new(span, "`holdingsType` takes a number"))?;
                if self.holdings < 0 {
                    let fault = Fault::warning(
                        span,
                        "captured pieces go to the captor's hand, but the format has no rule for dropping them",
                    );
                    return Err(fault.help("to allow drops, extend this file and add `drop any piece`"));
                }
            }
            "promoChoice" => self.promo_choice = value.clone(),
            "royal" => self.royal.push(value.clone()),
            "iron" => self.iron.push(value.clone()),
            "symmetry" => {
                self.symmetry = match word.as_str() {
                    "mirror" => Some(Symmetry::Mirror),
                    "rotate" => Some(Symmetry::Rotate),
                    "none" => None,
                    _ => return Err(Fault::new(span, "`symmetry` is `mirror`, `rotate` or `none`")),
                }
            }
            "stalemate" => {
                self.stalemate_loses = match word.as_str() {
                    "draw" => None,
                    "win" => Some(span),
                    _ => return Err(Fault::new(span, "`stalemate` is `draw` or `win`")),
                }
            }
            "shuffle" => {
                return Err(Fault::warning(span, "the pieces start as written; they are not shuffled"));
            }
            _ if REFUSED.contains(&known) || (REFUSED_IF_SET.contains(&known) && word != "0") => {
                return Err(Fault::new(span, format!("`{known}` changes the rules and is not supported")));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn square_name(&self, square: usize) -> String {
        format!("{}{}", file_name(square % self.files), square / self.files + self.first_rank)
    }

    /// Black's square for one of White's.
    pub fn image(&self, square: usize) -> usize {
        match self.symmetry {
            Some(Symmetry::Rotate) => self.files * self.ranks - 1 - square,
            _ => (self.ranks - 1 - square / self.files) * self.files + square % self.files,
        }
    }
}
