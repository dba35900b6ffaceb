//! Names as players type them: with possessives, without accents, and with whatever marks are in them.

use callboard::Mode;
use callboard_model::{spell_out, split_words, without_accents};
use proptest::prelude::*;

use super::{Typing, arena, opened};
use crate::support::{Play, compile};

fn with(characters: &str, things: &str) -> Play {
    let mut play = Play::of(&format!(
        r#"include: ["std:player"], characters: {{"pat": (player: true, starts: "west"), {characters}}}, things: {{{things}}}"#
    ));
    play.run(1.0);
    play
}

#[track_caller]
fn assert_examines(play: &mut Play, pairs: &[(&str, &str)]) {
    for (typed, id) in pairs {
        assert_eq!(play.meaning(&format!("x {typed}")), [format!("examine(object={id})")], "{typed}");
    }
}

#[test]
fn a_possessive_picks_what_its_owner_has() {
    let mut play = opened(&compile(include_str!("../../cases/text/possessives.ron")));
    play.command("x ann");
    let hers = [("her hat", "hat_1"), ("ann's hat", "hat_1"), ("Ann’s purse", "purse"), ("anns purse", "purse")];
    assert_examines(&mut play, &hers);
    assert_examines(&mut play, &[("my hat", "hat_2")]);
    assert_eq!(play.refusal("x my purse"), "You see no purse here.");
}

#[test]
fn an_owner_may_have_several_words_or_be_plural_or_be_in_the_name() {
    let mut play = with(
        r#""man": (name: "the old man", pronouns: "he", starts: "west"), "twins": (name: "the twins", starts: "west"),
        "bea": (pronouns: "she", starts: "west")"#,
        r#""a": (name: "a red cap", held_by: "man"), "b": (name: "a blue cap", held_by: "twins"),
        "c": (name: "Bea's cap", starts: "west"), "bed": (starts: "west")"#,
    );
    let caps = [("the old man's cap", "a"), ("his red cap", "a"), ("the twins' cap", "b"), ("their cap", "b")];
    assert_examines(&mut play, &caps);
    assert_examines(&mut play, &[("bea's cap", "c"), ("her cap", "c"), ("my bed", "bed")]);
}

#[test]
fn accents_may_be_left_out_or_typed_either_way() {
    let mut play = opened(&compile(include_str!("../../cases/text/accents.ron")));
    assert_examines(&mut play, &[("emile", "waiter"), ("ÉMILE", "waiter"), ("E\u{301}mile", "waiter")]);
    assert_examines(&mut play, &[("cafe menu", "menu"), ("cafe\u{301} menu", "menu"), ("café ménu", "menu")]);
}

#[test]
fn words_that_differ_only_in_their_accents_stay_apart() {
    let mut play = with("", r#""a": (name: "la pêche", starts: "west"), "b": (name: "le péché", starts: "west")"#);
    assert_examines(&mut play, &[("pêche", "a"), ("péché", "b")]);
    assert_eq!(play.parse("x peche").choices.len(), 2);
}

#[test]
fn a_name_can_be_typed_with_or_without_its_marks() {
    for (name, spellings) in [
        ("R2-D2", &["r2 d2", "r2d2"][..]),
        ("Mary-Jane O'Neil", &["maryjane", "oneil", "neil", "mary jane"]),
        ("J. R. Hartley", &["j r hartley", "J.R. Hartley"]),
        ("the 3.5 inch disk", &["3.5 inch disk", "disk"]),
        ("Smith, Jones & Sons", &["smith, jones and sons", "smith jones"]),
        ("the Wham! poster", &["wham poster"]),
        ("St. John's wort", &["st johns wort", "wort"]),
        ("l'épée", &["epee"]),
        ("the Straße sign", &["strasse sign"]),
        ("किताब", &[]),
        ("पुस्तक", &[]),
    ] {
        let mut play = with("", &format!(r#""it_is": (name: "{name}", starts: "west"), "urn": (starts: "west")"#));
        for typed in spellings.iter().chain([&name]) {
            assert_examines(&mut play, &[(typed, "it_is")]);
        }
        assert_eq!(play.meaning(&format!("x {name}. x urn")).len(), 2, "{name}");
    }
}

#[test]
fn a_command_may_be_polite_or_start_with_its_instrument() {
    let mut play = arena();
    for (typed, plain) in [
        ("please walk over to the red door", "go to the red door"),
        ("could you run across to the red door", "run to the red door"),
        ("go up to the red door", "go to the red door"),
        ("with the plasma gun, shoot the baron", "shoot the baron with the plasma gun"),
        ("using the plasma gun shoot the baron", "shoot the baron with the plasma gun"),
        ("through the slime, run to the red door", "run through the slime to the red door"),
    ] {
        assert_eq!(play.meaning(typed), play.meaning(plain), "{typed}");
    }
}

#[test]
fn the_doors_are_those_of_this_room() {
    let mut play = Play::built_in("haunt", 11, Mode::None);
    let room = play.run(1.0).command("go to the porch").room_of("ghost");
    assert_eq!(play.command("x doors").room_of("ghost"), room);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn words_keep_what_was_written_and_read_back_as_themselves(text in "[a-zA-Zéß0-9 ,.'&-]{0,40}") {
        let words = split_words(&text);
        prop_assert!(text.starts_with(&words.iter().map(|word| word.written.as_str()).collect::<String>()));
        for word in words {
            prop_assert!(without_accents(&word.spelling).is_ascii());
            prop_assert_eq!(spell_out(&word.spelling), [word.spelling]);
        }
    }
}
