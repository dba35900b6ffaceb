//! Ways: the deeds that lead from now to a plot point, and how a player is getting on with them.

use serde::{Deserialize, Serialize};

use crate::{
    BINDING_LIMIT, Bindings, CharacterId, DeedKind, EntityId, Language, OptionId, Phrase, PointId, Story, Ticks, Value,
    VerbId, VerbScope,
};

/// How many steps of a way are kept in the state. A longer way is kept in part, and the rest is found again later.
pub const WAY_LIMIT: usize = 16;

/// A verb with its roles filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerCommand {
    pub player: CharacterId,
    /// Who carries it out: the player, or someone whom they tell to.
    pub performer: CharacterId,
    pub verb: VerbId,
    pub roles: [Option<EntityId>; BINDING_LIMIT - 1],
    /// The room that it has to be given in, if the verb does not go there by itself.
    pub room: Option<EntityId>,
}

impl PlayerCommand {
    /// A verb that a player does themselves, with no role filled.
    pub fn new(player: CharacterId, verb: VerbId) -> Self {
        Self { player, performer: player, verb, roles: Default::default(), room: None }
    }

    /// The command to go somewhere, if the story has one.
    pub fn going(story: &Story, player: CharacterId, goal: EntityId) -> Option<Self> {
        let verb = story.language.verb_called(Language::GO).filter(|&it| !story.language.verbs[it].roles.is_empty())?;
        Some(Self::new(player, verb).on(goal))
    }

    /// Whether it is the player's own walk.
    pub fn is_going(&self, story: &Story) -> bool {
        story.language.verbs[self.verb].id == Language::GO && self.performer == self.player
    }

    /// Whether it is what anyone does about a thing that has caught their eye: to go to it, or to examine it.
    pub fn is_obvious(&self, story: &Story) -> bool {
        self.is_going(story) || story.language.verbs[self.verb].id == Language::EXAMINE
    }

    /// The same, with an entity in its first role.
    #[must_use]
    pub fn on(mut self, object: EntityId) -> Self {
        self.roles[0] = Some(object);
        self
    }

    /// What the player does themselves, if it is for someone else to carry out.
    pub fn telling(&self, story: &Story) -> Option<Self> {
        let listener = Some(self.performer).filter(|&performer| performer != self.player)?;
        Some(Self::new(self.player, story.language.verb_called(Language::ORDER)?).on(listener.entity()))
    }

    pub fn bindings(&self) -> Bindings {
        std::array::from_fn(|slot| {
            slot.checked_sub(1).map_or(Value::of(self.performer), |it| Value::of_any(self.roles[it]))
        })
    }

    /// The command in the first of its verb's phrases that suits the roles that are filled.
    pub fn as_typed(&self, story: &Story) -> String {
        let (verb, name) = (&story.language.verbs[self.verb], |it: EntityId| &story.entities[it].name);
        let roles = || verb.roles.iter().zip(self.roles);
        let suits = |phrase: &&String| {
            let wants = |role: &str| phrase.split_whitespace().any(|word| word == role.to_uppercase());
            !phrase.contains("...") && roles().all(|(role, filled)| filled.is_some() || !wants(&role.id))
        };
        let phrase = verb.words.iter().find(suits).map_or(verb.opening(), String::as_str);
        let mut words: Vec<&str> = phrase.split_whitespace().collect();
        for (role, entity) in roles().filter_map(|(role, filled)| Some((role, filled?))) {
            match words.iter().position(|word| *word == role.id.to_uppercase()) {
                Some(place) => words[place] = name(entity),
                None => words.extend(role.preposition.as_deref().into_iter().chain([name(entity).as_str()])),
            }
        }
        let mut deed = String::new();
        for word in words {
            deed.push_str(if deed.is_empty() { "" } else { " " });
            story.phrases.joining.push(&mut deed, word);
        }
        let who = story.noun(self.performer.entity());
        if self.performer == self.player { deed } else { story.word(Phrase::ToldDeed { who, deed: &deed }) }
    }

