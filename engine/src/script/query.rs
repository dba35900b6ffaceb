//! The built-in questions that expressions ask.

use callboard_model::{
    ActionId, Attendance, FactId, Giver, ORDINARY_VOICE, PointId, PointStatus, Progress, Query, RoomId, SignalId,
    Ticks, Value,
};

use crate::{Locals, Scene};

impl Scene<'_> {
    /// Any question about nobody is answered with false, nobody or [`Value::FAR`].
    #[inline(always)]
    pub fn answer(&self, query: Query, first: Value, second: Value, third: Value) -> Value {
        self.ask(query, [first, second, third]).unwrap_or_else(|| match query {
            Query::Distance | Query::WalkTime => Value::FAR,
            Query::SinceLearned | Query::SinceRaised | Query::SinceReached | Query::SinceSeen => Value::FAR,
            Query::GroupSpeaker | Query::Outcry => Value::NOBODY,
            Query::Holder | Query::LastSeen | Query::Lure | Query::Revealer | Query::RoomOf | Query::Source => {
                Value::NOBODY
            }
            Query::Beyond | Query::Carrier => Value::NOBODY,
            _ => Value::default(),
        })
    }

    #[inline(always)]
    fn ask(&self, query: Query, [first, second, third]: [Value; 3]) -> Option<Value> {
        let story = self.story;
        let state = self.state;
        let who = || self.character(first);
        let one = || self.entity(first);
        let other = || self.entity(second);
        let since = |time: Ticks| Value((state.now - time).seconds().0);
        let room = |room: RoomId| Value::of(story.room_entity(room));
        let belief = || state.beliefs[(who()?, second.id::<FactId>())];
        let sighting = || Some(state.sightings[(who()?, other()?)]);
        let last_action = || state.last_actions[(who()?, second.id::<ActionId>())];
        let point = || &state.points[first.id::<PointId>()];
        let signal = || state.signals[first.id::<SignalId>()].last;
        Some(match query {
            Query::Adjoins => self.adjoins(self.place(one()?).room?, self.place(other()?).room?).into(),
            Query::At => self.is_at(one()?, other()?).into(),
            Query::Beyond => {
                let exits = &story.map.areas[self.place(one()?).room?].exits;
                let door = other()?;
                room(exits.iter().find(|exit| exit.door == Some(door))?.to)
            }
            Query::CanAsk | Query::CanPlay | Query::CanTell | Query::InDialogue | Query::IsOffered => {
                self.ask_about_dialogue(query, [first, second, third])?.into()
            }
            // These need the locals of the script, so `compute` answers them.
            Query::NumberIn | Query::SameWords => return None,
            Query::Carrier => Value::of(self.carrier(one()?)?),
            Query::Did => {
                let last_action = last_action()?;
                let on_target = self.entity(third).is_none_or(|target| last_action.target == Some(target));
                // A whole second ago still counts, or a rule that had had its turn in that tick would never see it.
                (on_target && state.now - last_action.when <= Ticks::SECOND).into()
            }
            Query::Directed => self.orders(who()?).any(|order| order.giver != Giver::Player).into(),
            Query::Distance => Value(self.distance(one()?, other()?)?),
            Query::Doing => state.frames.row(who()?).iter().any(|frame| frame.option == Some(second.id())).into(),
            Query::Familiarity => Value(f64::from(sighting()?.familiarity)),
            Query::GroupSize => Value(self.group_of(who()?).count() as f64),
            Query::GroupSpeaker => Value::of(self.group_speaker(who()?)?),
            Query::HasDone => last_action().is_some().into(),
            Query::HasNews => self.news(who()?, self.character(second)?).is_some().into(),
            Query::Hears => self.hears(one()?, other()?, ORDINARY_VOICE).into(),
            Query::Holder => Value::of(self.place(one()?).holder?),
            Query::Hosted => (state.attendance == Attendance::Host).into(),
            Query::InZone => self.is_in_zone(other()?, Some(who()?)).into(),
            Query::IsA => story.is_a(one()?, second.id()).into(),
            Query::IsFree => state.reserved[one()?].is_none().into(),
            Query::IsInside => self.holders(one()?).any(|holder| Some(holder) == other()).into(),
            Query::IsOn => {
                let cell = self.place(one()?).cell?;
                let under = other()?;
                (self.place(under).cell == Some(cell) || story.entities[under].footprint.contains(&cell)).into()
            }
            Query::IsOpen => (point().status == PointStatus::Open).into(),
            Query::IsPlayer => story.is_player(who()?).into(),
            Query::IsPlural => story.entities[one()?].is_plural.into(),
            Query::IsShutIn => self.shut_around(one()?).next().is_some().into(),
            Query::IsTrue => self.allows(story.facts[first.id::<FactId>()].truth.as_ref(), &mut Locals::of(&[])).into(),
            Query::Knows => belief().is_some().into(),
            Query::LastSeen => room(sighting()?.room?),
            Query::Lure => Value::of(self.lure(who()?)?.toward),
            Query::Missed => point().violated.into(),
            Query::Moving => (state.bodies[who()?].progress == Progress::Walking).into(),
            Query::Near => self.is_near(one()?, other()?, third.0).into(),
            Query::Now => since(Ticks::ZERO),
            Query::Occupied => self.is_in_zone(one()?, None).into(),
            Query::Outcry => Value::of(self.outcry(who()?)?),
            Query::Played => {
                (point().status == PointStatus::Done && point().reached.is_some() && !point().is_unplayed).into()
            }
            Query::Present => self.is_present(one()?).into(),
            Query::Raised => (signal()? == state.now).into(),
            Query::Reached => point().reached.is_some().into(),
            Query::Revealer => Value::of(story.facts[first.id::<FactId>()].revealer?),
            Query::RoomOf => room(self.place(one()?).room?),
            Query::Sees => self.sees(who()?, other()?).into(),
            Query::SinceLearned => since(belief()?.since),
            Query::SinceRaised => since(signal()?),
            Query::SinceReached => since(point().reached?),
            Query::SinceSeen => since(sighting()?.when?),
            Query::Source => Value::of(belief()?.source?),
            Query::Speaking => state.bodies[who()?].speech.is_some().into(),
            Query::Together => state.groups.are_together(who()?, self.character(second)?).into(),
            Query::Unattended => (state.attendance == Attendance::Nobody).into(),
            Query::WalkTime => Value(self.walk_time(who()?, other()?)?.0),
        })
    }
}
