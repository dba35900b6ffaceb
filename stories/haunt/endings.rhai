fn has_lost_patience(who) { since_learned(who, finch_did_it) > if idle_for() > 240 { 120 } else { 360 } }

// What the night has cost the innocent.
fn reckoning() {
    let hurt = 0;
    for one in suspect {
        hurt += one_if(one != murderer && (is_shamed(one) || one.is_wronged));
    }
    if mistakes > 0 {
        narrate(`One of the innocent never quite gets over being pointed at. It is the only error in thirty years of reports, and there is
            nowhere to send the correction.`);
    } else if hurt > 0 {
        narrate(`Other things come out at the trial that need not have, and {as_words(hurt)} of the innocent will have to move to another county.`);
    } else {
        narrate(`The other three keep their small secrets and their good names. You always liked a report with nothing in it that was not needed.`);
    }
}

fn farewell() {
    narrate(`For the file: it was {prowler} at your suitcase, hunting for {prowler.their} own papers, and {decoy} hid {decoy.weapon}
        only because it would have done so well.`);
    reckoning();
    if letter_is_read {
        narrate(`But first, at seven, Sally stands on the porch with your letter in her glove, and winds your watch. Goodnight, Father, she
            says, to a place about a yard to the left of you. It is near enough. You close the file.`);
    } else {
        narrate(`But first, at seven, Sally goes down behind the plough with your watch in her pocket. Your suitcase will be sent to the
            Provident, with a letter in it that nobody will know what to do with. It is a sound result. You wish, as the light
            comes through you, that you had attended to one thing more.`);
    }
}

fn close_confession() {
    narrate(`{murderer} signs each page, and pleads guilty at the spring assizes. None of the five witnesses mentions you, and
        none of them ever again sits with their back to a door.`);
    farewell();
}

fn close_arrest() {
    if murderer.hauntings >= 2 { narrate(`{murderer} has seen too much of you tonight to be frightened into anything.`); }
    narrate(`{murderer} never admits it. The jury is out for forty minutes, and the judge remarks that he has seldom seen a
        case so well prepared by amateurs.`);
    farewell();
}

fn close_snow() {
    narrate(`The front door bangs in the wind. They find {murderer} in March, two hundred yards from the road, looking over
        one shoulder. The coroner can make nothing of it, and your own death is put down to persons unknown. You have been paid
        in full, and it is not at all the same as being believed.`);
}

// The murderer's name, if the player has earned it.
fn culprit() { if is_act_three { `{murderer}` } else { `whoever killed you` } }

fn close_wrong_man() {
    narrate(`There is a scuffle {whereabouts(finch)}, and your watch is held up to the light. Everyone is so relieved. Tobias Finch is
        hanged at Durham in April, and {culprit()} sends a wreath to your funeral. You are still at the Packhorse, with plenty of time to
        think what you might have done. Guests complain that the piano plays one note, and you could tell them that it is not you.`);
}

fn close_false_witness() {
    narrate(`Nothing comes back to you, for the second time. The living have had enough of a ghost who points at everybody. They sit up
        together in the parlor with every lamp lit, singing hymns, and you cannot get near. At seven the constable writes down persons
        unknown, and six people go their ways, one of them smiling. Thirty years, and never once taken in.`);
}

fn close_dawn() {
    narrate(`Seven o'clock. The plough comes up the pass with a constable behind it, and the daylight goes through you like
        water through sugar. {verdict()}
        The last thing you see is the dining room, where {culprit()} is eating a good breakfast.`);
}

// What the constable makes of it, unaided.
fn verdict() {
    if watch_is_returned { `He writes down persons unknown.` } else { `He finds your watch in Mr Finch's coat, and looks no further.` }
}
