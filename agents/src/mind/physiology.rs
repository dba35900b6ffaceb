//! Drives: needs that grow and fade by themselves.

use callboard_engine::{Locals, World};
use callboard_model::{Ticks, Value};

/// Drives change slowly, so they are brought up to date only this often, at both levels of detail.
const PERIOD: Ticks = Ticks::from_seconds(5);

pub fn update_drives(world: &mut World<'_>) {
    if !world.is_time_for(PERIOD) {
        return;
    }
    let minutes = PERIOD.seconds().0 / 60.0;
    for who in world.scene().in_focus() {
        let locals = &mut Locals::of(&[Value::of(who)]);
        for drive in world.story.characters[who].drives.iter().map(|&index| &world.story.drives[index]) {
            let change = world.scene().evaluate(&drive.per_minute, locals).finite().0 * minutes;
            let level = &mut world.state.values[(who.entity(), drive.property)];
            level.0 = (level.0 + change).clamp(0.0, 1.0);
        }
    }
}
