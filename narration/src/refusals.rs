//! Why a command is not carried out, in words.

use callboard_commands::{Correction, Refusal};
use callboard_engine::{Locals, Scene};
use callboard_model::{EntityId, Kind, Phrase, Story, Verb, WordId};

pub fn refusal(scene: Scene<'_>, refusal: &Refusal) -> String {
    let (story, verbs) = (scene.story, &scene.story.language.verbs);
    story.word(match *refusal {
        Refusal::NothingTyped => Phrase::NothingTyped,
        Refusal::TooLong(limit) => Phrase::TooLong { limit },
        Refusal::TooMuchForOneStep => Phrase::TooMuch,
        Refusal::TooTangled => Phrase::TooTangled,
        Refusal::NothingToRepeat => Phrase::NothingToRepeat,
        Refusal::NoVerb(entity) => Phrase::NoVerb { thing: story.noun(entity) },
        Refusal::PartlyUnderstood(ref typed) => Phrase::PartlyUnderstood { typed },
        Refusal::NoCommand => Phrase::NoCommand,
        Refusal::DanglingPronoun(ref typed) => Phrase::DanglingPronoun { typed },
        Refusal::UnknownWord(ref typed) => Phrase::UnknownWord { typed },
        Refusal::OnlyScenery(ref typed) => Phrase::OnlyScenery { typed },
        Refusal::WordsNeeded(verb) => Phrase::WordsNeeded { verb: verbs[verb].opening() },
        Refusal::NoSuchVerb(ref verb) => Phrase::NoSuchVerb { verb },
        Refusal::RoleNeeded(verb, ref role) => Phrase::RoleNeeded { verb: &verbs[verb].id, role },
        Refusal::NoSuchRole(verb, ref role) => Phrase::NoSuchRole { verb: &verbs[verb].id, role },

        Refusal::Incomplete { verb, slot } => asking_for(story, &verbs[verb], slot),
        Refusal::Ambiguous { noun, ref choices } => return asking_which(story, noun, choices),

        Refusal::Absent(ref typed) => Phrase::Absent { typed },
        Refusal::AbsentForVerb(verb, ref typed) => match &verbs[verb].absent {
            Some(reply) => return reply.replace(Verb::TYPED_WORDS, typed),
            None => Phrase::Absent { typed },
        },
        Refusal::SceneryToLookAt(ref typed) => Phrase::SceneryToLookAt { typed },
        Refusal::UnknownThing => Phrase::UnknownThing,
        Refusal::NoSign(Some(entity)) => Phrase::NoSign { thing: story.noun(entity) },
        Refusal::NoSign(None) => Phrase::NoSignOfAny,
        Refusal::OutOfSight(Some(entity)) => Phrase::OutOfSight { thing: story.noun(entity) },
        Refusal::OutOfSight(None) => Phrase::AllOutOfSight,
        Refusal::NoExit(ref way) => return story.word(Phrase::NoExit { direction: &story.phrases.compass(way) }),
        Refusal::NothingSuits(verb) => Phrase::NothingSuits { verb: verbs[verb].opening() },
        Refusal::WrongKind { verb, slot, entity } => wrong_kind(story, &verbs[verb], slot, entity),

        Refusal::TooOpenEnded(ref why) => return why.clone(),
        Refusal::Written(text, ref bindings) => return scene.render(text, &mut Locals::of(bindings)),
        Refusal::NobodyTakesOrders => Phrase::NobodyTakesOrders,
        Refusal::AnotherPlayer(player) => Phrase::AnotherPlayer { who: story.noun(player) },
        Refusal::NotYourVerb => Phrase::NotYourVerb,
        Refusal::NotTheirVerb => Phrase::NotTheirVerb,
        Refusal::TheyCannotNow => Phrase::TheyCannotNow,
        Refusal::UnderOrders => Phrase::UnderOrders,
        Refusal::StoryOver => Phrase::StoryOver,
    })
}

/// A reply, which may be empty, with the typos that were corrected on the way to it.
pub fn with_corrections(story: &Story, corrections: &[Correction], reply: &str) -> String {
    let typos: Vec<_> =
        corrections.iter().map(|it| story.word(Phrase::Typo { typed: &it.typed, taken: &it.taken })).collect();
    story.word(Phrase::TyposMended { typos: &story.phrases.all_of(&typos), reply }).trim_end().to_owned()
}

fn asking_for<'s>(story: &Story, verb: &'s Verb, slot: usize) -> Phrase<'s> {
    let role = &verb.roles[slot - 1];
    let verb = verb.opening();
    match (role.preposition.as_deref(), story.kind_is(role.kind, Kind::CHARACTER)) {
        (None, false) => Phrase::AskWhat { verb },
        (None, true) => Phrase::AskWhom { verb },
        (Some(preposition), false) => Phrase::AskWhatElse { verb, preposition },
        (Some(preposition), true) => Phrase::AskWhomElse { verb, preposition },
    }
}

fn asking_which(story: &Story, noun: Option<WordId>, choices: &[EntityId]) -> String {
    let choices = &choices.iter().map(|&choice| story.noun(choice)).collect::<Vec<_>>();
    story.word(match noun {
        Some(word) => Phrase::AskWhich { noun: &story.language.words[word].spelling, choices },
        None => Phrase::AskWhichOne { choices },
    })
}

fn wrong_kind<'s>(story: &'s Story, verb: &'s Verb, slot: usize, entity: EntityId) -> Phrase<'s> {
    let thing = story.noun(entity);
    match slot.checked_sub(1).map(|index| verb.roles[index].preposition.as_deref()) {
        None => Phrase::CannotBeOrdered { thing },
        Some(None) => Phrase::WrongKind { verb: verb.opening(), thing },
        Some(Some(preposition)) => Phrase::WrongKindElse { verb: verb.opening(), preposition, thing },
    }
}
