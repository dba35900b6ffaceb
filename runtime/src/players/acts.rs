//! Commands without English: reading one, and listing those that are possible.

use callboard_commands::{Awareness, Intent, Refusal};
use callboard_model::{Act, EntityId, Kind, Language, Reply, ReplyStatus, VerbId};

use super::scope::PlayerScope;

/// The most ways of filling one verb's roles that are tried.
const FILLINGS_LIMIT: usize = 500;

/// An act as the intent that carries it out, or the reply that says why it cannot be.
pub fn intent(scope: PlayerScope<'_>, act: &Act) -> Result<Intent, Box<Reply>> {
    let story = scope.scene.story;
    let unclear = |why: Refusal| Box::new(Reply::saying(ReplyStatus::Unclear, scope.word(&why)));
    let refused = |why: Refusal| Box::new(Reply::saying(ReplyStatus::Refused, scope.word(&why)));
    let id = story.language.verb_called(&act.verb).ok_or_else(|| unclear(Refusal::NoSuchVerb(act.verb.clone())))?;
    let (verb, mut intent) = (&story.language.verbs[id], Intent::new(id, scope.player()));
    if let Some(role) = verb.roles.iter().find(|role| !role.is_optional && !act.roles.contains_key(&role.id)) {
        return Err(unclear(Refusal::RoleNeeded(id, role.id.clone())));
    }
    for (role, named) in &act.roles {
        let (slot, kind) = match verb.roles.iter().position(|own| own.id == *role) {
            Some(index) => (index + 1, verb.roles[index].kind),
            None if role == Language::ADDRESSEE => (0, Kind::CHARACTER),
            None => return Err(unclear(Refusal::NoSuchRole(id, role.clone()))),
        };
        let entity = story.entity_called(named).filter(|&entity| scope.awareness(entity) > Awareness::Unknown);
        let entity = entity.ok_or_else(|| refused(Refusal::UnknownThing))?;
        if !story.is_a(entity, kind) {
            return Err(refused(Refusal::WrongKind { verb: id, slot, entity }));
        }
        intent = intent.with(slot, entity);
    }
    scope.obstacle(&intent).map_or(Ok(intent), |why| Err(refused(why)))
}

/// The ways of using a verb now on what the player knows. Its optional roles are left empty, unless it would then always be
/// refused.
pub fn possible(scope: PlayerScope<'_>, id: VerbId, known: &[(EntityId, Awareness)]) -> impl Iterator<Item = Intent> {
    let story = scope.scene.story;
    let verb = &story.language.verbs[id];
    let fill = move |intent: Intent, index: usize| {
        let fits = move |&&(entity, awareness): &&(EntityId, Awareness)| {
            awareness.is_within(verb.scope) && story.is_a(entity, verb.roles[index].kind)
        };
        known.iter().filter(fits).map(move |&(entity, _)| intent.with(index + 1, entity))
    };
    let roles =
        move |are_optional: bool| (0..verb.roles.len()).filter(move |&it| verb.roles[it].is_optional == are_optional);
    let mut fillings = vec![Intent::new(id, scope.player())];
    for index in roles(false) {
        fillings = fillings.iter().flat_map(|&intent| fill(intent, index)).take(FILLINGS_LIMIT).collect();
    }
    let (mut allowed, refused): (Vec<_>, Vec<_>) = fillings.into_iter().partition(|intent| scope.allows(intent));
    if allowed.is_empty() {
        let fuller = refused.into_iter().flat_map(|intent| roles(true).flat_map(move |index| fill(intent, index)));
        allowed.extend(fuller.take(FILLINGS_LIMIT).filter(|intent| scope.allows(intent)));
    }
    allowed.into_iter()
}

/// Everything else that a player sees or remembers.
pub fn known(scope: PlayerScope<'_>) -> Vec<(EntityId, Awareness)> {
    let others = scope.scene.story.entities.ids().filter(|&entity| entity != scope.player());
    others
        .map(|entity| (entity, scope.awareness(entity)))
        .filter(|&(_, awareness)| awareness > Awareness::Unknown)
        .collect()
}

/// A command that the director has in mind, by name.
pub fn act_of(story: &callboard_model::Story, command: &callboard_model::PlayerCommand) -> Act {
    Intent { verb: command.verb, bindings: command.bindings() }.to_act(story, command.player.entity())
}
