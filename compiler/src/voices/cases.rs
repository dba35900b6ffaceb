//! Reading expressions and texts with no state, once for each way that what is not yet known could turn out.

use callboard_model::{
    CharacterId, EntityId, Expr, Id, KindId, LOCAL_LIMIT, Part, Phrase, PropertyId, Query, RoleId, Start, Story, Table,
    TextId, Value, push_name,
};

/// The most cases that are tried for one question.
const CASE_LIMIT: usize = 2_048;

/// The values that something may have. None if it could be anything.
pub type Possible = Option<Vec<Value>>;

/// A story, and which of its properties can change.
pub struct Possibilities<'s> {
    pub story: &'s Story,
    can_change: Table<PropertyId, bool>,
}

impl<'s> Possibilities<'s> {
    pub fn of(story: &'s Story) -> Self {
        Self { story, can_change: story.changeable_properties() }
    }

    /// What `read` gives in each case. If there are too many cases, the last item is None.
    pub fn cases<T>(
        &self,
        bindings: &[Possible],
        read: impl Fn(&mut Case<'_>) -> T,
    ) -> impl Iterator<Item = Option<T>> {
        let mut next_forks = Some(Vec::new());
        (0..=CASE_LIMIT).map_while(move |count| {
            let forks = next_forks.take()?;
            let locals = [None; LOCAL_LIMIT];
            let mut case =
                Case { possibilities: self, bindings, locals, roles: Vec::new(), forks, forks_met: 0, depth: 0 };
            let result = read(&mut case);
            next_forks = following(case.forks);
            Some((count < CASE_LIMIT).then_some(result))
        })
    }

    pub fn possible(&self, expr: &Expr, bindings: &[Possible]) -> Possible {
        if let Expr::Local(slot) = expr {
            return bindings.get(*slot)?.clone();
        }
        let mut values: Vec<_> =
            self.cases(bindings, |case| case.value(expr)).map(Option::flatten).collect::<Option<_>>()?;
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        values.dedup();
        Some(values)
    }

    /// Whether a condition could come out as `truth`.
    pub fn may_be(&self, truth: bool, condition: &Expr, bindings: &[Possible]) -> bool {
        let mut values = self.cases(bindings, |case| case.value(condition)).map(Option::flatten);
        values.any(|value| value.is_none_or(|value| value.is_true() == truth))
    }

    pub fn members(&self, kind: KindId) -> Vec<Value> {
        self.story.entities.ids().filter(|&entity| self.story.is_a(entity, kind)).map(Value::of).collect()
    }

    /// The characters among some values. If those could be anything, it is everyone but the players.
    pub fn characters_among(&self, values: Option<&[Value]>) -> Vec<CharacterId> {
        let story = self.story;
        match values {
            Some(values) => values.iter().filter_map(|value| value.id_within(story.characters.len())).collect(),
            None => story.characters.ids().filter(|&who| !story.is_player(who)).collect(),
        }
    }
}

/// A point at which a case goes one of several ways.
#[derive(Clone, Copy)]
struct Fork {
    taken: usize,
    ways: usize,
}

/// The forks of the next case, which takes another way at the last fork that has one left.
fn following(mut forks: Vec<Fork>) -> Option<Vec<Fork>> {
    forks.truncate(forks.iter().rposition(|fork| fork.taken + 1 < fork.ways)? + 1);
    forks.last_mut()?.taken += 1;
    Some(forks)
}

/// One way that things could be. A binding or a role is settled when it is first read, and then stays so.
pub struct Case<'a> {
    possibilities: &'a Possibilities<'a>,
    bindings: &'a [Possible],
    /// Each local that is settled, with its value if that is known.
    locals: [Option<Option<Value>>; LOCAL_LIMIT],
    roles: Vec<(RoleId, Option<Value>)>,
    forks: Vec<Fork>,
    forks_met: usize,
    /// How many texts are being read, one inside another.
    depth: usize,
}

