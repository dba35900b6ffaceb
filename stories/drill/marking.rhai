// Keeping the mark sheet, and reading it out.

fn is_done(task) { task.done }

// Ten for a goal met, or five if it was late or there was a wrong step.
fn marks(task) {
    if !task.done { 0 } else if task.late || task.wrong { 5 } else { 10 }
}

fn add_up() {
    score = 0;
    for task in goal { score += marks(task); }
}

// Only a trainee's own action calls this.
fn achieve(task, who) {
    if task.done { return; }
    task.done = true;
    task.by = who;
    task.late = task.overdue;
    add_up();
    narrate(`[{task}, by {who}: {marks(task)} marks.]`);
}

fn fault(task) {
    task.wrong = true;
    add_up();
}

fn run_out(task) {
    task.overdue = true;
    narrate(`[Overdue: {task}.]`);
}

fn brief() {
    narrate(`The instructor: "This is an exercise, but treat it as real. There has been a bang in the hall,
        where the caretaker was polishing the floor, and a crash in the kitchen, where the cook is calling for help.
        You have ten things to get right, each against the clock. Go."`);
    tell(alex, `You are Alex. Sam, your partner, does what you ask while you get on: "Sam, call an ambulance", say.`);
    tell(sam, `You are Sam, and Alex is your partner.`);
    for who in trainee { look(who); }
}

fn give_debrief() {
    narrate(`The ambulance crew takes over, and the instructor stops her watch. The casualties get up and wipe off their make-up.`);
    narrate(`DEBRIEF`);
    for task in goal {
        if !task.done {
            narrate(`{task}: missed{if task.wrong { ", with a wrong step" } else { "" }}. 0 of 10.`);
        } else {
            narrate(`{task}: {if task.late { "late" } else { "in time" }}{if task.wrong { ", with a wrong step" } else { "" }}, by {task.by}. {marks(task)} of 10.`);
        }
        if marks(task) < 10 {
            for who in trainee { describe(who, task); }
        }
    }
    narrate(`Score: {score} of 100.`);
    if score == 100 {
        narrate(`The instructor: "I have nothing to add."`);
    } else if score >= 70 {
        narrate(`The instructor: "A pass. Look over what slipped."`);
    } else {
        narrate(`The instructor: "Not yet a pass. Let's run it again."`);
    }
}
