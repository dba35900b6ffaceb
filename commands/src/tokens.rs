//! Typed text as the story's words.

use callboard_model::{
    Duty, Language, NameFit, Naming, SceneryId, Sense, SpelledWord, Tree, TreeId, WordId, is_apostrophe,
};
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
    let token_of = |word: SpelledWord| Token { written: word.written, ..Token::new(language, word.spelling) };
    let mut words: Vec<_> = language.split(text).into_iter().map(token_of).collect();
    keep_pronouns(language, &mut words);
    for token in words {
        written += &token.written;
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

/// In some languages an article is a pronoun too: "prends la clé", but "prends-la" and "la prendre". Where it is a
/// pronoun it is kept, and goes after its verb.
fn keep_pronouns(language: &Language, words: &mut [Token]) {
    let anchors = |token: &Token, test: &dyn Fn(&Tree) -> bool| {
        token.trees(language).iter().any(|&tree| test(&language.trees[tree]))
    };
    let is_pronoun = |token: &Token| anchors(token, &|tree| tree.sense == Sense::Pronoun);
    let is_verb = |token: &Token| token.trees(language).contains(&Tree::VERB_WORD);
    for index in 0..words.len() {
        let (word, next) = (&words[index], words.get(index + 1).filter(|next| !next.separates()));
        let is_article = next.is_some_and(|next| next.trees(language).contains(&Tree::NOUN));
        // The second half of a contraction is written as nothing, and is always an article.
        if word.duty != Duty::Ignored || is_article || word.written.is_empty() || !is_pronoun(word) {
            continue;
        }
        let opens_a_step = |index: usize| index == 0 || words[index - 1].separates();
        let follows_verb = index > 0 && opens_a_step(index - 1) && is_verb(&words[index - 1]);
        if opens_a_step(index) && next.is_some_and(is_verb) {
            words[index].duty = Duty::None;
            words.swap(index, index + 1);
        } else if follows_verb && next.is_none_or(|next| is_pronoun(next) || anchors(next, &Tree::follows_host)) {
            words[index].duty = Duty::None;
        }
    }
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

/// Some words, to be quoted back to the player. Where a language runs words together, only what was typed reads well.
pub fn written(language: &Language, tokens: &[Token]) -> String {
    if !language.joining.is_empty() {
        return verbatim(tokens);
    }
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
