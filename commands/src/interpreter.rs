//! A whole command, step by step, and the reply to it.

use std::ops::Range;

use callboard_model::{Duty, NameFit, Reply, ReplyStatus};

use crate::composer::Composer;
use crate::discourse::{Gap, Question};
use crate::meaning::{Clause, Mention};
use crate::readings::{self, Reading};
use crate::reference::{Resolver, Unresolved};
use crate::tokens::{self, Steps, Token};
use crate::{Discourse, Intent, Refusal, Situation, Understanding};

/// The most words that one step may have, which bounds the parser's depth.
const STEP_LIMIT: usize = 48;

/// The first step is judged in full. The rest need only be commands, as the world will have changed by their turn.
pub fn interpret(situation: &dyn Situation, discourse: &Discourse, tokens: &[Token]) -> Understanding {
    let room = situation.room_of(situation.player());
    let mut interpreter = Interpreter { resolver: Resolver { situation, room, is_later: false }, tokens, start: 0 };
    if !interpreter.skip_separators() {
        return Understanding::saying(ReplyStatus::Unclear, situation.word(&Refusal::NothingTyped), discourse);
    }
    interpreter.skip_preposition_of_answer(discourse);
    let (reading, length, resumed) = interpreter.opening(discourse);
    let mut understanding = interpreter.judge(reading, length, discourse);
    interpreter.start += length;
    let waiting = resumed.followed_by(&situation.story().language, &tokens[interpreter.start..]);
    if let Some(question) = &mut understanding.discourse.question {
        question.rest = waiting;
        return understanding;
    }
    if understanding.reply.status != ReplyStatus::Ok {
        return understanding;
    }
    // Steps that waited on a question were typed earlier, so a fault in them is not this command's.
    let mut later =
        if resumed.is_empty() { interpreter } else { Interpreter { tokens: &waiting.0, start: 0, ..interpreter } };
    later.resolver.is_later = true;
    later.suppose_arrival(&understanding.intents);
    if let Some(fault) = later.rest_of_order(&mut understanding) {
        let unknown_word_at = fault.unknown_word_at.filter(|_| resumed.is_empty());
        return Understanding { discourse: discourse.without_question(), unknown_word_at, ..fault };
    }
    later.skip_separators();
    let rest = Steps(later.tokens[later.start..].to_vec());
    match later.look_ahead(&mut understanding) {
        _ if !resumed.is_empty() => understanding.unknown_word_at = None,
        Some(fault) => return Understanding { discourse: discourse.without_question(), ..fault },
        None => {}
    }
    Understanding { rest, ..understanding }
}

struct Interpreter<'a> {
    resolver: Resolver<'a>,
    tokens: &'a [Token],
    /// The place of the step in hand.
    start: usize,
}

impl<'a> Interpreter<'a> {
    /// Gives whether there is another step.
    fn skip_separators(&mut self) -> bool {
        self.start += self.tokens[self.start..].iter().take_while(|token| token.separates()).count();
        self.start < self.tokens.len()
    }

