fn all_are_in(place) {
    let all = true;
    for one in lodger {
        all = all && one.station == place;
    }
    all
}

fn gather(place) {
    venue = place;
    for one in lodger {
        one.station = nobody;
    }
    entice(player, place, `The whole house is making for {place}.`);
    if at(player, place) {
        direct(player, await_house);
    }
}

// Whether something that matters is going on in the room, and should not be talked over.
fn is_upstaged(who) {
    let found = false;
    for one in lodger {
        found = found || (one.has_errand && at(one, who));
    }
    found
}
