// Whether the living had to make the case themselves. No case that the ghost makes takes so few pushes.
fn stood_by() { pushes < 5 }

fn farewell() {
    if letter_is_read {
        narrate(`At seven Sally stands on the porch with your letter in her glove, and winds your watch. Goodnight, Father, she
            says, to a place about a yard to the left of you. It is near enough. You close the file.`);
    } else if stood_by() {
        narrate(`At seven Sally goes down behind the plough, grey with tiredness, and does not look back. She needed you
            tonight, and you left her to manage. She has had the practice. The file stays open, and you stay with it.`);
    } else {
        narrate(`At seven Sally goes down behind the plough with your watch in her pocket. Your suitcase will be sent to the
            Provident, with a letter in it that nobody will know what to do with. It is a sound result. You wish, as the light
            comes through you, that you had attended to one thing more.`);
    }
}

fn close_confession() {
    if stood_by() {
        narrate(`{murderer} signs, and takes it all back by daylight. You stood by for most of the night while the living
            groped for the proofs, and what they found will not stand up alone. The charge is cut to manslaughter.`);
    } else {
        narrate(`{murderer} signs each page, and pleads guilty at the spring assizes. None of the five witnesses mentions you, and
            none of them ever again sits with their back to a door.`);
    }
    farewell();
}

fn close_arrest() {
    if stood_by() {
        narrate(`{murderer} never admits it, and has no need to. You stood by for most of the night while the living groped
            for the proofs, and they came to them late, and handled them badly. Two juries fail to agree, and by the autumn
            {murderer.they} is free. A few more pushes from you would have made a case of it.`);
    } else {
        narrate(`{murderer} never admits it. The jury is out for forty minutes, and the judge remarks that he has seldom seen a
            case so well prepared by amateurs.`);
    }
    farewell();
}

fn close_snow() {
    narrate(`The front door bangs in the wind. They find {murderer} in March, two hundred yards from the road, looking over
        one shoulder. The coroner can make nothing of it, and your own death is put down to persons unknown. You have been paid
        in full, and it is not at all the same as being believed.`);
}

fn close_wrong_man() {
    narrate(`Everyone is so relieved. Tobias Finch is hanged at Durham in April, on the evidence of a watch, and {murderer}
        sends a wreath to your funeral. You are still at the Packhorse. Guests complain that the piano plays one note, and you
        could tell them that it is not you.`);
}

fn close_dawn() {
    narrate(`Seven o'clock. The plough comes up the pass with a constable behind it, and the daylight goes through you like
        water through sugar. {verdict()}
        The last thing you see is {murderer}, eating a good breakfast.`);
}

// What the constable makes of it, unaided.
fn verdict() {
    if watch_is_returned { `He writes down persons unknown.` } else { `He finds your watch in Mr Finch's coat, and looks no further.` }
}
