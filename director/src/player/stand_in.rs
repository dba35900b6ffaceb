//! One guess at a player, who takes their place in one future.

use std::cmp::Reverse;

use callboard_agents::Company;
use callboard_engine::{Dice, Purpose, World};
use callboard_model::{
    CharacterId, Lure, OptionId, PlayerCommand, PointId, Property, Seconds, State, Story, Ticks, Value, Way,
};

use crate::player::answers;
use crate::player::model::PlayerModel;
use crate::player::pursuit::Pursuit;
use crate::player::puzzling;
use crate::player::tally::Tally;

#[derive(Debug)]
pub struct StandIn {
    /// These go on counting, so that each future settles on rates of its own.
    hints: Tally,
    competence: Tally,
    insight: Tally,
    knack: Tally,
    /// From this time on it sees every step of a way.
    catches_on: Ticks,
    /// The step of a way that it is taking, and the style that it has laid aside for that.
    pursuit: Option<(Pursuit, Option<OptionId>)>,
    /// When its style last made a choice.
    chose: Option<Ticks>,
    /// The latest hint that it has heeded or ignored.
    hint: Option<Lure>,
    hint_luck: Spread,
    took_over: Ticks,
    changes_style: Ticks,
    dice: Dice,
}

/// Numbers from 0 to 1, of which each is spread evenly over successive futures. A few futures then hold a fair sample
/// of styles, and of hints taken, which independent draws would not.
#[derive(Debug)]
struct Spread {
    /// The same in every future.
    offsets: Dice,
    future: f64,
    drawn: usize,
}

impl Spread {
    fn share(&mut self) -> f64 {
        /// Steps that are far from any simple fraction, and from any multiple of one another.
        const STEPS: [f64; 7] = [0.618_034, 0.414_214, 0.732_051, 0.302_776, 0.192_582, 0.837_722, 0.549_834];
        self.drawn += 1;
        (self.offsets.share() + self.future * STEPS[(self.drawn - 1) % STEPS.len()]).fract()
    }

    /// One more, which leaves the others as they are.
    fn share_apart(&self) -> f64 {
        const STEP: f64 = 0.754_878;
        (self.offsets.clone().share() + self.future * STEP).fract()
    }
}

impl StandIn {
    /// Puts a player's character in the hands of one of the story's styles, for the future with this number.
    pub fn take_place(story: &Story, state: &mut State, player: &PlayerModel, future: usize) -> Self {
        let (who, keys) = (player.who, [u64::from(state.now.0), story.characters[player.who].key]);
        let mut spread =
            Spread { offsets: Dice::new(state.seed, Purpose::StandIn, keys), future: future as f64, drawn: 0 };
        let mut dice = Dice::new(state.seed, Purpose::StandIn, keys.into_iter().chain([future as u64]));
        let (share, is_a_stranger) = (spread.share(), dice.share() > player.trust.share());
        let style = if is_a_stranger { player.leanings.any_style(share) } else { player.leanings.likely_style(share) };
        style.into_iter().for_each(|style| player.leanings.lend(story, state, who, style, &player.traits));
        state.values[(who.entity(), Property::HESITATION)] = Value(player.hesitation(state.now, dice.share()).0);
        // A tracked player may have taken the hinted door by chance.
        let hint = player.hint_in_hand(state.now).filter(|_| !player.is_tracked || dice.share() < player.hints.share());
        // A hint that they have yet to answer is met like any later one.
        if hint.is_some() || state.bodies[who].lure.is_some_and(|lure| player.has_passed_over(lure, state.now)) {
            state.bodies[who].lure = hint;
        }
        // The longer that they have kept to a style, the longer they are likely to.
        let steady_for = (state.now - player.leanings.steady_since).seconds().0;
        let changes_style = state.now + spell(player.traits.spell + steady_for, &mut dice);
        let PlayerModel { hints, competence, insight, puzzling, .. } = *player;
        let mut stand_in = Self {
            hints,
            competence: competence_in_a_future(competence),
            insight,
            knack: puzzling.knack(&player.traits),
            catches_on: state.now + puzzling.time_to_catch_on(story, &state.ways, &player.traits, spread.share_apart()),
            pursuit: None,
            chose: None,
            hint,
            hint_luck: spread,
            took_over: state.now,
            changes_style,
            dice,
        };
        // One who is walking to a deed goes on to it, as likely as they are to see it.
        if let Some((point, command, is_named)) =
            hint.and_then(|hint| step_hinted_at(state, who, hint, player.hint_given()))
        {
            stand_in.take_up(state, point, command, Some(is_named));
        }
        stand_in
    }

