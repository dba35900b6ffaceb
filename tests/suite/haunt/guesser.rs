//! A player of Haunt who does what each hint says, and reasons poorly: it jumps at black marks.

use super::seat::{Seat, WAIT};
use super::sleuth::SUSPECTS;

pub fn play_out(seat: &mut Seat) {
    let mut entries_read = 0;
    while !seat.has_ended() {
        let journal = seat.journal();
        let has_jumped = (entries_read..journal.len()).any(|index| jumps_at(seat, index, &journal[index]));
        entries_read = journal.len();
        if !(has_jumped || accuse_the_blackest(seat) || follow_hint(seat)) {
            seat.enter(WAIT);
        }
    }
}

fn is_black_mark(entry: &str) -> bool {
    ["Against", "Hidden", "The torn leaf", "The burnt leaf"].iter().any(|start| entry.starts_with(start))
}

/// One black mark in two is enough for it, though it be only a first lie. Gives whether it accused.
fn jumps_at(seat: &mut Seat, index: usize, entry: &str) -> bool {
    let is_rash = (seat.play.drama.seed() + index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 63 == 1;
    let named = SUSPECTS.into_iter().find(|suspect| entry.contains(suspect.name));
    is_rash && is_black_mark(entry) && named.is_some_and(|suspect| seat.enter(&format!("accuse {}", suspect.id)))
}

/// Two marks always are, even if they are two lies about one thing.
fn accuse_the_blackest(seat: &mut Seat) -> bool {
    let journal = seat.journal();
    let marks = |name| journal.iter().filter(|entry| is_black_mark(entry) && entry.contains(name)).count();
    SUSPECTS.into_iter().any(|suspect| marks(suspect.name) >= 2 && seat.enter(&format!("accuse {}", suspect.id)))
}

/// Types each clause of the hint that reads as a command.
fn follow_hint(seat: &mut Seat) -> bool {
    const VERBS: [&str; 7] = ["go to", "examine", "possess", "think of", "compare", "appear", "wait until"];
    let hint = seat.play.drama.hints().into_iter().next().unwrap_or_default().to_lowercase();
    let typed = seat.typed.len();
    for clause in hint.split(['.', ',', '?']).flat_map(|part| part.split(" and ")).map(str::trim) {
        if clause.starts_with("push") {
            push_the_likeliest(seat, clause);
        } else if clause.starts_with("wait until") {
            (0..4).any(|_| seat.has_read("A paper is ready") || !seat.enter(WAIT));
        } else if VERBS.iter().any(|verb| clause.starts_with(verb)) && !seat.enter(clause) {
            let is_inside = seat.reply_to(clause).contains("already");
            if clause.starts_with("possess") && !is_inside {
                break;
            }
        }
    }
    seat.typed.len() > typed
}

/// Pushes the thought that has most words in common with a clause, or else the first that it can.
fn push_the_likeliest(seat: &mut Seat, clause: &str) {
    let stems: Vec<_> = clause.split(' ').skip(2).filter(|word| word.len() >= 4).map(|word| &word[..4]).collect();
    let thoughts = seat.view().possessed.map(|host| host.thoughts).unwrap_or_default();
    let likeness = |text: &str| stems.iter().filter(|stem| text.to_lowercase().contains(*stem)).count();
    let likeliest =
        thoughts.iter().rev().filter(|thought| thought.can_tip).max_by_key(|thought| likeness(&thought.text));
    if let Some(thought) = likeliest {
        seat.push(&thought.text);
    }
}
