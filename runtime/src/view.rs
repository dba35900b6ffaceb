//! Working out what a player perceives, and what they may do.

use callboard_engine::{Locals, Scene};
use callboard_model::*;

/// The most ways of filling one verb's roles that a view lists.
const FILLINGS_LIMIT: usize = 500;

pub fn of(scene: Scene<'_>, who: CharacterId) -> View {
    let (story, me) = (scene.story, who.entity());
    let in_scope = |&entity: &EntityId| entity != me && is_in_scope(scene, who, entity, VerbScope::Memory);
    let known: Vec<_> = story.entities.ids().filter(in_scope).collect();
    let mut view = View::default();
    view.t = scene.state.now.seconds();
    view.who = story.id_of(me);
    view.room = scene.place(me).room.map(|room| story.room_id(room));
    view.visible = scene.flag(me, Property::VISIBLE);
    view.host = crate::possession::of(scene, who);
    view.exits = scene.exits(who);
    view.known = known.iter().map(|&entity| describe(scene, who, entity)).collect();
    view.facts = facts(scene, who);
    view.hint = scene.lure(who).map(|lure| {
        let mut hint = Hint::default();
        (hint.toward, hint.t) = (story.id_of(lure.toward), lure.since.seconds());
        hint.room = scene.place(lure.toward).room.map(|room| story.room_id(room));
        hint
    });
    view.actions = story.language.verbs.iter().flat_map(|verb| possible_acts(scene, who, verb, &known)).collect();
    view
}

/// A player may name any room, as one can who has been shown round a house.
fn is_in_scope(scene: Scene<'_>, who: CharacterId, entity: EntityId, scope: VerbScope) -> bool {
    let is_remembered = || scene.story.as_room(entity).is_some() || scene.state.sightings[(who, entity)].when.is_some();
    let is_held = scene.place(entity).holder == Some(who.entity());
    entity == who.entity() || is_held || scene.sees(who, entity) || (scope == VerbScope::Memory && is_remembered())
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

fn possible_acts(scene: Scene<'_>, who: CharacterId, verb: &Verb, known: &[EntityId]) -> Vec<Act> {
    let roles = &scene.story.options[verb.operator].parameters;
    let mut fillings = vec![bind(&[Value::of(who)])];
    for (index, role) in roles.iter().enumerate() {
        let fits = |&&entity: &&EntityId| can_fill(scene, role, entity) && is_in_scope(scene, who, entity, verb.scope);
        let fill = |mut bindings: Bindings, &entity: &EntityId| {
            bindings[index + 1] = Value::of(entity);
            bindings
        };
        let filled =
            fillings.iter().flat_map(|&bindings| known.iter().filter(fits).map(move |entity| fill(bindings, entity)));
        fillings = filled.take(FILLINGS_LIMIT).collect();
    }
    let act = |bindings: Bindings| {
        let filled = roles.iter().zip(&bindings[1..]);
        filled.fold(Act::new(&verb.id), |act, (role, value)| act.with(&role.id, scene.story.id_of(value.id())))
    };
    fillings.into_iter().filter(|bindings| refusal(scene, who, verb, bindings).is_none()).map(act).collect()
}

fn can_fill(scene: Scene<'_>, role: &Parameter, entity: EntityId) -> bool {
    matches!(role.of_type, Type::Entity(kind) if scene.story.is_a(entity, kind))
}

/// Why a verb cannot be used now with its roles so filled, if it cannot.
fn refusal(scene: Scene<'_>, who: CharacterId, verb: &Verb, bindings: &Bindings) -> Option<String> {
    let locals = &mut Locals::of(bindings);
    let takes_time = scene.story.options[verb.operator].instant_effects().is_none();
    if scene.state.ending.is_some() {
        Some("The story is over.".into())
    } else if !scene.story.is_a(who.entity(), verb.by) {
        Some("That is not something you can do.".into())
    } else if takes_time && scene.orders(who).any(|order| order.giver != Giver::Player) {
        Some("For the moment, you are not your own master.".into())
    } else {
        let (_, text) = verb.refusals.iter().find(|(condition, _)| scene.holds(condition, locals))?;
        Some(scene.render(*text, locals))
    }
}

/// An act as the verb and bindings that carry it out, or the reply that says why it cannot be.
pub fn resolve(scene: Scene<'_>, who: CharacterId, act: &Act) -> Result<(VerbId, Bindings), Reply> {
    let story = scene.story;
    let unclear = |message: String| Reply::saying(Status::Unclear, message);
    let refused = |message: String| Reply::saying(Status::Refused, message);
    let id = story
        .language
        .verbs
        .find(|verb| verb.id == act.verb)
        .ok_or_else(|| unclear(format!("There is no verb `{}`.", act.verb)))?;
    let (verb, mut bindings) = (&story.language.verbs[id], bind(&[Value::of(who)]));
    let roles = &story.options[verb.operator].parameters;
    if let Some(extra) = act.roles.keys().find(|&given| roles.iter().all(|role| role.id != *given)) {
        return Err(unclear(format!("`{}` has no role `{extra}`.", verb.id)));
    }
    for (role, slot) in roles.iter().zip(&mut bindings[1..]) {
        let named =
            act.roles.get(&role.id).ok_or_else(|| unclear(format!("`{}` needs its `{}`.", verb.id, role.id)))?;
        let entity = story.entity_called(named).filter(|&entity| is_in_scope(scene, who, entity, VerbScope::Memory));
        let entity = entity.ok_or_else(|| refused("You know of no such thing.".into()))?;
        let name = &story.entities[entity].name;
        if !can_fill(scene, role, entity) {
            return Err(refused(format!("You cannot {} {name}.", verb.words[0])));
        }
        if !is_in_scope(scene, who, entity, verb.scope) {
            return Err(refused(format!("You cannot see {name} from here.")));
        }
        *slot = Value::of(entity);
    }
    refusal(scene, who, verb, &bindings).map_or(Ok((id, bindings)), |why| Err(refused(why)))
}
