//! Which characters a step runs.
//!
//! Live play runs everyone. A future of a large cast runs only the principals, and whoever is in a room with a player,
//! so that its cost does not grow with the crowd. The rest stand where they are until they matter.

use callboard_model::{CharacterId, Id, State, Story};

/// A cast of no more than this is always run whole.
const SMALL_CAST: usize = 12;
/// The most principals that a future has, and the most bystanders that it runs beside them.
const PRINCIPALS_LIMIT: usize = 16;
const BYSTANDERS_LIMIT: usize = 8;
const _: () = assert!(PRINCIPALS_LIMIT + BYSTANDERS_LIMIT <= crate::occupancy::FEW);

/// The characters whose minds and bodies are run.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// False if everyone is run.
    is_narrow: bool,
    /// Those who are run wherever they are.
    principals: Vec<CharacterId>,
    /// The principals and the bystanders, in the cast's order.
    members: Members,
}

/// A short list that can be copied, so that the world can be changed while it is gone through.
#[derive(Clone, Copy, Debug)]
struct Members {
    characters: [CharacterId; PRINCIPALS_LIMIT + BYSTANDERS_LIMIT],
    count: usize,
}

impl Default for Members {
    fn default() -> Self {
        Self { characters: [CharacterId::new(0); PRINCIPALS_LIMIT + BYSTANDERS_LIMIT], count: 0 }
    }
}

impl Members {
    fn add(&mut self, who: CharacterId) {
        if let Err(place) = self.characters[..self.count].binary_search(&who) {
            self.characters.copy_within(place..self.count, place + 1);
            self.characters[place] = who;
            self.count += 1;
        }
    }
}

impl Focus {
    /// Whether a story's cast is so large that a future runs only some of it.
    pub fn is_needed_for(story: &Story) -> bool {
        story.characters.len() > SMALL_CAST
    }

    /// About how many characters a future of this story runs.
    pub fn usual_size(story: &Story) -> usize {
        story.characters.len().min(SMALL_CAST)
    }

    /// Narrows to the players and whoever is with them. Other principals are then admitted, the most important first.
    pub fn narrow_to(&mut self, story: &Story, state: &State) {
        self.is_narrow = true;
        self.principals.clear();
        self.members.count = 0;
        story.players.iter().for_each(|&who| self.admit(who));
        self.find_bystanders(story, state);
    }

    /// Makes a character a principal, since something has been asked of them.
    #[inline]
    pub fn admit(&mut self, who: CharacterId) {
        if self.is_narrow && self.principals.len() < PRINCIPALS_LIMIT && !self.principals.contains(&who) {
            self.principals.push(who);
            self.members.add(who);
        }
    }

    /// Brings in those who are now in a room with a player, and lets go of those who no longer are.
    #[inline]
    pub(crate) fn find_bystanders(&mut self, story: &Story, state: &State) {
        if !self.is_narrow {
            return;
        }
        self.members.count = 0;
        self.principals.iter().for_each(|&who| self.members.add(who));
        let limit = self.principals.len() + BYSTANDERS_LIMIT;
        let places = story.entity_order().characters_of(&state.places);
        for room in story.players.iter().filter_map(|player| state.places[player.entity()].room) {
            for (index, _) in places.iter().enumerate().filter(|(_, place)| place.room == Some(room)) {
                if self.members.count < limit {
                    self.members.add(CharacterId::from_index(index));
                }
            }
        }
    }

    /// Those who are run, in the cast's order.
    #[inline]
    pub fn cast(&self, story: &Story) -> impl ExactSizeIterator<Item = CharacterId> + Clone + use<> {
        let few = self.is_narrow.then_some(self.members);
        let count = few.as_ref().map_or(story.characters.len(), |few| few.count);
        (0..count).map(move |index| few.as_ref().map_or(CharacterId::new(index), |few| few.characters[index]))
    }
}
