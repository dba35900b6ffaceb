//! Filling in the mark sheet.

use callboard_engine::{Locals, Scene};
use callboard_model::{EntityId, Mark, Marking, NO_TEXT, TextId, Value};

use super::entry::Marked;

/// Every row as it stands now: the team's mark, and then each trainee's.
pub fn sheet(scene: Scene<'_>) -> Vec<Marked> {
    let mut sheet = Vec::new();
    for mark in &scene.story.mark_sheet.marks {
        sheet.extend(mark.team.as_ref().map(|marking| judge(scene, mark, marking, None)));
        if let Some((kind, marking)) = &mark.each {
            sheet.extend(scene.story.kinds[*kind].members.iter().map(|&who| judge(scene, mark, marking, Some(who))));
        }
    }
    sheet
}

fn judge(scene: Scene<'_>, mark: &Mark, marking: &Marking, who: Option<EntityId>) -> Marked {
    let story = scene.story;
    let locals = || Locals::of(&[Value::of_any(who), Value::of_any(mark.about)]);
    let number = |expr| scene.evaluate(expr, &mut locals()).finite().0;
    let words = |text: TextId| scene.render(text, &mut locals());

    let worth = number(&marking.worth).clamp(0.0, 1e9);
    let holds = marking.when.as_ref().map(|when| scene.holds(when, &mut locals()));
    let usual_score = if holds == Some(true) { worth } else { 0.0 };
    let score = marking.score.as_ref().map_or(usual_score, number).clamp(0.0, worth);
    let is_met = worth > 0.0 && holds.unwrap_or(score == worth);
    let by = mark.by.as_ref().filter(|_| is_met && who.is_none());
    let description = || mark.about.filter(|&it| story.entities[it].description != NO_TEXT);
    let lesson = || mark.lesson.map(words).or_else(|| Some(scene.description(description()?)));
    Marked {
        id: mark.id.clone(),
        who: who.map(|who| story.id_of(who)),
        label: words(mark.label),
        score,
        worth,
        is_met,
        by: by.and_then(|by| scene.entity(scene.evaluate(by, &mut locals()))).map(|entity| story.id_of(entity)),
        point: mark.point.map(|point| story.plot[point].id.clone()),
        remark: marking.remark.filter(|_| worth > 0.0).map(words).unwrap_or_default(),
        lesson: (score < worth).then(lesson).flatten().unwrap_or_default(),
    }
}
