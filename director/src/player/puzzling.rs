//! How a player gets on with puzzles: the deeds of a way that are more than to go, to look or to choose from a menu.
//!
//! Competence follows their latest commands, so it says little of one who is lost just now. These two estimates forget
//! nothing, and allow for the two ways in which a lost player gets on again.

use callboard_engine::Scene;
use callboard_model::{
    CharacterId, EntityId, PlayerCommand, PlayerTraits, PointId, PointStatus, Seconds, Story, Ticks, Way,
};
use serde::{Deserialize, Serialize};

use super::tally::Tally;

/// How many seconds of play the first guess at `catching_on` is worth, and how many commands that at `knack` is.
const FIRST_SECONDS: f64 = 150.0;
const FIRST_COMMANDS: f64 = 3.0;
/// This share of the puzzles that they solve is put down to catching on, and the rest to knack.
const BY_CATCHING_ON: f64 = 0.5;

/// What has been seen of one player.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Puzzling {
    /// How many puzzles they have solved with no hint, and how long they have had a way to find.
    solved: f64,
    time: Ticks,
    /// Whether they solve one that is in the room with them.
    at_hand: Tally,
}

impl Puzzling {
    /// Called every tick in which they have a way to find.
    pub fn note_tick(&mut self) {
        self.time += Ticks(1);
    }

    /// Called as they begin a command that nothing prompted, with whether it is a deed of a way.
    pub fn note_command(&mut self, scene: Scene<'_>, command: &PlayerCommand, is_a_deed: bool) {
        let solved = f64::from(u8::from(is_a_deed && is_a_puzzle(scene.story, command)));
        self.solved += solved;
        if puzzle_at_hand(scene, command.player).is_some() {
            self.at_hand.count(solved);
        }
    }

    /// How often they solve a puzzle that is in the room with them, at each command.
    pub fn knack(self, traits: &PlayerTraits) -> Tally {
        Tally::guess(traits.knack, FIRST_COMMANDS) + self.at_hand
    }

    /// A guess at how long they will take to catch on to the whole way, from the short (`share` 0) to the long (1).
    ///
    /// They are taken to do so at the rate at which they have solved puzzles. That rate is uncertain, which makes the long
    /// guesses very long (a Lomax distribution), so most futures of a player who has solved none are left as they were.
    /// If they have solved none and none lies ahead, there is nothing to catch on to.
    pub fn time_to_catch_on(self, story: &Story, ways: &[Way], traits: &PlayerTraits, share: f64) -> Ticks {
        /// No future is played for so many seconds.
        const NEVER: f64 = 100_000.0;
        let mut ahead = ways.iter().flat_map(Way::steps).filter_map(|step| step.deed.command());
        if self.solved == 0.0 && !ahead.any(|command| is_a_puzzle(story, &command)) {
            return Seconds(NEVER).ticks();
        }
        let solved = FIRST_SECONDS / traits.catching_on + BY_CATCHING_ON * self.solved;
        let seconds = FIRST_SECONDS + self.time.seconds().0;
        Seconds((seconds * (libm::pow(1.0 - share, -1.0 / solved) - 1.0)).min(NEVER)).ticks()
    }
}

/// The next step of a way to an open point, if it is one that this player could think of, with its object.
pub fn next_command(scene: Scene<'_>, way: &Way, who: CharacterId) -> Option<(PlayerCommand, Option<EntityId>)> {
    let step = way.steps().find(|step| !step.is_plain || step.deed.command().is_some())?;
    let command = step.deed.command().filter(|command| command.player == who && !step.is_secret)?;
    (scene.state.points[way.point].status == PointStatus::Open).then_some((command, step.object))
}

/// A puzzle that is the next step of a way and is in the room with a player, with the point that it leads to.
pub fn puzzle_at_hand(scene: Scene<'_>, who: CharacterId) -> Option<(PointId, PlayerCommand)> {
    scene.state.ways.iter().find_map(|way| {
        let (command, object) = next_command(scene, way, who)?;
        let is_at_hand = object.is_some_and(|object| scene.is_at(who.entity(), object));
        (is_at_hand && is_a_puzzle(scene.story, &command)).then_some((way.point, command))
    })
}

fn is_a_puzzle(story: &Story, command: &PlayerCommand) -> bool {
    !command.is_obvious(story) && story.yarn.choice_of(command.verb).is_none()
}
