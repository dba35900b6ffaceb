//! The full Haunt: its mystery is fair, and each of its endings has to be earned.

mod figures;
mod guesser;
mod living;
mod seat;
mod sleuth;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use callboard::{Mode, Story};
use callboard_compiler::Source;
use seat::{Seat, WAIT};
use sleuth::{Plan, SUSPECTS, Sleuth, Suspect};

use crate::kept::kept;
use crate::support::{Play, callboard};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stories/haunt");
static HAUNT: LazyLock<Story> = LazyLock::new(|| callboard::load(FOLDER).unwrap_or_else(|error| panic!("{error}")));

fn cast(play: &Play) -> BTreeMap<String, String> {
    play.drama.overview().cast
}

fn holder(seat: &Seat, role: &str) -> Suspect {
    SUSPECTS.into_iter().find(|suspect| suspect.id == cast(&seat.play)[role]).unwrap()
}

/// The first seed in which a suspect did it.
fn seed_for(murderer: &str) -> u64 {
    (1..100).find(|&seed| cast(Play::new(&HAUNT, seed, Mode::None).run(0.1))["murderer"] == murderer).unwrap()
}

/// With no director, so that all that happens is the player's doing.
fn played_until(murderer: &str, words: &str) -> Sleuth {
    let mut sleuth = Sleuth::new(&HAUNT, seed_for(murderer), Mode::None);
    sleuth.play_until(|seat| seat.has_read(words));
    assert!(sleuth.seat.has_read(words), "no `{words}` in:\n{}", sleuth.seat.transcript());
    sleuth.seat.pause = 0.0;
    sleuth
}

fn in_act_two(murderer: &str) -> Seat {
    played_until(murderer, "six lies").seat
}

fn holds(seat: &Seat, condition: &str) -> bool {
    seat.play.holds(&Source::File(FOLDER.into()), condition)
}

/// Possesses someone as soon as they will allow it, and pushes a thought as soon as it can be.
fn push(seat: &mut Seat, host: &str, picture: Option<&str>, words: &str) {
    for _ in 0..20 {
        if seat.possess(host) && picture.is_none_or(|it| seat.enter(&format!("think of the {it}"))) && seat.push(words)
        {
            return;
        }
        seat.enter("leave");
        seat.enter(WAIT);
    }
    panic!("no `{words}` in {host}:\n{}", seat.transcript());
}

fn examine(seat: &mut Seat, (room, thing): (&str, &str)) {
    seat.enter(&format!("go to the {room}"));
    seat.type_all(&format!("examine the {thing}"));
}

/// Has a suspect own up quietly, and tests what they say.
fn test_second_story(seat: &mut Seat, suspect: Suspect) {
    examine(seat, suspect.giveaway);
    assert!(seat.possess(suspect.id), "{}", seat.transcript());
    seat.type_all(&format!("think of the {}", suspect.giveaway.1));
    if !seat.has_noted(&[suspect.name, "now says"]) {
        push(seat, suspect.id, None, "own up");
    }
    examine(seat, suspect.trace);
    seat.type_all(&format!("compare {}'s story with the {}", suspect.id, suspect.trace.1));
}

#[test]
fn each_murderer_is_brought_to_confess_and_has_a_mind_and_a_move_of_their_own() {
    let mut moves = BTreeSet::new();
    for suspect in SUSPECTS {
        let mut sleuth = played_until(suspect.id, "ACT THREE");
        sleuth.seat.play.run(10.0);
        assert!(sleuth.seat.possess(suspect.id));
        let own =
            ["comes out even", "Stand to, Dunn", "Poor Vera", "Prognosis"].map(|it| sleuth.seat.thought(it).is_some());
        assert_eq!(own, SUSPECTS.map(|other| other.id == suspect.id));
        sleuth.play_until(|seat| seat.has_read("Sarah. You passed her"));
        sleuth.seat.type_all("leave").play.run(60.0);
        sleuth.play_out();
        assert_eq!(sleuth.seat.ending(), "confession", "{}", sleuth.seat.transcript());
        let lines = sleuth.seat.play.all("say");
        moves.extend(
            lines
                .iter()
                .filter_map(|said| said["line"].as_str())
                .find(|id| id.starts_with("OwnCard"))
                .map(str::to_owned),
        );
    }
    assert_eq!(moves.len(), 4, "{moves:?}");
}

