//! Plurals, genders, cases and word order are a translation's own data, and it changes nothing but words.

use callboard::{Drama, Mode, Story};

use super::{assert_replies, in_checkout, translated};
use crate::support::{Play, callboard, json_lines};

fn russian() -> Story {
    translated(in_checkout("tests/kept/translation"), "ru")
}

#[test]
fn words_agree_with_a_name_and_a_name_takes_its_case() {
    assert_replies(
        &russian(),
        &[
            ("look", "Здесь стоит Ольга. Вы видите корзину, сундук и ножницы."),
            ("x корзину", "Корзина закрыта."),
            ("x сундук", "Сундук закрыт."),
            ("возьми корзину", "Корзину не унести."),
        ],
    );
}

#[test]
fn a_verb_can_come_last_and_what_is_not_translated_is_as_it_was() {
    assert_replies(
        &russian(),
        &[("ножницы взять", "You take ножницы."), ("look", "The orchard."), ("grab it", "\"grab\"")],
    );
}

#[test]
fn a_number_takes_the_plural_form_that_the_header_gives_it() {
    for (apples, expected) in
        [(0, "нет яблок"), (1, "1 яблоко"), (3, "3 яблока"), (11, "11 яблок"), (1021, "1021 яблоко")]
    {
        let mut play = Play::new(&russian(), 1, Mode::None);
        play.set("apples", apples).command("считать").command("talk to Ольгой");
        assert_eq!(play.each("narration", "text"), [format!("У вас {expected}.")]);
        assert_eq!(play.each("say", "text")[0], format!("У вас {}.", expected.replace("нет", "0")));
    }
}

#[test]
fn yarn_is_shown_in_translation_and_its_commands_reach_the_host_in_the_original() {
    let mut play = Play::new(&russian(), 1, Mode::None);
    play.command("talk to Ольгой");
    let said = play.all("say")[1];
    assert_eq!([&said["who"], &said["speaker"], &said["text"]], ["keeper", "Ольга", "Я видела: будет дождь."]);
    assert_eq!(said["markup"], "Я видела: будет [b]дождь[/b].");
    assert_eq!(play.each("host_command", "text"), ["start_weather rain"]);
    play.command("до свидания").command("спросить Ольгу об урожае");
    assert_eq!(play.each("say", "text").last(), Some(&"Он запаздывает."));
}

#[test]
fn text_in_a_variable_is_compared_and_saved_in_the_original_and_shown_in_translation() {
    let mut play = Play::new(&russian(), 1, Mode::None);
    play.command("ponder").command("fret").command("ponder");
    assert_eq!(play.each("narration", "text"), ["Хорошо. Вы спокойны.", "Дышите. Вы сердиты."]);
    assert_eq!(play.variable("mood"), "cross");

    let mut english = Play::new(&callboard::load(in_checkout("tests/kept/translation")).unwrap(), 2, Mode::None);
    assert_eq!(english.drama.load(&play.drama.save()).unwrap(), ["This save was made in another language."]);
    assert_eq!(english.command("ponder").each("narration", "text"), ["You are cross. Breathe."]);
}

#[test]
fn a_save_made_in_the_middle_of_a_dialogue_goes_on_in_another_language() {
    let mut english = Play::new(&callboard::load(in_checkout("tests/kept/translation")).unwrap(), 1, Mode::None);
    let mut drama = Drama::new(&russian(), 2, Mode::None);
    drama.load(&english.command("talk to olga").drama.save()).unwrap();
    let choices = serde_json::to_value(drama.player(None).unwrap().view()).unwrap()["choices"].clone();
    assert_eq!(choices[0]["text"], "До свидания.");
}

#[test]
fn the_same_seed_gives_the_same_events_in_every_language() {
    let story = in_checkout("stories/starter.ron");
    let run = ["run", story.to_str().unwrap(), "--json", "--seed", "4", "--player", "idler"];
    let [english, french] = [&[][..], &["--language", "fr"]].map(|language| {
        let mut events = json_lines(&callboard(&[&run[..], language].concat(), ""));
        let texts: Vec<_> = events.iter_mut().filter_map(|event| event.as_object_mut()?.remove("text")).collect();
        (events, texts)
    });
    assert!(english.0.iter().any(|event| event["type"] == "say") && english.1 != french.1);
    assert_eq!(english.0, french.0);
}

#[test]
fn a_save_and_a_recording_that_were_made_in_a_translation_still_open() {
    let kept = |name: &str| in_checkout("tests/kept/translation").join(name).to_str().unwrap().to_owned();
    let shown = callboard(&["play", &kept("story.ron")], &format!("restore {}\nponder\n", kept("ru.save")));
    assert!(shown.contains("made in another language") && shown.contains("You are cross."), "{shown}");
    let replayed = callboard(&["replay", &kept("ru.jsonl"), "--story", &kept("story.ron")], "");
    assert!(replayed.contains("У вас нет яблок."), "{replayed}");
}
