//! Working out what a player perceives.

use callboard_director::Stage;
use callboard_engine::{Locals, Scene};
use callboard_model::{
    Belief, CharacterId, EntityId, Fact, FactView, Hint, Kind, Known, Lure, PossessedView, Property, ThoughtView, View,
};

use super::acts;
use super::scope::PlayerScope;

pub fn of(stage: &Stage, scope @ PlayerScope { scene, who, .. }: PlayerScope<'_>) -> View {
    let (story, me, known) = (scene.story, who.entity(), acts::known(scope));
    let mut view = View::default();
    view.t = scene.state.now.seconds();
    view.who = story.id_of(me);
    view.room = scene.place(me).room.map(|room| story.room_id(room));
    view.visible = scene.flag(me, Property::VISIBLE);
    view.possessed = possessed(scene, who);
    view.exits = scene.exits(who);
    view.known = known.iter().map(|&(entity, _)| describe(scene, who, entity)).collect();
    view.facts = facts(scene, who);
    view.hint = scene.lure(who).map(|lure| hint(stage, who, lure));
    view.choices = scene.choices_of(who).into_iter().map(|(_, shown)| shown).collect();
    let is_known = |fact| scene.state.beliefs[(who, fact)].is_some();
    let offered = story.language.verbs.entries().filter(|(_, verb)| verb.is_offered && verb.topic.is_none_or(is_known));
    let intents = offered.flat_map(|(verb, _)| acts::possible(scope, verb, &known));
    view.actions = intents.map(|intent| intent.to_act(story, me)).collect();
    view
}

fn hint(stage: &Stage, who: CharacterId, lure: Lure) -> Hint {
    let (scene, mut hint) = (stage.scene(), Hint::default());
    (hint.toward, hint.t) = (scene.story.id_of(lure.toward), lure.since.seconds());
    hint.room = scene.place(lure.toward).room.map(|room| scene.story.room_id(room));
    hint.text = stage.words_of_hint(who, lure).to_owned();
    if let Some(command) = scene.state.headway[who].named_at(lure.since).filter(|it| scene.can_set_about(it)) {
        hint.act = Some(acts::act_of(scene.story, &scene.walk_before(&command).unwrap_or(command)));
        hint.command = Some(scene.as_typed_from_here(&command));
    }
    hint
}

fn describe(scene: Scene<'_>, who: CharacterId, entity: EntityId) -> Known {
    let story = scene.story;
    let basic = [Kind::CHARACTER, Kind::ROOM, Kind::DOOR].into_iter().find(|&kind| story.is_a(entity, kind));
    let mut known = Known::default();
    (known.id, known.name) = (story.id_of(entity), story.entities[entity].name.clone());
    known.kind = story.kinds[basic.unwrap_or(Kind::THING)].id.clone();
    known.in_sight = scene.sees(who, entity);
    let room = if known.in_sight { scene.place(entity).room } else { scene.state.sightings[(who, entity)].room };
    known.room = room.map(|room| story.room_id(room));
    if known.in_sight {
        known.distance = scene.distance(who.entity(), entity).map(|metres| (metres * 100.0).round() / 100.0);
        known.doing = story.as_character(entity).and_then(|other| scene.doing(other));
    }
    known
}

fn facts(scene: Scene<'_>, who: CharacterId) -> Vec<FactView> {
    let believed = scene.story.facts.iter().zip(scene.state.beliefs.row(who));
    let fact = |(fact, belief): (&Fact, &Option<Belief>)| {
        let (belief, mut view) = ((*belief)?, FactView::default());
        (view.id, view.text) = (fact.id.clone(), scene.render(fact.text, &mut Locals::of(&[])));
        (view.source, view.t) = (belief.source.map(|source| scene.story.id_of(source)), belief.since.seconds());
        Some(view)
    };
    let mut facts: Vec<_> = believed.filter_map(fact).collect();
    facts.sort_by(|a, b| a.t.0.total_cmp(&b.t.0));
    facts
}

/// What a player sees of the mind that they are inside.
fn possessed(scene: Scene<'_>, player: CharacterId) -> Option<PossessedView> {
    let host = scene.place(player.entity()).holder?;
    let thought = |thought: callboard_agents::Thought| {
        let mut view = ThoughtView::default();
        (view.text, view.running, view.can_tip) = (thought.words(scene), thought.is_running, thought.can_tip);
        view
    };
    let mut view = PossessedView::default();
    view.thoughts = callboard_agents::thoughts(scene, scene.story.as_character(host)?, &mut Default::default())
        .map(thought)
        .collect();
    (view.id, view.name) = (scene.story.id_of(host), scene.story.entities[host].name.clone());
    view.anxiety = scene.number(host, Property::ANXIETY);
    Some(view)
}
