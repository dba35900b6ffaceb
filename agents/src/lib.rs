//! Callboard's minds and bodies. This crate is internal: use `callboard`.
//!
//! A mind is a tree of running options. Its leaves make requests, which become one motivation for the body.

mod body;
mod handover;
mod mind;
mod speech;

use callboard_engine::{Detail, World};
use callboard_model::{CharacterId, Ticks};

pub use handover::Handover;
pub use mind::{Choice, Score, Scorer, Scores, Thought, Verdict, choices, pick_allows, thoughts};
use mind::{Outcome, Thinker, deliver_messages};
pub use speech::delivery;

/// How often a mind thinks when nothing wakes it.
const HEARTBEAT: Ticks = Ticks::SECOND;
/// How often characters look over the doors and things, besides when they enter a room.
const SCENERY_PERIOD: Ticks = Ticks::from_seconds(5);
/// How many times in one step minds may answer one another's orders.
const ROUNDS: usize = 3;

/// The whole cast at work: it runs every mind and body for a step. What they are doing is in the state, and this holds
/// only the host's share of them and storage to reuse.
#[derive(Debug, Default)]
pub struct Company {
    pub handover: Handover,
    scores: Scores,
    surroundings: body::Surroundings,
}

impl Company {
    pub fn step(&mut self, world: &mut World<'_>) {
        self.handover.hold(world);
        body::move_everyone(world, &mut self.surroundings, |world, who, destination| {
            self.handover.owns(who).then(|| self.handover.progress(world, who, destination))
        });
        world.update_zones();
        speech::finish_lines(world);
        if world.is_time_for(HEARTBEAT) {
            look_around(world);
            world.drop_strays();
            speech::dialogue::set_aside_stalled(world);
            mind::update_drives(world);
            world.run_periodic_rules();
            world.wake_everyone();
        }
        self.think(world);
        if world.detail == Detail::Live {
            delivery::deliver(world);
        }
    }

    /// Lets every mind that is awake think, without moving the clock.
    pub fn think(&mut self, world: &mut World<'_>) {
        deliver_messages(world, &mut self.scores);
        for _ in 0..ROUNDS {
            for who in world.scene().in_focus() {
                if std::mem::take(&mut world.state.minds[who].awake) {
                    Thinker::new(world, &mut self.scores, who).think();
                }
            }
            if !deliver_messages(world, &mut self.scores) {
                break;
            }
        }
    }

    /// Stops whatever a character is doing.
    pub fn stop(&mut self, world: &mut World<'_>, who: CharacterId) {
        Thinker::new(world, &mut self.scores, who).stop(0, Outcome::Done);
    }

    /// Answers what has happened and hands out the orders that effects have given.
    pub fn settle(&mut self, world: &mut World<'_>) {
        deliver_messages(world, &mut self.scores);
        speech::dialogue::refresh_menus(world);
    }
}

fn look_around(world: &mut World<'_>) {
    world.look_at_people();
    if world.is_time_for(SCENERY_PERIOD) {
        world.scene().in_focus().for_each(|who| world.look_at_scenery(who));
    }
}
