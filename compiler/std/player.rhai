// Tells a player what they find at the end of a walk.
fn arrive(who, goal) {
    if is_a(goal, room) { look(who) } else { tell(who, `@verb.go.arrived`) }
}

fn list_belongings(who) {
    let has_any = false;
    for item in thing {
        if holder(item) == who {
            tell(who, `@verb.inventory.item`);
            has_any = true;
        }
    }
    if !has_any { tell(who, `@verb.inventory.nothing`) }
}

// The room that someone was in before this one, or nobody.
fn last_room(who) {
    let latest = nobody;
    for place in room {
        if !at(who, place) && since_seen(who, place) < since_seen(who, latest) { latest = place; }
    }
    latest
}
