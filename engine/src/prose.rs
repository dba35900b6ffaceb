//! Turning templates and surroundings into words.

use callboard_model::{
    CharacterId, EntityId, ExitView, Expr, Id, Kind, LOCAL_LIMIT, NO_TEXT, Noun, Part, Phrase, RoomId, TextId, Value,
    Vector, push_name,
};

use crate::{Locals, Scene};

/// Whom some words are for.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    /// Scripts and hosts, which get the original words in every language.
    Program,
    Anyone,
    /// Someone who is called "you" if the text names them.
    Named(EntityId),
}

impl Scene<'_> {
    pub fn render(self, text: TextId, locals: &mut Locals) -> String {
        self.render_untrimmed(text, locals).trim().to_owned()
    }

    pub(crate) fn render_untrimmed(self, text: TextId, locals: &Locals) -> String {
        self.written_for(Reader::Anyone, text, locals)
    }

    /// A text in the story's original language, untrimmed, for whatever is to compare it or act on it.
    pub fn render_original(self, text: TextId, locals: &Locals) -> String {
        self.written_for(Reader::Program, text, locals)
    }

    fn written_for(self, reader: Reader, text: TextId, locals: &Locals) -> String {
        let mut words = String::new();
        self.write(text, locals, reader, &mut words, 0);
        words
    }

    fn write(self, text: TextId, locals: &Locals, reader: Reader, words: &mut String, depth: usize) {
        if let Some(kept) = text.index().checked_sub(self.story.texts.len()).and_then(|it| self.state.texts.get(it)) {
            return words.push_str(kept);
        }
        let text = if reader == Reader::Program { text } else { self.story.translation.shown(text) };
        // A text can only hold texts that were compiled before it, but a stale local could name any.
        let Some(template) = self.story.template(text).filter(|_| depth < LOCAL_LIMIT) else { return };
        // A function that a text calls uses slots which its reader may have filled since the text was kept.
        let locals = &mut { *locals };
        let phrases = &self.story.phrases;
        let push = |words: &mut String, name: &str| {
            let rest = phrases.joining.join(words, name);
            push_name(words, rest);
        };
        for (index, part) in template.parts.iter().enumerate() {
            let mut number = |expr| self.evaluate(expr, locals).finite().0;
            match part {
                Part::Words(plain) => words.push_str(plain),
                Part::Name(expr) => {
                    // "Ann's" would become "you's".
                    let is_possessive =
                        matches!(template.parts.get(index + 1), Some(Part::Words(it)) if it.starts_with(['\'', '’']));
                    let reader = if is_possessive && reader != Reader::Program { Reader::Anyone } else { reader };
                    self.with_noun(expr, locals, reader, |noun| push(words, noun.name));
                }
                Part::InForm(expr, form) => self.with_noun(expr, locals, reader, |it| push(words, it.in_form(form))),
                Part::Pronoun(expr, case) => {
                    let noun = self.entity(self.evaluate(expr, locals)).map(|it| self.story.noun(it));
                    push(words, &noun.map_or_else(|| phrases.word(Phrase::Nobody), |it| phrases.pronoun(it, *case)));
                }
                Part::Number(expr) => words.push_str(&phrases.number(number(expr))),
                Part::Formatted(expr, format) => push(words, &phrases.formatted(number(expr), *format)),
                Part::Figure(expr) => words.push_str(&figure(number(expr))),
                Part::NextDeed(point) => {
                    let way = self.state.way_to(self.evaluate(point, locals).id());
                    let command = way.and_then(|way| way.command_to_name(self.story));
                    command.into_iter().for_each(|command| push(words, &self.as_typed_from_here(&command)));
                }
                Part::Text(expr) => self.write(self.evaluate(expr, locals).id(), locals, reader, words, depth + 1),
                Part::ByName(expr, cases) => {
                    let chosen = self.with_noun(expr, locals, reader, |noun| cases.choose(|it| noun.has(it)));
                    self.write(*chosen.unwrap_or(&NO_TEXT), locals, reader, words, depth + 1);
                }
                Part::ByNumber(expr, cases) => {
                    let number = number(expr);
                    let chosen = cases.choose(|feature| phrases.plurals.has(number, feature));
                    self.write(*chosen.unwrap_or(&NO_TEXT), locals, reader, words, depth + 1);
                }
            }
        }
    }

    /// Does some work with the entity that an expression gives, as a reader knows it.
    fn with_noun<T>(self, expr: &Expr, locals: &mut Locals, reader: Reader, work: impl FnOnce(Noun<'_>) -> T) -> T {
        let story = self.story;
        match self.entity(self.evaluate(expr, locals)) {
            None => work(Noun::called(&story.word(Phrase::Nobody))),
            Some(entity) if reader == Reader::Named(entity) => work(Noun::reader(&story.word(Phrase::You))),
            Some(entity) if reader == Reader::Program => work(Noun::called(&story.entities[entity].original_name)),
            Some(entity) => work(story.noun(entity)),
        }
    }

    /// What an onlooker would say that a character is doing: the account of its innermost option that has one.
    pub fn doing(self, who: CharacterId) -> Option<String> {
        self.doing_as_told_to(Reader::Anyone, who)
    }

    fn doing_as_told_to(self, reader: Reader, who: CharacterId) -> Option<String> {
        let (text, frame) = self.running(who).rev().find_map(|(option, frame)| Some((option.doing?, frame)))?;
        Some(self.written_for(reader, text, &Locals::of(&frame.bindings)).trim().to_owned())
    }

    /// Whether the words for what `doer` is doing name `who`, as they do if `who` would read them differently.
    fn is_named_in_doing(self, who: CharacterId, doer: CharacterId) -> bool {
        self.doing(doer).is_some_and(|words| Some(words) != self.doing_as_told_to(Reader::Named(who.entity()), doer))
    }

    pub fn description(self, entity: EntityId) -> String {
        match self.story.entities[entity].description {
            NO_TEXT => self.story.word(Phrase::NothingMore { thing: self.story.noun(entity) }),
            text => self.render(text, &mut Locals::of(&[Value::of(entity)])),
        }
    }

    /// The room that a character is in, with its people, things and exits.
    pub fn surroundings(self, who: CharacterId) -> String {
        let (story, me) = (self.story, who.entity());
        let room = self.place(me).room;
        let in_view = |&other: &EntityId| other != me && self.place(other).room == room && self.sees(who, other);
        let mut sentences = Vec::new();
        if let Some(room) = room.map(|room| story.room_entity(room)) {
            sentences.push(story.word(Phrase::LookRoom { room: story.noun(room) }));
            if story.entities[room].description != NO_TEXT {
                sentences.push(self.description(room));
            }
        }
        sentences.extend(self.company(me, story.characters.ids().filter(|other| in_view(&other.entity()))));
        let is_loose = |&thing: &EntityId| story.is_a(thing, Kind::THING) && self.place(thing).holder.is_none();
        let things: Vec<_> = story.scenery().filter(is_loose).filter(in_view).map(|id| story.noun(id)).collect();
        if !things.is_empty() {
            sentences.push(story.word(Phrase::ThingsHere { things: &things }));
        }
        sentences.extend(self.holdings_in_room(who));
        let exit = |exit: &ExitView| {
            let direction = &story.phrases.compass(&exit.direction);
            story.word(Phrase::Exit { room: story.noun_called(&exit.room), direction })
        };
        let exits: Vec<_> = self.exits(who).iter().map(exit).collect();
        if !exits.is_empty() {
            sentences.push(story.word(Phrase::Exits { exits: &story.phrases.all_of(&exits) }));
        }
        sentences.join(" ")
    }

    /// A sentence for each set of people who are in one conversation, or are doing the same thing.
    fn company(self, viewer: EntityId, people: impl Iterator<Item = CharacterId>) -> Vec<String> {
        let people: Vec<_> = people.collect();
        let mut sets: Vec<(Option<CharacterId>, Option<String>, Vec<Noun<'_>>)> = Vec::new();
        for &who in &people {
            let (group, name) = (self.state.groups.first(who), self.story.noun(who.entity()));
            let doing = self.doing_as_told_to(Reader::Named(viewer), who);
            // After "Ann is here, talking with Ben", there is no need to add "Ben is here".
            let is_named_by =
                |&other: &CharacterId| self.state.groups.first(other).is_none() && self.is_named_in_doing(who, other);
            if group.is_none() && doing.is_none() && people.iter().any(is_named_by) {
                continue;
            }
            match sets.iter_mut().find(|set| set.0 == group && (group.is_some() || set.1 == doing)) {
                Some((.., names)) => names.push(name),
                None => sets.push((group, doing, vec![name])),
            }
        }
        let sentence = |(group, doing, names): (Option<CharacterId>, Option<String>, Vec<Noun<'_>>)| {
            let people = &names;
            self.story.word(match &doing {
                _ if group.is_some() && people.len() > 1 => Phrase::PeopleTalking { people },
                Some(doing) => Phrase::PeopleDoing { people, doing },
                None => Phrase::PeopleHere { people },
            })
        };
        sets.into_iter().map(sentence).collect()
    }

    /// The ways out of the room that a character is in, one for each room that they lead to.
    pub fn exits(self, who: CharacterId) -> Vec<ExitView> {
        self.place(who.entity()).room.map(|room| self.exits_from(room)).unwrap_or_default()
    }

    pub fn exits_from(self, room: RoomId) -> Vec<ExitView> {
        let (map, area) = (&self.story.map, &self.story.map.areas[room]);
        let mut exits: Vec<ExitView> = Vec::new();
        for exit in &area.exits {
            let beyond = &self.story.entities[self.story.room_entity(exit.to)];
            if exits.iter().all(|listed| listed.room != beyond.id) {
                let middle = map.centre(area.spots[0]);
                let rise = map.centre(map.areas[exit.to].spots[0]).z - middle.z;
                let mut view = ExitView::default();
                (view.room, view.name) = (beyond.id.clone(), beyond.name.clone());
                view.direction =
                    compass(Vector { z: rise, ..map.centre(exit.through) - map.centre(exit.from) }).to_owned();
                exits.push(view);
            }
        }
        exits
    }
}

/// Yarn's numbers have seven digits or so, and so it writes 0.3 for 0.1 + 0.2.
fn figure(number: f64) -> String {
    // Adding zero turns a negative zero into a plain one.
    if number.fract() == 0.0 { (number + 0.0).to_string() } else { (number as f32).to_string() }
}

/// North is up the page of a floor plan.
fn compass(way: Vector) -> &'static str {
    const STOREY: f64 = 1.5;
    const POINTS: [&str; 8] = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
    match way.z {
        rise if rise > STOREY => "up",
        rise if rise < -STOREY => "down",
        _ => POINTS[(way.angle() / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize],
    }
}
