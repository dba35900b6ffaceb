//! The rules of the language that a player reads: articles, lists, pronouns, number and capitals.

use super::{Phrase, Phrasebook, Pronouns};
use crate::PronounCase;

impl Phrasebook {
    /// Whether so many take a phrase's form for `many`.
    pub(super) fn is_plural(&self, count: usize) -> bool {
        count != 1
    }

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

    pub fn pronoun(&self, pronouns: Pronouns, case: PronounCase) -> String {
        let [subject, object, possessive] = match pronouns {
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

    /// To two decimal places.
    pub fn number(&self, number: f64) -> String {
        // Adding zero turns minus zero into zero.
        match (number * 100.0).round() / 100.0 + 0.0 {
            f64::INFINITY => self.word(Phrase::Infinity),
            f64::NEG_INFINITY => self.word(Phrase::MinusInfinity),
            number => number.to_string().replace('.', &self.word(Phrase::DecimalPoint)),
        }
    }

    /// A share from 0 to 1, as a whole percentage.
    pub fn percent(&self, share: f64) -> String {
        self.word(Phrase::Percent { number: &format!("{:.0}", share * 100.0) })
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
    let before = words.trim_end_matches([' ', '"', '\u{201c}', '\u{201d}']);
    if before.is_empty() || before.ends_with(['.', '!', '?', '\n']) {
        words.push_str(&capitalised(name));
    } else {
        words.push_str(name);
    }
}

/// An author's id, as words.
pub fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// "a, b and c", in a message for a writer or a programmer. A player's lists come from [`Phrasebook::all_of`].
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
