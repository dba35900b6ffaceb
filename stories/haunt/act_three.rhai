fn blames_finch(who) { knows(who, finch_did_it) && !knows(who, finch_cleared) }

fn is_convinced(who) { who != murderer && proofs(who) >= 2 && !blames_finch(who) }

fn believers() {
    let count = 0;
    for one in lodger {
        count += one_if(is_convinced(one));
    }
    count
}

fn someone_believes() { believers() >= 1 }

fn three_believe() { believers() >= 3 }

// Whether one person knows something that would help to convince another.
fn could_persuade(who, other) {
    who != murderer && other != murderer && !is_convinced(other) && (
        (knows(who, means) && !knows(other, means)) || (knows_motive(who) && !knows_motive(other))
        || (knows(who, opportunity) && !knows(other, opportunity)) || (knows(who, finch_cleared) && blames_finch(other)))
}

// What one of the living knows, for a hint.
fn standing(who) {
    if is_convinced(who) { `{who} is convinced.` }
    else if blames_finch(who) { `{who} blames Finch.` }
    else if proofs(who) == 1 { `{who} has one proof.` }
    else { `{who} has no proof.` }
}

fn standings() {
    by_suspect(murderer, standings_of(colonel, vera, doctor), standings_of(innkeeper, vera, doctor),
        standings_of(innkeeper, colonel, doctor), standings_of(innkeeper, colonel, vera))
}

fn standings_of(first, second, third) {
    `{standing(sally)} {standing(finch)} {standing(first)} {standing(second)} {standing(third)}`
}

// Tells the player of a new believer, once.
fn announce(who) {
    if is_convinced(who) && !who.is_announced {
        who.is_announced = true;
        tell(player, `{who} believes it now.`);
    }
}
