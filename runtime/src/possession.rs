//! What a player sees of the mind that they are inside.

use callboard_engine::Scene;
use callboard_model::{CharacterId, HostView, Property, ThoughtView};

pub fn of(scene: Scene<'_>, player: CharacterId) -> Option<HostView> {
    let host = scene.place(player.entity()).holder?;
    let thought = |thought: callboard_agents::Thought| {
        let mut view = ThoughtView::default();
        (view.text, view.running, view.can_tip) = (thought.words(scene), thought.is_running, thought.can_tip);
        view
    };
    let mut view = HostView::default();
    view.thoughts = callboard_agents::thoughts(scene, scene.story.as_character(host)?, &mut Default::default())
        .map(thought)
        .collect();
    (view.id, view.name) = (scene.story.id_of(host), scene.story.entities[host].name.clone());
    view.anxiety = scene.number(host, Property::ANXIETY);
    Some(view)
}
