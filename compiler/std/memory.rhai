// A person remembers an incident in the way that they remember having seen a thing: by when it last came before them.
fn recalls(who, event) { since_seen(who, event) <= now() }

// Something happens. Those whom it concerns remember it, and so does everyone who can see either of them.
fn happen(event, doer, sufferer) {
    event.doer = doer;
    event.sufferer = sufferer;
    for one in person {
        if one == doer || one == sufferer || sees(one, doer) || sees(one, sufferer) { behold(one, event); }
    }
}

// One person sees it happen.
fn behold(who, event) { take_to_heart(who, event, event.alarm); }

// One person is told of it, which is half as frightening. To be told twice changes nothing.
fn hear_of(who, event) {
    if !recalls(who, event) { take_to_heart(who, event, event.alarm / 2); }
}

// A player has a memory of their own, and is left alone.
fn take_to_heart(who, event, fright) {
    if !is_player(who) {
        locate(who, event);
        if fright > 0 && who != event.doer { frighten(who, event.doer, fright); }
    }
}

// What befell oneself counts in full, and what befell others half.
fn stake_in(who, event) {
    if !recalls(who, event) || who == event.doer { 0 } else if who == event.sufferer { 1 } else { 0.5 }
}

// What one person thinks of another, from -1 to 1, by all that they remember.
fn opinion(who, other) {
    let total = 0;
    for event in incident {
        if event.doer == other { total += event.regard * stake_in(who, event); }
        if event.sufferer == other && other != who { total += event.sympathy * one_if(recalls(who, event)); }
    }
    clamp(total, -1, 1)
}

// How much one person dreads another, from 0 to 1, by the worst that they remember.
fn fear_of(who, other) {
    let worst = 0;
    for event in incident {
        if event.doer == other { worst = max(worst, event.alarm * stake_in(who, event)); }
    }
    worst
}

// Whether it has come before someone in the last minute and a half, and since they last made a remark.
fn is_fresh_to(who, event) { since_seen(who, event) < min(90, now() - who.remarked_at) }

fn has_company(who) {
    let found = false;
    for other in character {
        found = found || (other != who && at(other, who) && sees(who, other));
    }
    found
}

// Someone interferes with a thing. Its keeper objects if they can see that, and it is remembered.
fn meddle(who, object) {
    let keeper = object.keeper;
    if keeper != who && is_a(keeper, person) && sees(keeper, who) {
        object.meddler = who;
        keeper.grievance = object;
        happen(trespass_for(who, keeper), who, keeper);
    }
}

// The incident that stands for one person's meddling with another's things, or else one that is unused.
fn trespass_for(who, keeper) {
    let found = nobody;
    for event in trespass {
        if (event.doer == who && event.sufferer == keeper) || (found == nobody && event.doer == nobody) { found = event; }
    }
    found
}
