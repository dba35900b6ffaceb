//! Saves in the middle of a dialogue.

use super::*;

const BODY: &str = "<<declare $name = \"Ida\">>
<<set $name += \" May\">>
Clerk: First. <<once>>
<<detour Question>>
Clerk: Goodbye, {$name}.";

const QUESTION: &str = "Clerk: Well?\n-> Ask <<once>>\n    Clerk: Asked.\n    <<detour Question>>\n-> Go";

fn yarn() -> String {
    node("Clerk", BODY) + node("Question", QUESTION).as_str()
}

/// Loads a play's save into an edited story, and plays to the next menu. Gives the notes too.
fn after_edit(saved: &Play, edited: &str) -> (Play, Vec<String>) {
    let mut play = Play::new(&story("", edited), 1, Mode::None);
    let notes = play.drama.load(&saved.drama.save()).unwrap();
    play.run(0.2).finish_turn();
    (play, notes[1..].to_vec())
}

#[test]
fn a_save_at_any_moment_goes_on_exactly_and_after_an_edit_loses_no_line() {
    let finish = |play: &mut Play| play.finish_turn().command("2").lines();
    for tenths in (1..50).step_by(4) {
        let mut original = play("", &yarn());
        original.begin("talk to clerk").run(f64::from(tenths) / 10.0);
        let mut exact = Play::new(&story("", &yarn()), 9, Mode::None);
        assert_eq!(exact.drama.load(&original.drama.save()).unwrap(), [""; 0]);
        let (mut edited, notes) = after_edit(&original, &(node("Cook", "New.") + yarn().as_str()));
        let (heard, events) = (original.lines(), original.events.len());
        let whole = finish(&mut original);
        finish(&mut exact);
        assert_eq!(exact.events, original.events[events..]);
        let mut pieced = [heard, finish(&mut edited)].concat();
        pieced.dedup();
        assert_eq!((pieced, notes), (whole, Vec::new()), "at {tenths}");
    }
}

#[test]
fn a_menu_is_found_again_though_it_is_reworded_and_added_to() {
    let mut saved = play("", &yarn());
    saved.command("talk to clerk").command("1");
    let edited = yarn()
        .replace("Clerk: First.", "Clerk: New.\nClerk: First.")
        .replace("-> Ask", "-> Wait\n-> Ask")
        .replace("-> Go", "-> Leave");
    let (mut play, notes) = after_edit(&saved, &edited);
    assert_eq!((play.menu(), notes), (["Wait", "-Ask", "Leave"].map(String::from).into(), Vec::new()));
    assert_eq!(play.command("3").lines(), ["Clerk: Goodbye, Ida May."]);
}

#[test]
fn a_line_that_is_reworded_while_it_is_being_said_is_said_in_its_new_words() {
    let mut saved = play("", &yarn());
    saved.begin("talk to clerk").until(10.0, |play| play.lines().len() == 2);
    assert_eq!(after_edit(&saved, &yarn().replace("Well?", "Yes?")).0.lines(), ["Clerk: Yes?"]);
}

#[test]
fn a_node_that_is_rewritten_starts_again_and_one_that_is_gone_lets_everyone_go() {
    let mut saved = play("", &yarn());
    saved.command("talk to clerk");
    let (mut play, notes) = after_edit(&saved, &(node("Clerk", BODY) + node("Question", "Clerk: All new.").as_str()));
    assert_eq!(notes, ["The dialogue with `clerk` starts the node `Question` again."]);
    assert_eq!(play.finish_turn().lines(), ["Clerk: All new.", "Clerk: Goodbye, Ida May."]);
    let (mut play, notes) = after_edit(&saved, &node("Clerk", "<<declare $name = \"\">>\nClerk: Hello."));
    assert_eq!(notes, ["The node `Question` is no longer in the story."]);
    assert_eq!(play.command("talk to clerk").lines(), ["Clerk: Hello."]);
}

#[test]
fn a_script_alone_goes_on_after_an_edit_whether_or_not_its_menu_is_still_there() {
    let save = alone(&node("Start", "Well?\n-> Yes\nDone.")).drama.save();
    let mut reworded = alone(&node("Start", "Well?\n-> Aye\n-> Nay\nDone."));
    reworded.drama.load(&save).unwrap();
    assert_eq!(reworded.menu(), ["Aye", "Nay"]);
    let mut cut = alone(&node("Start", "Well?\nDone."));
    cut.drama.load(&save).unwrap();
    cut.events.clear();
    assert_eq!(cut.run(10.0).lines(), ["Done."]);
}

#[test]
fn a_dialogue_that_was_left_is_still_there_after_an_edit() {
    let mut saved = play("", &yarn());
    saved.command("talk to clerk").command("go to east");
    let (mut play, _) = after_edit(&saved, &(yarn() + "// A comment."));
    assert_eq!(
        play.command("go to clerk").command("talk to clerk").command("go").lines(),
        ["Clerk: Well?", "Clerk: Goodbye, Ida May."]
    );
}
