//! The French that is shipped.

use std::collections::BTreeSet;
use std::fs;

use super::{assert_replies, folder_of, in_checkout, translated};
use crate::support::{callboard_in, json_lines};

/// What the command prints in a folder. It must succeed.
fn output(folder: &std::path::Path, arguments: &[&str], typed: &str) -> String {
    let output = callboard_in(folder, arguments, &typed.replace("; ", "\n"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace('\u{a0}', " ")
}

fn new_story() -> tempfile::TempDir {
    let folder = folder_of(&[]);
    output(folder.path(), &["new", "."], "");
    folder
}

#[test]
fn the_starter_story_is_played_to_its_end_in_french_and_shows_no_english() {
    let typed = "aide; indice; carte; charger; xyz; va au nord; attends 80 secondes; va voir l'employée; lis l'horaire; journal; \
        annuler; aller dans le bureau puis examiner l'horaire; rejoins la jetée; attendre 10m";
    let shown = output(new_story().path(), &["play", "--seed", "1", ".", "--language", "fr"], typed);
    assert!(shown.contains("*** Fin ***") && shown.contains("Pour amener « rencontre »"), "{shown}");
    let words: BTreeSet<_> = shown.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect();
    let english =
        "the you is to of and in it not your there with go door clerk office jetty timetable room object north file";
    assert_eq!(english.split(' ').filter(|word| words.contains(*word)).collect::<Vec<_>>(), [""; 0], "{shown}");
}

#[test]
fn french_is_typed_with_its_contractions_elisions_imperatives_and_pronouns() {
    assert_replies(
        &translated(in_checkout("stories/starter.ron"), "fr"),
        &[
            ("examinez l’horloge, s'il vous plaît", "l'heure juste"),
            ("examine-la", "l'heure juste"),
            ("x banc", "gravés d'initiales"),
            ("regarde la clé", "Vous ne voyez pas « la clé » ici."),
            ("va au nord-est", "(nord-est)"),
            ("pousse", "Pousser quoi ?"),
            ("la porte du bureau", "Pousser la porte du bureau ne donne rien."),
            ("vais a l est", "Vous arrivez dans le bureau."),
            ("attaque le bureau", "vous en prendre au bureau."),
            ("je prends l'affiche", "Vous laissez l'horaire tranquille."),
            ("le lire", "corrigée au crayon"),
            ("cherche le bac", "C'est à vous de chercher."),
            ("aller sur la jetee", "Vous arrivez sur la jetée"),
        ],
    );
}

#[test]
fn a_story_with_no_file_of_its_own_has_the_standard_library_in_french() {
    let story = r#"Story(format: 1, include: "std:things", plan: "ccc", legend: {"c": "cave"}, rooms: {"cave": ()}, clock: "6pm",
        characters: {"moi": (player: true, starts: "cave"), "anne": (pronouns: "she", starts: "cave", set: {"obeys": "moi"})},
        things: {
            "box": (like: "container", starts: "cave"),
            "gloves": (like: "garment", starts: "cave"),
            "red": (name: "the red key", like: "item", starts: "cave"),
            "blue": (name: "the blue key", like: "item", starts: "cave"),
        })"#;
    let names = [
        ("box", "the box", "la boîte [f]"),
        ("gloves", "the gloves", "les gants [m, plural]"),
        ("red", "the red key", "la clé rouge [f]"),
        ("blue", "the blue key", "la clé bleue [f]"),
    ];
    let entry =
        |(id, english, french)| format!("msgctxt \"things.{id}.name\"\nmsgid \"{english}\"\nmsgstr \"{french}\"\n");
    let folder = folder_of(&[("story.ron", story)]);
    assert_replies(&translated(folder.path(), "fr-CA"), &[("prends box", "Vous ne pouvez pas emporter the box.")]);

    fs::write(folder.path().join("fr.po"), names.map(entry).concat()).unwrap();
    assert_replies(
        &translated(folder.path(), "fr"),
        &[
            ("ferme la boîte", "La boîte est déjà fermée."),
            ("ouvre-la", "Vous ouvrez la boîte."),
            ("prends la clé", "Précisez : "),
            ("la rouge", "Vous prenez la clé rouge."),
            ("mets-la dans la boîte", "Vous mettez la clé rouge dans la boîte."),
            ("prends la clé rouge de la boîte", "Vous prenez la clé rouge."),
            ("prends tout sauf les gants", "Vous prenez la clé bleue."),
            ("pose les clés", "Vous posez la clé"),
            ("ramasse les gants et mets-les", "Vous mettez les gants."),
            ("enlève mes gants", "Vous enlevez les gants."),
            ("montre les gants à Anne", "Vous montrez les gants à Anne."),
            ("donne-lui les gants", "Vous donnez les gants à Anne."),
            ("prends la clé rouge", "Vous prenez la clé rouge."),
            ("montre-lui la clé rouge", "Vous montrez la clé rouge à Anne."),
            ("parle à Anne", "Vous ne tirez rien d'Anne."),
            ("dis à Anne de prendre la clé bleue", "Anne acquiesce."),
            ("quelle heure est-il ?", "Il est 18 h 0"),
        ],
    );
}

#[test]
fn a_saved_game_moves_between_languages_and_a_recording_remembers_its_own() {
    let folder = new_story();
    let play = |more: &[&str], typed| output(folder.path(), &[&["play", ".", "--seed", "1"], more].concat(), typed);
    play(&[], "go to the clerk; examine the timetable; save one");
    let french = play(&["--language", "fr"], "charger one; journal; aller vers la salle d'attente; sauvegarder deux");
    assert!(french.contains("dans une autre langue.") && french.contains("le dernier bac part"), "{french}");
    assert!(play(&[], "restore deux; go to the jetty; wait 10m").contains("The End"));

    play(&["--language", "fr.po", "--record", "play.jsonl"], "va au bureau; lis l'horaire");
    let learned = callboard_in(folder.path(), &["learn", ".", "play.jsonl"], "");
    assert!(learned.status.success() && learned.stderr.is_empty(), "{learned:?}");
    let recording = folder.path().join("play.jsonl");
    let replayed = callboard_in(folder_of(&[]).path(), &["replay", recording.to_str().unwrap(), "--json"], "");
    assert_eq!(String::from_utf8_lossy(&replayed.stderr), "");
    let events = json_lines(&String::from_utf8_lossy(&replayed.stdout));
    assert!(
        events.iter().any(|event| event["type"] == "learn" && event["text"].as_str().unwrap().contains("dernier bac"))
    );
}

#[test]
fn the_protocol_speaks_the_language_that_it_is_started_in() {
    let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "command", "params": {"text": "aller au bureau"}}"#;
    let reply = json_lines(&output(new_story().path(), &["serve", ".", "--language", "fr"], request)).remove(0);
    assert_eq!(reply["result"]["actions"][0]["roles"]["goal"], "office", "{reply}");
}

#[test]
fn a_choice_is_picked_by_a_word_that_has_run_into_its_article() {
    let yarn = "title: Start\n---\n-> Je cherche l'horloger.\n    Il est parti.\n-> Rien.\n===\n";
    let folder = folder_of(&[("rue.yarn", yarn)]);
    assert!(output(folder.path(), &["play", "rue.yarn", "--language", "fr"], "horloger").contains("Il est parti."));
}
