fn is_twice_a_liar(who) { who == murderer || who == prowler }

// Whether, for all that the player has heard, someone is still standing by what they said in the parlor.
fn has_first_story(who) { is_inquiry_open() && is_a(who, suspect) && !has_told_secret(who) }

fn is_worth_doubting(who) { has_first_story(who) && (!is_act_three || who == murderer) }

// What the player has heard or found out about a suspect.
fn has_heard_claim(who) {
    by_suspect(who, knows(player, innkeeper_claim), knows(player, colonel_claim), knows(player, vera_claim), knows(player, doctor_claim))
}

fn is_caught_out(who) {
    by_suspect(who, knows(player, innkeeper_lied), knows(player, colonel_lied), knows(player, vera_lied), knows(player, doctor_lied))
}

fn has_told_secret(who) {
    by_suspect(who, knows(player, innkeeper_secret), knows(player, colonel_secret), knows(player, vera_secret), knows(player, doctor_secret))
}

fn is_tested(who) {
    if who == murderer { return knows(player, opportunity); }
    if who == prowler { return knows(player, prowler_lied_twice); }
    by_suspect(who, knows(player, innkeeper_cleared), knows(player, colonel_cleared), knows(player, vera_cleared), knows(player, doctor_cleared))
}

fn whose_giveaway(object) {
    let found = nobody;
    for one in suspect {
        if one.giveaway == object { found = one; }
    }
    found
}

fn note_lie(who, origin) {
    if who == innkeeper { learn(player, innkeeper_lied, origin); }
    if who == colonel { learn(player, colonel_lied, origin); }
    if who == vera { learn(player, vera_lied, origin); }
    if who == doctor { learn(player, doctor_lied, origin); }
}

fn note_secret(who) {
    if who == innkeeper { learn(player, innkeeper_secret, who); }
    if who == colonel { learn(player, colonel_secret, who); }
    if who == vera { learn(player, vera_secret, who); }
    if who == doctor { learn(player, doctor_secret, who); }
}

fn test_first_story(who) {
    if !has_heard_claim(who) {
        tell(player, `You have not heard {who} say anything about {who.giveaway}.`);
    } else {
        tell(player, by_suspect(who, `A man who never stirred has been rung for four times. One of them is wrong, and the note has no reason to lie.`,
            `You try to picture anybody asleep on two brass candle brackets, and cannot.`, `No trance is as light as that.`,
            `Even a doctor cannot write in the dark.`));
        note_lie(who, who.giveaway);
        if !reached(first_secret) && lies_compared < 2 { tell(player, `It would be worth thinking of that from inside {who}.`); }
        lies_compared += 1;
    }
}

// The liar is made to see what gives them away.
fn face_with_lie(who) {
    who.is_exposed = true;
    tell(player, by_suspect(who, `Mr Budge sees the note under his own bell, and his sums go all to pieces.`,
        `The Colonel sees what is in the armchair, and feels it in the seat of his trousers.`,
        `Mrs Lisle sees her five frocks, lying there like five witnesses.`, `Dr Crale sees the white wick. Careless, she thinks. Oh, careless.`));
    note_lie(who, who.giveaway);
}

// The doctor will not be the first, unless she has had a drink.
fn is_ready_to_own_up(who) {
    who.is_exposed && (who != doctor || who.is_bold || innkeeper.has_owned_up || colonel.has_owned_up || vera.has_owned_up)
}

fn thought_of_owning_up(who) {
    if !who.is_exposed { `Change my story about ten o'clock? Not while there is nothing against it.` }
    else if !is_ready_to_own_up(who) { `I ought to own up. But one does not care to be the first, and sober.` }
    else {
        by_suspect(who, `The lass knows. It'll come cheaper to own up to her than to be found out.`, `Position overrun. Own up to Finch, at once.`,
            `A little confession can be so becoming. I might own up to Miss Marsh.`, `The history will not stand. I had better own up to the tuner.`)
    }
}

fn test_second_story(who) {
    if !has_told_secret(who) {
        tell(player, `You may well be on to something. But {who} is still standing by the first story, and you cannot test what has
            not been said.`);
    } else if is_twice_a_liar(who) {
        tell(player, by_suspect(who, `It is chalked up just as he says, and for the wrong day. Spiders do not work that fast.`,
            `Somebody has been robbing that pantry, on some night or other. But nobody has been at the ham.`,
            `She has everything that she would have needed, and has not begun.`,
            `She has been there, on some other night. But nobody has lain on those since they were ironed.`));
        if who == murderer { learn(player, opportunity, who.trace); } else { learn(player, prowler_lied_twice, who.trace); }
    } else {
        tell(player, by_suspect(who, `The day is right, the hours are right, and it is still dripping.`, `Ham, he said, and ham it is.`,
            `You count the hooks twice, looking for the catch, and there is none.`, `The hollow is just her length.`));
        if who == innkeeper { learn(player, innkeeper_cleared, still); }
        if who == colonel { learn(player, colonel_cleared, pantry); }
        if who == vera { learn(player, vera_cleared, table); }
        if who == doctor { learn(player, doctor_cleared, sheets); }
    }
}

fn second_lie(who) {
    by_suspect(who, `Against Mr Budge's second story: the still was last run on Thursday, and has a cobweb on it.`,
        `Against the Colonel's second story: the ham is still sewn up.`,
        `Against Mrs Lisle's second story: the hooks have never been off their card.`,
        `Against Dr Crale's second story: nobody has lain on the sheets.`)
}

// What each of them sheds, as their descriptions say.
fn token(who) { by_suspect(who, crumb, pawn_ticket, bead, twist) }

fn test_token(who) {
    tell(player, if who == prowler { `{who} leaves {token(who)} wherever {who.they} goes, and there is one by your suitcase. Somebody was
            hunting for their own file, upstairs, at five past ten.` }
        else { `{who} might drop {token(who)}, but hardly {token(prowler)}.` });
    if who == prowler { learn(player, token_matched, suitcase); }
}

fn is_shamed(who) { is_a(who, suspect) && who.disgrace.sufferer == who }

// Someone's secret is dragged out of them in front of others.
fn shame(who, by) {
    happen(who.disgrace, by, who);
    who.anxiety = min(who.anxiety + 0.2, 0.6);
    if at(player, who) { tell(player, `{who} will not forget this, and will be the harder to lean on or to persuade.`); }
}

// A quarrel that the ghost missed is all over the house in a minute.
fn report_quarrel(who, other) {
    if other.has_owned_up && !has_told_secret(other) {
        tell(player, `There has been a scene {whereabouts(other)}, and it is all over the house: {who} has called {other} a liar.`);
        note_lie(other, who);
        note_secret(other);
    }
}

// Those who tell the truth heard the murderer at the hiding place. Those who do not send you to the other one.
fn place_heard_by(who) { if is_twice_a_liar(who) { false_cache } else { cache } }

fn note_what_was_heard(who) {
    if hears(player, who) {
        locate(player, place_heard_by(who));
        if is_twice_a_liar(who) { learn(player, heard_at_false_cache, who); } else { learn(player, heard_at_cache, who); }
    }
}

// Whether it is this suspect who is to tell a second story, in a dialogue between two people.
fn is_telling(who, me, you) { who == if is_a(you, suspect) { you } else { me } }

fn finish_story(who) {
    who.has_owned_up = true;
    locate(player, who.trace);
    note_what_was_heard(who);
}
