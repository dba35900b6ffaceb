fn all_are_in(place) {
    let all = true;
    for one in lodger {
        all = all && at(one, place);
    }
    all
}

fn gather(place) {
    venue = place;
    entice(player, place, `The whole house is making for {place}.`);
}
