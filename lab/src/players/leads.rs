//! The seeker's leads: what it has yet to follow up, and which thoughts it has pushed.

use std::collections::BTreeSet;

use callboard_runtime::{Act, FactView, View};

use super::memory::Memory;
use super::offers::{self, EXAMINE, FOLLOW, GO, offered};
use crate::luck::Luck;

#[derive(Clone, Debug, Default)]
pub struct Leads {
    /// The facts that have been searched for leads.
    read: BTreeSet<String>,
    /// The entities that those facts name, the freshest last.
    leads: Vec<Lead>,
    /// Each possessed, with a thought of theirs.
    pushed: BTreeSet<(String, String)>,
}

#[derive(Clone, Debug)]
struct Lead {
    entity: String,
    /// It makes one journey, and gives the lead up if that does not bring it there.
    has_set_out: bool,
}

impl Leads {
    /// Goes to whatever the latest fact names, and does to it what it has done least.
    pub fn follow_up<'a>(&mut self, view: &'a View, memory: &Memory, luck: &mut Luck) -> Option<&'a Act> {
        for fact in view.facts.iter().filter(|fact| self.read.insert(fact.id.clone())) {
            for entity in named_in(fact, view) {
                self.leads.retain(|lead| lead.entity != entity);
                self.leads.push(Lead { entity: entity.to_owned(), has_set_out: false });
            }
        }
        while let Some(Lead { entity, has_set_out }) = self.leads.pop() {
            let Some(known) = view.known.iter().find(|known| known.id == entity) else { continue };
            let place = if known.kind == "room" { Some(&known.id) } else { known.room.as_ref() };
            let journey = place.filter(|_| !known.in_sight && !has_set_out).and_then(|room| offered(view, GO, room));
            if journey.is_some() {
                self.leads.push(Lead { entity, has_set_out: true });
                return journey;
            }
            let plain = match known.kind.as_str() {
                "character" => offered(view, FOLLOW, &entity),
                "thing" if !memory.has_examined(&entity) => offered(view, EXAMINE, &entity),
                _ => None,
            };
            let uses = offers::novelties(view).filter(|act| offers::is_about(act, &entity)).chain(plain);
            if let Some(act) = luck.least(uses.filter(|_| known.in_sight), |act| memory.uses(act)) {
                return Some(act);
            }
        }
        None
    }

    /// Inside someone, pushes a thought that can be tipped and that it has not pushed before. The verb for a
    /// numbered thought is the one that ends in its number.
    pub fn push_a_thought<'a>(&mut self, view: &'a View, luck: &mut Luck) -> Option<&'a Act> {
        let possessed = view.possessed.as_ref()?;
        let pushes = possessed.thoughts.iter().zip(1..).filter_map(|(thought, number)| {
            let key = (possessed.id.clone(), thought.text.clone());
            let act = offers::novelties(view).find(|act| number_of(act) == Some(number))?;
            (thought.can_tip && !thought.running && !self.pushed.contains(&key)).then_some((key, act))
        });
        let (key, act) = luck.any(pushes)?;
        self.pushed.insert(key);
        Some(act)
    }
}

/// One of the story's own verbs, on what is in sight or, if it takes no object, in front of someone. It tries each
/// once, and goes round again each time that it has learned a few more things.
pub fn try_something<'a>(view: &'a View, memory: &Memory, luck: &mut Luck) -> Option<&'a Act> {
    const FACTS_A_ROUND: usize = 2;
    let is_in_sight = |id: &String| view.known.iter().any(|known| known.id == *id && known.in_sight);
    let is_apt = |act: &&Act| {
        let has_occasion = if act.roles.is_empty() {
            number_of(act).is_none() && offers::company(view).next().is_some()
        } else {
            act.roles.values().all(is_in_sight)
        };
        has_occasion && memory.uses(act) as usize <= view.facts.len() / FACTS_A_ROUND
    };
    luck.least(offers::novelties(view).filter(is_apt), |act| memory.uses(act))
}

fn number_of(act: &Act) -> Option<usize> {
    act.verb.rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok().filter(|_| act.roles.is_empty())
}

/// The known entities whose names are among a fact's words.
fn named_in<'a>(fact: &FactView, view: &'a View) -> impl Iterator<Item = &'a str> + use<'a> {
    let text = words(&fact.text);
    let is_named = move |name: &str| !name.is_empty() && text.contains(&words(name));
    let named = view.known.iter().filter(move |known| is_named(without_article(&known.name)));
    named.map(|known| known.id.as_str())
}

fn without_article(name: &str) -> &str {
    ["the ", "a ", "an ", "your "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name)
}

/// In lower case, with a space on each side of each word, so that only whole words match.
fn words(text: &str) -> String {
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}
