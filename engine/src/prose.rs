//! Turning templates and surroundings into words.

use callboard_model::{
    CharacterId, EntityId, ExitView, Id, Kind, LOCAL_LIMIT, NO_TEXT, Noun, Part, Phrase, RoomId, TextId, Value, Vector,
    push_name,
};

use crate::{Locals, Scene};

impl Scene<'_> {
    pub fn render(self, text: TextId, locals: &mut Locals) -> String {
        self.render_untrimmed(text, locals).trim().to_owned()
    }

    pub(crate) fn render_untrimmed(self, text: TextId, locals: &Locals) -> String {
        let mut words = String::new();
        self.write(text, locals, None, &mut words, 0);
        words
    }

    /// A `reader` who is named in the text is called "you".
    fn write(self, text: TextId, locals: &Locals, reader: Option<EntityId>, words: &mut String, depth: usize) {
        if let Some(kept) = text.index().checked_sub(self.story.texts.len()).and_then(|it| self.state.texts.get(it)) {
            return words.push_str(kept);
        }
        // A text can only hold texts that were compiled before it, but a stale local could name any.
        let Some(template) = self.story.texts.get(text.index()).filter(|_| depth < LOCAL_LIMIT) else { return };
        // A function that a text calls uses slots which its reader may have filled since the text was kept.
        let locals = &mut { *locals };
        let phrases = &self.story.phrases;
        let nobody = || phrases.word(Phrase::Nobody);
        for (index, part) in template.parts.iter().enumerate() {
            // "Ann's" would become "you's".
            let is_possessive =
                matches!(template.parts.get(index + 1), Some(Part::Words(next)) if next.starts_with(['\'', '’']));
            if let Part::Name(expr) = part
                && reader.is_some_and(|reader| !is_possessive && self.evaluate(expr, locals) == Value::of(reader))
            {
                push_name(words, &phrases.word(Phrase::You));
                continue;
            }
            let mut entity = |expr| self.entity(self.evaluate(expr, locals)).map(|id| &self.story.entities[id]);
            match part {
                Part::Words(plain) => words.push_str(plain),
                Part::Name(expr) => push_name(words, &entity(expr).map_or_else(nobody, |entity| entity.name.clone())),
                Part::Pronoun(expr, case) => {
                    push_name(
                        words,
                        &entity(expr).map_or_else(nobody, |entity| phrases.pronoun(entity.pronouns, *case)),
                    );
                }
                Part::Number(expr) => words.push_str(&phrases.number(self.evaluate(expr, locals).finite().0)),
                Part::Formatted(expr, format) => {
                    push_name(words, &phrases.formatted(self.evaluate(expr, locals).finite().0, *format));
                }
                Part::Figure(expr) => words.push_str(&figure(self.evaluate(expr, locals).finite().0)),
                Part::NextDeed(point) => {
                    let way = self.state.way_to(self.evaluate(point, locals).id());
                    let command = way.and_then(|way| way.command_to_name(self.story));
                    command.into_iter().for_each(|command| push_name(words, &self.as_typed_from_here(&command)));
                }
                Part::Text(expr) => self.write(self.evaluate(expr, locals).id(), locals, reader, words, depth + 1),
            }
        }
    }

    /// What an onlooker would say that a character is doing: the account of its innermost option that has one.
    pub fn doing(self, who: CharacterId) -> Option<String> {
        self.doing_as_told_to(None, who)
    }

    fn doing_as_told_to(self, reader: Option<EntityId>, who: CharacterId) -> Option<String> {
        let (text, frame) = self.running(who).rev().find_map(|(option, frame)| Some((option.doing?, frame)))?;
        let mut words = String::new();
        self.write(text, &Locals::of(&frame.bindings), reader, &mut words, 0);
        Some(words.trim().to_owned())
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
        let mut sets: Vec<(Option<CharacterId>, Option<String>, Vec<Noun<'_>>)> = Vec::new();
        for who in people {
            let (group, name) = (self.state.groups.first(who), self.story.noun(who.entity()));
            let doing = self.doing_as_told_to(Some(viewer), who);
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
