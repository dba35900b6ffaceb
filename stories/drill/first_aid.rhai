// What each step does to the casualties, and to the mark sheet.

fn other_trainee(who) { if who == alex { sam } else { alex } }

// Whether a trainee has been into their room during the exercise, which lasts under ten minutes.
fn is_attended(patient) { since_seen(alex, room_of(patient)) < 600 || since_seen(sam, room_of(patient)) < 600 }

fn is_to_hand(item, patient) { at(item, patient) }

// Only the trainees who are there see it.
fn show_at(place, words) {
    for who in trainee {
        if at(who, place) { tell(who, words); }
    }
}

fn turn_faint() {
    cook_is_faint = true;
    if warmth.done {
        narrate(`The cook: "I'm glad I'm lying down, I've come over all faint. Could I have a drink of water?"`);
    } else {
        narrate(`The cook: "I feel so cold, and the kitchen's going round. Could I have a drink of water?"`);
    }
}

fn stop_breathing() {
    breathing = false;
    narrate(`The instructor: "In the hall, the caretaker has turned grey. He gives one snoring gasp, and then nothing."`);
}

fn stop_for_danger(who) {
    fault(safety, who);
    narrate(`The instructor: "Stop, {who}! That cable is live, and you would be my third casualty. Make it safe first."`);
}

fn check_caretaker(who) {
    if breathing {
        narrate(`{who} calls out: "The caretaker does not respond, but he is breathing normally."`);
    } else {
        narrate(`{who} calls out: "The caretaker does not respond, and he is not breathing normally."`);
    }
    achieve(assessment, who);
}

fn roll_caretaker(who) {
    if !breathing {
        fault(compressions, who);
        narrate(`The instructor: "No, {who}. He is not breathing normally, and lying on his side will not help that."`);
    } else if !assessment.done {
        fault(recovery, who);
        narrate(`The instructor: "Wait, {who}. You do not know yet whether he is breathing. Check him first."`);
    } else {
        show_at(caretaker, `The caretaker is on his side, with his head tilted back and his airway clear.`);
        achieve(recovery, who);
    }
}

fn compress_chest(who) {
    if breathing {
        fault(compressions, who);
        narrate(`The instructor: "No, {who}. He is breathing normally, so he does not need CPR."`);
        return;
    }
    rescuer = who;
    tell(who, `You push hard and fast in the centre of his chest, about twice a second. You will keep it up until you move away.`);
    tell(other_trainee(who), `{who} is counting compressions aloud.`);
    achieve(compressions, who);
}

fn attach_pads(who) {
    if breathing {
        fault(defibrillation, who);
        narrate(`The instructor: "No, {who}. He is breathing normally. Keep it by you, in case that changes."`);
        return;
    }
    narrate(`The defibrillator: "Analysing. Stand clear. Shock delivered. Continue CPR."`);
    achieve(defibrillation, who);
    if rescuer == other_trainee(who) { achieve(teamwork, rescuer); }
}