impl Case<'_> {
    fn one_of<T: Copy>(&mut self, ways: &[T]) -> Option<T> {
        if self.forks_met == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways: ways.len() });
        }
        self.forks_met += 1;
        ways.get(self.forks[self.forks_met - 1].taken).copied()
    }

    /// None if only play can tell.
    pub fn value(&mut self, expr: &Expr) -> Option<Value> {
        let story = self.possibilities.story;
        match expr {
            Expr::Constant(value) => Some(*value),
            Expr::Local(slot) => self.local(*slot),
            Expr::Role(role) => self.holder(*role),
            Expr::Property(owner, property) if !self.possibilities.can_change[*property] => {
                Some(story.starting_values[(self.entity(owner)?, *property)])
            }
            Expr::Not(condition) => Some((!self.value(condition)?.is_true()).into()),
            Expr::Binary(operation, operands) => {
                Some(operation.apply(self.value(&operands[0])?, self.value(&operands[1])?))
            }
            Expr::All(conditions) => self.decided_by(false, conditions),
            Expr::Any(conditions) => self.decided_by(true, conditions),
            Expr::If(parts) => {
                let holds = self.value(&parts[0]).map(Value::is_true).or_else(|| self.one_of(&[true, false]))?;
                self.value(&parts[if holds { 1 } else { 2 }])
            }
            Expr::Block(statements) => statements.iter().fold(None, |_, statement| self.value(statement)),
            Expr::SetLocal(slot, value) => {
                self.locals[*slot] = Some(self.value(value));
                None
            }
            Expr::For { body, .. } => {
                body.walk(&mut |part| {
                    if let Expr::SetLocal(slot, _) = part {
                        self.locals[*slot] = Some(None);
                    }
                });
                None
            }
            Expr::Query(Query::IsA, parts) => {
                Some(story.is_a(self.entity(&parts[0])?, self.value(&parts[1])?.id()).into())
            }
            Expr::Query(Query::RoomOf, parts) => {
                let thing = self.entity(&parts[0])?;
                self.room_of(thing)
            }
            Expr::Query(Query::IsPlural, parts) => Some(story.entities[self.entity(&parts[0])?].is_plural.into()),
            _ => None,
        }
    }

    fn entity(&mut self, expr: &Expr) -> Option<EntityId> {
        self.value(expr)?.id_within(self.possibilities.story.entities.len())
    }

    /// Most things stay where they start. One that could be moved may also be somewhere unknown.
    fn room_of(&mut self, thing: EntityId) -> Option<Value> {
        let story = self.possibilities.story;
        let Start::At(cell) = story.entities[thing].starts else { return None };
        let has_stayed =
            story.as_character(thing).is_none() && (story.is_fixed(thing) || self.one_of(&[true, false])?);
        Some(Value::of(story.room_entity(story.map.cells[cell].room.filter(|_| has_stayed)?)))
    }

    fn local(&mut self, slot: usize) -> Option<Value> {
        if self.locals[slot].is_none() {
            let possible = self.bindings.get(slot).and_then(Option::as_deref);
            self.locals[slot] = Some(possible.and_then(|values| self.one_of(values)));
        }
        self.locals[slot].flatten()
    }

    fn holder(&mut self, role: RoleId) -> Option<Value> {
        if let Some(&(_, holder)) = self.roles.iter().find(|(settled, _)| *settled == role) {
            return holder;
        }
        let holder = self.one_of(&self.possibilities.members(self.possibilities.story.roles[role].kind));
        self.roles.push((role, holder));
        holder
    }

    /// The value of conditions of which any one that comes out as `decisive` decides the whole.
    fn decided_by(&mut self, decisive: bool, conditions: &[Expr]) -> Option<Value> {
        let mut are_all_known = true;
        for condition in conditions {
            match self.value(condition) {
                Some(value) if value.is_true() == decisive => return Some(decisive.into()),
                value => are_all_known &= value.is_some(),
            }
        }
        are_all_known.then_some((!decisive).into())
    }

    /// A text as play would give it. None if only play can tell.
    pub fn words(&mut self, text: TextId) -> Option<String> {
        let mut words = String::new();
        self.write(text, &mut words)?;
        Some(words)
    }

    /// It must agree with `Scene::write`, since a recording is found by its words.
    fn write(&mut self, text: TextId, words: &mut String) -> Option<()> {
        let story = self.possibilities.story;
        let phrases = &story.phrases;
        let template = story.texts.get(text.index()).filter(|_| self.depth < LOCAL_LIMIT)?;
        self.depth += 1;
        for part in &template.parts {
            match part {
                Part::Words(plain) => words.push_str(plain),
                Part::Name(expr) | Part::Pronoun(expr, _) => {
                    let entity: Option<EntityId> = self.value(expr)?.id_within(story.entities.len());
                    let name = match (entity.map(|entity| &story.entities[entity]), part) {
                        (None, _) => phrases.word(Phrase::Nobody),
                        (Some(entity), Part::Pronoun(_, case)) => phrases.pronoun(entity.noun(), *case),
                        (Some(entity), _) => entity.original_name.clone(),
                    };
                    push_name(words, &name);
                }
                Part::Number(expr) => words.push_str(&phrases.number(self.value(expr)?.finite().0)),
                Part::Formatted(expr, format) => {
                    push_name(words, &phrases.formatted(self.value(expr)?.finite().0, *format));
                }
                Part::Text(expr) => {
                    let inner = self.value(expr)?.id();
                    self.write(inner, words)?;
                }
                _ => return None,
            }
        }
        self.depth -= 1;
        Some(())
    }
}
