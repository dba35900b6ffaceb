//! `stage.frame`: the stage as it is now, as one player perceives it or with nothing hidden.

use callboard_engine::{Locals, Scene};
use callboard_model::{Body, CharacterId, EntityId, Expr, Kind, Leaf, Property, RoomId, Speech, Start};
use callboard_runtime::{Drama, Error, delivery_channels};
use serde_json::{Value, json};

use super::object;
use super::set::point;

/// What the player `who` perceives and remembers. With no player, it is everything that is on stage.
///
/// # Errors
/// If there is no such player.
pub fn stage_frame(drama: &Drama, who: Option<&str>) -> Result<Value, Error> {
    let (scene, story) = (drama.scene(), drama.story().compiled());
    let player = who.map(|who| drama.story().player(Some(who))).transpose()?;
    let viewer = Viewer { scene, player };
    let scenery = |kind| story.scenery().filter(move |&entity| story.is_a(entity, kind));
    Ok(object([
        ("t", drama.now().0.into()),
        ("fingerprint", drama.story().fingerprint().into()),
        ("who", who.into()),
        ("rooms", story.map.areas.ids().filter_map(|room| viewer.room(room)).collect()),
        ("doors", scenery(Kind::DOOR).filter_map(|door| viewer.door(door)).collect()),
        ("things", scenery(Kind::THING).filter_map(|thing| viewer.thing(thing)).collect()),
        ("characters", story.characters.ids().filter_map(|who| viewer.character(who)).collect()),
    ]))
}

/// Whoever the stage is drawn for.
#[derive(Clone, Copy)]
struct Viewer<'a> {
    scene: Scene<'a>,
    /// None for someone who sees everything.
    player: Option<CharacterId>,
}

