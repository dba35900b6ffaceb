//! Following minds, verbs, orders and dialogue to the lines that they call for.

use callboard_model::{
    Body, Change, CharacterId, ConversationId, DialogueLeaf, Expr, Instruction, Kind, Language, Leaf, LineId, OptionId,
    Table, Type, Value, Verb,
};

use super::cases::{Possibilities, Possible};

static ME: Expr = Expr::Local(0);

/// One way in which a line may be called for.
pub struct LineCall<'s> {
    pub line: LineId,
    /// Read with `people` bound, as the line's words are.
    pub speaker: &'s Expr,
    /// Who `me`, `you` and `it` may be.
    pub people: [Possible; 3],
}

pub fn line_calls<'s>(possibilities: &'s Possibilities<'s>) -> Vec<LineCall<'s>> {
    let story = possibilities.story;
    let mut search = Search {
        possibilities,
        followed: story.options.map(|_| Vec::new()),
        calls: story.lines.map(|_| Vec::new()),
        has_dialogue_without_player: false,
    };
    for (who, character) in story.characters.entries() {
        character.mind.into_iter().for_each(|mind| search.call(who, mind, Vec::new()));
        for verb in story.language.verbs.iter().filter(|verb| may_use(possibilities, who, verb)) {
            search.call(who, verb.operator, Vec::new());
        }
    }
    search.follow_orders();
    search.follow_dialogue();
    search.give_out_unused_lines();
    let Search { calls, .. } = search;
    let call =
        |line: LineId| calls[line].iter().cloned().map(move |(speaker, people)| LineCall { line, speaker, people });
    story.lines.ids().flat_map(call).collect()
}

/// Whether a character has a verb, and is a player or might take a player's orders.
fn may_use(possibilities: &Possibilities<'_>, who: CharacterId, verb: &Verb) -> bool {
    let story = possibilities.story;
    let might_obey = |order| {
        let people = [Some(values_of(&story.players)), Some(values_of(&[who]))];
        story.language.verbs[order].refusals.iter().all(|(refused, _)| possibilities.may_be(false, refused, &people))
    };
    story.is_a(who.entity(), verb.by)
        && (story.is_player(who) || story.language.verb_called(Language::ORDER).is_some_and(might_obey))
}

fn values_of(characters: &[CharacterId]) -> Vec<Value> {
    characters.iter().copied().map(Value::of).collect()
}

struct Search<'s> {
    possibilities: &'s Possibilities<'s>,
    /// The bindings with which each operator has been followed.
    followed: Table<OptionId, Vec<Vec<Possible>>>,
    /// The speaker and the people of each call for each line.
    calls: Table<LineId, Vec<(&'s Expr, [Possible; 3])>>,
    has_dialogue_without_player: bool,
}

impl<'s> Search<'s> {
    /// An argument that is unknown, or is not given, may be anything of its parameter's kind.
    fn call(&mut self, who: CharacterId, operator: OptionId, arguments: Vec<Possible>) {
        let mut arguments = arguments.into_iter();
        let mut bindings = vec![Some(values_of(&[who]))];
        for parameter in &self.possibilities.story.options[operator].parameters {
            bindings.push(match (arguments.next().flatten(), parameter.of_type) {
                (None, Type::Entity(kind)) => Some(self.possibilities.members(kind)),
                (argument, _) => argument,
            });
        }
        if !self.followed[operator].contains(&bindings) {
            self.followed[operator].push(bindings.clone());
            self.follow(who, operator, bindings);
        }
    }

    fn follow(&mut self, who: CharacterId, option: OptionId, mut bindings: Vec<Possible>) {
        let possibilities = self.possibilities;
        let option = &possibilities.story.options[option];
        for pick in &option.picks {
            bindings.resize(bindings.len().max(pick.slot + 1), None);
            let mut candidates = possibilities.members(pick.kind);
            candidates.retain(|&candidate| {
                bindings[pick.slot] = Some(vec![candidate]);
                pick.when.iter().all(|when| possibilities.may_be(true, when, &bindings))
            });
            if candidates.is_empty() {
                return;
            }
            bindings[pick.slot] = Some(candidates);
        }
        match &option.body {
            Body::Leaf(leaf) => self.follow_leaf(who, leaf, &bindings),
            Body::Reasoner(_, branches) => {
                // Only `me` is sure to mean the same in a branch, which may have parameters and picks of its own.
                let may_start = |when: &Expr| possibilities.may_be(true, when, &bindings[..1]);
                for branch in
                    branches.iter().filter(|it| possibilities.story.options[it.option].when.iter().all(may_start))
                {
                    match &branch.arguments {
                        Some(arguments) => {
                            let arguments = arguments.iter().map(|it| possibilities.possible(it, &bindings)).collect();
                            self.call(who, branch.option, arguments);
                        }
                        None => self.follow(who, branch.option, bindings.clone()),
                    }
                }
            }
        }
    }

