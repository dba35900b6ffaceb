// Keeping the mark sheet, and reading it out.

fn is_done(task) { task.done }

// Ten for a goal met, or five if it was late or there was a wrong step.
fn marks(task) {
    if !task.done { 0 } else if task.late || task.wrong { 5 } else { 10 }
}

fn erred(who, task) { task.wrong_by == who || task.also_wrong_by == who }

// A trainee answers for the goals that they met or took a wrong step toward, and both answer for one that is missed.
fn own_worth(who, task) {
    if !task.done || task.by == who || erred(who, task) { 10 } else { 0 }
}

// Only their own wrong step costs them marks.
fn own_marks(who, task) {
    if !task.done || task.by != who { 0 } else if task.late || erred(who, task) { 5 } else { 10 }
}

fn own_score(who) {
    let total = 0;
    for task in goal { total += own_marks(who, task); }
    total
}

fn own_possible(who) {
    let total = 0;
    for task in goal { total += own_worth(who, task); }
    total
}

fn culprits(task) {
    if task.also_wrong_by == nobody { `{task.wrong_by}` } else { `{task.wrong_by} and {task.also_wrong_by}` }
}

fn timing(task) {
    if !task.done { `missed` } else if task.late { `late` } else { `in time` }
}

// A save from before wrong steps had names has only `wrong`.
fn wrong_steps(task) {
    if task.wrong_by != nobody { `, with a wrong step by {culprits(task)}` } else if task.wrong { `, with a wrong step` } else { `` }
}

fn own_remark(who, task) {
    if task.done && task.by != who { `a wrong step` } else if erred(who, task) { `{timing(task)}, with a wrong step` } else { timing(task) }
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
    narrate(`[{task}, by {who}: {marks(task)} marks for the team.]`);
}

fn fault(task, who) {
    task.wrong = true;
    if task.wrong_by == nobody { task.wrong_by = who; } else if task.wrong_by != who { task.also_wrong_by = who; }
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
    tell(alex, `You are Alex. If you are playing alone, Sam, your partner, does what you ask: "Sam, call an ambulance", say.`);
    tell(sam, `You are Sam, and Alex is your partner.`);
    for who in trainee { look(who); }
}

fn give_debrief() {
    narrate(`The ambulance crew takes over, and the instructor stops her watch. The casualties get up and wipe off their make-up.`);
    narrate(`DEBRIEF`);
    for task in goal {
        if !task.done {
            narrate(`{task}: missed{wrong_steps(task)}. 0 of 10.`);
        } else {
            narrate(`{task}: {timing(task)}, by {task.by}{wrong_steps(task)}. {marks(task)} of 10.`);
        }
        if marks(task) < 10 {
            for who in trainee { describe(who, task); }
        }
    }
    narrate(`Score: {score} of 100.`);
    for who in trainee { narrate(`{who}'s own marks: {own_score(who)} of {own_possible(who)}.`); }
    if score == 100 {
        narrate(`The instructor: "I have nothing to add."`);
    } else if score >= 70 {
        narrate(`The instructor: "A pass. Look over what slipped."`);
    } else {
        narrate(`The instructor: "Not yet a pass. Let's run it again."`);
    }
}