    /// Everything that the player has to name, each with how well they must know it.
    pub fn named(&self, story: &Story) -> impl Iterator<Item = (EntityId, VerbScope)> + use<> {
        let scope_of = |verb: VerbId| story.language.verbs[verb].scope;
        let listener = self.telling(story).map(|telling| (self.performer.entity(), scope_of(telling.verb)));
        let scope = scope_of(self.verb);
        self.roles.into_iter().flatten().map(move |entity| (entity, scope)).chain(listener)
    }
}

/// Something that can be done toward a plot point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Deed {
    /// A player's command, with any walk that it needs first.
    Command(PlayerCommand),
    /// A character takes up one of the options of their own mind.
    Choice { who: CharacterId, option: OptionId },
    /// A character goes somewhere.
    Errand { who: CharacterId, target: EntityId },
    /// Nobody has to do anything: it is on its way.
    Wait,
}

impl Deed {
    /// Whether it is a player's command to go somewhere.
    pub fn is_a_walk(&self, story: &Story) -> bool {
        self.command().is_some_and(|command| command.is_going(story))
    }

    /// Whether it is any other command of a player's.
    pub fn is_more_than_a_walk(&self, story: &Story) -> bool {
        self.command().is_some_and(|command| !command.is_going(story))
    }

    /// Its kind, and whom it is asked of.
    pub fn asked_of(&self) -> Option<(DeedKind, CharacterId)> {
        match *self {
            Self::Command(command) => Some((DeedKind::Command, command.player)),
            Self::Choice { who, .. } => Some((DeedKind::Choice, who)),
            Self::Errand { who, .. } => Some((DeedKind::Errand, who)),
            Self::Wait => None,
        }
    }

    pub fn command(&self) -> Option<PlayerCommand> {
        if let Self::Command(command) = self { Some(*command) } else { None }
    }
}

/// One deed of a way, with what playing it showed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WayStep {
    pub deed: Deed,
    /// What attention is to be drawn to.
    pub object: Option<EntityId>,
    /// The index of the precondition that it is for.
    pub precondition: usize,
    /// How long it took, in seconds, and how much of that was the walk to its object.
    pub seconds: f32,
    pub walk: f32,
    /// How many commands a player has to give for it.
    pub commands: u8,
    /// To hint at it would give away a secret role.
    pub is_secret: bool,
    /// It only picks up its object, which is lying loose.
    pub is_fetch: bool,
    /// Its precondition asks only that someone gets somewhere, which the directions for that precondition see to.
    pub is_plain: bool,
}

impl WayStep {
    pub fn new(deed: Deed, object: Option<EntityId>) -> Self {
        Self {
            deed,
            object,
            precondition: 0,
            seconds: 0.0,
            walk: 0.0,
            commands: 0,
            is_secret: false,
            is_fetch: false,
            is_plain: false,
        }
    }
}

/// What is left of the way to an open plot point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub point: PointId,
    steps: [Option<WayStep>; WAY_LIMIT],
    /// The seconds and the commands of the steps that there was no room for.
    beyond: (f32, u32),
    /// When its first step came to be first.
    pub since: Ticks,
}

impl Way {
    pub fn new(point: PointId, steps: &[WayStep], now: Ticks) -> Self {
        let rest = steps.iter().skip(WAY_LIMIT);
        let beyond = rest.fold((0.0, 0), |sums, step| (sums.0 + step.seconds, sums.1 + u32::from(step.commands)));
        Self { point, steps: std::array::from_fn(|index| steps.get(index).copied()), beyond, since: now }
    }

    pub fn steps(&self) -> impl Iterator<Item = &WayStep> + Clone {
        self.steps.iter().map_while(Option::as_ref)
    }

    /// The player who has its next command.
    pub fn next_player(&self) -> Option<CharacterId> {
        self.steps().find_map(|step| Some(step.deed.command()?.player))
    }

    /// How many commands there are in the steps that there was no room for.
    pub fn commands_beyond(&self) -> u32 {
        self.beyond.1
    }

    /// The first step that the directions for a precondition do not see to.
    pub fn step_to_help(&self) -> Option<&WayStep> {
        self.steps().find(|step| !step.is_plain)
    }