    fn follow_leaf(&mut self, who: CharacterId, leaf: &Leaf, bindings: &[Possible]) {
        let (possibilities, story) = (self.possibilities, self.possibilities.story);
        let possible = |expr: &Expr| possibilities.possible(expr, bindings);
        let nobody = || Some(vec![Value::NOBODY]);
        match leaf {
            Leaf::Say { line, to, about } => {
                for line in possible(line).into_iter().flatten().filter_map(|it| it.id_within(story.lines.len())) {
                    self.say(line, who, possible(to), possible(about));
                }
            }
            Leaf::Gossip { to } => {
                for line in story.facts.iter().filter_map(|fact| fact.gossip) {
                    self.say(line, who, possible(to), nobody());
                }
            }
            Leaf::Talk { partner, conversation } => {
                let named = possible(conversation).into_iter().flatten();
                let partners = possibilities.characters_among(possible(partner).as_deref());
                for conversation in named.filter_map(|it| it.id_within(story.conversations.len())) {
                    partners.iter().for_each(|&partner| self.talk(conversation, [who, partner]));
                }
            }
            Leaf::Dialogue(DialogueLeaf::Play { other, .. }) if !story.is_player(who) => {
                let others = possibilities.characters_among(possible(other).as_deref());
                self.has_dialogue_without_player |= others.iter().any(|&other| !story.is_player(other));
            }
            _ => {}
        }
    }

    fn talk(&mut self, conversation: ConversationId, pair: [CharacterId; 2]) {
        let turns = &self.possibilities.story.conversations[conversation].turns;
        for (turn, &line) in turns.iter().enumerate().filter(|_| pair[0] != pair[1]) {
            self.say(line, pair[turn % 2], Some(values_of(&[pair[1 - turn % 2]])), Some(vec![Value::NOBODY]));
        }
    }

    /// Nobody is taken to speak to themselves, unless there is nobody else that it could be.
    fn say(&mut self, line: LineId, who: CharacterId, to: Possible, about: Possible) {
        let mut to = to.unwrap_or_else(|| self.possibilities.members(Kind::CHARACTER));
        if to.len() > 1 {
            to.retain(|&listener| listener != Value::of(who));
        }
        let people = [Some(values_of(&[who])), Some(to), about];
        if self.calls[line].iter().all(|(_, noted)| *noted != people) {
            self.calls[line].push((&ME, people));
        }
    }

    fn follow_orders(&mut self) {
        let possibilities = self.possibilities;
        for effect in possibilities.story.effects() {
            let Change::Direct { operator, .. } = effect.change else { continue };
            let arguments: Vec<_> = effect.arguments.iter().map(|it| possibilities.possible(it, &[])).collect();
            for who in possibilities.characters_among(arguments[0].as_deref()) {
                self.call(who, operator, arguments[1..].to_vec());
            }
        }
    }

    /// In a dialogue a player is always `you`.
    fn follow_dialogue(&mut self) {
        let story = self.possibilities.story;
        let cast = values_of(&self.possibilities.characters_among(None));
        let mut listeners = values_of(&story.players);
        if self.has_dialogue_without_player {
            listeners.extend(&cast);
        }
        for instruction in story.yarn.instructions.iter() {
            if let Instruction::Say { line, speaker: Some(speaker) } = instruction {
                self.calls[*line].push((speaker, [Some(cast.clone()), Some(listeners.clone()), None]));
            }
        }
    }

    /// A host can order anyone to say a line for which the story itself never calls.
    fn give_out_unused_lines(&mut self) {
        for (id, line) in self.possibilities.story.lines.entries() {
            if self.calls[id].is_empty() && line.yarn.is_none() && !line.origin.is_standard() {
                self.possibilities.characters_among(None).into_iter().for_each(|who| self.say(id, who, None, None));
            }
        }
    }
}
