fn whole_of(object) { if is_a(object, detail) { object.part_of } else { object } }

// What the ghost has seen through a host's eyes is as good as examined.
fn make_known(object) {
    object.examined = true;
    locate(player, object);
}

fn is_in_journal(object) {
    (object == murderer.weapon && knows(player, weapon_seen)) || (object == decoy.weapon && knows(player, decoy_seen))
        || (object == leaf && knows(player, motive)) || (object == watch && watch_is_returned)
}

// The ghost thinks of something inside a host. A picture that means anything to them costs a little anxiety, and may
// give them a new thought.
fn put_in_mind(host, object) {
    if host == vera && is_open(seance_answered) {
        host.image = object;
    } else if (object == sally || object == cellar || object == cellar_door) && is_sally_in_peril(host) {
        raise_alarm(host);
    } else if is_a(object, lodger) {
        tell(player, view_of(host, object));
    } else if host == sally && (object == piano || object == guide) {
        move_sally(object);
    } else {
        host.image = object;
        host.anxiety += 0.1;
        answer_image(host, object);
    }
}

fn answer_image(host, object) {
    if is_act_three && is_proof(object) {
        tell(player, if host == murderer { `{host} has thought of little else since ten.` }
            else if has_weighed(host, object) { `{host} has taken that in already.` }
            else { on_seeing(host, object) });
    } else if object == watch {
        answer_watch(host);
    } else if object == host.giveaway && has_first_story(host) {
        face_with_lie(host);
    } else if object == host.trace && has_told_secret(host) {
        tell(player, if is_twice_a_liar(host) { `Something slams shut in {host}, a long way down.` }
            else { `{host} remembers every inch of it, and burns with shame.` });
        test_second_story(host);
    } else if object == suitcase && host == prowler {
        tell(player, `{host} knows how the straps undo. You are shown your own shirts by the light of a match, and a search for a
            file that was never there. Then a thud downstairs, and a start, and the little clock going over. You are not shown the library at all.`);
    } else if is_a(object, nook) && hides_something(object) && !object.is_searched {
        tell(player, on_seeing(host, object));
    } else if is_a(object, strongbox) && !object.is_searched {
        tell(player, if host == finch { `Mr Finch sees the lock from the inside, all its little levers. His fingers begin to move.` }
            else if host == object.keeper { `{host} feels for the key, and resolves never to open it again.` }
            else { `{host} sees a lock, and that is that. It would take somebody with clever fingers.` });
    } else {
        host.anxiety -= 0.1;
        tell(player, idle_answer(host, object));
    }
}

fn on_seeing(host, object) {
    by_voice(host, `Sally sees {object} as plainly as a thing on a blackboard, and cannot think who drew it.`,
        `Mr Finch gets {object} on the brain, like a tune.`, `Mr Budge finds {object} in his head, where he did not leave it.`,
        `The Colonel receives a report of {object}, and does not know from which picket.`,
        `Mrs Lisle has a vision of {object}, and is too surprised to charge for it.`,
        `Dr Crale notes an intrusive image of {object}, of unusual clarity.`)
}

// A picture that gives the host nothing to do costs nothing, and says where it might do more.
fn idle_answer(host, object) {
    let liar = whose_giveaway(object);
    if liar != nobody && has_first_story(liar) {
        `{host} half sees that it does not square with something. But it is {liar}'s story, and it is {liar} who must be faced with it.`
    } else if object == body && (host == doctor || host == colonel) && !body.is_searched {
        `{host} takes a professional interest, and may have a thought about that wound.`
    } else if object == letter && host == sally {
        if watch_is_returned { `Sally has a feeling that there is something upstairs with her name on it.` }
        else { `Sally thinks of all the letters that she has not had, and tells herself not to be a goose.` }
    } else if object == body {
        `{host} would give a good deal to stop thinking of it.`
    } else if is_evidence(object) && !is_act_three {
        `{host} turns it over, and makes nothing of it. You cannot persuade anybody until you have made up your own mind, and
            accused someone.`
    } else if host == murderer && is_act_three && object == host.reminder {
        by_suspect(host, `Mr Budge counts the horses out, again, and does not look up at the loft.`,
            `Dunn looks along the row for the face that he rubbed away. It is still there. It is always still there.`,
            `Mrs Lisle sees the three of them in a row, and there is room on the shelf.`,
            `Dr Crale sees the doctor who sat up all night, and remembers wanting to be him.`)
    } else if host == murderer && is_act_three {
        `{host} knows whose thought that is, and shoulders it aside.`
    } else if is_evidence(object) {
        `{host} cannot see that it proves anything against {murderer}. No more can you.`
    } else {
        `{host} thinks of {object} for a moment, and wonders why.`
    }
}

fn is_evidence(object) {
    let found = object == notebook || object == leaf || object == ashes || object == folded_paper || object == suitcase;
    for one in suspect {
        found = found || object == one.weapon || object == one.trace || object == one.reminder || object == one.giveaway;
    }
    found
}

fn answer_watch(host) {
    if host == finch && !watch_is_returned {
        tell(player, `Mr Finch claps a hand over his pocket. He has been thinking of nothing else.`);
    } else if !watch_is_returned {
        tell(player, `{host} wonders what became of your watch. It would do Mr Finch no good to be found with it.`);
    } else if knows(host, finch_cleared) {
        host.anxiety -= 0.1;
        tell(player, `{host} knows about the watch, and that it lets Mr Finch out.`);
    } else {
        learn(host, finch_cleared, watch);
        tell(player, `{host} sees the hands, jammed at five past ten, and remembers what was going on at five past ten: one note on the
            piano, over and over. So it cannot have been Finch.`);
    }
}

// Your own memories are hers too. The first that she is given takes away all her anxiety, and makes her easier to lean on.
fn move_sally(object) {
    tell(player, if object == piano { `Sally finds that she is humming, with one finger moving on her knee. She has not thought of that tune
            since she was five, and she does not know why it should feel like being forgiven.` }
        else { `Sally smells wet sand and donkey. Somebody is walking beside her with one hand out, in case. She had always thought that
            she made that up.` });
    if !sally.has_been_moved {
        sally.has_been_moved = true;
        sally.anxiety = 0;
        sally.unease = 0.1;
        tell(player, `She is quite calm now, and makes room for you.`);
    }
}

fn is_sally_in_peril(host) { (is_cornered || cellar_door.locked) && host != sally && host != murderer }

fn raise_alarm(host) {
    if is_open(sally_fetched) { host.image = sally; }
    tell(player, if is_open(sally_fetched) { `{host} has a sudden picture of Sally on the cellar steps, and turns cold.` }
        else if !cellar_door.locked { `{host} turns cold, but could never get there in time. You could: go to the cellar, and appear.` }
        else if host == finch { `Mr Finch can think of nothing else, and has his wire out already.` }
        else { `{host} hears the knocking now, but has no key. There is one person in the house who would not need one.` });
}