impl Viewer<'_> {
    fn sees(self, entity: EntityId) -> bool {
        let scene = self.scene;
        scene.place(entity).cell.is_some()
            && match self.player {
                Some(player) => entity == player.entity() || scene.sees(player, entity),
                None => scene.flag(entity, Property::VISIBLE) && scene.hiding(entity).next().is_none(),
            }
    }

    fn is_in(self, room: RoomId) -> bool {
        self.player.is_none_or(|player| self.scene.place(player.entity()).room == Some(room))
    }

    fn has_been_in(self, room: RoomId) -> bool {
        self.player.is_none_or(|player| self.scene.has_visited(player, room))
    }

    fn holds(self, condition: &Expr, me: EntityId) -> bool {
        self.scene.holds(condition, &mut Locals::of(&[callboard_model::Value::of(me)]))
    }

    fn is_burning(self, entity: EntityId) -> bool {
        let burns = self.scene.story.staging.looks_of(entity).rev().find_map(|look| look.burns.as_ref());
        burns.is_some_and(|burns| self.holds(burns, entity))
    }

    /// As on the map of `play`, a room is known once the viewer has been in it or next to it. Its light shows only from
    /// inside it, or through an open way.
    fn room(self, room: RoomId) -> Option<Value> {
        let (scene, entity) = (self.scene, self.scene.story.room_entity(room));
        let exits = &scene.story.map.areas[room].exits;
        let is_open = |door: Option<EntityId>| door.is_none_or(|door| scene.flag(door, Property::OPEN));
        let is_in_view = self.is_in(room) || exits.iter().any(|exit| self.is_in(exit.to) && is_open(exit.door));
        let is_visited = self.has_been_in(room);
        (is_visited || exits.iter().any(|exit| self.has_been_in(exit.to))).then(|| {
            object([
                ("id", scene.story.id_of(entity).into()),
                ("visited", is_visited.into()),
                ("light", is_in_view.then(|| scene.number(entity, Property::LIGHT)).into()),
                ("burning", (is_in_view && self.is_burning(entity)).into()),
            ])
        })
    }

    fn door(self, door: EntityId) -> Option<Value> {
        let scene = self.scene;
        let room = self.player.and_then(|player| scene.place(player.entity()).room);
        let is_an_exit =
            room.is_some_and(|room| scene.story.map.areas[room].exits.iter().any(|it| it.door == Some(door)));
        (self.sees(door) || (is_an_exit && scene.flag(door, Property::VISIBLE))).then(|| {
            object([("id", scene.story.id_of(door).into()), ("open", scene.flag(door, Property::OPEN).into())])
        })
    }

    fn thing(self, thing: EntityId) -> Option<Value> {
        let (scene, story) = (self.scene, self.scene.story);
        if !self.sees(thing) {
            return self.remembered(thing);
        }
        let place = scene.place(thing);
        Some(object([
            ("id", story.id_of(thing).into()),
            ("position", point(place.position)),
            ("room", place.room.map(|room| story.room_id(room)).into()),
            ("holder", place.holder.map(|holder| story.id_of(holder)).into()),
            ("burning", self.is_burning(thing).into()),
        ]))
    }

    /// A thing that is out of sight is drawn where it began, if it was last seen in that room and the viewer is not
    /// there to find it gone.
    fn remembered(self, thing: EntityId) -> Option<Value> {
        let (scene, story) = (self.scene, self.scene.story);
        let Start::At(cell) = story.entities[thing].starts else { return None };
        let room =
            scene.state.sightings[(self.player?, thing)].room.filter(|&it| Some(it) == story.map.cells[cell].room)?;
        let is_gone = scene.place(thing).cell != Some(cell) || !scene.flag(thing, Property::VISIBLE);
        (!(self.is_in(room) && is_gone)).then(|| {
            object([
                ("id", story.id_of(thing).into()),
                ("position", point(story.map.centre(cell))),
                ("room", story.room_id(room).into()),
                ("remembered", true.into()),
            ])
        })
    }

    fn character(self, who: CharacterId) -> Option<Value> {
        let (scene, story, me) = (self.scene, self.scene.story, who.entity());
        if !self.sees(me) {
            return None;
        }
        let (place, body) = (scene.place(me), &scene.state.bodies[who]);
        let gaze = body.gaze.map(|gaze| gaze.at).filter(|&at| scene.place(at).cell.is_some());
        let action = scene.running(who).find_map(|(option, _)| match option.body {
            Body::Leaf(Leaf::Perform(action)) => Some(story.actions[action].id.as_str()),
            _ => None,
        });
        let postures = story.staging.looks_of(me).flat_map(|look| &look.postures);
        Some(object([
            ("id", story.id_of(me).into()),
            ("position", point(place.position)),
            ("facing", body.facing.angle().into()),
            ("room", place.room.map(|room| story.room_id(room)).into()),
            ("holder", place.holder.map(|holder| story.id_of(holder)).into()),
            ("visible", scene.flag(me, Property::VISIBLE).into()),
            ("intangible", scene.flag(me, Property::INTANGIBLE).into()),
            ("gaze", gaze.map(|at| point(scene.place(at).position)).into()),
            ("action", action.into()),
            ("postures", postures.filter(|(_, when)| self.holds(when, me)).map(|(pose, _)| pose.as_str()).collect()),
            ("speech", body.speech.map(|speech| self.speech(who, speech)).into()),
            ("delivery", scene.flag(me, Property::EXPRESSIVE).then(|| json!(delivery_channels(scene, who))).into()),
        ]))
    }

    /// Someone who is out of earshot is seen to speak, and no more.
    fn speech(self, speaker: CharacterId, speech: Speech) -> Value {
        let (scene, line) = (self.scene, &self.scene.story.lines[speech.line]);
        if self.player.is_some_and(|player| !scene.hears(player.entity(), speaker.entity(), line.carries)) {
            return object([]);
        }
        let wording = &line.wordings[speech.wording];
        let text = scene.words_of_speech(speaker, &speech);
        object([
            ("line", line.id.as_str().into()),
            ("asset", wording.asset_for(speaker, &text).into()),
            ("text", text.as_str().into()),
            ("began", (speech.ends.seconds().0 - wording.time_for(speaker).seconds().0).into()),
            ("ends", speech.ends.seconds().0.into()),
        ])
    }
}
