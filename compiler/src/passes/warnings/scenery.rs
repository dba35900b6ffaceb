//! What a room's description puts before a player, and `examine` knows nothing of.
//!
//! Nothing here can tell a noun from a verb, or a thing from an idea. So only the English nouns in `sights.txt` are looked
//! for, which misses rare things and seldom cries wolf.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use callboard_model::{EntityId, Language, Story, listed, spell_out};

use crate::diagnostic::Report;
use crate::read::Outline;
use crate::script::{TextPiece, pieces_of};

static SIGHTS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| include_str!("sights.txt").split_whitespace().collect());
/// A story that has no scenery would otherwise have a warning for every room.
const ROOM_LIMIT: usize = 3;
/// From one of these to the end of its clause, what is named is not there to be seen.
const NOT_THERE: [&str; 22] = [
    "no", "not", "nor", "never", "without", "like", "as", "than", "if", "once", "would", "could", "smell", "smells",
    "smelling", "scent", "reek", "reeks", "stinks", "sound", "sounds", "hear",
];

pub fn missing(story: &Story, outline: &Outline, report: &Report) {
    // A translation's nouns are not those of the descriptions, which are read here in the original.
    let is_translated = story.translation.tag.is_some();
    if is_translated || story.players.is_empty() || story.language.verb_called(Language::EXAMINE).is_none() {
        return;
    }
    let lacking = outline.rooms.iter().filter_map(|entry| {
        let (room, description) =
            (story.entity_called(&entry.key.value)?, entry.value.peek("description")?.text(report)?);
        let mut nouns: Vec<String> = Vec::new();
        for noun in pieces_of(description, report).iter().flat_map(plain_words).flat_map(sights_in) {
            if !nouns.contains(&noun) && !answers(story, room, &noun) {
                nouns.push(noun);
            }
        }
        (!nouns.is_empty()).then_some((description.span, nouns))
    });
    let lacking: Vec<_> = lacking.collect();
    for (index, (span, nouns)) in lacking.iter().take(ROOM_LIMIT).enumerate() {
        let quoted: Vec<_> = nouns.iter().map(|noun| format!("`{noun}`")).collect();
        let mut message = format!("a player cannot examine the {} that this describes", listed(&quoted, "or"));
        if index + 1 == ROOM_LIMIT && lacking.len() > ROOM_LIMIT {
            message += &format!(" ({} rooms have such nouns, and the first {ROOM_LIMIT} are shown)", lacking.len());
        }
        report.warn(*span, message, format!("give the room `scenery: {{\"{}\": \"...\"}}`", nouns[0]));
    }
}

/// Within braces, only what is in backticks is shown.
fn plain_words(piece: &TextPiece) -> Vec<&str> {
    match piece {
        TextPiece::Words(words) => vec![words],
        TextPiece::InBraces(script) => script.value.split('`').skip(1).step_by(2).collect(),
        TextPiece::LoneBrace(_) => Vec::new(),
    }
}

/// One that comes just before another only describes it, as in "the iron gate".
fn sights_in(text: &str) -> Vec<String> {
    let (words, mut sights) = (spell_out(text), Vec::new());
    for clause in words.split(|word| word == "." || word == ",") {
        let seen = clause.split(|word| NOT_THERE.contains(&word.as_str())).next().unwrap_or_default();
        let runs = seen.split(|word| !is_a_sight(word));
        sights.extend(runs.filter_map(|run| run.last().cloned()));
    }
    sights
}

fn is_a_sight(word: &str) -> bool {
    ["", "s", "es"].into_iter().filter_map(|ending| word.strip_suffix(ending)).any(|noun| SIGHTS.contains(noun))
}

/// Anything but another room's scenery will do, since people and things move.
fn answers(story: &Story, room: EntityId, noun: &str) -> bool {
    let language = &story.language;
    language.word_spelled(noun).map(|word| &language.words[word]).is_some_and(|word| {
        let mut owners = word.scenery.iter().map(|&(scenery, _)| language.scenery[scenery].owner);
        !word.names.is_empty() || owners.any(|owner| owner == room || story.as_room(owner).is_none())
    })
}
