//! What stands in a plot point's way, and how to say so.

use callboard_model::{PointId, PointStatus, Precondition, Role};

use super::Reach;

pub enum Obstacle<'a> {
    RuledOut,
    After(PointId),
    Contradiction([PointId; 2]),
    Unfilled(&'a Role),
    NeverHolds(&'a Precondition),
}

impl<'a> Reach<'a> {
    /// Why a point can never open.
    pub(super) fn unopened(&self, id: PointId) -> Option<Obstacle<'a>> {
        let point = &self.story.plot[id];
        let is_lost = |other: &&PointId| !self.may_finish[**other];
        let none_of_any = point.after_any.first().filter(|_| point.after_any.iter().all(|other| is_lost(&other)));
        match self.state.points[id].status {
            PointStatus::Waiting => point.after.iter().find(is_lost).or(none_of_any).copied().map(Obstacle::After),
            PointStatus::Open => None,
            _ => Some(Obstacle::RuledOut),
        }
    }

    pub(super) fn obstacle(&self, id: PointId) -> Option<Obstacle<'a>> {
        let (story, point) = (self.story, &self.story.plot[id]);
        let mut roles = point.roles.iter().map(|&role| &story.roles[role]);
        let never_holds = |(index, it): &(usize, &Precondition)| {
            self.state.points[id].hopeless == Some(*index) || self.truth(&it.test) == Some(false)
        };
        (self.unopened(id))
            .or_else(|| self.barriers?.contradiction(id).map(Obstacle::Contradiction))
            .or_else(|| roles.find(|role| story.kinds[role.kind].members.is_empty()).map(Obstacle::Unfilled))
            .or_else(|| {
                point.preconditions.iter().enumerate().find(never_holds).map(|(_, it)| Obstacle::NeverHolds(it))
            })
    }

    /// A point that waits on others is traced back to the first that cannot happen, which is the one to mend.
    pub(super) fn reason(&self, id: PointId) -> Option<String> {
        let earlier =
            |&point: &PointId| if let Obstacle::After(earlier) = self.obstacle(point)? { Some(earlier) } else { None };
        let first = std::iter::successors(Some(id), earlier).last()?;
        let name = |point: PointId| &self.story.plot[point].id;
        let cause = match self.obstacle(first)? {
            Obstacle::RuledOut | Obstacle::After(_) => "it has been ruled out".to_owned(),
            Obstacle::Contradiction([one, other]) => {
                format!("both `{}` and `{}` must happen, and they exclude each other", name(one), name(other))
            }
            Obstacle::Unfilled(role) => format!("nobody can play its role `{}`", role.id),
            Obstacle::NeverHolds(Precondition { text, origin, .. }) => {
                format!("nothing can make `{text}` true ({})", origin.in_brief())
            }
        };
        Some(if first == id {
            cause
        } else {
            format!("it comes after `{}`, which cannot happen: {cause}", name(first))
        })
    }
}
