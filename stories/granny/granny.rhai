fn was_hit() { since_raised(granny_hit) < 1000000 }

fn line_is_asked() { SingleLine >= 1 && SingleLine <= 41 }

fn reply_is_asked() {
    MarineAction == 1 || MarineAction == 2 || MarineAction == 3 || line_is_asked() || raised(shots_fired)
}

// The zones decide when she calls out and when she starts to rant, until an operator chooses a mood.
fn zones_lead() { GrannyMood == 100 && !granny.commanded && !granny.intruded_on }

fn anyone_is_hot() {
    occupied(hot_granny) || occupied(hot_flour_bin) || occupied(hot_stove) || occupied(hot_niche) || occupied(hot_bedding)
}

// The three bands of anxiety.
fn is_angry(who) { who.anxiety < 0.35 }
fn is_anxious(who) { who.anxiety > 0.7 }
fn is_nervous(who) { !is_angry(who) && !is_anxious(who) }

fn accept_mood() {
    if GrannyMood < 100 {
        granny.commanded = true;
        GrannyMood += 100;
    }
}

// A mood asked for along with a reply is accepted now, so that it follows the line and does not cut it.
fn accept_reply() {
    accept_mood();
    note_conduct();
    granny.answer = SingleLine;
    granny.replied_at = now();
    MarineAction = 0;
    SingleLine = 0;
}

// A request that would come to nothing sets nothing, so that the station can tell the operator so.
fn ask_mood(number) {
    let is_so_already = GrannyMood == number + 100 && granny.commanded && !directed(granny);
    if !was_hit() && !is_so_already { GrannyMood = number; }
}
fn hold_rant(level) { if !was_hit() { RantLevel = level; } }
fn heed_zones() { if !was_hit() { RantLevel = 0; granny.commanded = false; } }

// Of two replies asked for in one tick, the later stands.
fn ask_reply(number) { if !was_hit() { MarineAction = number; SingleLine = 0; } }
fn ask_line(number) { if !was_hit() { SingleLine = number; MarineAction = 0; } }

// A whole number from 0 to `last`.
fn is_choice(number, last) { number >= 0 && number <= last && number % 1 == 0 }
