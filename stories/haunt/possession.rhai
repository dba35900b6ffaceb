fn is_possessing(ghost) { holder(ghost) != nobody }

fn has_possessed(ghost) { ghost.last_host != nobody }

fn is_calm(who) {
    who.fear <= 0.35 && who.anxiety <= 0.6 && now() >= who.barred_until && !who.is_asleep && !who.is_wronged
}

fn enter_host(ghost, host) {
    give(ghost, host);
    ghost.stirred_at = now();
    tell(ghost, if host.has_hosted { `You sink into {host}.` } else { `You sink into {host}. {first_impression(host)}` });
    if !has_possessed(ghost) && pushes == 0 {
        tell(ghost, `You cannot give orders in here. But where a mind is undecided you can lean on it: type a thought's number.`);
    }
    // A third of the last host's anxiety clings to a ghost for half a minute.
    let last = ghost.last_host;
    if last != host && last.anxiety > 0.2 && now() - ghost.left_at < 30 {
        host.anxiety = min(host.anxiety + last.anxiety / 3, 0.7);
        if last.anxiety > 0.4 { tell(ghost, `Some of {last}'s anxiety has come in with you.`); }
    }
    ghost.last_host = host;
    host.has_hosted = true;
    host.warmth -= 0.15;
}

fn leave_host(ghost) {
    if is_possessing(ghost) {
        tell(ghost, `You slip out of {holder(ghost)}.`);
        ghost.left_at = now();
        drop(ghost);
    }
}

// A host who is too anxious, or frightened, throws the ghost out.
fn test_hold(ghost, host) {
    if holder(ghost) == host && (host.anxiety > 0.85 || host.fear > 0.5) && !is_cornered {
        tell(ghost, `{host} shudders from head to foot, and you are flung out. It will be a while before you get in there again.`);
        ghost.left_at = now();
        drop(ghost);
        if host.anxiety > 0.85 {
            host.barred_until = now() + 120;
            happen(seizure, nobody, host);
        }
    }
}

// An errand that is not their own idea makes a host anxious, and more so if they have been shamed.
fn begin_errand(who) {
    who.has_errand = true;
    if who.is_swayed {
        who.anxiety += who.unease + 0.1 * one_if(is_shamed(who));
        pushes += 1;
        if !who.has_wondered && who.anxiety > 0.6 && who.anxiety <= 0.85 {
            who.has_wondered = true;
            tell(player, `{who} is beginning to wonder whose ideas these are. One more might throw you out, unless {who.they} is calmed first.`);
        }
    }
}

// A comfort that was nobody's idea but theirs is no errand, and a push that cuts it short is not over.
fn end_errand(who) {
    if who.has_errand {
        if who.is_swayed { player.stirred_at = now(); }
        who.has_errand = false;
        who.is_swayed = false;
        who.free_since = now();
    }
}

fn is_pushing_another(who) { holder(player) != who && (holder(player).is_swayed || holder(player).has_errand) }

// The weight of an errand: enough to be tipped, if they are willing at all.
fn inclination(is_willing) { if is_willing { 0.4 } else { 0.15 } }

// What it is like inside someone.
fn first_impression(host) {
    by_voice(host,
        `Her feet are cold and her heart is going like a child's before a recitation. It is oddly like coming home.`,
        `Everything in here has a pitch, and all of it is slightly sharp. He knows where every door is.`,
        `It is like putting on a wet overcoat. His knees ache, and under everything he is adding up.`,
        `You had forgotten hunger. He is holding himself upright by an effort that never stops.`,
        `She has invited spirits in every night for twenty years, and does not notice when one comes.`,
        `A clean, cold, well-lit mind, with something scratching at the back door of it.`)
}
