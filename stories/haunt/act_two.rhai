// Whether the alibis have been given, with the ghost there or not.
fn is_inquiry_open() { (reached(alibis) || missed(alibis)) }

fn idle_for() { now() - player.stirred_at }

fn open_inquiry() {
    for one in suspect { locate(player, one.giveaway); }
    if has_heard_claim(innkeeper) {
        player.stirred_at = now();
        narrate(`You have listened to claimants all your life, and you have just heard six lies. The method is the same as ever. Go
            where each of the four says that they were, and examine it. Find what hit you, which will be in the first thing with a lid
            that somebody passed. Find out what you knew.`);
        narrate(`Compare what is said with what is there. Whatever you have seen, you can think of inside somebody, and they will see
            it too. The innocent have secrets as well, and a good report does not make them public.`);
        narrate(`When you are sure, accuse by name, and you will rise up and point. Convincing the living comes afterwards.`);
    } else {
        narrate(`The parlor empties. You have missed what they said, but the Colonel has made a list of it, and left it on the piano.`);
    }
}

fn remember() {
    player.visible = false;
    for one in lodger { one.fear = 0; }
    narrate(`It comes back all at once. {last_minute()} And you turned your back, to look for a pen.`);
    narrate(`ACT THREE. You know, and it is no use to anyone. The living must know it too: three of them, not counting Sally, whom nobody
        listens to. Each will want a different sort of proof, so read their minds, and then think of it. And {murderer} knows that you
        know, and has begun to look thoughtfully at Mr Finch.`);
}

// The last minute of your life.
fn last_minute() {
    by_suspect(murderer,
        `Budge brought in the coals himself, and stood turning the mallet in his hands. He asked whether the drover need come
        into it. You said that you were afraid he must. He said, I never knew he was up there, and you said, I know.`,
        `He stood to attention while you read it out. He said that he had nursed the Colonel eleven days, and had been him for
        ten years, and thought he had made the better job of it. You called him Private Dunn.`,
        `She sat on the edge of the desk and asked if you were married. You said, not for a long time. She said that all three of
        them had been so much happier toward the end. You heard a stocking being drawn tight, and were embarrassed.`,
        `She read it through and corrected your spelling of digitalis. She said that they had all been in pain, and four of them
        had asked. You said, and the fifth?`)
}
