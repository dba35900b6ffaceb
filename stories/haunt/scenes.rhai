fn gather(place) {
    venue = place;
    for one in lodger {
        one.station = nobody;
    }
    if !at(player, place) { entice(player, place, `The whole house is making for {place}.`); }
}

fn all_are_in(place) {
    let all = true;
    for one in lodger {
        all = all && one.station == place;
    }
    all
}

fn is_wanted_elsewhere(who) { venue != nobody || (is_cornered && (who == sally || who == murderer)) }

// Whether a scene is about to begin where the ghost is, or where its host is going.
fn is_company_coming(who) {
    (venue != nobody && (at(who, venue) || is_possessing(who)) && !all_are_in(venue))
        || (is_cornered && is_open(sally_cornered) && at(who, cellar))
}

// Whether two people in the room are in the middle of idle talk, and there is leisure to hear it.
fn is_gossip_round(who) {
    let found = false;
    for one in lodger {
        found = found || (at(one, who) && in_dialogue(one) && (doing(one, chat) || doing(one, pass_on)));
    }
    found && !is_burning && !is_cornered
}

// What is seen through a doorway is said to be.
fn from_afar(who) { if sees(player, who) && !at(player, who) { `You can see into {room_of(who)}.` } else { `` } }

// Whether something that matters is going on in the room.
fn is_upstaged(who) {
    let found = venue != nobody;
    for one in lodger {
        found = found || (at(one, who) && (one.has_errand || one.is_swayed));
    }
    found
}

// Whether someone could speak up without talking over anything.
fn is_quiet_round(who) {
    let is_quiet = !is_upstaged(who) && !is_cornered;
    for one in lodger {
        is_quiet = is_quiet && !(at(one, who) && (speaking(one) || in_dialogue(one) || directed(one)));
    }
    is_quiet
}

// Whether the house can be gathered without breaking anything off.
fn is_house_free() { venue == nobody && !is_burning && !is_cornered && !cellar_door.locked && !is_pushing_another(vera) }

// Whether the story can put in a word of its own without cutting into a push or a scene.
fn is_lull() { is_quiet_round(player) && !is_burning && !player.visible }
