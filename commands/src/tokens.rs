//! Typed text as the story's words.

use callboard_model::{Duty, Language, NameFit, Naming, SceneryId, Tree, TreeId, WordId, is_apostrophe, split_words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token {
    /// In lower case.
    pub typed: String,
    /// As it was written, with whatever lay between it and the token before.
    #[serde(default)]
    pub written: String,
    /// None if the story does not know it.
    pub word: Option<WordId>,
    pub duty: Duty,
    /// It stands in for a typo.
    pub is_guess: bool,
}

impl Token {
    pub fn new(language: &Language, typed: String) -> Self {
        let word = language.word_spelled(&typed);
        let duty = word.map_or(Duty::None, |word| language.words[word].duty);
        Self { written: format!(" {typed}"), typed, word, duty, is_guess: false }
    }

    /// The trees that it anchors. An unknown word is tried as a noun that names nothing.
    pub fn trees<'l>(&self, language: &'l Language) -> &'l [TreeId] {
        self.word.map_or(&[Tree::NOUN, Tree::MODIFIER], |word| &language.words[word].trees)
    }

    pub fn names<'l>(&self, language: &'l Language) -> &'l [Naming] {
        self.word.map_or(&[], |word| &language.words[word].names)
    }

    pub fn scenery<'l>(&self, language: &'l Language) -> &'l [(SceneryId, NameFit)] {
        self.word.map_or(&[], |word| &language.words[word].scenery)
    }

    /// "Ann's" and "twins'", and "anns" too.
    pub fn may_be_possessive(&self) -> bool {
        self.written.ends_with(['s', 'S']) || self.written.ends_with(is_apostrophe)
    }

    pub fn ends_a_sentence(&self) -> bool {
        self.typed == "."
    }

    /// Whether it can stand between two commands.
    pub fn separates(&self) -> bool {
        matches!(self.duty, Duty::Link | Duty::Stop)
    }
}

/// The steps of a command that have yet to be read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Steps(pub(crate) Vec<Token>);

impl Steps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn followed_by(&self, language: &Language, more: &[Token]) -> Self {
        let more = if more.iter().all(Token::separates) { &[] } else { more };
        let stop = (!self.is_empty() && !more.is_empty()).then(|| Token::new(language, ".".into()));
        Self(self.0.iter().chain(&stop).chain(more).cloned().collect())
    }

    /// As they were typed, which means the same to an edited story.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|token| token.typed.as_str())
    }

    pub fn of_words(language: &Language, words: &[String]) -> Self {
        Self(words.iter().map(|word| Token::new(language, word.clone())).collect())
    }
}

/// Articles are dropped here, so that none can change a parse, and so is the punctuation inside a name.
pub fn read(language: &Language, text: &str) -> Vec<Token> {
    let (mut tokens, mut written) = (Vec::<Token>::new(), String::new());
    for word in split_words(text) {
        let token = Token::new(language, word.spelling);
        written += &word.written;
        if token.duty == Duty::Ignored {
            continue;
        }
        if let [.., before, mark] = &tokens[..]
            && is_inside_a_name(language, [before, mark, &token])
        {
            written.insert_str(0, &mark.written);
            tokens.pop();
        }
        tokens.push(Token { written: std::mem::take(&mut written), ..token });
    }
    tokens
}

fn is_inside_a_name(language: &Language, [before, mark, after]: [&Token; 3]) -> bool {
    let is_written_so = before.word.zip(after.word).is_some_and(|(a, b)| language.punctuated.contains(&[a, b]));
    let is_abbreviation = mark.ends_a_sentence() && is_title_of(language, before, after);
    is_abbreviation || (is_written_so && (mark.ends_a_sentence() || mark.typed == ","))
}

/// Whether two words are parts of one name, so that a full stop between them marks an abbreviation: "Dr. Lee".
fn is_title_of(language: &Language, title: &Token, name: &Token) -> bool {
    let is_shared = |part: &Naming| name.names(language).iter().any(|naming| naming.entity == part.entity);
    let names = title.names(language);
    names.iter().all(|naming| naming.fit == NameFit::Part) && names.iter().any(is_shared)
}

pub fn written(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.typed.as_str()).collect::<Vec<_>>().join(" ")
}

/// With their capitals, articles and hyphens, and without any quotation marks round them.
pub fn verbatim(tokens: &[Token]) -> String {
    let written: String = tokens.iter().map(|token| token.written.as_str()).collect();
    let printable = written.replace(char::is_control, " ");
    printable
        .trim_matches(|letter: char| !letter.is_alphanumeric() && letter.is_ascii() || "“‘’«".contains(letter))
        .into()
}
