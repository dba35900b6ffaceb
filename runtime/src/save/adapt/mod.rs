//! Fitting the named part of a save to a story that may have been edited.

mod activity;
mod cues;
mod dialogues;
mod entities;
mod frames;
mod names;
mod places;
mod plot;

use std::collections::BTreeMap;

use callboard_engine::World;
use callboard_model::{Seconds, SightingMatrix};

use self::activity::Activity;
use self::names::Names;
use super::format_one::OldExact;
use super::named::Named;
use crate::simulation::Simulation;

/// What a save holds beside its named part, which depends on its format.
pub enum Details {
    Sightings(SightingMatrix),
    FormatOne(Option<Box<OldExact>>),
}

/// Lays a save over the story's opening state. Gives what did not fit, and what is new.
pub fn resume(
    simulation: &mut Simulation,
    mut named: Named,
    details: &Details,
    door_ids: BTreeMap<String, String>,
) -> Vec<String> {
    let (story, attendance) = (simulation.story.0.clone(), simulation.attendance());
    let names = Names::of(&story, door_ids);
    if let Details::FormatOne(Some(old)) = details {
        names.note_all(old.name_activity(&story, &names.options, &mut named));
    }
    let mut activity = Activity::fit(&names, &named, attendance, false);
    if activity.leaves_a_mess {
        // Something that would have tidied up after itself cannot go on. The save only knows how things stand when all
        // have tidied up, so whatever else has something to tidy starts again.
        named.tidy_up();
        activity = Activity::fit(&names, &named, attendance, true);
    }
    simulation.owed = Seconds(0.0);
    simulation.agendas = std::mem::take(&mut activity.agendas);
    simulation.stage.hand_over(|handover, _| {
        story.characters.ids().for_each(|who| handover.set_owned(who, false));
        named.owned.iter().filter_map(|id| names.character(id)).for_each(|who| handover.set_owned(who, true));
    });
    let mode = named.director.parse().unwrap_or_else(|_| simulation.stage.mode());
    simulation.stage.restart_from(named.seed, mode, attendance, |world| {
        world.state.now = named.now;
        let mut adapter = Adapter { story: &story, names: &names, named: &named, world };
        adapter.entities(details);
        adapter.story_values();
        adapter.plot();
        adapter.take_up(activity);
        dialogues::take_up(&named.dialogues, &names, adapter.world);
        if let Details::FormatOne(old) = details {
            adapter.take_up_format_one(old.as_deref());
        }
    });
    plot::note_reopened(&names, &named, simulation.stage.scene().state);
    names.into_changes()
}

/// Its methods are spread by subject over this folder.
struct Adapter<'s, 'w, 'a> {
    story: &'s callboard_model::Story,
    names: &'s Names<'s>,
    named: &'s Named,
    world: &'w mut World<'a>,
}
