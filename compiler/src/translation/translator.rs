//! What the passes ask for translations.

use std::cell::RefCell;
use std::collections::BTreeMap;

use callboard_model::{TextId, Translation, listed};

use super::catalog::{Catalog, Key};
use super::coverage::{self, Asked, Coverage};
use super::grammar::{Grammar, items};
use super::ids::Ids;
use super::names::NotedName;
use super::original::{Filling, Original, Usage};
use super::pieces::{Piece, braced, same_placeholder};
use crate::diagnostic::{Report, Span};
use crate::read::{Finder, Outline, Source, Text, languages};

/// Why a story is being compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// An entry that cannot be used is a warning, and the original is shown.
    #[default]
    Play,
    /// Such an entry is an error, and whatever is missing or stale is a warning.
    Check,
    /// To list all that could be translated.
    Template,
}

pub struct Translator<'a> {
    pub report: &'a Report,
    pub grammar: Grammar,
    purpose: Purpose,
    /// The story's own translation, and the standard library's, which fills its gaps.
    own: Option<Catalog>,
    standard: Option<Catalog>,
    ids: Ids,
    asked: RefCell<BTreeMap<Key, Asked>>,
    /// The entries that cannot be used, and why. They are reported last, so that the passes run as they would without.
    faults: RefCell<Vec<(Span, String)>>,
    translation: RefCell<Translation>,
}

impl<'a> Translator<'a> {
    /// One that translates nothing.
    pub fn none(report: &'a Report) -> Self {
        Self {
            report,
            grammar: Grammar::default(),
            purpose: Purpose::Play,
            own: None,
            standard: None,
            ids: Ids::default(),
            asked: RefCell::default(),
            faults: RefCell::default(),
            translation: RefCell::default(),
        }
    }

    /// Reads the translation of a story that a tag or a path names.
    pub fn open(language: &str, story: &Source, finder: &Finder<'_>, report: &'a Report) -> Self {
        let file = languages::own_file(language, story, finder, report);
        let own = file.as_ref().and_then(|file| Catalog::read(file.file, report));
        let declared = own.as_ref().and_then(|own| own.language.as_deref());
        let tags = declared.into_iter().chain([language]).chain(file.as_ref().map(|file| file.stem.as_str()));
        let tag = tags.into_iter().find(|tag| languages::names_a_language(tag)).unwrap_or("und").replace('_', "-");
        let standard = languages::standard_file(&tag, report).and_then(|file| Catalog::read(file, report));
        let source = Some(file.map_or_else(|| language.to_owned(), |file| file.source));
        let translation = RefCell::new(Translation { tag: Some(tag), source, ..Translation::default() });
        Self { own, standard, translation, ..Self::none(report) }
    }

    /// Makes it ready for the passes.
    pub fn begin(mut self, outline: &Outline, purpose: Purpose) -> Self {
        self.purpose = purpose;
        if self.is_active() {
            self.ids = Ids::of(outline);
            let ask =
                |id: &str, english: &str, note| self.text(Original::new(id, Usage::Rule(note), english, outline.span));
            let forms = self.catalogs().find_map(|catalog| catalog.plural_forms.clone()).unwrap_or_default();
            self.grammar = Grammar::read(ask, forms, self.report);
        }
        self
    }

    /// Whether there is any use in asking it for anything.
    pub fn is_active(&self) -> bool {
        self.purpose == Purpose::Template || self.catalogs().next().is_some()
    }

    /// Whether some text is from a translation.
    pub fn wrote(&self, span: Span) -> bool {
        self.catalogs().any(|catalog| catalog.file == span.file)
    }

    fn catalogs(&self) -> impl Iterator<Item = &Catalog> {
        self.own.iter().chain(&self.standard)
    }

    /// Some words of a definition, with the id that their place gives them.
    pub fn original(&self, usage: Usage, text: &Text) -> Original {
        Original::new(self.ids.at(text.span), usage, &text.value, text.span)
    }

    /// The translation for each of some counts, as it is written.
    fn forms(&self, original: &Original, counts: &[usize]) -> Option<Vec<Text>> {
        if !self.is_active() || original.words.is_empty() {
            return None;
        }
        let key = (original.id.clone(), original.words.clone());
        let found = self.catalogs().find_map(|catalog| Some((catalog, catalog.translation(&key, original)?)));
        if self.purpose != Purpose::Play {
            let asked = || Asked { original: original.clone(), is_translated: found.is_some() };
            self.asked.borrow_mut().entry(key).or_insert_with(asked);
        }
        let (catalog, entry) = found?;
        Some(counts.iter().map(|&count| catalog.form_for(entry, count, &self.grammar.plurals).clone()).collect())
    }

    /// The translation, as it is written.
    pub fn text(&self, original: Original) -> Option<Text> {
        self.forms(&original, &[1])?.pop()
    }

