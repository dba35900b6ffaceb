// What each of the living has on their mind. Budge reckons, the Colonel gives himself orders, Mrs Lisle performs and
// Dr Crale takes notes. The murderer's mind reads like anybody's until they have told a second story, and then like the
// prowler's until you remember.

fn uppermost(who) {
    if who == sally {
        if letter_is_read { `He wrote to me. He was writing to me the whole time.` }
        else if watch_is_returned { `I had a father for one evening, and we discussed the weather.` }
        else if reached(body_found) { `If I cry they will ask why, and he was nothing to me. That was the whole trouble.` }
        else { `Go over it again. Good evening, Mr Hale, you won't know me.` }
    } else if who == finch {
        if holder(leaf) == who && !is_act_three { `I wish I had never learned to read. Who's going to take my word against {murderer}'s?` }
        else if watch_is_returned { `It is lovely not to tick.` }
        else { `While I'm making a noise, nobody can hear my pocket ticking.` }
    } else if who == murderer && is_act_three {
        by_suspect(who, `One drover, one insurance man. It never comes out even.`, `Stand to, Dunn. They are on three sides of you.`,
            `Poor Vera. How cruelly they are all going to misjudge her.`, `The patient has been seen by the deceased. Prognosis guarded.`)
    } else if recalls(who, apparition) && since_seen(who, apparition) < 180 {
        by_suspect(who, `A ghost. That's either ruin or sixpence a head.`, `Saw nothing. Grey feller, nothing at all.`,
            `Twenty years of cheesecloth, and they look like bank clerks.`, `Visual hallucination, well formed. Wearing a tie.`)
    } else if is_act_three {
        by_suspect(who, `Somebody under my roof, and I've been giving them credit.`, `Enemy inside the wire. Keep the back to the wall.`,
            `It is so much less amusing now that it is somebody one knows.`, `One of us is ill in a way that I ought to have noticed.`)
    } else {
        by_suspect(who, `Ten o'clock. However I add it up, it comes to ten o'clock.`, `Chin up. Nobody looks into a man who stands straight.`,
            `One question about ten o'clock and I am finished.`, `Keep the hands out of sight.`)
    }
}

// What lies under a thought changes only as the night goes on.
fn look_underneath(who) {
    let stage = if who == murderer && is_act_three { 2 } else {
        one_if(who.has_owned_up) + one_if(who == sally) * (one_if(reached(body_found)) + one_if(watch_is_returned))
    };
    tell(player, if who.searched_in == stage { `It goes round and round. You have been to the bottom of that one already.` } else { underneath(who) });
    who.searched_in = stage;
}

fn underneath(who) {
    if who == sally {
        if watch_is_returned { `Underneath, she is five, and a man is walking beside a donkey with one hand out, not quite touching her. He never said anything then, either.` }
        else if reached(body_found) { `Underneath is the speech that she came to make, with nobody to make it to. She is going through it anyway.` }
        else { `Underneath is a speech, worn smooth, that has taken her nineteen years. It is addressed to you. Each time she gets as far as your name, she goes back to the beginning.` }
    } else if who == finch {
        `Underneath it is half past ten, and a lock is giving way out of pure habit. A man is on the rug already, quite still, with such a nice chain. He would give anything to have stopped at the lock.`
    } else if who == murderer && is_act_three {
        by_suspect(who,
            `Underneath is a slate. Stable, four hundred pounds. Drover, nothing, for nobody asked after him. Hale, one rug. He has left a line free, and keeps looking at the schoolteacher to see if she would fit it.`,
            `Underneath there are two of him. The Colonel is appalled, and would have the fellow shot. Dunn brushes the Colonel's coat, and says leave it to me, sir, I'll see to the young lady too.`,
            `Underneath it is all footlights. She is a frail woman hounded by an insurance company, and it slipped. She has played it through four times, and cried at the same place. Act five will need a part for the girl.`,
            `Underneath is a case sheet. Male, fifty-eight, suffering from persistence. Treated, ten-five. No pain. She has started another, for a female of twenty-four with the same complaint, and is working out the dose.`)
    } else if is_twice_a_liar(who) && who.has_owned_up {
        by_suspect(who,
            `Underneath are two columns. One is what he has owned to. The other has a single entry, with your name against it, and he keeps his thumb over that.`,
            `Underneath are two lines of trenches. He has given up the first. Behind the second is something that he did tonight, to you, and that no officer would have done.`,
            `Underneath she is taking a bow for her confession. It was not the real one. The real one has you in it, and she has locked it in a dressing room.`,
            `Underneath she is reviewing the history that she gave, and it was a good one. What she did about you at ten is filed separately, and she does not take it out.`)
    } else {
        by_suspect(who,
            `Underneath he is adding up what you could have cost him, and what the Excise still might. He is ashamed of how much better the total looks without you.`,
            `Underneath is a small, hot shame about the size of a dinner plate. He was afraid of what you had come to say, and has caught himself being glad that you will not.`,
            `Underneath, with the paint off, is a tired woman with sore knees. She was dreading her turn with you in the library, and thinks it unlucky to be so relieved.`,
            `Underneath she is counting the hours until she may have the next one. You had counted too. She notes that she is relieved about you, and files it under symptoms.`)
    }
}

// What a host thinks of someone else, by all that they remember.
fn view_of(host, other) {
    let regard = opinion(host, other);
    if other == host { `{host} would rather not.` }
    else if fear_of(host, other) >= 0.3 { `At the thought of {other}, {host} goes cold to the fingertips.` }
    else if regard < 0 { `{host} has not forgiven {other} for tonight, and would not take {other.their} word for the time.` }
    else if regard > 0 { `{host} thinks better of {other} than {host.they} did at supper.` }
    else {
        by_voice(other, `A quiet girl, {host} thinks, and oddly cut up about a stranger.`, `Harmless, {host} thinks, though one would count the spoons.`,
            `Slow, {host} thinks, but he has a key to everything.`, `A fine old ruin, {host} thinks, and never seen to pay for anything.`,
            `Three husbands, {host} thinks. One would like to have heard their side.`, `Clever, {host} thinks, and never takes her hands out of her pockets.`)
    }
}
