//! What can be typed at the cursor. The editor narrows the list by what has been typed so far.

use std::collections::BTreeMap;
use std::ops::Range;

use callboard_compiler::StoryFiles;
use callboard_compiler::editor::{Form, RonValue, Symbol, standard_parts, yarn_functions};
use callboard_model::capitalised;
use serde_json::{Value, json};

use crate::cursor::{Slot, Spot, TOP};
use crate::documents::FileKind;
use crate::manual::{Entry, YARN_NODES};
use crate::query::Query;
use crate::script_cursor::ScriptSpot;
use crate::wire::markdown;

/// The names that scripts have without defining them. Which of the first three a script has depends on where it is.
const GIVEN_NAMES: [&str; 5] = ["me", "it", "you", "player", "nobody"];
const PRONOUNS: [&str; 3] = ["they", "them", "their"];
const YARN_KEYWORDS: [&str; 14] = [
    "if", "elseif", "else", "endif", "once", "endonce", "set", "declare", "jump", "detour", "return", "stop", "call",
    "wait",
];
/// The sections whose names a node's `with`, `ask` and `tell` can have.
const YARN_TOPICS: [&str; 7] = ["characters", "rooms", "doors", "things", "roles", "kinds", "facts"];

/// The protocol's `CompletionItemKind`, by which an editor picks a picture.
#[derive(Clone, Copy)]
enum Icon {
    Function = 3,
    Field = 5,
    Variable = 6,
    Property = 10,
    Value = 12,
    Keyword = 14,
    File = 17,
}

struct Suggestion<'a> {
    icon: Icon,
    /// From 0 for the likeliest.
    rank: u8,
    detail: Option<String>,
    entry: Option<&'a Entry>,
}

struct Suggestions<'a> {
    query: &'a Query<'a>,
    by_label: BTreeMap<String, Suggestion<'a>>,
    /// What a suggestion replaces, and what goes before and after it.
    replaced: Range<usize>,
    around: [&'static str; 2],
    /// The compiler has not yet seen this place, and may know better after the next letter.
    is_a_guess: bool,
}

pub fn completion(query: &Query<'_>) -> Value {
    let mut suggestions =
        Suggestions { query, by_label: BTreeMap::new(), replaced: query.word(), around: ["", ""], is_a_guess: false };
    match (query.script_spot(), query.cursor().map(|cursor| cursor.spot)) {
        (script, _) if FileKind::of(query.path) == Some(FileKind::Yarn) => suggestions.for_yarn(script),
        (Some(script), _) => suggestions.for_script(&script),
        (None, Some(Spot::Field { holder, record })) => suggestions.for_field(&holder, record),
        (None, Some(Spot::Value { slot, string })) => suggestions.for_value(&slot, string),
        (None, None) => {}
    }
    suggestions.into_list()
}

impl<'a> Suggestions<'a> {
    fn add(&mut self, label: &str, suggestion: Suggestion<'a>) {
        if self.by_label.get(label).is_none_or(|earlier| suggestion.rank < earlier.rank) {
            self.by_label.insert(label.to_owned(), suggestion);
        }
    }