    fn composer<'d>(&self, discourse: &'d Discourse) -> Composer<'d>
    where
        'a: 'd,
    {
        let ahead = &self.tokens[self.start..];
        let length = ahead.iter().take(STEP_LIMIT).take_while(|token| token.duty != Duty::Stop).count();
        Composer { situation: self.resolver.situation, discourse, tokens: &ahead[..length] }
    }

    /// Lets "to Ann" answer a question as "Ann" does.
    fn skip_preposition_of_answer(&mut self, discourse: &Discourse) {
        let language = &self.resolver.situation.story().language;
        let is_asked_with = |question: &Question| question.is_introduced_by(language, &self.tokens[self.start]);
        if discourse.question.as_ref().is_some_and(is_asked_with) {
            self.start += 1;
            self.start -= usize::from(readings::answer(self.composer(discourse)).is_none());
        }
    }

    /// The first step and its length. If it answers a question, also the steps that were waiting on that.
    fn opening(&self, discourse: &Discourse) -> (Reading, usize, Steps) {
        let composer = self.composer(discourse);
        match readings::answer(composer).zip(discourse.question.as_ref()) {
            Some((clause, question)) => {
                (Reading::of(clause, &self.resolver), composer.tokens.len(), question.rest.clone())
            }
            None => {
                let (reading, length) = self.step(discourse);
                (reading, length, Steps::default())
            }
        }
    }

    fn step(&self, discourse: &Discourse) -> (Reading, usize) {
        let (reading, length) = readings::first_step(self.composer(discourse), &self.resolver);
        if self.tokens.get(self.start + length).is_none_or(Token::separates) {
            (reading, length)
        } else {
            (Reading::NotACommand(Refusal::TooMuchForOneStep), length)
        }
    }

    /// Reads the rest of an order's sentence as more for the same people to do. Gives any step that cannot be read so.
    fn rest_of_order(&mut self, whole: &mut Understanding) -> Option<Understanding> {
        let mut addressees: Vec<_> = whole.intents.iter().map(Intent::performer).collect();
        addressees.dedup();
        addressees.retain(|&addressee| addressee != self.resolver.situation.player());
        let addressees: Vec<_> = addressees.into_iter().map(Mention::of).collect();
        while !addressees.is_empty() && self.skip_separators_in_sentence() {
            let (reading, length) = self.step(&whole.discourse);
            let Reading::Clause(mut clause, _) = reading else { break };
            if clause.fills(0) {
                break;
            }
            clause.fill(0, &addressees);
            let mut step = self.judge(Reading::of(clause, &self.resolver), length, &whole.discourse);
            if step.reply.status != ReplyStatus::Ok {
                return Some(step);
            }
            self.suppose_arrival(&step.intents);
            whole.reply.actions.append(&mut step.reply.actions);
            whole.follow_ups.append(&mut step.intents);
            whole.discourse = step.discourse;
            self.start += length;
        }
        if !addressees.is_empty() {
            self.resolver.room = self.resolver.situation.room_of(self.resolver.situation.player());
        }
        None
    }

    /// Gives whether the sentence has another step.
    fn skip_separators_in_sentence(&mut self) -> bool {
        let mut separators = self.tokens[self.start..].iter().take_while(|token| token.separates());
        !separators.any(Token::ends_a_sentence) && self.skip_separators()
    }

    /// Adds the later steps to the reply for as long as their meaning is plain. Gives the first that is no command.
    fn look_ahead(mut self, whole: &mut Understanding) -> Option<Understanding> {
        let (mut discourse, mut is_plain) = (whole.discourse.clone(), true);
        while self.skip_separators() {
            let (reading, length) = self.step(&discourse);
            let is_command = matches!(reading, Reading::Clause(..) | Reading::Scenery { .. } | Reading::Help);
            let mut step = self.judge(reading, length, &discourse);
            if !is_command || (step.unknown_word_at.is_some() && step.reply.status == ReplyStatus::Unclear) {
                return Some(step);
            }
            is_plain &= step.reply.status == ReplyStatus::Ok;
            if is_plain {
                whole.reply.actions.append(&mut step.reply.actions);
            }
            self.suppose_arrival(&step.intents);
            whole.unknown_word_at = whole.unknown_word_at.or(step.unknown_word_at);
            discourse = step.discourse;
            self.start += length;
        }
        None
    }

    /// Supposes that a step which names a room ends there, so that a compass word after it can be read.
    fn suppose_arrival(&mut self, intents: &[Intent]) {
        let story = self.resolver.situation.story();
        let named = intents.iter().flat_map(|intent| intent.roles(story)).map(|(_, entity)| entity);
        self.resolver.room = named.filter(|&entity| story.as_room(entity).is_some()).last().or(self.resolver.room);
    }

    fn judge(&self, reading: Reading, length: usize, discourse: &Discourse) -> Understanding {
        let accepting = |message: String| Understanding::saying(ReplyStatus::Ok, message, discourse);
        let refusing = |status: ReplyStatus, why: Refusal| self.refusing(status, &why, discourse);
        match reading {
            Reading::Help => accepting(self.resolver.situation.help()),
            Reading::Scenery { clause, scenery, rest } => {
                let mut understanding = accepting(String::new());
                match rest {
                    Some(rest) => understanding = self.judge(*rest, length, discourse),
                    None => understanding.discourse.note_scenery(clause),
                }
                let lines = scenery.iter().map(|&it| self.resolver.situation.describe(it));
                let lines: Vec<_> = lines.chain([understanding.reply.message]).collect();
                understanding.reply.message = lines.join(" ").trim_end().to_owned();
                understanding
            }
            Reading::TooOpenEnded(why) => refusing(ReplyStatus::Refused, why),
            Reading::NotACommand(why) => self.naming_unknown(refusing(ReplyStatus::Unclear, why), 0..length),
            Reading::Clause(clause, Ok(intents)) => self.understood(accepting(String::new()), clause, intents),
            Reading::Clause(clause, Err(unresolved)) => match unresolved {
                Unresolved::Refused(why, intent) => {
                    let meant = intent.map(|intent| *intent).into_iter().collect();
                    let refused = self.understood(refusing(ReplyStatus::Refused, why), clause, meant);
                    Understanding { intents: Vec::new(), kept: None, ..refused }
                }
                Unresolved::Misfit(why) => refusing(ReplyStatus::Refused, why),
                Unresolved::PronounWithoutAntecedent(pronoun) => {
                    refusing(ReplyStatus::Unclear, Refusal::DanglingPronoun(pronoun))
                }
                Unresolved::Scenery(noun) => refusing(ReplyStatus::Refused, Refusal::SceneryToLookAt(noun)),
                Unresolved::Absent(words) => self.absent(&clause, words, discourse),
                Unresolved::Unanswered(gap) => self.ask(clause, gap, discourse),
            },
        }
    }

    fn refusing(&self, status: ReplyStatus, why: &Refusal, discourse: &Discourse) -> Understanding {
        Understanding::saying(status, self.resolver.situation.word(why), discourse)
    }

    fn understood(&self, mut understanding: Understanding, clause: Clause, intents: Vec<Intent>) -> Understanding {
        let (story, player) = (self.resolver.situation.story(), self.resolver.situation.player());
        understanding.reply.actions = intents.iter().map(|intent| intent.to_act(story, player)).collect();
        understanding.kept = story.language.verbs[clause.verb].keeps.zip(clause.own_words.clone());
        understanding.discourse.note(story, clause, &intents);
        Understanding { intents, ..understanding }
    }

    /// The reply is the verb's own, if it has one. Otherwise it names any word that the story does not know.
    fn absent(&self, clause: &Clause, words: Range<usize>, discourse: &Discourse) -> Understanding {
        let (situation, language) = (self.resolver.situation, &self.resolver.situation.story().language);
        let typed = tokens::written(language, self.tokens[self.start..].get(words.clone()).unwrap_or_default());
        // That another room has such scenery is no reason to deny what this one describes.
        let is_described = matches!(self.tokens[self.start..].get(words.clone()), Some([noun])
            if noun.names(language).is_empty() && !noun.scenery(language).is_empty() && situation.is_described(&noun.typed));
        let why = if is_described { Refusal::OnlyScenery } else { Refusal::Absent };
        let plain = self.refusing(ReplyStatus::Refused, &why(typed.clone()), discourse);
        let mut understanding = self.naming_unknown(plain, words);
        if language.verbs[clause.verb].absent.is_some() && !is_described {
            understanding.reply.status = ReplyStatus::Refused;
            understanding.reply.message = self.resolver.situation.word(&Refusal::AbsentForVerb(clause.verb, typed));
        }
        understanding
    }

    /// If any of these words of the step is unknown, says so instead.
    fn naming_unknown(&self, mut understanding: Understanding, words: Range<usize>) -> Understanding {
        let mut places =
            (self.start + words.start..self.start + words.end).take_while(|&place| place < self.tokens.len());
        understanding.unknown_word_at = places.find(|&place| self.tokens[place].word.is_none());
        if let Some(place) = understanding.unknown_word_at {
            let message = self.resolver.situation.word(&Refusal::UnknownWord(self.tokens[place].typed.clone()));
            understanding.reply = Reply::saying(ReplyStatus::Unclear, message);
            for token in self.tokens[place..].iter().filter(|token| token.word.is_none()) {
                if !understanding.reply.unknown.contains(&token.typed) {
                    understanding.reply.unknown.push(token.typed.clone());
                }
            }
        }
        understanding
    }

    fn ask(&self, clause: Clause, gap: Gap, discourse: &Discourse) -> Understanding {
        let story = self.resolver.situation.story();
        let mut understanding = match &gap {
            &Gap::Missing(slot) => {
                self.refusing(ReplyStatus::Unclear, &Refusal::Incomplete { verb: clause.verb, slot }, discourse)
            }
            Gap::Choice(index, choices) => {
                let mention = &clause.mentions[*index].1;
                let is_noun = mention.candidates.iter().any(|naming| naming.fit == NameFit::Head);
                let which = Refusal::Ambiguous { noun: mention.head.filter(|_| is_noun), choices: choices.clone() };
                let mut understanding = self.refusing(ReplyStatus::Ambiguous, &which, discourse);
                understanding.reply.choices = choices.iter().map(|&choice| story.id_of(choice)).collect();
                understanding
            }
        };
        understanding.discourse.question = Some(Question { clause, gap, rest: Steps::default() });
        understanding
    }
}