    /// The command that a hint names for that step. A walk to a room is named along with the deed that it is for.
    pub fn command_to_name(&self, story: &Story) -> Option<PlayerCommand> {
        let mut steps = self.steps().skip_while(|step| step.is_plain);
        let first = steps.next()?.deed.command()?;
        let room = first.roles[0].filter(|&goal| first.is_going(story) && story.as_room(goal).is_some());
        let next =
            steps.next().filter(|step| !step.is_secret && step.commands == 1).and_then(|step| step.deed.command());
        let deed = next.filter(|next| room.is_some() && next.player == first.player && !next.is_going(story));
        Some(deed.map_or(first, |deed| PlayerCommand { room, ..deed }))
    }

    /// How long it takes a player who pauses so long before each command, in seconds.
    pub fn seconds(&self, pause: f32) -> f32 {
        let steps = self.steps().map(|step| step.seconds + pause * f32::from(step.commands));
        steps.sum::<f32>() + self.beyond.0 + pause * self.beyond.1 as f32
    }

    /// Takes out the first step with this deed, which has been done.
    pub fn strike_out(&mut self, deed: Deed, now: Ticks) {
        let Some(index) = self.steps().position(|step| step.deed == deed) else { return };
        self.steps[index] = None;
        self.steps[index..].rotate_left(1);
        self.since = now;
    }

    /// Turns the first step with this deed into a wait, since a character has set about it.
    pub fn await_deed(&mut self, deed: Deed, now: Ticks) {
        if let Some(step) = self.steps.iter_mut().flatten().find(|step| step.deed == deed) {
            step.deed = Deed::Wait;
            self.since = now;
        }
    }
}

/// How a player is getting on with the ways that are open to them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headway {
    /// The command that they are carrying out is on a way, or answers a hint.
    pub is_under_way: bool,
    /// When they were last carrying out such a command.
    pub last: Option<Ticks>,
    /// A hint led them to it.
    pub is_prompted: bool,
    /// How long they take to come to each such command, in seconds.
    pub pause: f32,
    /// The deed that a hint last named to them, with when.
    pub named: Option<(Ticks, PlayerCommand)>,
    /// When they last began a command that was on no way and answered no hint.
    #[serde(default)]
    pub strayed: Option<Ticks>,
    /// How often a command that nothing prompted is the next on a way, from 0 to 1.
    #[serde(default)]
    pub competence: f32,
    /// How often a hint that only points to a thing leaves them not knowing what to do with it, from 0 to 1.
    #[serde(default)]
    pub bafflement: f32,
}

impl Default for Headway {
    fn default() -> Self {
        Self {
            is_under_way: false,
            last: None,
            is_prompted: false,
            pause: 10.0,
            named: None,
            strayed: None,
            competence: 0.0,
            bafflement: 0.0,
        }
    }
}

impl Headway {
    /// A longer pause than this is taken for being stuck, which says nothing of their pace.
    pub const LONGEST_PAUSE: f32 = 30.0;

    /// Whether they have shown some competence, or have had no time to.
    pub fn may_know_the_way(&self, now: Ticks) -> bool {
        const SOME_COMPETENCE: f32 = 0.25;
        const TIME_TO_SHOW_IT: Ticks = Ticks::from_seconds(60);
        now < TIME_TO_SHOW_IT || self.competence > SOME_COMPETENCE
    }

    /// How long they have taken to come to their next step, in seconds, up to the longest pause.
    pub fn seconds_since_last(&self, now: Ticks) -> f32 {
        ((now - self.last.unwrap_or_default()).seconds().0 as f32).min(Self::LONGEST_PAUSE)
    }

    /// When they were last at a command, whether or not it was on a way.
    pub fn last_played(&self) -> Option<Ticks> {
        self.last.max(self.strayed)
    }

    /// Whether they have got on since a moment.
    pub fn has_moved_since(&self, time: Ticks) -> bool {
        self.last.is_some_and(|last| last > time)
    }

    /// The deed that the hint given at a moment named, if it named one.
    pub fn named_at(&self, time: Ticks) -> Option<PlayerCommand> {
        self.named.filter(|&(when, _)| when == time).map(|(_, command)| command)
    }
}
