//! Changes a text by words and lines, so that it often still parses.

const ODDITIES: [&str; 16] =
    ["0", "1", "-1", "20", "127", "255", "400", "65536", "99999999999", "é", "(", ")", "*", "/", "\"", "\n"];

fn is_wordy(c: char) -> bool {
    c.is_alphanumeric() || c == '-'
}

/// Each word, and each character between words.
fn parts(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|c| !is_wordy(c));
    pieces
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.find(|c| !is_wordy(c)).unwrap_or(0))))
        .filter(|part| !part.is_empty())
        .collect()
}

fn some_word(parts: &[&str], random: &mut fastrand::Rng) -> Option<usize> {
    random.choice((0..parts.len()).filter(|&at| parts[at].starts_with(is_wordy)).collect::<Vec<_>>())
}

/// With one or two changes, which may borrow from the `seeds`.
pub fn mutated(text: &str, seeds: &[String], random: &mut fastrand::Rng) -> String {
    let donor = &seeds[random.usize(..seeds.len())];
    let (mut own, borrowed) = (parts(text), parts(donor));
    own.push("");
    for _ in 0..random.usize(1..3) {
        let anywhere = random.usize(..own.len());
        let word = some_word(&own, random).unwrap_or(anywhere);
        match random.u8(..10) {
            0 => own[anywhere] = "",
            1 => own[anywhere] = ODDITIES[random.usize(..ODDITIES.len())],
            2 => own[word] = ODDITIES[random.usize(..ODDITIES.len())],
            3 | 4 => own[word] = some_word(&own, random).map_or("", |at| own[at]),
            5 | 6 => own[word] = some_word(&borrowed, random).map_or("", |at| borrowed[at]),
            choice => {
                let start = own[..anywhere].iter().rposition(|part| *part == "\n").map_or(0, |at| at + 1);
                let end =
                    own[start..].iter().position(|part| *part == "\n").map_or(start, |at| start + at + 1);
                let line =
                    random.choice(donor.split_inclusive('\n').collect::<Vec<_>>()).filter(|_| choice != 7);
                own.splice(start..if choice == 9 { start } else { end }, line);
                own.push("");
            }
        }
    }
    own.concat()
}
