fn leave_host(ghost) {
    if holder(ghost) != nobody {
        tell(ghost, `You slip out of {holder(ghost)}.`);
        drop(ghost);
    }
}

fn has_pressing_need(who) {
    who.warmth < 0.4 || who.thirst > 0.7 || who.hunger > 0.7
}

// What it is like inside someone.
fn feelings(who) {
    if who.warmth < 0.5 { return `The first thing you feel is how cold {who.their} feet are.`; }
    if who.thirst > 0.5 { return `You had forgotten what it is to be thirsty.`; }
    if who.hunger > 0.5 { return `Supper, it seems, was not enough.`; }
    if who.fatigue > 0.5 { return `Every joint is asking for a chair.`; }
    `It is warm in here, and something is beating.`
}

fn is_in_company(who) {
    let found = false;
    for other in person {
        found = found || at(who, other);
    }
    found
}
