fn is_nervous(who) { who == murderer || who == decoy }

// The two of them, in an order that gives nothing away.
fn nervous_pair() {
    let first = if is_nervous(innkeeper) { innkeeper } else if is_nervous(colonel) { colonel } else { vera };
    `{first} and {if first == murderer { decoy } else { murderer }}`
}

// Which of the two loses their nerve first goes by where the weapon is, and so by the seed.
fn rising_nerves(who) {
    let goes_first = (who == murderer) == (cache == clock || cache == log_box);
    let is_threatened = knows(who, search_coming) || (who == murderer && is_act_three);
    if !is_nervous(who) || !is_threatened { 0 } else if goes_first { 0.5 } else { 0.2 }
}

// The burning.

fn paper_of(who) { if who == murderer { leaf } else { folded_paper } }

// Up a sleeve, one paper cannot be told from the other.
fn pocket_paper(who) {
    let paper = paper_of(who);
    give(paper, who);
    paper.visible = false;
    if who == murderer { leaf_is_hidden = false; }
}

fn has_paper_to_burn(who) {
    !who.has_no_paper && if who == murderer { !knows(who, leaf_is_gone) } else { who == decoy && !is_act_three }
}

fn is_kitchen_free(who) {
    let is_free = true;
    for one in lodger {
        is_free = is_free && (one == who || !(at(one, kitchen) || doing(one, have_a_bite)));
    }
    is_free
}

fn warn_of_burning(who) {
    let is_second = if who == murderer { decoy.has_no_paper } else { murderer.has_no_paper };
    who.attempts += 1;
    entice(player, stove, if who.attempts == 2 { `Somebody is having another try at the kitchen, and the stove.` }
        else if who.attempts > 2 { `For the {as_ordinal(who.attempts)} time, somebody is on the way to the kitchen.` }
        else if is_second { `Paper rustles again upstairs. Somebody else is on the way to the kitchen.` }
        else { `Upstairs a small key turns, and paper rustles. Somebody is going very quietly toward the kitchen, and the stove.` });
}

fn burn_paper(who) {
    who.has_no_paper = true;
    if who == murderer {
        remove(leaf);
        move_to(ashes, stove);
        learn(who, leaf_is_gone);
    } else {
        move_to(folded_paper, stove);
        folded_paper.is_searched = true;
        folded_paper.visible = true;
    }
    locate(player, if who == murderer { ashes } else { folded_paper });
    entice(player, stove, if at(player, kitchen) { `{who} drops it in, and does not stay to stir what is left.` }
        else { `A smell of burnt paper comes from the kitchen. It was done in a hurry, and nobody has stirred what is left.` });
}

fn let_fall(who) {
    let paper = paper_of(who);
    drop(paper);
    paper.visible = true;
    locate(player, paper);
    who.has_no_paper = true;
    if who == murderer { learn(who, leaf_is_gone); }
    player.visible = false;
    tell(player, `The hand flies open. A paper rocks down through the air, and lies on the floor, face up. You let yourself fade.`);
}

// Act three.

fn is_free_to_scheme(who) {
    who == murderer && is_act_three && !reached(house_believes) && holder(player) != who && who.fear < 0.3
        && !is_cornered && !cellar_door.locked && since_reached(memory) > 15 && since_seen(who, assault) > 20
}

// The murderer gives up an approach if the ghost gets into either of them, or if something else is going on there.
fn is_put_off(who, other) { holder(player) == who || holder(player) == other || (at(who, other) && is_upstaged(who)) }

fn is_open_to_poison(who) {
    if who == murderer || who.is_wronged || who.has_errand || who.is_asleep || holder(player) == who { return false; }
    if is_convinced(who) { return !who.is_shaken && stirrings < 2; }
    !knows(who, finch_did_it) && !knows(who, finch_cleared)
}

fn shake(who) {
    who.is_shaken = true;
    who.is_won_over = false;
    stirrings += 1;
}

// The Colonel goes for Finch, and the others for whoever has yet to be convinced.
fn is_victim_for(who, other) {
    holder(player) != other && !other.has_errand && other != who
        && if who == colonel { other == finch } else { other != sally && !is_convinced(other) && !other.is_shaken && !other.is_wronged }
}

fn play_card(who, other) {
    if who == innkeeper {
        bar_opens_at = now() + 240;
        for one in lodger { one.anxiety = min(one.anxiety + 0.15, 0.6); }
        narrate(`Mr Budge has locked the bar, and let the fires down. The whole house is the jumpier for it.`);
    } else if who == colonel {
        other.is_shaken = true;
        other.is_bold = false;
        narrate(`The Colonel has put the fear of the rope into Mr Finch. He will not listen even to Sally until he has had a drink.`);
    } else if who == vera {
        if holder(player) == other { leave_host(player); }
        other.barred_until = now() + 120;
        narrate(`Mrs Lisle has put salt in {other}'s pockets. It is the one thing in her trade that works: you will not get in there for a
            while, though the living can still talk to {other.them}.`);
    } else {
        if holder(player) == other { leave_host(player); }
        other.is_asleep = true;
        narrate(`Dr Crale has given {other} something to drink, and {other.they} is asleep {whereabouts(other)}. It would take a fright to wake {other.them}.`);
    }
}

// To appear to the murderer breaks up whatever they are about. Each time, they are nearer to running, and harder to shock.
fn haunt_murderer() {
    murderer.haunted_at = now();
    if is_act_three && since_reached(memory) > 20 && venue == nobody && !is_cornered {
        murderer.hauntings += 1;
        frighten(murderer, player, 1);
        tell(player, if murderer.hauntings == 1 { `{murderer} forgets everything but you. It will not work so well if you make a habit of it.` }
            else if murderer.hauntings == 2 { `{murderer} has begun to whimper. You find that you like it.` }
            else if murderer.hauntings == 3 { `{murderer} looks at the front door. Once more, and {murderer.they} will run out into the snow, and nobody will ever learn why.` }
            else { `` });
    }
}