#[test]
fn each_line_of_inquiry_catches_the_murderer_and_a_different_innocent() {
    for murderer in SUSPECTS {
        let mut seat = in_act_two(murderer.id);
        let mut marks = BTreeMap::<_, usize>::new();
        let stub = seat.journal().iter().find_map(|it| Some(it.split_once("stub says: ")?.1.replace('.', ""))).unwrap();
        for suspect in SUSPECTS {
            test_second_story(&mut seat, suspect);
            examine(&mut seat, suspect.reminder);
            seat.enter(&format!("go to the {}", suspect.stash.0));
            let lines = [
                seat.has_noted(&["Against", suspect.name, "second story"]),
                seat.has_noted(&["You remember", suspect.name, &stub]),
                // A weapon that is not in its owner's room has been hidden.
                !seat.view().known.iter().any(|known| known.id == suspect.weapon),
            ];
            marks.insert(suspect.id, lines.into_iter().filter(|&is_caught| is_caught).count());
        }
        let expected = SUSPECTS.map(|it| (it.id, if it.id == murderer.id { 3 } else { 1 }));
        assert_eq!(marks, BTreeMap::from(expected), "{}", seat.transcript());
        let is_conclusion =
            |entry: &String| ["murderer", "killed you", "did not kill", "innocent"].iter().any(|it| entry.contains(it));
        assert!(!seat.journal().iter().any(is_conclusion));
    }
}

#[test]
fn the_suitcase_gives_the_other_liar_an_alibi() {
    let mut seat = in_act_two("vera");
    let (prowler, murderer) = (holder(&seat, "prowler"), holder(&seat, "murderer"));
    seat.type_all(&format!("compare {} with the suitcase", murderer.id));
    assert!(!seat.has_read("upstairs, at five past ten"));
    seat.type_all(&format!("compare the suitcase with {}", prowler.id));
    assert!(seat.has_read("upstairs, at five past ten"));
}

#[test]
fn clues_are_there_from_the_start() {
    let mut early = Seat::new(&HAUNT, seed_for("vera"), Mode::None);
    early.play.run(1.0);
    assert!(holds(&early, "holder(leaf) == hatbox && holder(crystal) == cache && at(notebook, library)"));
    let mut late = in_act_two("vera");
    for suspect in SUSPECTS {
        test_second_story(&mut late, suspect);
        let [before, after] = [&mut early, &mut late].map(|seat| {
            examine(seat, suspect.trace);
            seat.read().rev().find(|text| text.len() > 120 && !text.contains("From here")).unwrap().to_owned()
        });
        assert_eq!(before, after);
    }
}

#[test]
fn a_murderer_who_studies_the_wound_describes_another() {
    let mut seat = in_act_two("colonel");
    assert!(seat.possess("colonel") && !seat.thought("wound").unwrap().1.can_tip, "not on an empty stomach");
    push(&mut seat, "colonel", None, "bread");
    push(&mut seat, "colonel", None, "wound");
    assert!(seat.has_noted(&["seen close to", "a pattern printed"]) && seat.has_noted(&["Ashby says that the wound"]));
    assert!(!seat.has_noted(&["Ashby says that the wound", "a pattern printed"]));
    assert!(
        seat.type_all("compare the colonel with the wound").has_noted(&["Against", "Ashby's account of your wound"])
    );
}

#[test]
fn the_journal_keeps_what_is_compared_and_advice_is_not_worn_out() {
    let mut seat = in_act_two("colonel");
    for suspect in SUSPECTS {
        for place in [suspect.giveaway, suspect.reminder, suspect.stash] {
            examine(&mut seat, place);
        }
        // Mrs Lisle's is one of three beds.
        let giveaway = suspect.giveaway.1.rsplit(' ').next().unwrap();
        seat.type_all(&format!("compare {0} with the {giveaway}; compare {0} with the notebook", suspect.id));
        assert!(seat.has_noted(&["Against", suspect.name]) && seat.has_noted(&["Beside your notebook", suspect.name]));
    }
    for advice in ["worth thinking of that", "clever fingers"] {
        assert_eq!(seat.read().filter(|text| text.contains(advice)).count(), 2, "{advice}");
    }
}

