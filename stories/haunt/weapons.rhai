fn hides_something(place) { place == cache || place == false_cache }

fn hider(place) { if place == cache { murderer } else { decoy } }

fn owner_of(object) {
    let found = nobody;
    for one in suspect {
        if one.weapon == object { found = one; }
    }
    found
}

// Two of the four are hidden. The others lie in their owners' rooms, where anyone can see that they are clean.
fn lay_out_weapon(who) {
    if who == murderer { give(who.weapon, cache); }
    else if who == decoy { give(who.weapon, false_cache); }
    else { move_to(who.weapon, who.stash); }
}

fn staining(who, stain) { if who == murderer || who == decoy { stain } else { `It is perfectly clean.` } }

fn innocent_stain() { by_suspect(decoy, `porter`, `sealing wax`, `cough mixture`, `iodine`) }

// What there is to see of a hiding place.
fn signs(place, disturbed, undisturbed) {
    if !hides_something(place) { undisturbed }
    else if holder(hider(place).weapon) != place { `It stands open, with a smear at the bottom. Whatever was in it has been taken away.` }
    else if place.is_searched { `It has been opened.` }
    else { disturbed }
}

fn is_mislaid(object) { is_a(object, blunt_instrument) && last_seen(player, object) != room_of(object) }

fn is_trodden() { at(murderer.weapon, yard) || at(decoy.weapon, yard) }

fn frost(place) {
    if holder(hider(place).weapon) == place {
        if !place.is_frosted {
            tell(player, `Frost spreads where you lean on it. It wants a pair of hands: you could think of it, inside somebody who has them.`);
        }
        place.is_frosted = true;
        place.frosted_at = now();
        if place == cache { learn(player, hiding_place, place); } else { learn(player, other_hiding_place, place); }
    }
}

// A living hand opens a hiding place, and the ghost sees what is there.
fn turn_up(who, place) {
    let object = hider(place).weapon;
    place.is_searched = true;
    place.is_frosted = false;
    if holder(object) == place {
        make_known(object);
        tell(player, `{who} holds up {object}.`);
        describe(player, object);
        note_weapon(object);
        happen(discovery, who, nobody);
    }
}

fn has_found_something(who) { holder(hider(who.image).weapon) == who.image }

fn note_weapon(object) {
    if object == murderer.weapon { learn(player, weapon_seen, object); }
    if object == decoy.weapon { learn(player, decoy_seen, object); }
}

fn wound_left_by(who) {
    by_suspect(who, `a dent with one square corner`, `a round dent with a pattern printed in it`,
        `a wide, shallow dent with black threads in it`, `a small, deep dent, quite smooth`)
}

// The doctor needs a drink first, and the Colonel a meal.
fn is_fit_for_it(who) { if who == doctor { who.is_bold } else { has_done(who, eat) } }

fn see_wound(who) {
    body.is_searched = true;
    body.examined = true;
    tell(player, `{who} parts the grey hair with a pencil, and you look through {who.their} eyes. You had not known that you were going
        thin there.`);
    learn(player, wound_shape, body);
}

// The murderer describes the innocent's weapon.
fn wound_according_to(who) { wound_left_by(if who == murderer { decoy } else { murderer }) }

fn note_report(who) {
    if who == murderer && hears(player, who) { learn(player, wound_misreported, who); }
}

fn test_weapon(object) {
    if !knows(player, wound_shape) {
        tell(player, `You cannot see the wound for the hair. Somebody who knows about such things would have to part it.`);
    } else if object == murderer.weapon {
        tell(player, `You turn {object} about in your mind until it meets the wound, and it goes in like a foot into a slipper.`);
        learn(player, means, object);
    } else {
        tell(player, `You try {object} against the wound every way round, and it will not go.`);
        if object == decoy.weapon { learn(player, decoy_tried, object); }
    }
}