    /// The translation of a sentence, for each of some counts. The caller is to check its placeholders.
    pub fn sentences(&self, original: &Original, counts: &[usize]) -> Option<Vec<(Vec<Piece>, Span)>> {
        let read = |text: Text| match Piece::all_in(&text.value, &self.grammar) {
            Ok(pieces) => Some((pieces, text.span)),
            Err(why) => self.fault(text.span, why),
        };
        let sentences: Vec<_> = self.forms(original, counts)?.into_iter().map(read).collect::<Option<_>>()?;
        // Many languages have no use for a pronoun where English needs one.
        for (name, _) in original.placeholders.iter().filter(|(_, filling)| !matches!(filling, Filling::Pronoun)) {
            if !sentences.iter().flat_map(|(pieces, _)| pieces).any(|piece| piece.accounts_for(name)) {
                self.warn_of_dropped(
                    sentences[0].1,
                    name,
                    Some(format!("if that is meant, write `{{{name}?}}` in it")),
                );
            }
        }
        Some(sentences)
    }

    /// The translation of words whose braces must be kept as they are. `may_add` allows others that it has.
    pub fn with_same_braces(&self, original: Original, may_add: impl Fn(&Text, &str) -> bool) -> Option<Text> {
        let text = self.forms(&original, &[1])?.pop()?;
        let (had, has) = (braced(&original.words), braced(&text.value));
        let is_among = |names: &[&str], name: &str| names.iter().any(|known| same_placeholder(known, name));
        if let Some(new) = has.iter().find(|name| !is_among(&had, name) && !may_add(&text, name)) {
            return self.unknown_placeholder(text.span, new, &had);
        }
        had.iter().filter(|name| !is_among(&has, name)).for_each(|name| self.warn_of_dropped(text.span, name, None));
        Some(text)
    }

    /// The translation of words that are shown as they are.
    pub fn plain(&self, original: Original) -> Option<String> {
        Some(self.with_same_braces(original, |_, _| false)?.value)
    }

    /// The translation of some words of a definition, which are shown as they are.
    pub fn plain_text(&self, text: &Text) -> Option<String> {
        self.plain(self.original(Usage::Plain, text))
    }

    /// The items of the translation of what a player can type, in lower case.
    pub fn typed(&self, original: Original) -> Option<Vec<Text>> {
        let separator = if original.usage == Usage::TypedPatterns { '|' } else { ',' };
        let expects_commas = separator == ',' || original.words.contains(',');
        let Text { value, span } = self.text(original)?;
        if value.contains(',') && !expects_commas {
            self.report.warn(span, "a comma does not part these patterns", "put `|` between them");
        }
        Some(items(&value, separator).map(|item| Text { value: item.to_lowercase(), span }).collect())
    }

    pub fn name(&self, original: Original) -> Option<NotedName> {
        let text = self.text(original)?;
        NotedName::read(&text.value, &self.grammar).map_or_else(
            |note| {
                let known = listed(&self.grammar.features_of_names().collect::<Vec<_>>(), "and");
                self.fault(text.span, format!("this language has no feature `{note}`, only {known}"))
            },
            Some,
        )
    }

    /// Notes why an entry cannot be used.
    pub fn fault<T>(&self, span: Span, why: impl Into<String>) -> Option<T> {
        self.faults.borrow_mut().push((span, why.into()));
        None
    }

    pub fn unknown_placeholder<T>(&self, span: Span, name: &str, known: &[impl AsRef<str>]) -> Option<T> {
        let known: Vec<_> = known.iter().map(|name| format!("`{{{}}}`", name.as_ref())).collect();
        let known = if known.is_empty() { "none".to_owned() } else { listed(&known, "and") };
        self.fault(span, format!("the original has no placeholder `{{{name}}}`: it has {known}"))
    }

    fn warn_of_dropped(&self, span: Span, name: &str, hint: Option<String>) {
        self.report.warn(span, format!("this translation leaves out the placeholder `{{{name}}}`"), hint);
    }

    /// Has one text shown in place of another, unless something already is.
    pub fn show_instead(&self, original: TextId, shown: TextId) {
        self.translation.borrow_mut().texts.entry(original).or_insert(shown);
    }

    pub fn shown(&self, text: TextId) -> TextId {
        self.translation.borrow().shown(text)
    }

    /// What the story is to keep of all that has been translated.
    pub fn take_translation(&self) -> Translation {
        self.translation.take()
    }

    /// Reports what is wrong with the translation. When checking, gives how much of the story it covers.
    pub fn finish(&self, tag: Option<&str>) -> Option<Coverage> {
        // A story with mistakes has not asked for all its words.
        let is_whole = !self.report.has_errors();
        for (span, why) in self.faults.take() {
            match self.purpose {
                Purpose::Check => self.report.error(span, why),
                _ => self.report.warn(span, why, "the original is used in its place"),
            }
        }
        let tag = tag.filter(|_| is_whole && self.purpose == Purpose::Check)?;
        Some(coverage::report(tag, &self.asked.borrow(), self.own.as_ref(), self.report))
    }

    /// All that it has been asked for.
    pub fn into_originals(self) -> Vec<Original> {
        self.asked.into_inner().into_values().map(|asked| asked.original).collect()
    }
}
