//! The director's work in words: what a direction was for, how hard it pushed, and why it was given.

use callboard_model::{Aim, DirectionReason, Expr, Labelled, Noun, Phrase, Query, Story};

/// Why a direction was given, for each of its two readers.
pub struct Reason {
    /// For a writer who watches it being given.
    pub backstage: &'static str,
    /// For a player, once the story is over.
    pub at_curtain: String,
}

impl Reason {
    /// `point` is the id of the plot point that the direction serves, and `risk` the latest forecast for that, or 0.
    pub fn of(story: &Story, point: &str, reason: DirectionReason, risk: f64) -> Self {
        let percent = story.phrases.percent(risk);
        let is_to_be_avoided = story.plot.iter().any(|it| it.id == point && it.aim == Aim::Avoid);
        let (backstage, phrase) = match reason {
            DirectionReason::Predicted if is_to_be_avoided => ("a danger is foreseen", Phrase::ReasonDanger),
            DirectionReason::Predicted => {
                let phrase = if risk > 0.0 { Phrase::ReasonRisk { risk: &percent } } else { Phrase::ReasonRehearsal };
                ("a miss is foreseen", phrase)
            }
            DirectionReason::Violated => ("the deadline has passed", Phrase::ReasonOverdue),
            DirectionReason::External => ("the host chose it", Phrase::ReasonHost),
            _ => ("time is short", Phrase::ReasonTime),
        };
        Self { backstage, at_curtain: story.word(phrase) }
    }
}

/// A direction's name, and how hard it pushes.
pub fn weighed(story: &Story, id: &str, intrusiveness: f64) -> String {
    let direction = story.directions.iter().find(|it| it.id == id).map_or(id, |it| &it.name);
    story.word(match intrusiveness {
        ..0.25 => Phrase::LightTouch { direction },
        ..0.7 => Phrase::Nudge { direction },
        _ => Phrase::Shove { direction },
    })
}

/// What a direction was for. The precondition that it `helps` is told only if there is a phrase for its kind.
pub fn aim(story: &Story, point_id: &str, helps: &str, about: &[String]) -> String {
    let point = &story.translation.label(Labelled::Point, point_id);
    let served = story.plot.iter().find(|it| it.id == point_id);
    if served.is_some_and(|served| served.aim == Aim::Avoid) {
        return story.word(Phrase::ToAvoid { point });
    }
    // An event names a precondition by its text.
    let helped = served.and_then(|served| served.preconditions.iter().find(|it| it.text == helps));
    let (Some(Expr::Query(query, _)), [who, other]) = (helped.map(|it| &it.test), about) else {
        return story.word(Phrase::ToBringAbout { point });
    };
    let is_room = story.entity_called(other).is_some_and(|it| story.as_room(it).is_some());
    let you = story.word(Phrase::You);
    let [who, other] = [who, other].map(|id| match story.players[..] {
        [only] if story.entities[only.entity()].id == *id => Noun::reader(&you),
        _ => story.noun_called(id),
    });
    story.word(match query {
        Query::At if is_room => Phrase::NeededIn { point, who, room: other },
        Query::At | Query::Near => Phrase::NeededNear { point, who, other },
        Query::Sees => Phrase::NeededToSee { point, who, other },
        _ => Phrase::ToBringAbout { point },
    })
}

/// A forecast, for a writer: "40%, for want of at(player, yard)".
pub fn risk_in_words(risk: f64, blame: &str) -> String {
    let blame = if risk > 0.0 && !blame.is_empty() { format!(", for want of {blame}") } else { String::new() };
    format!("{:.0}%{blame}", risk * 100.0)
}
