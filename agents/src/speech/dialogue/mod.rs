//! Playing Yarn nodes: opening a dialogue, gathering its speakers, and setting it aside or ending it.
//!
//! A dialogue is known by its index in the state, which holds only until one is opened or ended. `flow` carries out its
//! instructions. Nothing here moves one on by itself: that is done by a leaf in its leader's mind.

mod flow;
mod menus;

use callboard_engine::{Audience, Message, Scene, World};
use callboard_model::{
    Body, CharacterId, Dialogue, DialoguePhase, EntityId, Giver, Id, Instruction, InstructionId, Leaf, NodeId,
    ORDINARY_VOICE, Order, Phrase, PointId, Ticks, Value, bind, events,
};

pub use flow::{Lead, carry_on, choose};
pub use menus::refresh_menus;

/// People can talk across this many metres of one room, or this many through a doorway.
const TALKING_RANGE: f64 = 6.0;
const DOORWAY_RANGE: f64 = 3.0;
/// How long a dialogue waits for one of its first two to attend to it, and for any other speaker.
const PATIENCE: Ticks = Ticks::from_seconds(20);
const PATIENCE_WITH_GUESTS: Ticks = Ticks::from_seconds(45);
/// How long a character who has other orders waits for a player to choose.
const PATIENCE_WITH_PLAYERS: Ticks = Ticks::from_seconds(45);
/// How many dialogues are kept to be taken up again. The oldest is forgotten first.
const SET_ASIDE_LIMIT: usize = 32;

/// What a mind asks to have played.
#[derive(Clone, Copy)]
pub struct Opening {
    pub node: NodeId,
    pub me: EntityId,
    pub you: Option<CharacterId>,
    pub it: Option<EntityId>,
    pub cue: Option<PointId>,
}

impl Opening {
    pub fn people(&self) -> [Value; 3] {
        [Value::of(self.me), Value::of_any(self.you), Value::of_any(self.it)]
    }
}

/// Opens a node, or takes up the dialogue that was set aside. Neither of the two may be in another. Does nothing if no
/// member of the node can be played.
pub fn open(world: &mut World<'_>, opening: Opening) {
    let (story, scene, people) = (world.story, world.scene(), opening.people());
    let member = scene.most_salient(&story.yarn.nodes[opening.node].members, people);
    // What has become possible since they parted comes first, if it is more particular than what they were saying.
    let gives_way = |index: usize| {
        let complexity = scene.state.dialogues[index].complexity;
        member.is_some_and(|it| it.complexity > complexity && !scene.state.variables[it.seen].is_true())
    };
    let dialogue = match (scene.dialogue_to_resume(opening.node, people).filter(|&it| !gives_way(it)), member) {
        (Some(index), _) => world.state.dialogues.remove(index),
        (None, Some(member)) => {
            let Some(fresh) = Dialogue::new(story, opening.me, opening.you, opening.node, member.start) else { return };
            world.state.variables[member.seen].0 += 1.0;
            Dialogue { it: opening.it, complexity: member.complexity, ..fresh }
        }
        (None, None) => return,
    };
    let dialogue =
        Dialogue { phase: DialoguePhase::Ready, since: world.state.now, cue: opening.cue.or(dialogue.cue), ..dialogue };
    world.state.dialogues.push(dialogue);
    dialogue.members().for_each(|who| summon(world, &dialogue, who));
}

/// Sends for a character, unless they are a player or are attending already.
fn summon(world: &mut World<'_>, dialogue: &Dialogue, who: CharacterId) {
    world.wake(who);
    let Some(operator) = world.story.yarn.summons else { return };
    let is_sent_for = world.state.minds[who].queue.iter().any(|order| order.operator == operator);
    if world.story.is_player(who) || is_attending(world.scene(), who) || is_sent_for {
        return;
    }
    // A player's dialogue and a scene of the plot both come before the director's nudges.
    let matters = dialogue.cue.is_some() || dialogue.player(world.story).is_some();
    let giver = if matters { Giver::Host } else { Giver::World };
    let host = dialogue.members().find(|&other| other != who);
    let bindings = bind(&[Value::of(who), Value::of_any(host)]);
    world.send(who, Message::Order(Order { operator, bindings, urgent: false, giver, given: world.state.now }));
}

/// Whether a character's mind is taking part in a dialogue.
fn is_attending(scene: Scene<'_>, who: CharacterId) -> bool {
    scene.running(who).any(|(option, _)| matches!(option.body, Body::Leaf(Leaf::Dialogue(_))))
}

/// Whether someone is near enough to something to talk with it.
pub fn can_talk(scene: Scene<'_>, who: CharacterId, other: EntityId) -> bool {
    let me = who.entity();
    let range = if scene.is_at(me, other) { TALKING_RANGE } else { DOORWAY_RANGE };
    me == other
        || (scene.story.as_room(other).is_some() && scene.is_at(me, other))
        || (scene.distance(me, other).is_some_and(|apart| apart <= range) && scene.hears(me, other, ORDINARY_VOICE))
}

