fn take_shape(ghost) {
    ghost.visible = true;
    ghost.appeared_at = now();
    ghost.stirred_at = now();
    ghost.seen_by = 0;
}

fn is_within_a_lean(ghost, object) {
    is_possessing(ghost) && is_a(object, thing) && !is_a(object, item) && !at(ghost, object) && adjoins(ghost, object)
}

// To lose sight of the ghost for a moment, and find it still there, is not a second shock.
fn catch_sight(who) {
    behold(who, apparition);
    if who.startled_at < player.appeared_at { startle(who); }
    if is_his_daughter(who) { who.fear = 0; }
}

fn startle(who) {
    who.startled_at = now();
    if venue == nobody && !(is_cornered && at(player, cellar)) {
        player.seen_by += 1;
        show(who, if is_cornered && who == sally { `Sally sees you, and is only the surer that there is something of yours down there.` }
            else if is_his_daughter(who) { `Sally sees you, and very nearly smiles.` }
            else if player.seen_by == 1 && knows(who, house_is_haunted) { `{who} sees you again, and is no more used to it.` }
            else if player.seen_by == 1 { `{who} sees you, and goes white.` }
            else if player.seen_by == 2 { `{who} has seen you too.` }
            else if player.seen_by == 3 { `The fright goes round the room.` }
            else { `` });
    }
    learn(who, house_is_haunted, player);
    if !is_his_daughter(who) { who.anxiety += 0.15; }
    if is_nervous(who) && is_inquiry_open() { who.nerves += 0.15; }
}

fn is_his_daughter(who) { who == sally && watch_is_returned }