    /// Called before each step.
    #[inline]
    pub fn keep_in_character(&mut self, world: &mut World<'_>, company: &mut Company, player: &PlayerModel) {
        let who = player.who;
        if let Some(lure) = world.state.bodies[who].lure.filter(|&lure| Some(lure) != self.hint) {
            self.meet_hint(world, company, who, lure);
        }
        if let Some((pursuit, style)) = &mut self.pursuit {
            if pursuit.carry_on(world) {
                return company.settle(world);
            }
            world.state.minds[who].life = *style;
            (self.pursuit, self.chose) = (None, None);
        }
        if world.state.dialogue_of(who).is_some() {
            return self.answer(world, company, who);
        }
        if !world.state.ways.is_empty() && self.think_of_a_way(world, company, who) {
            return;
        }
        if world.state.now >= self.changes_style && world.state.minds[player.who].order.is_none() {
            self.changes_style = world.state.now + spell(player.traits.spell, &mut self.dice);
            company.stop(world, player.who);
            if let Some(style) = player.leanings.any_style(self.dice.share()) {
                player.leanings.lend(world.story, world.state, who, style, &player.traits);
            }
        }
    }

    /// It sees the choice that is on a way as often as it sees any other deed, and otherwise takes any.
    fn answer(&mut self, world: &mut World<'_>, company: &mut Company, who: CharacterId) {
        let offered = answers::on_offer(world.scene(), who, self.took_over);
        if offered.is_empty() {
            return;
        }
        let wanted = answers::on_a_way(world.scene(), &offered);
        let seen = wanted.filter(|_| self.sees_a_step(world.state.now));
        let command = seen.map_or_else(|| answers::any(&offered, &mut self.dice), |(_, command)| command);
        world.begin_command(&command);
        if let Some((point, _)) = wanted.filter(|&(_, wanted)| wanted == command) {
            crate::ways::progress::note_begun(world.state, who, false);
            crate::ways::progress::strike_out(world.state, point, &command, world.story);
        }
        company.settle(world);
    }

    fn meet_hint(&mut self, world: &mut World<'_>, company: &mut Company, who: CharacterId, lure: Lure) {
        self.hint = Some(lure);
        if !self.hints.draw(self.hint_luck.share()) {
            world.state.bodies[who].lure = None;
            return;
        }
        let headway = &mut world.state.headway[who];
        (headway.last, headway.is_prompted) = (Some(world.state.now + Ticks(1)), true);
        // Any other hint is left to the style.
        if let Some((point, command, is_named)) = step_hinted_at(world.state, who, lure, Some(lure.since)) {
            if world.state.minds[who].order.is_none() {
                company.stop(world, who);
            }
            self.take_up(world.state, point, command, Some(is_named));
        }
    }