/// Sets aside the dialogues whose people have parted, or have been kept waiting too long. Call it once a second.
#[inline]
pub fn set_aside_stalled(world: &mut World<'_>) {
    while let Some(index) = world.state.dialogues.iter().position(|it| has_stalled(world.scene(), it)) {
        break_off(world, index);
    }
    for index in 0..world.state.dialogues.len() {
        rouse_leading_player(world, index);
    }
}

/// A player who leads a dialogue has no order while its menu waits. If an edit has since taken that menu away, they are
/// given one, or nothing would move it on.
fn rouse_leading_player(world: &mut World<'_>, index: usize) {
    let Dialogue { leader, phase, .. } = world.state.dialogues[index];
    let is_idle =
        phase == DialoguePhase::Ready && world.story.is_player(leader) && !world.state.minds[leader].is_busy();
    if let Some(operator) = world.story.yarn.summons.filter(|_| is_idle) {
        let (bindings, given) = (bind(&[Value::of(leader)]), world.state.now);
        world.send(leader, Message::Order(Order { operator, bindings, urgent: false, giver: Giver::Player, given }));
    }
}

fn has_stalled(scene: Scene<'_>, dialogue: &Dialogue) -> bool {
    if !dialogue.is_under_way() {
        return false;
    }
    let waited = scene.state.now - dialogue.since;
    let has_other_orders = || scene.state.minds[dialogue.leader].queue.front().is_some();
    let is_tired_of_waiting = match dialogue.phase {
        DialoguePhase::Offering(_) => waited > PATIENCE_WITH_PLAYERS && has_other_orders(),
        _ => waited > PATIENCE && !has_its_people(scene, dialogue),
    };
    // Those who have been sent for are given time to walk up.
    let is_gathered = dialogue.has_begun || dialogue.player(scene.story).is_some();
    is_tired_of_waiting || (is_gathered && dialogue.you.is_some_and(|you| !can_talk(scene, you, dialogue.me)))
}

/// Whether its first two are attending. A player who is only being talked to need do nothing but stay.
fn has_its_people(scene: Scene<'_>, dialogue: &Dialogue) -> bool {
    is_attending(scene, dialogue.leader)
        && dialogue.you.is_none_or(|you| scene.story.is_player(you) || is_attending(scene, you))
}

/// Sets a dialogue aside, and tells its player so.
pub fn break_off(world: &mut World<'_>, index: usize) {
    let dialogue = world.state.dialogues[index];
    set_aside(world, index);
    if let Some(player) = dialogue.player(world.story).filter(|player| player.entity() != dialogue.me) {
        world.emit(Audience::Only(player), |scene| {
            let who = scene.story.noun(dialogue.me);
            let phrase =
                if dialogue.has_begun { Phrase::DialogueBroken { who } } else { Phrase::TooBusyToTalk { who } };
            events::Narration::plain(scene.story.word(phrase), None)
        });
    }
}

/// Keeps a dialogue to be taken up later, from the start of the line that it had come to.
pub fn set_aside(world: &mut World<'_>, index: usize) {
    let mut dialogue = end(world, index);
    if let Instruction::Menu { follows_line: true, .. } = world.story.yarn.instructions[dialogue.at] {
        dialogue.at = InstructionId::new(dialogue.at.index() - 1);
    }
    let dialogues = &mut world.state.dialogues;
    dialogues.retain(|it| it.is_under_way() || (it.node, it.bindings()) != (dialogue.node, dialogue.bindings()));
    if dialogues.iter().filter(|it| !it.is_under_way()).count() >= SET_ASIDE_LIMIT
        && let Some(oldest) = dialogues.iter().position(|it| !it.is_under_way())
    {
        dialogues.remove(oldest);
    }
    dialogues.push(Dialogue { phase: DialoguePhase::SetAside, guests: Default::default(), absentee: None, ..dialogue });
}

/// Takes a dialogue out of the state, cutting any line that is being said, and lets everyone go.
fn end(world: &mut World<'_>, index: usize) -> Dialogue {
    let dialogue = world.state.dialogues.remove(index);
    if let Some(speaker) = speaker_of(world.scene(), &dialogue) {
        super::cut(world, speaker);
    }
    dialogue.members().for_each(|who| world.wake(who));
    dialogue
}

/// Who is in the middle of one of a dialogue's lines.
pub fn speaker_of(scene: Scene<'_>, dialogue: &Dialogue) -> Option<CharacterId> {
    let DialoguePhase::Speaking(speaker) = dialogue.phase else { return None };
    let speech = scene.state.bodies[speaker].speech?;
    (speech.prompter.who == dialogue.leader && scene.story.lines[speech.line].yarn.is_some()).then_some(speaker)
}

/// Has a character stop taking part. A dialogue goes on without a guest, and without a player who is being talked to.
pub fn withdraw(world: &mut World<'_>, who: CharacterId) {
    let Some(index) = world.state.dialogue_index(who) else { return };
    let dialogue = &mut world.state.dialogues[index];
    if !dialogue.needs(who) {
        dialogue.guests = dialogue.guests.map(|guest| guest.filter(|&guest| guest != who));
    } else if !world.story.is_player(who) {
        break_off(world, index);
    } else if dialogue.leader == who && !dialogue.is_offering() {
        set_aside(world, index);
    }
}
