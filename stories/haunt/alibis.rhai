fn is_caught_out(who) { who.is_exposed }

fn has_told_secret(who) { who.has_owned_up }

// The ghost holds a suspect's second story against the place where it is set.
fn test_story(who) {
    if who == murderer {
        learn(player, opportunity, who.trace);
        frost(who.trace);
    } else if who == innkeeper {
        learn(player, innkeeper_cleared, still);
    } else if who == colonel {
        learn(player, colonel_cleared, pantry);
    } else if who == vera {
        learn(player, vera_cleared, table);
    } else {
        learn(player, doctor_cleared, sheets);
    }
}

// Where a hiding place is to be found.
fn whereabouts(place) {
    if at(place, porch) || at(place, landing) { `on {room_of(place)}` } else { `in {room_of(place)}` }
}

fn overheard(who, place) {
    by_suspect(who, `And I'll tell you summat else. I know every hinge in this house, and somebody was at {place} {whereabouts(place)} by quarter past.`,
        `One thing more. Heard somebody at {place} {whereabouts(place)}, ten-fifteen or so. Could hardly challenge them with my mouth full.`,
        `And one hears so well through a floor. Somebody was fiddling with {place} {whereabouts(place)}, just after ten.`,
        `For what a drugged witness is worth, I heard somebody at {place} {whereabouts(place)}. It would have been a quarter past.`)
}