    /// Each time that its style would choose something, it may see the next step of a way instead. Gives whether it has.
    fn think_of_a_way(&mut self, world: &mut World<'_>, company: &mut Company, who: CharacterId) -> bool {
        let choice =
            world.state.frames.row(who).get(1).filter(|frame| frame.option.is_some()).map(|frame| frame.started);
        let is_new = self.chose.is_none() || choice.is_some_and(|started| Some(started) > self.chose);
        if !is_new || world.state.minds[who].is_busy() {
            return false;
        }
        self.chose = Some(world.state.now + Ticks::SECOND);
        let next = |way: &Way| {
            let (command, _) = puzzling::next_command(world.scene(), way, who)?;
            let point = &world.state.points[way.point];
            let deadline = world.story.plot[way.point].deadline(point).unwrap_or(Ticks::NEVER);
            // A player keeps to what they have been at, and knows nothing of deadlines.
            let rank = (Reverse((point.progressed, point.approached)), deadline);
            (!point.is_set_aside).then_some((rank, way.point, command))
        };
        let likeliest = world.state.ways.iter().filter_map(next).min_by_key(|&(rank, ..)| rank);
        let seen = likeliest.filter(|_| self.sees_a_step(world.state.now)).map(|(_, point, command)| (point, command));
        let stumbled_on =
            || puzzling::puzzle_at_hand(world.scene(), who).filter(|_| self.knack.draw(self.dice.share()));
        let Some((point, command)) = seen.or_else(stumbled_on) else { return false };
        company.stop(world, who);
        self.take_up(world.state, point, command, None);
        true
    }

    fn sees_a_step(&mut self, now: Ticks) -> bool {
        now >= self.catches_on || self.competence.draw(self.dice.share())
    }

    /// Sets about a step. `hint_names_it` is None if that was its own idea.
    fn take_up(&mut self, state: &mut State, point: PointId, command: PlayerCommand, hint_names_it: Option<bool>) {
        /// How long it takes to read a hint.
        const READING: Ticks = Ticks::from_seconds(2);
        let who = command.player;
        let pause = Seconds(state.values[(who.entity(), Property::HESITATION)].0 * (0.5 + self.dice.share())).ticks();
        let strongest = state.points[point].hint.map_or(0.0, |hint| hint.loudest);
        let pursuit = Pursuit {
            point,
            command,
            acts: state.now + if hint_names_it.is_some() { READING } else { pause },
            pause: if hint_names_it == Some(true) { Ticks::ZERO } else { pause },
            // The plainer the hint, the less there is to see.
            sees_what_to_do: hint_names_it != Some(false) || self.insight.draw(self.dice.share() * (1.15 - strongest)),
            is_prompted: hint_names_it.is_some(),
            walks: 0,
            has_begun_the_deed: false,
        };
        state.bodies[who].lure = None;
        let style = self.pursuit.map_or(state.minds[who].life, |(_, style)| style);
        (self.pursuit, state.minds[who].life) = (Some((pursuit, style)), None);
    }
}

/// Players mostly either know the way or do not, and a low estimate is mostly of luck. So a stand-in starts from less
/// than a low estimate, and its own first tries count for more, which spreads the futures toward both ends.
fn competence_in_a_future(estimate: Tally) -> Tally {
    /// The share of the evidence that it keeps.
    const KEPT: f64 = 0.35;
    let Tally { yes, no } = estimate;
    Tally::guess(estimate.share().min(yes * yes / (yes * yes + no * no)), KEPT * (yes + no))
}

/// How long one spell in a style lasts, if they last so many seconds on average.
fn spell(average: f64, dice: &mut Dice) -> Ticks {
    Seconds(-average * libm::log(1.0 - dice.share())).ticks()
}

/// The step that a hint points to, with its point, and whether the hint that was `given` then named it.
fn step_hinted_at(
    state: &State,
    who: CharacterId,
    lure: Lure,
    given: Option<Ticks>,
) -> Option<(PointId, PlayerCommand, bool)> {
    state.ways.iter().find_map(|way| {
        let step = way.step_to_help().filter(|step| step.object.unwrap_or(who.entity()) == lure.toward)?;
        let command = step.deed.command().filter(|command| command.player == who)?;
        let named = given.and_then(|given| state.headway[who].named_at(given));
        Some((way.point, named.unwrap_or(command), named.is_some()))
    })
}
