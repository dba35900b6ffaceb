//! The rules of the language that a player reads: articles, lists, pronouns, plurals and capitals.

use super::{Noun, Phrase, Phrasebook, Pronouns};
use crate::PronounCase;

impl Phrasebook {
    /// "a, b and c".
    pub fn all_of(&self, items: &[String]) -> String {
        match items.split_last() {
            Some((last, others @ [_, ..])) => self.word(Phrase::ListAnd { others: &self.with_commas(others), last }),
            _ => items.concat(),
        }
    }

    /// "a, b or c".
    pub fn one_of(&self, items: &[String]) -> String {
        match items.split_last() {
            Some((last, others @ [_, ..])) => self.word(Phrase::ListOr { others: &self.with_commas(others), last }),
            _ => items.concat(),
        }
    }

    /// "a, b, c".
    pub fn with_commas(&self, items: &[String]) -> String {
        items.join(&self.word(Phrase::ListComma))
    }

    pub fn pronoun(&self, noun: Noun<'_>, case: PronounCase) -> String {
        let [subject, object, possessive] = match noun.agreeing_pronouns() {
            Pronouns::She => [Phrase::SheSubject, Phrase::SheObject, Phrase::ShePossessive],
            Pronouns::He => [Phrase::HeSubject, Phrase::HeObject, Phrase::HePossessive],
            Pronouns::They => [Phrase::TheySubject, Phrase::TheyObject, Phrase::TheyPossessive],
            Pronouns::It => [Phrase::ItSubject, Phrase::ItObject, Phrase::ItPossessive],
            Pronouns::You => [Phrase::YouSubject, Phrase::YouObject, Phrase::YouPossessive],
        };
        self.word(match case {
            PronounCase::Subject => subject,
            PronounCase::Object => object,
            PronounCase::Possessive => possessive,
        })
    }

    /// A name in lower case, without its article. An article that ends in an apostrophe has no space after it.
    pub fn bare(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let after = |article: &String| {
            let rest = name.strip_prefix(article.as_str())?;
            if article.ends_with(['\'', '\u{2019}']) { Some(rest) } else { rest.strip_prefix(' ') }
        };
        self.items(Phrase::Articles).iter().find_map(after).unwrap_or(&name).to_owned()
    }

    /// Whether a name takes a plural verb, if its author does not say. A thing that is "they" does. So does a character
    /// who is "they" and has a name such as "the twins", but not one such as "James" or "the duchess".
    pub fn seems_plural(&self, name: &str, pronouns: Pronouns, is_character: bool) -> bool {
        let head = name.split(" of ").next().and_then(|start| start.rsplit(' ').next()).unwrap_or(name);
        let has_ending = head.ends_with('s') && !["ss", "us", "is", "os", "'s"].iter().any(|end| head.ends_with(end));
        let is_common = head.starts_with(char::is_lowercase) && head != name;
        match pronouns {
            Pronouns::They if is_character => (is_common && has_ending) || name.contains(" and "),
            Pronouns::They => true,
            _ => name.to_lowercase() == self.word(Phrase::You).to_lowercase(),
        }
    }

    /// What something is called if its author gives only its id. A character's name has a capital and no article.
    pub fn name_from_id(&self, id: &str, is_character: bool) -> String {
        if is_character { capitalised(&spaced(id)) } else { self.word(Phrase::PlainName { id: &spaced(id) }) }
    }

    /// What a door is called after a room: "the pantry door", but "the door to Ann's room".
    pub fn name_of_door(&self, room: Option<&str>) -> String {
        let article = self.word(Phrase::PlainName { id: "" });
        self.word(match room {
            Some(room) if room.starts_with(&article) => Phrase::RoomDoor { room },
            Some(room) => Phrase::DoorTo { room },
            None => Phrase::Door,
        })
    }

    /// The word that is shown for an exit's direction, which programs know by its English name.
    pub fn compass(&self, direction: &str) -> String {
        self.word(match direction {
            "north" => Phrase::North,
            "northeast" => Phrase::Northeast,
            "east" => Phrase::East,
            "southeast" => Phrase::Southeast,
            "south" => Phrase::South,
            "southwest" => Phrase::Southwest,
            "west" => Phrase::West,
            "northwest" => Phrase::Northwest,
            "up" => Phrase::Up,
            "down" => Phrase::Down,
            storys_own => return storys_own.to_owned(),
        })
    }
}

/// The same text, starting with a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// Adds a name or pronoun to a story's own text, with a capital if it opens a sentence.
pub fn push_name(words: &mut String, name: &str) {
    if opens_a_sentence(words) { words.push_str(&capitalised(name)) } else { words.push_str(name) }
}

/// Whether whatever comes after these words opens a sentence.
fn opens_a_sentence(words: &str) -> bool {
    const OPENING: [char; 10] = ['"', '\'', '“', '‘', '«', '(', '[', '¿', '¡', '*'];
    const CLOSING: [char; 8] = ['"', '\'', '”', '’', '»', ')', ']', '*'];
    const ABBREVIATIONS: [&str; 5] = ["e.g.", "i.e.", "cf.", "viz.", "vs."];
    let unopened = words.trim_end_matches(OPENING);
    let before = unopened.trim_end_matches(' ');
    let sentence = before.trim_end_matches(CLOSING);
    let last_word = sentence.rsplit([' ', '(']).next().unwrap_or_default().to_lowercase();
    // After a quoted question or cry, the sentence goes on to say who spoke.
    let goes_on = sentence.len() < before.len() && unopened.len() == words.len();
    match sentence.chars().last() {
        None | Some('\n') => true,
        Some('.') => !ABBREVIATIONS.contains(&last_word.as_str()),
        Some('!' | '?') => !goes_on,
        Some(_) => false,
    }
}

/// An author's id, as words.
pub fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// Some text with its line breaks and runs of spaces made single spaces, and with none at its ends.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "a, b and c", in a message for a writer or a programmer. A player's lists come from [`Phrasebook::all_of`].
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
