fn has_key_to(who, object) { object.key != nobody && holder(object.key) == who }

// Whether someone could open something, if need be by unlocking it first.
fn can_open(who, object) { object.openable && can_reach(who, object) && (!object.locked || has_key_to(who, object)) }

fn is_shut(object) { is_a(object, container) && !object.open }

// Says how a container stands, unless there is something to be seen in it.
fn tell_state_of(who, object) {
    if object.locked { tell(who, `@examine.locked`) }
    else if !object.open { tell(who, `@examine.shut`) }
    else if !holds_anything(object) { tell(who, `@examine.empty`) }
}

// Brings on whatever is hidden in something, for whoever has searched it.
fn turn_out(me, object) {
    let is_bare = true;
    for found in thing {
        if found.hidden_in == object && !found.was_found && !present(found) {
            found.was_found = true;
            is_bare = false;
            if found.portable {
                hand_to(me, found);
                report_deed(me, `@action.searching.taken.you`, `@action.searching.found`);
            } else {
                move_to(found, object);
                locate(me, found);
                report_deed(me, `@action.searching.found.you`, `@action.searching.found`);
            }
        }
    }
    if is_bare {
        report_deed(me, if holds_anything(object) { `@action.searching.no_more.you` } else { `@action.searching.you` }, `@action.searching`);
    }
}
