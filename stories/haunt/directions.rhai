// Sends whoever is fit for it to the next thing that could be found.
fn send_searcher() {
    let object = next_find();
    if object != nobody {
        let searcher = if is_a(object, strongbox) { finch } else if object != body { sally } else if murderer == doctor { colonel } else { doctor };
        entice(player, searcher, `{searcher} cannot sit still, and goes to have another look round {room_of(object)}.`);
        direct(searcher, search_it(object));
    }
}

// How many of the three proofs the innocent hold between them.
fn living_proofs() {
    one_if(cache.is_searched && body.is_searched) + one_if(leaf.is_searched || ashes.is_searched) + one_if(murderer.trace.is_searched)
}

// Whoever has the most to tell, and somebody to tell it to.
fn best_informed() {
    let best = nobody;
    for one in lodger {
        for other in lodger {
            if could_persuade(one, other) && (best == nobody || proofs(one) > proofs(best)) { best = one; }
        }
    }
    best
}

// Accounts for the living acting by themselves, and never in the same words twice.
fn stir_house() {
    stirrings += 1;
    if stirrings == 1 { narrate(`The lamps are burning low, and nobody wants to be alone with what they know.`); }
    if stirrings == 2 { narrate(`The fire settles. Somebody has sat on a suspicion for as long as they can.`); }
    if stirrings == 3 { narrate(`The living have given up waiting for a sign, and are managing without you.`); }
}
