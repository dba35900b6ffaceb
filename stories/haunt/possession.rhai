fn leave_host(ghost) {
    if holder(ghost) != nobody {
        tell(ghost, `You slip out of {holder(ghost)}.`);
        drop(ghost);
    }
}

fn is_calm(who) { who.fear <= 0.3 && who.anxiety <= 0.6 }

fn is_possessing(ghost) { holder(ghost) != nobody }

// A host who is too anxious, or frightened, throws the ghost out.
fn test_hold(ghost, host) {
    if holder(ghost) == host && (host.anxiety > 0.85 || host.fear > 0.45) {
        tell(ghost, `{host} shudders from head to foot, and you are flung out. It will be a while before {host.they} is calm.`);
        drop(ghost);
    }
}

fn enter_host(ghost, host) {
    give(ghost, host);
    if host.has_hosted {
        tell(ghost, `You sink into {host}.`);
    } else {
        tell(ghost, `You sink into {host}. {first_impression(host)}`);
    }
    host.has_hosted = true;
}

// How much someone wants to do what they have been putting off: enough to be tipped, if they are willing at all.
fn inclination(who, is_willing) {
    if !is_willing { 0.15 } else if who.is_bold { 1.5 } else { 0.4 }
}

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
