//! Lines and options: who says them, what their tags mean, and the verb that stands for each choice.

use std::collections::BTreeMap;

use callboard_model::{
    Binary, Body, ChoiceId, DialogueLeaf, Expr, Instruction, Kind, Leaf, Line, LineDetails, Manner, MenuChoice,
    ORDINARY_VOICE, OptionSpec, Part, Phrase, Query, TextId, Ticks, Type, VOLUMES, Value, Verb, VerbScope, Wording,
};

use super::builder::{Builder, LATER, ME, YOU};
use super::declarations::Sort;
use super::speakers::as_an_id;
use crate::diagnostic::{Span, did_you_mean};
use crate::note::{Mention, Note};
use crate::passes::speaking_time::SpeechTimer;
use crate::read::Text;
use crate::read::yarn::{self, Piece, Statement};
use crate::script::ANY;

/// The tags that mean something here, and are not passed on.
const OWN_TAGS: [&str; 3] = ["line", "conveys", "volume"];

/// A line or an option, lowered.
pub struct Utterance {
    pub line: Line,
    /// None if no character says it.
    pub speaker: Option<Expr>,
}

/// The values of a line's tags of the form `#name:value`.
fn tagged<'l>(line: &'l yarn::Line, name: &'l str) -> impl Iterator<Item = Text> + 'l {
    line.tags.iter().filter_map(move |tag| {
        let value = tag.value.strip_prefix(name)?.strip_prefix(':')?;
        Some(Text { value: value.to_owned(), span: Span { start: tag.span.end - value.len(), ..tag.span } })
    })
}

impl Builder<'_, '_> {
    /// No two lines may have one `#line:` id, and a `#shadow:` must repeat the line that it names.
    pub fn check_line_ids(&self) {
        let mut lines = Vec::new();
        self.outline.yarn.iter().for_each(|node| Statement::walk(&node.body, &mut |it| lines.extend(it.lines())));
        let mut sources = BTreeMap::new();
        for (line, id) in lines.iter().flat_map(|line| tagged(line, "line").map(move |id| (line, id))) {
            if let Some(first) = sources.insert(id.value.clone(), line.span) {
                let first = self.report.origin(first);
                let message = format!("the line at {}:{} already has this id", first.file, first.line);
                self.report.error_with(id.span, message, format!("to say it again, write `#shadow:{}`", id.value));
            }
        }
        for (line, id) in lines.iter().flat_map(|line| tagged(line, "shadow").map(move |id| (line, id))) {
            match sources.get(&id.value) {
                None => self.report.unknown(id.span, "line", &id.value, sources.keys().map(String::as_str)),
                Some(&source) if self.written(source) == self.written(line.span) => {}
                Some(_) => self.report.error(line.span, "a shadow must have the same words as the line that it names"),
            }
        }
    }

    /// What a line is known by: its `#line:` id, or else its words.
    pub fn identity(&self, line: &yarn::Line) -> String {
        tagged(line, "line").next().map_or_else(|| self.written(line.span), |id| id.value)
    }

    /// `key` is its id, unless it has one of its own.
    pub fn utterance(&mut self, written: &yarn::Line, key: &str) -> Option<Utterance> {
        let parts = self.parts(&written.text, false)?;
        let text = self.scripts.add_text(callboard_model::Template { parts });
        let has_markup = written.text.iter().any(|piece| matches!(piece, Piece::Marker(_)));
        let markup = if has_markup { self.parts(&written.text, true).map(|parts| self.text_of(parts)) } else { None };
        let (speaker, name) = match &written.speaker {
            Some(pieces) => self.speaker(pieces, written.span).map(|(speaker, name)| (speaker, Some(name)))?,
            None => (None, None),
        };
        let is_own = |tag: &&Text| tag.value.split_once(':').is_some_and(|(name, _)| OWN_TAGS.contains(&name));
        let passed_on = written.tags.iter().filter(|tag| !is_own(tag));
        passed_on.clone().for_each(|tag| self.warn_if_misspelt(tag));
        let tags = passed_on.map(|tag| tag.value.clone()).collect();
        let lasts = SpeechTimer { texts: &self.scripts.texts(), entities: &self.story.entities }.time_to_say(text);
        let own_id = tagged(written, "line").chain(tagged(written, "shadow")).next();
        self.translate(written, own_id.as_ref(), text, markup);
        let line = Line {
            id: own_id.map_or_else(|| key.to_owned(), |id| format!("line:{}", id.value)),
            unnamed_key: None,
            origin: self.report.origin(written.span),
            wordings: vec![Wording { asset: None, text, lasts: lasts.max(Ticks(1)), takes: Vec::new() }],
            carries: tagged(written, "volume").find_map(|volume| self.volume(&volume)).unwrap_or(ORDINARY_VOICE),
            conveys: tagged(written, "conveys").filter_map(|fact| self.names.facts.find(&fact, self.report)).collect(),
            manner: Manner::default(),
            yarn: Some(LineDetails { speaker: name, markup, tags }),
        };
        Some(Utterance { line, speaker })
    }

    /// A tag that is nearly `#conveys:` or `#volume:` would go to the host, and do nothing in the story.
    fn warn_if_misspelt(&self, tag: &Text) {
        let name = tag.value.split_once(':').map(|(name, _)| name);
        if let Some(hint) = name.and_then(|name| did_you_mean(name, ["conveys", "volume"])) {
            self.report.warn(tag.span, "this tag means nothing to the story, so it only goes to the host", hint);
        }
    }