#[test]
fn a_fright_does_not_single_out_the_murderer() {
    let mut seat = in_act_two("vera");
    for suspect in SUSPECTS {
        seat.type_all(&format!("appear to {}", suspect.id));
    }
    assert!(holds(&seat, "murderer.nerves > 0 && decoy.nerves > 0 && prowler.nerves == 0"));
}

#[test]
fn a_wrong_accusation_loses_a_host_and_a_second_loses_the_night() {
    let mut seat = in_act_two("doctor");
    assert!(seat.reply_to("accuse budge").contains("on a guess"));
    seat.type_all("go to the lobby; examine the bar; compare budge with the bar; accuse budge");
    assert!(seat.has_read("my licence gone") && seat.has_noted(&["Budge now says"]) && !seat.has_ended());
    assert!(seat.reply_to("possess budge").contains("for good"));
    examine(&mut seat, ("parlor", "armchair"));
    seat.type_all("compare the colonel with the armchair; accuse the colonel");
    assert_eq!(seat.ending(), "false_witness");
}

#[test]
fn the_night_can_be_won_after_one_mistake() {
    let mut sleuth = played_until("vera", "six lies");
    sleuth.seat.type_all("go to the lobby; examine the bar; compare budge with the bar; accuse budge");
    sleuth.play_out();
    assert_eq!(sleuth.seat.ending(), "confession", "{}", sleuth.seat.transcript());
    assert!(sleuth.seat.has_read("being pointed at"));
}

/// Has the seance held, and waits in the kitchen until somebody has a paper in their hand.
fn at_the_stove(seat: &mut Seat) {
    if !seat.has_read("You could appear") {
        push(seat, "vera", None, "seance");
        seat.type_all("think of the body");
    }
    let so_far = seat.read().filter(|text| text.contains("A paper is ready")).count();
    seat.enter("go to the kitchen");
    for _ in 0..60 {
        if seat.read().filter(|text| text.contains("A paper is ready")).count() == so_far {
            seat.enter(WAIT);
        }
    }
}

#[test]
fn two_people_go_to_the_stove_and_a_fright_makes_each_drop_their_paper() {
    let mut seat = in_act_two("doctor");
    for _ in 0..2 {
        at_the_stove(&mut seat);
        seat.type_all("appear");
    }
    let [murderer, decoy] = ["murderer", "decoy"].map(|role| holder(&seat, role).name);
    assert!(seat.has_noted(&["only afraid", murderer, decoy]));
    seat.type_all("examine the folded paper; examine the torn leaf");
    assert!(seat.has_read("not from your notebook") && seat.has_noted(&["The torn leaf", murderer]));
}

#[test]
fn a_paper_cannot_be_read_while_it_is_held() {
    let mut seat = in_act_two("doctor");
    at_the_stove(&mut seat);
    assert!(!seat.enter("examine the torn leaf") && !seat.enter("examine the folded paper"));
}

#[test]
fn a_burnt_leaf_can_still_be_read() {
    let mut seat = in_act_two("doctor");
    at_the_stove(&mut seat);
    seat.play.until(600.0, |play| play.first("plot_point", "id", "leaf_burnt").is_some());
    seat.type_all("examine the ashes");
    assert!(seat.has_noted(&["The burnt leaf", "Crale"]));
}

#[test]
fn a_listener_is_moved_only_by_their_own_sort_of_proof_and_the_murderer_answers_it() {
    let mut seat = in_act_two("innkeeper");
    let murderer = holder(&seat, "murderer");
    test_second_story(&mut seat, murderer);
    seat.type_all("accuse budge");
    push(&mut seat, "finch", None, "watch to Miss Marsh");
    for listener in ["doctor", "colonel"] {
        push(&mut seat, listener, Some("still"), "look for myself");
        seat.type_all("think of the watch");
    }
    assert!(holds(&seat, "knows(doctor, opportunity) && !is_convinced(doctor) && is_convinced(colonel)"));
    seat.type_all("leave").play.run(170.0);
    assert!(seat.has_read("has talked Colonel Ashby out of it"), "{}", seat.transcript());
}

#[test]
fn leaving_the_last_word_to_the_living_gets_an_arrest() {
    let mut sleuth = played_until("vera", "only one witness");
    sleuth.seat.play.run(90.0);
    assert_eq!(sleuth.seat.ending(), "arrest");
}

