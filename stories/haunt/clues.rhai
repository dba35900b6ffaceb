fn knows_motive(who) { knows(who, motive) || knows(who, burnt_motive) }

// How many of means, motive and opportunity someone can show.
fn proofs(who) {
    one_if(knows(who, means)) + one_if(knows_motive(who)) + one_if(knows(who, opportunity))
}

fn has_one_proof(who) { proofs(who) >= 1 }

fn has_two_proofs(who) { proofs(who) >= 2 }

// Whether a thing tells against the murderer.
fn is_damning(object) {
    object == cache || object == leaf || object == ashes || object == murderer.trace
}

// What the ghost pores over is left white with frost, and the living notice.
fn frost(object) {
    if !object.is_searched {
        object.is_frosted = true;
        object.frosted_at = now();
        tell(player, `Frost spreads over {object} where you have leaned on it. {who_might_look(object)}`);
    }
}

// The murderer would rather not, and nor would the innocent with a hidden weapon, so long as the other expert will.
fn would_study_wound(who) { who != murderer && (who != decoy || murderer == doctor || murderer == colonel) }

fn hides_something(place) { place == cache || place == false_cache }

fn draw_out(who, object, place) {
    move_to(object, place);
    tell(player, `{who} reaches into {place}, and draws out {object}.`);
    describe(player, object);
}

// A living hand turns something over. The ghost feels it wherever it is.
fn uncover(who, object) {
    object.is_searched = true;
    object.is_frosted = false;
    if object == cache {
        draw_out(who, murderer.weapon, cache);
        learn(who, weapon_seen, cache);
        learn(player, weapon_seen, cache);
    } else if object == false_cache {
        draw_out(who, decoy.weapon, false_cache);
        learn(player, decoy_seen, false_cache);
    } else if object == body {
        tell(player, `{who} parts the grey hair with a pencil. You had not known that you were going thin there.`);
    } else if object == leaf || (object == murderer.stash && leaf_is_hidden) {
        leaf_is_hidden = false;
        give(leaf, who);
        leaf.is_searched = true;
        if at(murderer, who) { learn(murderer, leaf_is_gone, who); }
        tell(player, `{who} unfolds a leaf of ruled paper, and you read it with {who.them}.`);
        describe(player, leaf);
        reveal(who, leaf);
        reveal(player, leaf);
    } else if object == ashes {
        tell(player, `{who} lifts the black flake out on a fish slice, and tilts it to the lamp until the pencil shines.`);
        reveal(who, ashes);
        reveal(player, ashes);
    } else if object == murderer.trace {
        tell(player, `{who} looks at {object} for a long moment, and sees that {murderer} was never here.`);
        learn(who, opportunity, object);
        learn(player, opportunity, object);
    } else {
        tell(player, `The lock gives. {small_shame(object)} There is no leaf from your notebook.`);
    }
}

// The next thing that the living could find, for a director in a hurry.
fn next_find() {
    if !cache.is_searched { return cache; }
    if !body.is_searched { return body; }
    if present(ashes) && !ashes.is_searched { return ashes; }
    if present(leaf) && holder(leaf) == nobody { return leaf; }
    if murderer.has_owned_up && !murderer.trace.is_searched { return murderer.trace; }
    if leaf_is_hidden { return murderer.stash; }
    nobody
}

// Whom a frosted thing is for.
fn who_might_look(object) {
    if is_a(object, strongbox) {
        `It would catch the eye of anyone who was good with locks.` } else { `One of the living might be made to wonder why.` }
}

// What an innocent keeps locked up.
fn small_shame(object) {
    by_suspect(object.keeper,
        `Elevenpence, a final demand from the brewery, and a bill for a great deal of sugar.`,
        `An empty medal case, nine pawn tickets, and two bread rolls from supper.`,
        `Six yards of cheesecloth, a pot of luminous paint, and a card index of the recently bereaved.`,
        `A rack made for twelve ampoules, with two left in it.`)
}
