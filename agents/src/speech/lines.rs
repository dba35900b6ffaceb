//! Saying lines. Speech takes its time at both levels of detail.

use callboard_engine::{Audience, Detail, Locals, World};
use callboard_model::{
    CharacterId, EntityId, Frame, LineId, Metres, ORDINARY_VOICE, Prompter, Setback, Speech, Ticks, Trigger, events,
};

/// A line that a leaf calls for.
#[derive(Clone, Copy)]
pub struct LineCall {
    pub line: LineId,
    pub speaker: CharacterId,
    pub to: Option<EntityId>,
    pub about: Option<EntityId>,
    pub prompter: Prompter,
    pub priority: i16,
}

/// Has a speaker begin a line's next wording, and gives how long that takes. `path` names the options that led to it.
pub fn begin(world: &mut World<'_>, call: LineCall, path: impl FnOnce() -> Vec<String>) -> Ticks {
    let LineCall { line: id, speaker, to, about, prompter, priority } = call;
    let line = &world.story.lines[id];
    let said = &mut world.state.said[id];
    let index = *said as usize % line.wordings.len();
    *said = said.wrapping_add(1);
    let wording = &line.wordings[index];
    let lasts = wording.time_for(speaker);
    let speech = Speech { line: id, wording: index, to, about, prompter, priority, ends: world.state.now + lasts };
    world.state.bodies[speaker].speech = Some(speech);
    world.state.may_be_shouting |= line.carries > ORDINARY_VOICE;
    world.emit(Audience::Hearing(speaker.entity(), line.carries), |scene| {
        let people = scene.people_of(speaker, &speech);
        let details = scene.word_details(line.yarn.as_ref(), people);
        let text = scene.render(wording.text, &mut Locals::of(&people));
        events::Say {
            who: scene.story.id_of(speaker.entity()),
            line: line.id.clone(),
            asset: wording.asset_for(speaker, &text),
            text,
            seconds: lasts.seconds(),
            path: path(),
            to: to.map(|to| scene.story.id_of(to)),
            speaker: details.speaker,
            markup: details.markup,
            tags: details.tags,
        }
    });
    muffle(world, speaker.entity(), line.carries);
    lasts
}

/// Tells each player who would hear a line, but for what lies between, where it comes from.
fn muffle(world: &mut World<'_>, speaker: EntityId, carries: Metres) {
    let is_live = world.detail == Detail::Live;
    let Some(room) = world.state.places[speaker].room.filter(|_| is_live) else { return };
    for &player in &world.story.players {
        let scene = world.scene();
        let listener = player.entity();
        let is_in_range = scene.distance(listener, speaker).is_some_and(|apart| apart <= carries.0);
        if is_in_range && scene.place(listener).room != Some(room) && !scene.hears(listener, speaker, carries) {
            let room = scene.story.room_id(room);
            let shouted = carries > ORDINARY_VOICE;
            world.emit(Audience::Only(player), |_| events::Muffled { room, shouted });
        }
    }
}

/// Ends a line before its time, so that nobody takes it in.
pub fn cut(world: &mut World<'_>, speaker: CharacterId) {
    end(world, speaker, true);
}

/// Ends the lines whose time is up, and lets everyone in earshot take them in. Cuts those of speakers who have gone
/// offstage.
pub fn finish_lines(world: &mut World<'_>) {
    world.state.may_be_shouting = false;
    for speaker in world.story.characters.ids() {
        let Some(speech) = &world.state.bodies[speaker].speech else { continue };
        let Speech { line: id, prompter, .. } = *speech;
        let line = &world.story.lines[speech.line];
        let source = speaker.entity();
        if !world.scene().is_present(source) {
            prompting_frame(world, prompter).setback = Some(Setback::Offstage);
            cut(world, speaker);
            continue;
        }
        if !world.has_come(speech.ends) {
            world.state.may_be_shouting |= line.carries > ORDINARY_VOICE;
            continue;
        }
        if !world.scene().has_its_audience(prompter.who, speaker, id) {
            prompting_frame(world, prompter).setback = Some(Setback::Unheard);
        }
        end(world, speaker, false);
        for listener in world.scene().in_focus().filter(|&listener| listener != speaker) {
            if world.scene().hears(listener.entity(), source, line.carries) {
                world.locate(listener, source);
                world.happen(Trigger::Hears, listener.entity(), Some(source));
                line.conveys.iter().for_each(|&fact| world.learn(listener, fact, Some(source)));
            }
        }
    }
}

fn end(world: &mut World<'_>, speaker: CharacterId, interrupted: bool) {
    let Some(speech) = world.state.bodies[speaker].speech.take() else { return };
    let line = &world.story.lines[speech.line];
    world.wake(speaker);
    world.wake(speech.prompter.who);
    world.emit(Audience::Hearing(speaker.entity(), line.carries), |scene| events::SayEnd {
        who: scene.story.id_of(speaker.entity()),
        line: line.id.clone(),
        interrupted,
    });
}

/// The frame of the leaf that waits for a line to end.
pub fn prompting_frame<'w>(world: &'w mut World<'_>, prompter: Prompter) -> &'w mut Frame {
    &mut world.state.frames.row_mut(prompter.who)[prompter.frame]
}