#[test]
fn backing_the_slander_hangs_the_wrong_man() {
    let mut seat = played_until("vera", "ACT THREE").seat;
    seat.play.until(200.0, |play| play.first("plot_point", "id", "finch_framed").is_some());
    let dupe = holder(&seat, "dupe");
    push(&mut seat, dupe.id, None, "Lock him in the cellar");
    assert_eq!(seat.ending(), "wrong_man");
}

#[test]
fn hounding_the_murderer_drives_them_into_the_snow() {
    let mut seat = played_until("innkeeper", "ACT THREE").seat;
    for _ in 0..8 {
        seat.play.run(21.0);
        seat.enter("go to budge");
        seat.enter("appear");
    }
    assert_eq!(seat.ending(), "the_snow");
}

#[test]
fn a_loss_leaves_the_mystery_unspoiled() {
    for (director, ending) in [("none", "dawn"), ("timer", "wrong man")] {
        let seed = seed_for("doctor").to_string();
        let told = callboard(&["play", FOLDER, "--seed", &seed, "--director", director], "wait 1h\n");
        let (_, close) = told.split_once("whoever killed you").unwrap();
        assert!(
            close.contains(&format!("\"{ending}\"")) && !close.contains("Crale") && !close.contains("Murderer"),
            "{close}"
        );
    }
}

#[test]
fn a_save_from_each_act_of_the_first_draft_is_played_to_a_win() {
    for act in ["one", "two", "three"] {
        let mut sleuth = Sleuth::at(resumed(act), Plan::of_seed(1));
        sleuth.play_out();
        assert_eq!(sleuth.seat.ending(), "confession", "act {act}:\n{}", sleuth.seat.transcript());
        assert!(sleuth.seat.play.all("fault").is_empty());
    }
}

#[test]
fn an_alibi_that_was_missed_in_the_first_draft_can_be_read_in_the_list() {
    let mut seat = Seat::new(&HAUNT, 1, Mode::None);
    seat.play.drama.load(&kept("haunt-act-two.txt")).unwrap();
    assert!(!seat.has_noted(&["Budge says that at ten"]));
    examine(&mut seat, ("parlor", "list"));
    assert!(seat.has_noted(&["Budge says that at ten"]));
}

/// A save of the first draft, in which Dr Crale did it.
fn resumed(act: &str) -> Seat {
    let mut seat = Seat::new(&HAUNT, 1, Mode::None);
    seat.play.drama.load(&kept(&format!("haunt-act-{act}.txt"))).unwrap();
    seat.play.events.clear();
    seat
}

#[test]
fn three_believers_point_to_the_watch_and_one_lost_to_the_slander_is_told_as_such() {
    let mut seat = resumed("two");
    seat.play.begin("accuse crale");
    for (who, proof) in [("innkeeper", "means"), ("colonel", "opportunity"), ("vera", "motive")] {
        seat.play.drama.learn(who, proof, None).unwrap();
    }
    seat.play.run(20.0);
    assert!(seat.has_read("will not hold while your watch") && !seat.has_read("one throw left"));
    seat.play.drama.learn("vera", "finch_did_it", None).unwrap();
    seat.play.run(90.0);
    assert!(seat.has_read("The house has talked Mrs Lisle out of it"), "{}", seat.transcript());
    assert!(seat.has_read("Crale has talked Mr Budge") && !seat.has_read("Crale has talked Mrs Lisle"));
}

#[test]
fn a_rescue_that_is_left_to_the_director_is_played_out() {
    let mut seat = resumed("three");
    seat.play.run(400.0);
    assert!(seat.has_read("has let your daughter out"), "{}", seat.transcript());
    assert!(seat.play.each("say", "line").iter().any(|line| line.starts_with("LetOut")));
}

#[test]
fn a_ghost_is_not_reminded_of_words_that_it_never_heard() {
    let told = callboard(&["play", FOLDER, "--seed", "2500", "--director", "timer"], "wait 1h\n");
    assert!(told.contains("has given the house a story") && !told.contains("keeps coming back"), "{told}");
}

#[test]
fn the_story_checks_clean_and_its_walkthroughs_pass() {
    assert!(callboard(&["check", FOLDER, "--effort", "0"], "").contains("0 errors, 0 warnings"));
    assert!(callboard(&["test", FOLDER], "").contains("3 passed, 0 failed"));
}