    fn volume(&self, word: &Text) -> Option<callboard_model::Metres> {
        let known = VOLUMES.iter().find(|(known, _)| *known == word.value).map(|&(_, carries)| carries);
        known.or_else(|| self.fail(word.span, "this is no volume", "it can be `whisper`, `normal` or `shout`"))
    }

    /// Who the name before a colon stands for, if anyone, and that name as it is shown.
    fn speaker(&mut self, pieces: &[Piece], line: Span) -> Option<(Option<Expr>, TextId)> {
        let mut parts = self.parts(pieces, false)?;
        let speaker = match (Piece::plain(pieces), pieces) {
            (Some(name), _) => self.speaker_called(name.trim(), line),
            (None, [Piece::Value(value)]) if matches!(parts[..], [Part::Name(_)]) => {
                self.lower(value, Sort::Plain(ANY))
            }
            _ => None,
        };
        // The name of a role could give away a secret.
        if let Some(holder @ (Expr::Role(_) | Expr::Local(0))) = &speaker {
            parts = vec![Part::Name(holder.clone())];
        }
        let plain = Piece::plain(pieces).filter(|_| !matches!(parts[..], [Part::Name(_)]));
        let shown = plain.map(|name| self.scripts.value_string("speaker", &name, line));
        Some((speaker, shown.unwrap_or_else(|| self.text_of(parts))))
    }

    fn speaker_called(&self, name: &str, line: Span) -> Option<Expr> {
        let wanted = as_an_id(name);
        let span = Span { end: line.end.min(line.start + name.len()), ..line };
        if let Some((who, how)) = self.speakers.get(&wanted) {
            self.note_speaker(span, self.names.entities.place_of(who.entity()), how);
            let namesake = Expr::Constant(Value::of(who));
            // A player is often called "you", and two others must still be able to say `You:` of each other.
            let is_alone = Expr::binary(Binary::Equal, YOU, Expr::Constant(Value::NOBODY));
            return Some(if wanted == "you" { Expr::If(Box::new([is_alone, namesake, YOU])) } else { namesake });
        }
        let role = self.names.roles.iter().find(|(_, role, _)| role.to_lowercase() == wanted);
        let meant = match wanted.as_str() {
            _ if self.outline.is_lone_script => return None,
            "me" => Some(ME),
            "you" => Some(YOU),
            "player" => self.names.player.map(|player| Expr::Constant(Value::of(player))),
            _ => role.map(|(role, ..)| {
                self.note_speaker(span, self.names.roles.place_of(role), Mention::Speaker);
                Expr::Role(role)
            }),
        };
        if meant.is_none()
            && let Some(hint) = did_you_mean(&wanted, self.outline.characters.names())
            && self.names.entities.get(&wanted).is_none()
        {
            self.report.warn(span, format!("no character is called `{name}`, so this line is narration"), hint);
        }
        meant
    }

    fn note_speaker(&self, span: Span, defined: Option<Span>, how: Mention) {
        if let Some(defined) = defined {
            self.report.note(span, || Note::Mentions { defined, how });
        }
    }

    pub fn say(&mut self, Utterance { line, speaker }: Utterance) -> Instruction {
        Instruction::Say { line: self.story.lines.push(line), speaker }
    }

    /// Adds a choice, whose `start` is left to be filled in, and the verb that stands for it.
    pub fn add_choice(&mut self, key: &str, utterance: &Utterance, when: Option<Expr>, span: Span) -> ChoiceId {
        let (id, text) = (ChoiceId::new(self.story.yarn.choices.len()), utterance.line.wordings[0].text);
        let option = self.options.bare(Body::Leaf(Leaf::Dialogue(DialogueLeaf::Choose(id))), span);
        let operator = self.options.add(OptionSpec { id: Some(key.to_owned()), ..option }, span);
        let is_offered = Expr::Query(Query::IsOffered, vec![Expr::Local(0), Expr::Constant(Value::of(id))]);
        let refusal = self.scripts.string(&self.story.word(Phrase::ChoiceUnavailable));
        let verb = Verb {
            id: key.to_owned(),
            words: vec![self.story.word(Phrase::ChoiceDeed { choice: &self.fixed_words(text) })],
            help: String::new(),
            by: Kind::CHARACTER,
            roles: Vec::new(),
            scope: VerbScope::Sight,
            refusals: vec![(Expr::Not(Box::new(is_offered)), refusal)],
            absent: None,
            prefer: None,
            keeps: None,
            is_stock: false,
            is_offered: true,
            topic: None,
            operator,
        };
        self.story.yarn.choices.push(MenuChoice {
            verb: self.story.language.verbs.push(verb),
            text,
            details: utterance.line.yarn.clone().unwrap_or_default(),
            when,
            is_said_aloud: !self.outline.is_lone_script
                && (utterance.speaker.is_some() || !utterance.line.conveys.is_empty()),
            start: LATER,
        })
    }

    /// A text with an ellipsis for whatever is worked out in play. In a verb's phrase, three dots would mean any words.
    /// It has no last full stop, since a hint quotes it inside a sentence.
    fn fixed_words(&self, text: TextId) -> String {
        let words = |part: &Part| if let Part::Words(words) = part { words.clone() } else { "…".to_owned() };
        self.scripts
            .parts(self.scripts.translator.shown(text))
            .iter()
            .map(words)
            .collect::<String>()
            .trim()
            .replace("...", "…")
            .trim_end_matches('.')
            .to_owned()
    }

    /// A variable that says whether something that is played only once has been.
    pub fn once_variable(&mut self, identity: &str) -> callboard_model::VariableId {
        let key = self.key("once", identity);
        self.hidden_variable(key, Type::Truth)
    }
}
