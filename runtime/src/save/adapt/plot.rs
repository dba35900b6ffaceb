//! Restoring the cast and the plot, whose points may have gained or lost an ending.

use callboard_model::{Aim, Casting, Phrase, PointStatus, State, Uses};

use super::Adapter;
use super::names::Names;
use crate::save::named::Named;

impl Adapter<'_, '_, '_> {
    pub fn plot(&mut self) {
        let (story, names, named) = (self.story, self.names, self.named);
        self.roles();
        let new = story.plot.iter().filter(|point| !named.points.contains_key(&point.id));
        let each = new.map(|new| Phrase::LoadNewPoint { id: &new.id });
        names.note_new(each.collect(), |count| Phrase::LoadNewPoints { count });
        for (id, saved) in named.points.iter().filter_map(|(name, saved)| Some((names.point(name)?, saved))) {
            self.world.state.points[id] = saved.to_state();
        }
        for (name, &(count, last)) in &named.directions {
            if let Some(id) = names.direction(name) {
                self.world.state.uses[id] = Uses { count, last };
            }
        }
        self.ending();
    }

    fn roles(&mut self) {
        let (story, names) = (self.story, self.names);
        for (name, saved) in &self.named.roles {
            let Some(id) = names.kept(Phrase::LoadRoleGone { id: name }, story.roles.find(|role| role.id == *name))
            else {
                continue;
            };
            match names.entity(&saved.holder).filter(|&holder| story.is_a(holder, story.roles[id].kind)) {
                None => names.note(Phrase::LoadRecast { who: &saved.holder, role: name }),
                holder => self.world.state.cast[id] = Casting { holder, pencilled: None, shown: saved.shown },
            }
        }
    }

    fn ending(&mut self) {
        let (story, names, state) = (self.story, self.names, &mut *self.world.state);
        if let Some(name) = &self.named.ending {
            state.ending = story.plot.find(|point| point.id == *name && point.ending);
            if state.ending.is_none() {
                names.note(Phrase::LoadNoLongerEnding { id: name });
            }
        }
        let mut is_ending = state.ending.is_some();
        for (id, point) in story.plot.entries().filter(|(_, point)| point.ending) {
            let status = &mut state.points[id].status;
            if *status == PointStatus::Done && state.ending.is_none() {
                // It finishes again in the next tick, and so ends the story.
                *status = PointStatus::Cueing;
                names.note(Phrase::LoadNowEnding { id: &point.id });
            }
            is_ending |= *status == PointStatus::Cueing;
        }
        if !is_ending {
            self.reopen();
        }
    }

    /// Gives another chance to each closed point, unless its own deadline or another point still rules it out. One
    /// whose predecessors are closed is closed again when the points are next opened.
    fn reopen(&mut self) {
        let (plot, now) = (&self.story.plot, self.world.state.now);
        let points = &mut self.world.state.points;
        let reached = plot.iter().zip(points.iter()).filter(|(_, state)| state.reached.is_some());
        let excluded: Vec<_> = reached.flat_map(|(point, _)| point.excludes.iter().copied()).collect();
        for (id, point) in plot.entries() {
            let state = &mut points[id];
            let has_passed = state.opened.zip(point.within).is_some_and(|(opened, within)| opened + within <= now);
            if state.status == PointStatus::Closed
                && !excluded.contains(&id)
                && !(point.aim == Aim::Avoid && has_passed)
            {
                state.status = if state.opened.is_some() { PointStatus::Open } else { PointStatus::Waiting };
            }
        }
    }
}

pub fn note_reopened(names: &Names<'_>, named: &Named, state: &State) {
    for (point, now) in names.story.plot.iter().zip(state.points.iter()) {
        let was_closed = named.points.get(&point.id).is_some_and(|saved| saved.status == PointStatus::Closed);
        if was_closed && now.status != PointStatus::Closed {
            names.note(Phrase::LoadPointReopened { id: &point.id });
        }
    }
}
