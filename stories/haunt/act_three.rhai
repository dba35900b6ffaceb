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
    if who == murderer { `` }
    else if is_convinced(who) { `{who} is convinced.` }
    else if blames_finch(who) { `{who} blames Finch.` }
    else if proofs(who) == 1 { `{who} has one proof.` }
    else { `{who} has no proof.` }
}

fn standings() {
    `{standing(sally)} {standing(finch)} {standing(innkeeper)} {standing(colonel)} {standing(vera)} {standing(doctor)}`
}
