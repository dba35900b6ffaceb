//! Reading a translated sentence: its words, its placeholders, and the words that agree with those.
//!
//! `{thing}` is filled in, `{thing:dative}` is filled in in another form, and `{thing? f=ouverte|ouvert}` chooses.

use callboard_model::{Case, Cases, listed};

use super::grammar::Grammar;

/// How deeply choices may be nested.
const DEPTH_LIMIT: usize = 8;
const LONE_BRACE: &str = "a brace in this has no partner: to print it, double it";

#[derive(Debug)]
pub enum Piece {
    Words(String),
    Placeholder {
        name: String,
        form: Option<String>,
    },
    /// One with no cases shows nothing, and says that its placeholder is left out on purpose.
    Choice {
        name: String,
        cases: Cases<Vec<Piece>>,
    },
}

impl Piece {
    /// The error says what is wrong.
    pub fn all_in(text: &str, grammar: &Grammar) -> Result<Vec<Self>, String> {
        read(text, grammar, 0)
    }

    /// Whether this shows a placeholder or one of its pronouns, or leaves it out on purpose.
    pub fn accounts_for(&self, placeholder: &str) -> bool {
        match self {
            Self::Words(_) => false,
            Self::Placeholder { name, .. } => {
                let owner = [".they", ".them", ".their"].into_iter().find_map(|pronoun| name.strip_suffix(pronoun));
                same_placeholder(owner.unwrap_or(name), placeholder)
            }
            Self::Choice { name, cases } if cases.0.is_empty() => same_placeholder(name, placeholder),
            Self::Choice { cases, .. } => {
                cases.0.iter().flat_map(|case| &case.words).any(|it| it.accounts_for(placeholder))
            }
        }
    }
}

/// Spaces and capitals make no difference.
pub fn same_placeholder(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
    plain(one) == plain(other)
}

/// What is inside each pair of braces, in words that have no choices. A backslash keeps a brace from opening a pair.
pub fn braced(text: &str) -> Vec<&str> {
    let openings = text.match_indices('{').filter(|&(at, _)| !text[..at].ends_with('\\'));
    openings.filter_map(|(at, _)| text[at + 1..].split_inclusive(['{', '}']).next()?.strip_suffix('}')).collect()
}

fn read(text: &str, grammar: &Grammar, depth: usize) -> Result<Vec<Piece>, String> {
    if depth > DEPTH_LIMIT {
        return Err(format!("choices can be nested only {DEPTH_LIMIT} deep"));
    }
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(brace) = rest.find(['{', '}']) {
        let (words, from_brace) = rest.split_at(brace);
        pieces.push(Piece::Words(words.to_owned()));
        if from_brace.starts_with("{{") || from_brace.starts_with("}}") {
            pieces.push(Piece::Words(from_brace[..1].to_owned()));
            rest = &from_brace[2..];
            continue;
        }
        let opened = from_brace.strip_prefix('{').ok_or(LONE_BRACE)?;
        let (inside, after) = split_outside_braces(opened, '}').ok_or(LONE_BRACE)?;
        pieces.push(in_braces(inside, grammar, depth)?);
        rest = after;
    }
    pieces.push(Piece::Words(rest.to_owned()));
    pieces.retain(|piece| !matches!(piece, Piece::Words(words) if words.is_empty()));
    Ok(pieces)
}

fn in_braces(inside: &str, grammar: &Grammar, depth: usize) -> Result<Piece, String> {
    let Some((name, written)) = split_outside_braces(inside, '?') else {
        let (name, form) = inside.split_once(':').map_or((inside, None), |(name, form)| (name, Some(form.trim())));
        let form = form.map(|form| known_feature(form, grammar)).transpose()?;
        return Ok(Piece::Placeholder { name: name.trim().to_owned(), form });
    };
    let (mut cases, mut rest) = (Vec::new(), Some(written.trim_start()).filter(|written| !written.is_empty()));
    while let Some(unread) = rest {
        let (case, after) =
            split_outside_braces(unread, '|').map_or((unread, None), |(case, after)| (case, Some(after)));
        let (features, words) = split_outside_braces(case, '=').unwrap_or(("", case));
        let features = features.split('+').map(str::trim).filter(|feature| !feature.is_empty());
        let features = features.map(|feature| known_feature(feature, grammar)).collect::<Result<_, _>>()?;
        cases.push(Case { features, words: read(words, grammar, depth + 1)? });
        rest = after;
    }
    Ok(Piece::Choice { name: name.trim().to_owned(), cases: Cases(cases) })
}

fn known_feature(feature: &str, grammar: &Grammar) -> Result<String, String> {
    let known: Vec<_> = grammar.features_of_names().chain(grammar.plurals.names.iter().map(String::as_str)).collect();
    if known.contains(&feature) || feature.parse::<f64>().is_ok() {
        return Ok(feature.to_owned());
    }
    Err(format!("this language has no feature `{feature}`, only {}", listed(&known, "and")))
}

/// The text on either side of the first `mark` that is in no pair of braces.
fn split_outside_braces(text: &str, mark: char) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    for (at, letter) in text.char_indices() {
        match letter {
            _ if letter == mark && depth == 0 => return Some((&text[..at], &text[at + 1..])),
            '{' => depth += 1,
            '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}
