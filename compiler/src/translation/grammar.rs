//! The rules of a language, which a translation gives in its entries `grammar.*`.

use callboard_model::{Contraction, Elision, Feature, Joining, PluralRule, is_apostrophe, without_accents};

use crate::diagnostic::Report;
use crate::read::Text;

/// What a translation writes for a list that has nothing in it.
const NOTHING: &str = "-";

const FEATURES: &str = "What names can be noted to have, besides m, f, n and plural: other genders or classes, and \
    the names of forms, such as: dative, genitive";
const PLURAL_FORMS: &str = "A name for each form of this file's Plural-Forms, in their order. Russian: one, few, many";
const CONTRACTIONS: &str = "A word and the article of a name that become one word. French: de le=du, à les=aux";
const ELISIONS: &str = "Words that are cut short before a name that starts with a vowel. French: de=d', que=qu'";
const VOWELS: &str = "What a name must start with to bring an elision about. Accents make no difference";
const HEAD: &str = "Write `first` if the main word of a name comes first, as in \"porte rouge\", or `last` if it is \
    as in \"red door\"";
const PREPOSITIONS: &str =
    "If the main word of a name comes last: words that it comes before, as in \"door to the yard\"";
const NOUN_PLURALS: &str = "How a player may type a noun's plural. The longest ending that fits is used. French: \
    -=-s, -al=-aux, œil=yeux";
const VERB_FORMS: &str = "Other forms in which a player may type the first word of a command. The longest ending \
    that fits is used. French: -er=-e -ez, aller=va allez";

/// By default, those of the original.
#[derive(Clone, Debug, Default)]
pub struct Grammar {
    /// Those that the language adds to the ones that every language has.
    features: Vec<String>,
    pub plurals: PluralRule,
    pub joining: Joining,
    pub is_head_first: bool,
    /// Each is None if English's own is to be used.
    pub prepositions: Option<Vec<String>>,
    pub noun_plurals: Option<Endings>,
    pub verb_forms: Endings,
}

/// Rules that make other forms of a word: each a whole word or a `-` and an ending, with what it becomes.
#[derive(Clone, Debug, Default)]
pub struct Endings(Vec<(String, Vec<String>)>);

impl Grammar {
    /// `ask` is given the id of a rule, its words in English and its explanation, and gives its translation.
    pub fn read(ask: impl Fn(&str, &str, &'static str) -> Option<Text>, forms: Vec<usize>, report: &Report) -> Self {
        let list = |id, english, note| Some(lower_case_items(&ask(id, english, note)?.value));
        let rules = |id, note| ask(id, NOTHING, note).map(|text| rules_in(&text, report));
        let endings = |id, note| rules(id, note).map(|rules| Endings::new(&rules));
        let contraction = |(pair, joined): (String, String)| {
            let (first, second) = pair.split_once(' ')?;
            Some(Contraction { first: first.to_owned(), second: second.trim().to_owned(), joined })
        };
        let elision =
            |(whole, short): (String, String)| short.ends_with(is_apostrophe).then_some(Elision { whole, short });
        let names =
            ask("grammar.plural_forms", "one, other", PLURAL_FORMS).map(|text| form_names(&text, &forms, report));
        let contractions = rules("grammar.contractions", CONTRACTIONS).unwrap_or_default();
        let elisions = rules("grammar.elisions", ELISIONS).unwrap_or_default();
        let vowels =
            list("grammar.vowels", "a, e, i, o, u", VOWELS).unwrap_or_else(|| lower_case_items("a, e, i, o, u"));
        Self {
            features: list("grammar.features", NOTHING, FEATURES).unwrap_or_default(),
            plurals: PluralRule { forms, names: names.unwrap_or_else(|| lower_case_items("one, other")) },
            joining: Joining {
                contractions: contractions.into_iter().filter_map(contraction).collect(),
                elisions: elisions.into_iter().filter_map(elision).collect(),
                vowels: vowels.iter().map(|vowel| without_accents(vowel)).collect(),
            },
            is_head_first: list("grammar.head", "last", HEAD).is_some_and(|head| head == ["first"]),
            prepositions: list("grammar.prepositions", "of, to, with, in, on", PREPOSITIONS),
            noun_plurals: endings("grammar.noun_plurals", NOUN_PLURALS),
            verb_forms: endings("grammar.verb_forms", VERB_FORMS).unwrap_or_default(),
        }
    }

    /// Everything that a name can be noted to have.
    pub fn features_of_names(&self) -> impl Iterator<Item = &str> + Clone {
        let own = self.features.iter().map(String::as_str);
        own.chain(Feature::GENDERS).chain([Feature::PLURAL, Feature::YOU])
    }
}

impl Endings {
    fn new(rules: &[(String, String)]) -> Self {
        Self(rules.iter().map(|(from, to)| (from.clone(), to.split_whitespace().map(String::from).collect())).collect())
    }

    /// A rule for the whole word wins, and then the longest ending.
    pub fn forms_of(&self, word: &str) -> Vec<String> {
        let fitting = self.0.iter().filter_map(|(from, forms)| Some((stem(word, from)?, forms)));
        let best = fitting.min_by_key(|(stem, _)| stem.len());
        best.map_or_else(Vec::new, |(stem, forms)| forms.iter().map(|form| with_ending(stem, form)).collect())
    }

    /// Each word that this could be a form of.
    pub fn words_behind(&self, form: &str) -> Vec<String> {
        let rules = self.0.iter().flat_map(|(from, forms)| forms.iter().map(move |to| (from, to)));
        rules.filter_map(|(from, to)| Some(with_ending(stem(form, to)?, from))).collect()
    }
}

/// What is left of a word without an ending. Nothing is left if the rule names the whole word.
fn stem<'w>(word: &'w str, rule: &str) -> Option<&'w str> {
    match rule.strip_prefix('-') {
        Some(ending) => word.strip_suffix(ending),
        None => (word == rule).then_some(""),
    }
}

fn with_ending(stem: &str, rule: &str) -> String {
    rule.strip_prefix('-').map_or_else(|| rule.to_owned(), |ending| format!("{stem}{ending}"))
}

/// The items of a list with this between them.
pub fn items(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty() && *item != NOTHING)
}

fn lower_case_items(list: &str) -> Vec<String> {
    items(list, ',').map(str::to_lowercase).collect()
}

/// What a translation calls its plural forms. `forms` is the form that its header gives each number.
fn form_names(text: &Text, forms: &[usize], report: &Report) -> Vec<String> {
    let names = lower_case_items(&text.value);
    let count = forms.iter().max().map_or(0, |last| last + 1);
    if names.len() < count {
        let message = format!("`Plural-Forms` has {count} forms, and this names only {}", names.len());
        report.warn(text.span, message, "name each of them, as in `one, few, many`");
    }
    names
}

/// Each `from=to` of a list.
fn rules_in(text: &Text, report: &Report) -> Vec<(String, String)> {
    let rule = |item: String| {
        let sides = item.split_once('=').map(|(from, to)| (from.trim().to_owned(), to.trim().to_owned()));
        if sides.is_none() {
            report.warn(text.span, format!("`{item}` is no rule, and is passed over"), "write it like `from=to`");
        }
        sides
    };
    lower_case_items(&text.value).into_iter().filter_map(rule).collect()
}
