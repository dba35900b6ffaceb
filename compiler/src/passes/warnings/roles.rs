//! Roles that nobody can fill.

use std::collections::BTreeSet;

use callboard_model::*;

use super::Certain;
use crate::diagnostic::Report;
use crate::passes::declare;
use crate::read::Outline;

pub fn unfillable(certain: &Certain<'_>, outline: &Outline, report: &Report) {
    let story = certain.story;
    let candidates: Table<RoleId, _> = story.roles.ids().map(|role| candidates(certain, role)).collect();
    let secret: Vec<_> = story.roles.ids().filter(|&role| story.roles[role].secret).collect();
    // No entity holds two secret roles, or two roles of one point.
    let companies: Vec<_> = story.plot.iter().map(|point| &point.roles).chain([&secret]).collect();
    let rivals = |id: RoleId| {
        let competes =
            |other: &&RoleId| !candidates[**other].is_empty() && candidates[**other].is_subset(&candidates[id]);
        let mut rivalries = (companies.iter().filter(|roles| roles.contains(&id)))
            .map(|roles| roles.iter().filter(competes).copied().collect::<Vec<_>>());
        let is_last_of_its_sort =
            |rivals: &[RoleId]| rivals.iter().rfind(|&&it| candidates[it] == candidates[id]) == Some(&id);
        rivalries.find(|rivals| rivals.len() > candidates[id].len() && is_last_of_its_sort(rivals))
    };
    for ((id, role), entry) in story.roles.entries().zip(declare::role_entries(outline, report)) {
        let kind = &story.kinds[role.kind];
        let why = if kind.members.is_empty() {
            format!("nothing in the story is of the kind `{}`", kind.id)
        } else if candidates[id].is_empty() {
            format!("no `{}` can ever meet its `when`", kind.id)
        } else if let Some(rivals) = rivals(id) {
            let names: Vec<_> = rivals.iter().map(|&rival| format!("`{}`", story.roles[rival].id)).collect();
            format!(
                "{} each need their own holder, and only {} could play them",
                listed(&names, "and"),
                candidates[id].len()
            )
        } else {
            continue;
        };
        report.warn(entry.key.span, "nobody can play this role", why);
    }
}

fn candidates(certain: &Certain<'_>, id: RoleId) -> BTreeSet<EntityId> {
    let role = &certain.story.roles[id];
    let may_play = |&member: &EntityId| {
        let given = |name: &Expr| matches!(name, Expr::Role(other) if *other == id).then(|| Value::of(member));
        certain.may_hold(role.when.as_ref(), &given)
    };
    certain.story.kinds[role.kind].members.iter().copied().filter(may_play).collect()
}
