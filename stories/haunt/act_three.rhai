// The doctor wants the means, the Colonel the opportunity and Mrs Lisle the motive. Mr Budge wants whichever the
// murderer would have.
fn judge_for(who) { if who == innkeeper { murderer } else { who } }

fn wants_means(who) { judge_for(who) == doctor }

fn wants_opportunity(who) { judge_for(who) == colonel }

fn has_wanted_proof(who) {
    if wants_means(who) { knows(who, means) } else if wants_opportunity(who) { knows(who, opportunity) } else { knows_motive(who) }
}

fn blames_finch(who) { knows(who, finch_did_it) && !knows(who, finch_cleared) }

// One who has been shamed, or shaken, needs a second proof or a friend's word.
fn needs_more(who) { (is_shamed(who) || who.is_shaken) && proofs(who) < 2 && !who.is_won_over }

fn is_cowed(who) { who == finch && who.is_shaken && !who.is_bold }

fn is_convinced(who) {
    if !is_act_three || who == murderer { return false; }
    if who == sally { return has_one_proof(who) || recalls(who, assault) || reached(sally_saved); }
    if who == finch { return who.is_won_over && !is_cowed(who); }
    has_wanted_proof(who) && !blames_finch(who) && !needs_more(who) && !who.is_wronged
}

// Sally does not count.
fn believers() {
    let count = 0;
    for one in lodger {
        count += one_if(one != sally && is_convinced(one));
    }
    count
}

fn someone_believes() { believers() >= 1 || is_convinced(sally) }

fn three_believe() { believers() >= 3 }

// Whether a thing tells against the murderer, as far as the player has got.
fn is_proof(object) {
    ((object == murderer.weapon || object == body) && knows(player, weapon_seen) && knows(player, wound_shape))
        || (object == murderer.trace && has_told_secret(murderer))
        || (object == leaf && present(leaf) && knows(player, motive)) || (object == ashes && knows(player, burnt_motive))
}

fn has_weighed(who, object) {
    if object == murderer.trace { knows(who, opportunity) } else if object == leaf || object == ashes { knows_motive(who) } else { knows(who, means) }
}

// The host sees what the ghost saw in it.
fn weigh(who, object) {
    if object == murderer.trace {
        learn(who, opportunity, object);
        learn(player, opportunity, object);
    } else if object == leaf || object == ashes {
        reveal(who, object);
    } else {
        learn(who, means, object);
        learn(player, means, object);
    }
}

fn what_would_convince(who) {
    if who == sally { `I should believe anything that I could put my finger on.` }
    else if is_cowed(who) { `I haven't thought anything. I couldn't, not without a drink inside me.` }
    else if who == finch && knows_motive(who) { `I've read that leaf, and I know what I think. But I'd never dare believe it unless Miss Marsh said so.` }
    else if who == finch { `It's not for me to think things about the gentry. I'd believe it from Miss Marsh, if she knew me and still spoke to me.` }
    else if blames_finch(who) { `It was Finch, surely. What else could that watch mean?` }
    else if has_wanted_proof(who) && who.is_shaken { `{murderer} explained that so reasonably. I should want a second proof, or a friend's word.` }
    else if has_wanted_proof(who) { `After the way I have been treated, one proof is not enough. I should want a second, or a friend's word.` }
    else if who == doctor { `Gossip is not evidence. Show me an instrument that fits that wound.` }
    else if who == colonel { `Only one question. Who was absent from their post at ten, and lied twice about it?` }
    else if who == vera { `Things bore me. People kill for reasons, and nobody has shown me one in writing.` }
    else if wants_means(who) { `I'll believe it when I've had the thing that did it in my hand.` }
    else if wants_opportunity(who) { `I know my own house. Show me a place in it where somebody says they were, and weren't.` }
    else { `Folk don't do murder for nowt. I'd want to see what he'd written down about them.` }
}

// Whether a believer has anything that would help with someone. Nobody is persuaded by a person whom they dislike.
fn could_persuade(who, other) {
    if other == murderer || other == sally || is_convinced(other) || other.is_wronged || other.is_asleep { return false; }
    if other == finch { return who == sally && watch_is_returned && !is_cowed(other); }
    let has_it = if wants_means(other) { knows(who, means) } else if wants_opportunity(other) { knows(who, opportunity) } else { knows_motive(who) };
    (has_it || has_wanted_proof(other)) && (!blames_finch(other) || knows(who, finch_cleared)) && opinion(other, who) >= 0
}

fn share_proofs(who, other) {
    if knows(who, means) { learn(other, means, who); }
    if knows(who, opportunity) { learn(other, opportunity, who); }
    if knows_motive(who) && !knows_motive(other) { learn(other, motive, who); }
}

fn talk_round(who, other) {
    share_proofs(who, other);
    if knows(who, finch_cleared) { learn(other, finch_cleared, who); }
    other.is_won_over = true;
}

// Sally speaks for them all.
fn pool_proofs() {
    for one in lodger {
        if one != murderer { share_proofs(one, sally); }
    }
}

fn hand_back_watch() {
    give(watch, sally);
    make_known(watch);
    learn(finch, finch_cleared, sally);
    learn(sally, finch_cleared, finch);
    happen(restitution, sally, finch);
    finch.anxiety -= 0.4;
    watch_is_returned = true;
}

fn is_at_leisure(who) {
    !who.has_errand && now() - who.free_since > 15 && !in_dialogue(who) && who.fear < 0.3 && holder(who.weapon) != who && !doing(who, burn_evidence)
}

// The gist of the murderer's answer to someone's proof.
fn excuse_for(who) {
    if wants_means(who) { `anybody might have borrowed {murderer.weapon}, it seems, and known whom it would hang` }
    else if wants_opportunity(who) { `the whole house has lied about ten o'clock, it seems, and they cannot all have done it` }
    else { `it is only a pencil note, it seems, and you took it back before you died` }
}

// A believer is lost to the slander, which the watch answers, or to the murderer's excuse, which it does not.
fn news_of_doubt(who) {
    if blames_finch(who) && !needs_more(who) {
        `The house has talked {who} out of it: it was the piano tuner, it seems, for your watch. {who.they} will think so until that is explained.`
    } else {
        `{murderer} has talked {who} out of it: {excuse_for(who)}. {who.they} will want more now than before.`
    }
}

// Tells the player that someone has changed their mind.
fn announce(who) {
    if who.is_announced != is_convinced(who) {
        who.is_announced = is_convinced(who);
        tell(player, if !who.is_announced { news_of_doubt(who) }
            else if who == sally { `Sally believes it now. No constable will take it from her alone, but she can talk to the others.` }
            else if who.has_seen_it { `{who} believes it again. {tally()}` }
            else { `{who} believes it now. {tally()}` });
        who.has_seen_it = true;
    }
}

fn tally() {
    if believers() < 3 { `That is {as_words(believers())} of the three that you need.` }
    else if !watch_is_returned { `That makes {as_words(believers())}. But it will not hold while your watch is in Mr Finch's pocket.` }
    else if reached(sally_lured) { `That makes {as_words(believers())}.` }
    else { `That makes {as_words(believers())}. But {murderer} has one throw left, and is watching Sally. You had better do the same.` }
}