    fn add_words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, icon: Icon, rank: u8) {
        words.into_iter().for_each(|word| self.add(word, Suggestion { icon, rank, detail: None, entry: None }));
    }

    fn add_field(&mut self, name: &str, entry: Option<&'a Entry>) {
        self.add(name, Suggestion { icon: Icon::Field, rank: 0, detail: None, entry });
    }

    /// Adds each symbol that is given a rank.
    fn add_symbols(&mut self, rank_of: impl Fn(&Symbol) -> Option<u8>) {
        let story = self.query.story;
        // The standard library has one of these for each of Yarn's own functions.
        let is_hidden = |name: &str| name.strip_prefix("yarn_").is_some_and(|own| yarn_functions().any(|it| it == own));
        for symbol in story.symbols.iter().filter(|symbol| !is_hidden(&symbol.name)) {
            let Some(rank) = rank_of(symbol) else { continue };
            let icon = match symbol.section {
                _ if symbol.is_callable() => Icon::Function,
                _ if symbol.is_property() => Icon::Property,
                "variables" | "roles" => Icon::Variable,
                _ => Icon::Value,
            };
            let parameters: Vec<_> = symbol.parameters.iter().map(|it| &*it.name).filter(|it| !it.is_empty()).collect();
            let detail = match parameters.is_empty() {
                true => symbol.section.to_owned(),
                false => format!("{}: {}({})", symbol.section, symbol.name, parameters.join(", ")),
            };
            let entry = self.query.manual_entry(symbol);
            self.add(&symbol.name, Suggestion { icon, rank, detail: Some(detail), entry });
        }
    }

    fn add_sections(&mut self, sections: &[&str]) {
        self.add_symbols(|symbol| sections.contains(&symbol.section).then_some(0));
    }

    fn for_field(&mut self, holder: &str, record: &RonValue) {
        let Query { text, shared, story, layout, .. } = self.query;
        let fields = self.query.fields_of(holder, record);
        let holders = shared.manual.holders_like(holder, &fields);
        let keys = record.items.iter().filter_map(|item| item.key.as_ref());
        let given: Vec<_> = keys.filter(|key| key.range != self.replaced).map(|key| key.words(text)).collect();
        // The compiler takes `amends` out of a definition before any pass asks for its fields.
        let section = layout.and_then(|root| root.get(holder, text)).filter(|section| section.form == Form::Curly);
        let is_a_definition = section.is_some_and(|it| it.entries().any(|(_, value)| value.range == record.range));
        let fields = fields.into_iter().chain(is_a_definition.then_some("amends"));
        for field in fields.filter(|field| !given.contains(field)) {
            self.add_field(field, shared.manual.field(&holders, field));
        }
        self.around = ["", if text[self.replaced.end..].starts_with(':') { "" } else { ": " }];
        self.is_a_guess = story.slots().fields(holder, record.record_name(text)).is_none();
    }

    fn for_value(&mut self, slot: &Slot, string: Option<&RonValue>) {
        let slots = self.query.story.slots();
        let contents = slots.contents(slot);
        self.is_a_guess = !slots.has_seen(slot) || string.is_none_or(|string| string.inside.is_empty());
        match string {
            Some(string) => self.replaced = string.inside.clone(),
            None => self.around = ["\"", "\""],
        }
        match contents {
            _ if slot.holder == TOP && slot.field == "include" => self.add_files(),
            Some(contents) if !contents.is_script => {
                self.add_symbols(|symbol| contents.sections.contains(symbol.section).then_some(0));
                // A `#` marks the names that the compiler makes up.
                self.add_words(
                    contents.choices.iter().map(String::as_str).filter(|it| !it.contains('#')),
                    Icon::Value,
                    0,
                );
            }
            None if string.is_some() => {
                self.replaced = self.query.word();
                self.add_symbols(|symbol| symbol.is_for_scripts().then_some(0));
            }
            _ => {}
        }
    }

    fn add_files(&mut self) {
        let Query { path, documents, .. } = self.query;
        let beside = path.parent().and_then(|folder| documents.list(folder)).unwrap_or_default();
        let can_be_included =
            |other: &&std::path::PathBuf| other != path && FileKind::of(other).is_some_and(FileKind::can_be_included);
        self.add_words(beside.iter().filter(can_be_included).filter_map(|it| it.file_name()?.to_str()), Icon::File, 0);
        let parts: Vec<_> = standard_parts().iter().map(|part| format!("std:{part}")).collect();
        self.add_words(parts.iter().map(String::as_str), Icon::File, 1);
    }

    fn for_script(&mut self, spot: &ScriptSpot<'_>) {
        let Query { text, story, .. } = self.query;
        let wanted = spot.wanted(&story.symbols);
        self.add_symbols(|symbol| spot.rank(symbol, wanted));
        if !spot.is_member {
            self.add_words(self.query.locals().into_iter().map(|local| &text[local]), Icon::Variable, 1);
            self.add_words(GIVEN_NAMES, Icon::Keyword, 1);
        } else if spot.is_in_text {
            self.add_words(PRONOUNS, Icon::Property, 0);
        }
    }

    fn for_yarn(&mut self, script: Option<ScriptSpot<'_>>) {
        let Query { story, shared, .. } = self.query;
        let before = self.query.line_before().trim_start();
        match (script, before.rsplit_once("<<").map(|(_, command)| command.trim())) {
            (Some(_), _) if before.ends_with('$') => self.add_sections(&["variables"]),
            (Some(_), Some("jump" | "detour")) => self.add_sections(&["nodes"]),
            (Some(_), Some("")) => {
                self.add_words(YARN_KEYWORDS, Icon::Keyword, 0);
                self.add_symbols(|it| it.is_callable().then_some(1));
            }
            (Some(spot), _) => {
                self.for_script(&spot);
                self.add_words(yarn_functions().filter(|_| !spot.is_member), Icon::Function, 3);
                // Here a variable needs its `$`.
                for variable in story.symbols.iter().filter(|symbol| symbol.section == "variables") {
                    let suggestion = self.by_label.remove(&variable.name);
                    self.by_label.extend(suggestion.map(|it| (format!("${}", variable.name), it)));
                }
            }
            _ if self.query.is_at_yarn_header() => {
                shared.manual.fields_of(YARN_NODES).for_each(|header| self.add_field(&header.name, Some(header)));
                self.around = ["", ": "];
            }
            _ if ["with:", "ask:", "tell:"].iter().any(|it| before.starts_with(it)) => self.add_sections(&YARN_TOPICS),
            _ if before.ends_with("#conveys:") => self.add_sections(&["facts"]),
            _ if before.ends_with('"') && before.contains("<<") => {
                self.add_symbols(|it| it.is_for_scripts().then_some(0))
            }
            _ if matches!(before.trim_end(), "" | "=>") => {
                let characters = story.symbols.iter().filter(|symbol| symbol.section == "characters");
                let speakers: Vec<_> = characters.map(|character| capitalised(&character.name)).collect();
                self.add_words(speakers.iter().map(String::as_str), Icon::Value, 0);
                self.around = ["", ": "];
            }
            _ => {}
        }
    }

    fn into_list(self) -> Value {
        let Query { text, offset, .. } = self.query;
        // The protocol wants a range that is on one line, and that holds the cursor.
        let line = text.line_at(*offset);
        let range = text.extent(self.replaced.start.max(line.start)..self.replaced.end.min(line.end));
        let [before, after] = self.around;
        let item = |(label, Suggestion { icon, rank, detail, entry }): (String, Suggestion<'_>)| {
            let mut item = json!({
                "label": label,
                "kind": icon as u8,
                "sortText": format!("{rank}{label}"),
                "textEdit": {"range": range, "newText": format!("{before}{label}{after}")},
            });
            if let Some(detail) = detail {
                item["detail"] = detail.into();
            }
            if let Some(entry) = entry {
                item["documentation"] = markdown(entry.markdown());
            }
            item
        };
        json!({"isIncomplete": self.is_a_guess, "items": self.by_label.into_iter().map(item).collect::<Value>()})
    }
}
