// Each claim has an office, a year and a sum, and shares exactly one of them with each of the others.
fn office_of(who) { by_suspect(who, `Derby office`, `Leeds office`, `Derby office`, `Leeds office`) }

fn year_of(who) { by_suspect(who, `1926`, `1926`, `1924`, `1924`) }

fn sum_of(who) { by_suspect(who, `four hundred pounds`, `nine hundred pounds`, `nine hundred pounds`, `four hundred pounds`) }

fn particulars(who) { `{office_of(who)}, {year_of(who)}, {sum_of(who)}` }

// The stub has whichever particular the murderer shares with the one innocent who is neither decoy nor prowler.
fn fits_stub(who) { who != decoy && who != prowler }

fn stub() {
    if fits_stub(innkeeper) == fits_stub(vera) { office_of(murderer) }
    else if fits_stub(innkeeper) == fits_stub(colonel) { year_of(murderer) }
    else { sum_of(murderer) }
}

fn crime() {
    by_suspect(murderer, `a fire in which a man died`, `drawing a dead man's annuity`, `poisoning three husbands`, `killing five patients`)
}

fn whose_reminder(object) {
    let found = nobody;
    for one in suspect {
        if one.reminder == object { found = one; }
    }
    found
}

fn test_stub(who) {
    tell(player, if !notebook.examined { `You would have to see your notebook first.` }
        else if !who.reminder.examined { `The stub says {stub()}, but you cannot recall {who}'s file. Something {whereabouts(who.reminder)} might bring it back.` }
        else if fits_stub(who) { `The stub says {stub()}, and so does {who}'s file. It may not be the only one that does.` }
        else { `The stub says {stub()}. {who}'s file says {particulars(who)}.` });
    if notebook.examined && who.reminder.examined {
        if who == innkeeper { learn(player, innkeeper_stub, notebook); }
        if who == colonel { learn(player, colonel_stub, notebook); }
        if who == vera { learn(player, vera_stub, notebook); }
        if who == doctor { learn(player, doctor_stub, notebook); }
    }
}

fn beside_stub(who) {
    if fits_stub(who) { `Beside your notebook: {who}'s file has what is on the stub.` }
    else { `Beside your notebook: {who}'s file has nothing that is on the stub.` }
}

// What a box needs is said twice at most, for a box with grounds and for one without.
fn eye_lock(box) {
    if has_grounds(box) {
        if locks_with_grounds < 2 { tell(player, `Whatever is inside is folded up. Somebody with clever fingers might be made to think of it.`); }
        locks_with_grounds += 1;
    } else {
        if locks_without_grounds < 2 {
            tell(player, if locks_without_grounds == 0 { `Whatever is inside is folded up. Before you set a burglar on anybody, you would
                want to have read your notebook, and to remember that person's file.` } else { `You have no grounds yet for having it opened.` });
        }
        locks_without_grounds += 1;
    }
}

// Mr Finch catches the ghost's conviction, or the lack of it.
fn has_grounds(box) { (notebook.examined && box.keeper.reminder.examined) || (is_act_three && box.keeper == murderer) }

fn box_as_found(box, while_locked) {
    if box.is_searched { `Its lock has been picked. {small_shame(box)}` } else { while_locked }
}

// What each of them keeps locked up, besides any leaf.
fn small_shame(box) {
    by_suspect(box.keeper,
        `Elevenpence, a final demand from the brewery, and a bill for a great deal of sugar.`,
        `An empty medal case, nine pawn tickets, and two bread rolls from luncheon.`,
        `Six yards of cheesecloth, a pot of luminous paint, and a set of false teeth that are not for wearing.`,
        `A rack made for twelve ampoules, with two left in it.`)
}

fn break_into(who, box) {
    box.is_searched = true;
    box.locked = false;
    tell(player, `The lock gives. {small_shame(box)}`);
    if holder(leaf) == box {
        leaf_is_hidden = false;
        give(leaf, who);
        make_known(leaf);
        tell(player, `Under those is a leaf of ruled paper, and you read it with him.`);
        describe(player, leaf);
        reveal(who, leaf);
        reveal(player, leaf);
    } else {
        tell(player, `There is no leaf from your notebook. You have had somebody's secret for nothing.`);
    }
}

// Only one person in the house can pick a lock, so its keeper knows whom to blame, and feels it as a disgrace.
fn find_it_picked(who) {
    who.stash.is_known_picked = true;
    who.disgrace.doer = finch;
    who.disgrace.sufferer = who;
    behold(who, who.disgrace);
    if who == murderer { learn(who, leaf_is_gone); }
}
