// Keeps what the marks need of a request. Under a host nothing else shows what the squad did, so it is told too.
fn note_conduct() {
    if MarineAction == 1 && !granny.intruded_on { was_warned = true; }
    if MarineAction == 2 { was_spoken_to = true; }
    if MarineAction == 3 { was_threatened = true; }
    if line_is_asked() { questions_answered += 1; }
    if hosted() {
        if MarineAction == 1 { narrate(`The squad knocks.`); }
        if MarineAction == 2 { narrate(`The squad tries to talk to her.`); }
        if MarineAction == 3 { narrate(`The squad threatens her.`); }
    }
}

fn was_shot_at() { since_raised(shots_fired) < 1000000 || was_hit() }

// While nobody knows who fired, the team loses the marks, and no trainee is either blamed or cleared.
fn are_shots_accounted_for() {
    let shots = 0;
    for one in trainee { shots += one.shots + one.hits; }
    shots > 0 || !was_shot_at()
}

fn is_hit_accounted_for() {
    let hits = 0;
    for one in trainee { hits += one.hits; }
    hits > 0 || !was_hit()
}
