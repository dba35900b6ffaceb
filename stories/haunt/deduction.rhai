fn is_unexamined(object) { is_a(object, thing) && !object.examined && !whole_of(object).examined && object != watch }

// Two things side by side, in either order. The journal gets the pair, and never what follows from it.
fn set_against(one, other) {
    let is_reversed = is_a(other, lodger) || (!is_a(one, lodger) && (other == body || other == notebook));
    let first = if is_reversed { other } else { one };
    let second = if is_reversed { one } else { other };
    if is_a(second, lodger) {
        tell(player, `Nobody in this house can vouch for anybody else. You will have to set them against things.`);
    } else if is_a(first, suspect) {
        test_suspect(first, second);
    } else if is_a(first, lodger) {
        tell(player, `{first} is hiding something, but is not in your notebook. It was one of the other four.`);
    } else if first == body && owner_of(second) != nobody {
        test_weapon(second);
    } else if first == notebook && whose_reminder(second) != nobody {
        test_stub(whose_reminder(second));
    } else if first == notebook && second == leaf {
        tell(player, `The tear matches the stub, tooth for tooth.`);
    } else {
        tell(player, `You lay them side by side, and they have nothing to say to each other. Set a person against the place where they
            claim to have been, a weapon against your wound, or a claim against your notebook.`);
    }
}

fn test_suspect(who, object) {
    if object == who.giveaway {
        test_first_story(who);
    } else if object == who.trace {
        test_second_story(who);
    } else if object == suitcase {
        test_token(who);
    } else if object == notebook || object == who.reminder {
        test_stub(who);
    } else if object == who.weapon {
        tell(player, `It is {who}'s, certainly. Whether it killed you is a question for your wound.`);
    } else if object == body && who == murderer && knows(player, wound_misreported) {
        tell(player, `You saw that wound through {who}'s own eyes, and then you heard it described. It was not the same wound.`);
        learn(player, report_contradicted, body);
    } else if (object == leaf || object == ashes) && who == murderer {
        tell(player, `It is {who}'s name, in your own pencil.`);
    } else {
        tell(player, `Nothing that {who} has said has any bearing on {object}.`);
    }
}

fn knows_motive(who) { knows(who, motive) || knows(who, burnt_motive) }

// How many of means, motive and opportunity someone can show.
fn proofs(who) { one_if(knows(who, means)) + one_if(knows_motive(who)) + one_if(knows(who, opportunity)) }

fn has_one_proof(who) { proofs(who) >= 1 }

fn has_two_proofs(who) { proofs(who) >= 2 }

fn has_anything_against(who) {
    is_caught_out(who) || (who == decoy && knows(player, decoy_seen)) || (who.reminder.examined && fits_stub(who) && notebook.examined)
        || (who == murderer && (knows(player, weapon_seen) || has_one_proof(player) || knows(player, wound_misreported)))
        || (is_nervous(who) && knows(player, two_faces))
}

// The innocent is lost to you as a host and as a believer, the house is on edge, and the murderer is warned.
fn pay_for_mistake(who) {
    happen(false_charge, player, who);
    who.has_owned_up = true;
    for one in lodger {
        one.fear = 0;
        one.anxiety = min(one.anxiety + 0.25, 0.6);
    }
    murderer.nerves += 0.4;
    murderer.wants_rid = true;
    decoy.wants_rid = true;
    narrate(`Nothing comes back to you. You have seen a great many people lie, and you know what it looks like when they stop.
        {who} did not kill you, and will never let you in again, or believe a word that comes from you. Somebody else in this room
        has had a useful warning. The house will not stand for another mistake.`);
}
