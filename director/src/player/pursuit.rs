//! A stand-in taking one step of a way, as their player might.

use callboard_engine::World;
use callboard_model::{PlayerCommand, PointId, PointStatus, Ticks};

use crate::ways::progress;

/// How many walks a stand-in makes after someone who keeps moving on, before it loses heart.
const PATIENCE: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Pursuit {
    pub point: PointId,
    pub command: PlayerCommand,
    /// When they next give a command, and how long they pause after a walk.
    pub acts: Ticks,
    pub pause: Ticks,
    /// Once they are there they see what to do. Otherwise they only go and look.
    pub sees_what_to_do: bool,
    pub is_prompted: bool,
    pub walks: u8,
    pub has_begun_the_deed: bool,
}

impl Pursuit {
    /// Gives the next command if it is time to. Gives whether there is more to come.
    pub fn carry_on(&mut self, world: &mut World<'_>) -> bool {
        let (who, now) = (self.command.player, world.state.now);
        if world.state.minds[who].is_busy() {
            self.acts = now + if self.has_begun_the_deed { Ticks::ZERO } else { self.pause };
            return true;
        }
        if self.has_begun_the_deed || world.state.points[self.point].status != PointStatus::Open {
            return false;
        }
        if now < self.acts {
            return true;
        }
        let walk = world.scene().walk_before(&self.command);
        let next = walk.unwrap_or(self.command);
        let is_willing = self.sees_what_to_do || next.is_going(world.story);
        if !is_willing || self.walks == PATIENCE || world.scene().refuses(&next) {
            return false;
        }
        world.begin_command(&next);
        progress::note_begun(world.state, who, self.is_prompted);
        self.walks += 1;
        if walk.is_none() {
            self.has_begun_the_deed = true;
            progress::strike_out(world.state, self.point, &self.command, world.story);
        }
        true
    }
}
