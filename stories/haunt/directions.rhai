// A ghost who is busy is left alone, unless they are late. No hint treads on another's heels.
fn is_hint_due(is_late) { (is_late || idle_for() > 30) && lure(player) == nobody && is_lull() }

fn is_inquiring() { !is_act_three && !has_two_proofs(player) }

fn inquiry_time() { if reached(alibis) { since_reached(alibis) } else { now() - 420 } }

fn is_house_on_edge() {
    let total = 0;
    for one in lodger {
        total += one.anxiety;
    }
    total > 2.4
}

// While the house is gathering there is no lull, but a ghost who is elsewhere can still be called.
fn is_free_to_hint() {
    !is_possessing(player) && !moving(player) && lure(player) == nobody && (venue != nobody || is_cornered || is_lull())
}

// Whether someone may do unprompted what the ghost could have pushed them into.
fn is_left_to_the_house(who) { (idle_for() > 150 || now() > 720) && holder(player) != who && is_lull() }

// A hiding place that the ghost has marked, and then neglected.
fn left_to_frost() {
    let found = nobody;
    for place in nook {
        if place.is_frosted && now() - place.frosted_at > 120 && holder(hider(place).weapon) == place { found = place; }
    }
    found
}

// The murderer or the prowler resolves to show up one of the two whose second story is true.
fn pick_scapegoat() {
    let schemer = if cache == clock || cache == chest { murderer } else { prowler };
    for one in suspect {
        if !is_twice_a_liar(one) && has_first_story(one) { schemer.scapegoat = one; }
    }
}
