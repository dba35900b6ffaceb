//! What is said and believed: lines, conversations and facts.

use callboard_model::{
    Conversation, ConversationId, Entity, EntityId, Expr, Fact, FactId, Kind, Line, LineId, Manner, NO_TEXT,
    ORDINARY_VOICE, Query, Repertoire, Table, Ticks, Type, VOLUMES, Wording,
};

use super::delivery;
use super::speaking_time::SpeechTimer;
use crate::read::{Entry, Fields, Node, Outline, Shape};
use crate::script::{Scope, Scripts};

/// Builds the story's table of lines: the named ones, and then those written in place.
pub struct Lines<'a> {
    scripts: &'a Scripts<'a>,
    outline: &'a Outline,
    repertoire: &'a Repertoire,
    entities: &'a Table<EntityId, Entity>,
    table: Table<LineId, Line>,
}

impl<'a> Lines<'a> {
    pub fn named(
        outline: &'a Outline,
        scripts: &'a Scripts<'a>,
        repertoire: &'a Repertoire,
        entities: &'a Table<EntityId, Entity>,
    ) -> Self {
        let mut lines = Self { scripts, outline, repertoire, entities, table: Table::default() };
        for entry in outline.lines.iter() {
            lines.add(entry.key.value.clone(), &entry.value);
        }
        lines
    }

    pub fn finish(self) -> Table<LineId, Line> {
        self.table
    }

    /// A wording, a list of them, or a record with `text`.
    fn add(&mut self, id: String, node: &Node) -> LineId {
        let Scripts { names, report, .. } = self.scripts;
        let mut line = Line {
            id,
            unnamed_key: None,
            origin: report.origin(node.span),
            wordings: Vec::new(),
            carries: ORDINARY_VOICE,
            conveys: Vec::new(),
            manner: Manner::default(),
            yarn: None,
        };
        let (mut text, mut lasts, mut assets) = (Some(node), None, Vec::new());
        if let Shape::Record(..) = node.shape {
            let mut fields = Fields::of(node, "a line", report);
            (text, lasts, assets) = (fields.require("text"), fields.time("lasts"), fields.texts("asset"));
            line.carries = fields.one_of("volume", &VOLUMES).unwrap_or(line.carries);
            line.conveys = names.facts.read_all(fields.items("conveys"), report);
            line.manner = delivery::manner(&mut fields, self.repertoire, self.outline, report);
        }
        let wordings = text.map_or(&[][..], Node::items);
        if text.is_some() && wordings.is_empty() {
            report.error(node.span, "a line needs at least one wording");
        }
        if let Some(first) = assets.first().filter(|_| assets.len() != wordings.len()) {
            report.error(first.span, "give one asset for each wording");
        }
        let asset = |index: usize| assets.get(index).map(|asset| asset.value.clone());
        line.wordings =
            wordings.iter().enumerate().filter_map(|(index, node)| self.wording(node, lasts, asset(index))).collect();
        self.table.push(line)
    }

    fn wording(&self, node: &Node, lasts: Option<Ticks>, asset: Option<String>) -> Option<Wording> {
        let anything = Type::Entity(Kind::ENTITY);
        let scope = Scope::of(&[("me", Type::Entity(Kind::CHARACTER)), ("you", anything), ("it", anything)]);
        let text = self.scripts.template(Some(node), &scope)?;
        let timer = SpeechTimer { texts: &self.scripts.texts(), entities: self.entities };
        // Every line takes time, so that none can be said twice in a step.
        let lasts = lasts.unwrap_or_else(|| timer.time_to_say(text)).max(Ticks(1));
        Some(Wording { text, lasts, asset, takes: Vec::new() })
    }

    /// A line written in place, which takes this id, or `(line: "id")`.
    fn add_or_find(&mut self, id: String, node: &Node) -> Option<LineId> {
        let Scripts { names, report, .. } = self.scripts;
        match node.peek("line") {
            Some(_) => names.lines.read(Fields::of(node, "a line's name", report).get("line")?, report),
            None => {
                let line = self.add(id, node);
                let text = node.peek("text").unwrap_or(node);
                self.table[line].unnamed_key = Some(format!("#{:x}", text.content_hash()));
                Some(line)
            }
        }
    }

    pub fn conversations(&mut self) -> Table<ConversationId, Conversation> {
        let outline = self.outline;
        let conversation = |Entry { key, value }: &Entry| {
            let turn = |(index, node)| self.add_or_find(format!("{}.{}", key.value, index + 1), node);
            Conversation { id: key.value.clone(), turns: value.items().iter().enumerate().filter_map(turn).collect() }
        };
        outline.conversations.iter().map(conversation).collect()
    }

    pub fn facts(&mut self) -> Table<FactId, Fact> {
        self.outline.facts.iter().enumerate().map(|(index, entry)| self.fact(FactId::new(index), entry)).collect()
    }

    /// A fact is its text, or a record with `text`.
    fn fact(&mut self, fact: FactId, entry: &Entry) -> Fact {
        let (id, scripts, scope) = (entry.key.value.clone(), self.scripts, Scope::default());
        let (mut text, mut truth, mut gossip) = (Some(&entry.value), None, None);
        if let Shape::Record(..) = entry.value.shape {
            let mut fields = Fields::of(&entry.value, "a fact", scripts.report);
            (text, truth) = (fields.require("text"), scripts.condition(fields.get("truth"), &scope));
            gossip = fields.get("gossip").and_then(|node| self.add_or_find(format!("{id}.gossip"), node));
        }
        if let Some(line) = gossip {
            self.table[line].conveys.push(fact);
        }
        if let Some(truth) = &truth {
            truth.walk(&mut |part| {
                if matches!(part, Expr::Query(Query::IsTrue, _)) {
                    scripts.report.error(entry.key.span, "a fact's truth cannot depend on `is_true`");
                }
            });
        }
        let revealer = self.entities.find(|entity| entity.shows.contains(&fact) || entity.reveals.contains(&fact));
        Fact { id, text: scripts.template(text, &scope).unwrap_or(NO_TEXT), truth, gossip, revealer }
    }
}
