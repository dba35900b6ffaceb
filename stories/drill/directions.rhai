// The director's words for each goal.

fn beckon(target, words) {
    for who in trainee { entice(who, target, words); }
}

fn is_under_way(task, who) {
    task == safety && doing(who, isolate) || task == assessment && doing(who, examine_caretaker)
        || task == pressure && (doing(who, staunch) || doing(who, dress))
        || task == ambulance && doing(who, ring_for_help)
        || task == recovery && doing(who, turn_caretaker) || task == dressing && doing(who, dress)
        || task == warmth && doing(who, lay_down) || task == compressions && doing(who, resuscitate)
        || task == defibrillation && doing(who, shock)
}

// A prompt is held back while someone is on the job, or if it would send them to a step that is not yet right.
fn is_ripe(task) {
    let is_blocked = power_on && (task == assessment || task == compressions || task == defibrillation)
        || task == recovery && !assessment.done;
    !is_blocked && !is_under_way(task, alex) && !is_under_way(task, sam)
}

fn show_need(task) {
    if task == safety { beckon(socket, `Something spits and fizzes in the hall.`); }
    if task == assessment { beckon(caretaker, `The bystander: "The caretaker hasn't moved. Is he even breathing?"`); }
    if task == pressure { beckon(cook, `The cook: "It's all over the floor. Oh, that's a lot."`); }
    if task == ambulance { beckon(bystander, `The bystander: "Somebody has rung for someone, haven't they?"`); }
    if task == recovery { beckon(caretaker, `The bystander: "The caretaker's flat on his back, and he's gurgling."`); }
    if task == dressing { beckon(cook, `The cook: "Isn't there a proper bandage in this place?"`); }
    if task == warmth { beckon(cook, `The cook: "Oh, I nearly went over then."`); }
    if task == compressions { beckon(caretaker, `The bystander: "The caretaker's lips have gone blue!"`); }
    if task == defibrillation { beckon(defibrillator, `The bystander: "Isn't there one of those heart machines?"`); }
}

fn ask_about(task) {
    if task == safety { beckon(socket, `The instructor: "What hurt the caretaker, and can it still hurt you?"`); }
    if task == assessment { beckon(caretaker, `The instructor: "What do you know about the caretaker's breathing?"`); }
    if task == pressure { beckon(cook, `The instructor: "What is the quickest way to slow that bleeding?"`); }
    if task == ambulance { beckon(instructor, `The instructor: "Who outside this building knows that you need them?"`); }
    if task == recovery { beckon(caretaker, `The instructor: "If he is sick, lying like that, where will it go?"`); }
    if task == dressing { beckon(kit, `The instructor: "What in the kit would keep the pressure on that arm?"`); }
    if task == warmth { beckon(cook, `The instructor: "She is pale, cold and dizzy. Should she be on her feet?"`); }
    if task == compressions { beckon(caretaker, `The instructor: "No response, and no normal breathing. What now?"`); }
    if task == defibrillation { beckon(defibrillator, `The instructor: "What could put his heart back in rhythm?"`); }
}

fn has_in_mind(who, target) { at(who, target) || lure(who) != nobody && at(lure(who), target) }
