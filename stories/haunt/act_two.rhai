fn remember() {
    is_act_three = true;
    narrate(`It comes back all at once. {last_minute()} And you turned your back, to look for a pen.`);
    narrate(`ACT THREE. You know, and it is no use to anyone. Three of the living must know it too, each with two proofs, and
        one of them must say it aloud. And {murderer} has begun to look thoughtfully at Mr Finch.`);
}

// The last minute of your life.
fn last_minute() {
    by_suspect(murderer,
        `Budge brought in the coals himself, and stood turning the mallet in his hands. He asked whether the drover need come
        into it. You said that you were afraid he must. He said, I never knew he was up there, and you said, I know.`,
        `He stood to attention while you read it out. He said that he had nursed the Colonel eleven days, and had been him for
        ten years, and thought he had made the better job of it. You called him Private Dunn.`,
        `She sat on the edge of the desk and asked if you were married. You said, not for a long time. She said that all three of
        them had been so much happier toward the end. You heard a stocking being drawn off, and were embarrassed.`,
        `She read it through and corrected your spelling of digitalis. She said that they had all been in pain, and four of them
        had asked. You said, and the fifth?`)
}

// The hint for one line of inquiry, which keeps quiet while something more pressing is afoot.
fn aside(text) {
    let is_wanted = venue == nobody && !is_burning && proofs(player) < 2 && !is_open(seance_called);
    if is_wanted { text } else { `` }
}

// Whether something is already half found.
fn has_lead() {
    is_open(first_secret) || is_open(ashes_read) || is_open(dropped_leaf_read)
        || is_open(still_checked) || is_open(pantry_checked) || is_open(table_checked) || is_open(sheets_checked)
}

fn weapon_hint() {
    if cache.is_frosted || false_cache.is_frosted {
        `You cannot open what you have frosted. Possess someone, and tip them into looking at it.`
    } else if reached(object_found) && !body.is_searched {
        `Possess Dr Crale or the Colonel, and tip them into studying your wound.`
    } else {
        `The weapon was hidden in a hurry. Examine whatever could hold it, in the hall, lobby and porch and on the landing.`
    }
}

// What is really on the innocent's property.
fn stain() { by_suspect(decoy, `porter`, `sealing wax`, `cough mixture`, `iodine`) }
