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
