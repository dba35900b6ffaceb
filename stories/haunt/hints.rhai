// What `hint` says once the inquiry is open. It names a next step, and never what to conclude from it.

fn advice() {
    if is_open(seance_answered) { return `Appear. Or possess Mrs Lisle, and think of something that you have seen.`; }
    if venue != nobody { return `Everyone is gathering. Go to {venue}.`; }
    if is_burning { return `Somebody means to burn a paper. Go to the kitchen, wait until you see it in their hand, and appear.`; }
    if is_unread(leaf) { return `There is a paper lying {whereabouts(leaf)}. Examine the torn leaf.`; }
    if is_unread(ashes) { return `Something has been burnt in the kitchen. Examine the ashes.`; }
    if is_act_three { persuading() } else if has_two_proofs(player) { summing_up() } else { inquiring() }
}

fn is_unread(object) { present(object) && holder(object) == nobody && (!object.examined || is_mislaid(object)) }

fn summing_up() {
    `Read your journal. The innocent have one black mark each. Whoever has two is the one to accuse.`
}

// Whatever is half done comes first.
fn inquiring() {
    if !has_heard_claim(innkeeper) && !roll_call.examined { return `Go to the parlor, and examine the Colonel's list.`; }
    let half_done = nobody;
    let untouched = nobody;
    for one in suspect {
        if !is_tested(one) && !one.is_wronged {
            if one.has_owned_up || one.giveaway.examined { half_done = one; } else { untouched = one; }
        }
    }
    if half_done != nobody { return about_alibi(half_done); }
    let has_lead = cache.is_frosted || false_cache.is_frosted || knows(player, weapon_seen) || knows(player, decoy_seen);
    if has_lead && !knows(player, means) { return about_weapons(); }
    if !body.examined { return `Go to the library, and examine the body.`; }
    if !notebook.examined { return `Go to the library, and examine your notebook.`; }
    if untouched != nobody && !knows(player, opportunity) { return about_alibi(untouched); }
    if !knows(player, means) { about_weapons() } else { about_papers() }
}

fn about_alibi(who) {
    if !has_told_secret(who) && !who.giveaway.examined {
        `See whether {who} could have been where {who.they} says. Go to {room_of(who.giveaway)}, and examine {who.giveaway}.`
    } else if !has_told_secret(who) && !who.is_exposed {
        `Face {who} with what you have seen. Possess {who}, and think of {who.giveaway}.`
    } else if !has_told_secret(who) && !is_ready_to_own_up(who) {
        `She would own up if she were steadier. Possess Dr Crale, and push her toward the whisky.`
    } else if !has_told_secret(who) {
        `Possess {who}, and push the thought that {who.they} should own up.`
    } else if !who.trace.examined {
        `Test {who}'s second story. Go to {room_of(who.trace)}, and examine {who.trace}.`
    } else {
        `Does it square with what you saw? Compare {who} with {who.trace}.`
    }
}

fn about_weapons() {
    let frosted = nobody;
    let unseen = nobody;
    for place in nook {
        if place.is_frosted && holder(hider(place).weapon) == place { frosted = place; } else if !place.examined { unseen = place; }
    }
    let loose = nobody;
    let untried = nobody;
    if knows(player, decoy_seen) && !knows(player, decoy_tried) { untried = decoy.weapon; }
    if knows(player, weapon_seen) && (untried == nobody || cache == clock || cache == chest) { untried = murderer.weapon; }
    if is_unread(decoy.weapon) { loose = decoy.weapon; }
    if is_unread(murderer.weapon) { loose = murderer.weapon; }
    if frosted != nobody { `It wants hands. Possess {if is_calm(sally) { sally } else { finch }}, think of {frosted}, and push the thought of looking inside.` }
    else if loose != nobody { `Something has been moved. Go to {room_of(loose)}, and examine {loose}.` }
    else if untried != nobody && !knows(player, wound_shape) { about_wound(if doctor.is_wronged { colonel } else { doctor }) }
    else if untried != nobody { `Compare {untried} with the wound.` }
    else if unseen != nobody { `The weapon was hidden in a hurry. Go to {room_of(unseen)}, and examine {unseen}.` }
    else { `Look inside whatever has been disturbed, in the hall, lobby and porch and on the landing.` }
}

fn about_wound(expert) {
    if is_fit_for_it(expert) { `Possess {expert}, and push {expert.them} into studying your wound.` }
    else if expert == doctor { `The doctor could study your wound, if she were steadier. Possess Dr Crale, and push her toward the whisky.` }
    else { `The Colonel could study your wound, if he had eaten. Possess the Colonel, and push him toward the pantry.` }
}

fn about_papers() {
    let forgotten = nobody;
    for one in suspect {
        if !one.reminder.examined { forgotten = one; }
    }
    if is_act_three { about_box(murderer.stash) }
    else if forgotten != nobody { `The stub in your notebook fits two of the four claims. To remember {forgotten}'s, go to {room_of(forgotten.reminder)}, and examine {forgotten.reminder}.` }
    else { `Whose claims fit the stub? Examine what they keep locked, and think of it inside Mr Finch. Or have Mrs Lisle hold a seance, and see who panics.` }
}

fn about_box(box) {
    if !leaf_is_hidden { `The leaf is on the move. Keep near {murderer}, or near the kitchen.` }
    else if !box.examined { `The leaf will be under lock and key. Go to {room_of(box)}, and examine {box}.` }
    else if !finch.is_bold { `Possess Mr Finch, and push him toward a drop of something.` }
    else { `Possess Mr Finch, think of {box}, and push him into having it open.` }
}

// The listener who is nearest to believing.
fn persuading() {
    let best = nobody;
    for one in suspect {
        if one != murderer && !is_convinced(one) && !one.is_wronged && (best == nobody || player_has_proof_for(one)) { best = one; }
    }
    if three_believe() { return `You have enough of them. Keep an eye on {murderer}, and on Sally.`; }
    if is_cowed(finch) { return `Possess Mr Finch, and push him toward a drop of something.`; }
    if is_convinced(sally) && !is_convinced(finch) { return `Possess Sally, and push her into bringing Mr Finch round.`; }
    if best == nobody { return `Sally can bring Mr Finch round. Possess Sally, and think of any proof.`; }
    if blames_finch(best) { return `{best} blames Mr Finch. Possess {best}, and think of the watch.`; }
    if has_wanted_proof(best) { return `{best} wants a second proof, or a believer's word. Possess {friend_of(best)}, and push the thought of bringing {best} round.`; }
    if wants_means(best) && is_unread(murderer.weapon) { return about_weapons(); }
    if player_has_proof_for(best) { return `Possess {best}, think of {proof_for(best)}, and push {best.them} into going to look.`; }
    if wants_means(best) { about_weapons() } else if wants_opportunity(best) { about_alibi(murderer) } else { about_papers() }
}

fn friend_of(who) {
    let found = sally;
    for one in lodger {
        if is_convinced(one) && could_persuade(one, who) { found = one; }
    }
    found
}

fn proof_for(who) {
    if wants_means(who) { murderer.weapon } else if wants_opportunity(who) { murderer.trace } else if present(ashes) { ashes } else { leaf }
}

fn player_has_proof_for(who) { is_proof(proof_for(who)) && proof_for(who).examined }
