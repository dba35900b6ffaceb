//! Effects, which write.

use callboard_model::{
    Bindings, Change, EntityId, Expr, FactId, Giver, Kind, KindId, LoopDetails, Lure, Order, Property, PropertyId,
    RoleId, SignalId, Value, events,
};

use crate::{Audience, Detail, Locals, Message, Scene, World};

impl World<'_> {
    /// Runs effects that the writer may have left out.
    #[inline(always)]
    pub fn run_any(&mut self, effects: Option<&Expr>, values: &[Value]) {
        if let Some(effects) = effects {
            self.run(effects, &mut Locals::of(values));
        }
    }

    /// Runs effects, naming `giver` as the giver of any orders among them.
    pub fn run_for(&mut self, giver: Giver, effects: Option<&Expr>, values: &[Value]) {
        let outer = std::mem::replace(&mut self.giver, giver);
        self.run_any(effects, values);
        self.giver = outer;
    }

    pub fn run(&mut self, statement: &Expr, locals: &mut Locals) {
        match statement {
            Expr::Block(statements) => statements.iter().for_each(|statement| self.run(statement, locals)),
            Expr::If(parts) => {
                let branch = if self.scene().holds(&parts[0], locals) { &parts[1] } else { &parts[2] };
                self.run(branch, locals);
            }
            Expr::For { slot, kind, body, details } => self.run_loop(*slot, *kind, body, details, locals),
            Expr::Effect(effect) => {
                let arguments = self.scene().arguments(&effect.arguments, locals);
                self.change(effect.change, arguments, locals);
            }
            _ => {
                self.scene().evaluate(statement, locals);
            }
        }
    }

    fn run_loop(&mut self, slot: usize, kind: KindId, body: &Expr, details: &LoopDetails, locals: &mut Locals) {
        let members = &self.story.kinds[kind].members;
        if !self.scene().may_loop(details, members.len()) {
            return;
        }
        for &member in members {
            if self.scene().passes_precheck(details.precheck.as_ref(), member) {
                locals.0[slot] = Value::of(member);
                let backlog = self.workspace.backlog();
                self.run(body, locals);
                let caused = self.workspace.backlog() - backlog;
                if caused > 0 && !self.scene().may_go_on_after(details, caused) {
                    return;
                }
            }
        }
    }

    /// Carries out one built-in effect. An effect on nobody does nothing, and gives None.
    fn change(&mut self, change: Change, arguments: Bindings, locals: &mut Locals) -> Option<()> {
        let [first, second, third, ..] = arguments;
        let scene = self.scene();
        // The first argument as a character, and all three as entities. Each effect uses those that it takes.
        let who = scene.character(first);
        let [one, other, last] = [first, second, third].map(|argument| scene.entity(argument));
        match change {
            Change::SetProperty(property) => self.set_property(one?, property, second),
            Change::SetVariable(variable) => self.set_variable(variable, first, locals),
            Change::Cast(role) => self.cast(role, one),
            Change::Direct { operator, urgent } => {
                let order = Order { operator, bindings: arguments, urgent, giver: self.giver, given: self.state.now };
                self.send(who?, Message::Order(order));
            }
            Change::Release => self.send(who?, Message::Release(None)),
            Change::Tip => {
                self.send(self.scene().character(second)?, Message::Tip { by: who?, number: third.0 as usize })
            }
            Change::Raise => self.state.signals[first.id::<SignalId>()].pending = true,

            Change::Learn => self.learn(who?, second.id(), last),
            Change::Forget => self.state.beliefs[(who?, second.id::<FactId>())] = None,
            Change::Locate => self.locate(who?, other?),
            Change::Reveal => {
                let entity = &self.story.entities[other?];
                for &fact in entity.shows.iter().chain(&entity.reveals) {
                    self.learn(who?, fact, other);
                }
            }
            Change::Entice => {
                self.state.bodies[who?].lure = Some(Lure { toward: other?, since: self.state.now });
                self.state.bodies[who?].nudged = Some(self.state.now);
                self.workspace.focus.admit(who?);
                self.wake(who?);
                self.narrate(Audience::Only(who?), other, |scene| scene.render(third.id(), locals));
            }
            Change::ForgetLure => self.state.bodies[who?].lure = None,

            Change::JoinGroup => self.join_group(who?, self.scene().character(second)?),
            Change::LeaveGroup => self.leave_group(who?),
            Change::MoveTo => self.move_by_script(one?, other?),
            Change::Give => self.give(one?, other?),
            Change::Drop => self.put_down(one?),
            Change::Remove => self.remove(one?),

            Change::Narrate => self.narrate(Audience::Everyone, None, |scene| scene.render(first.id(), locals)),
            Change::Tell => self.narrate(Audience::Only(who?), None, |scene| scene.render(second.id(), locals)),
            Change::Show => self.narrate(Audience::Seeing(one?), None, |scene| scene.render(second.id(), locals)),
            Change::Describe => {
                let target = other?;
                self.narrate(Audience::Only(who?), None, |scene| scene.description(target));
            }
            Change::ListHeld => {
                let (who, holder) = (who?, other?);
                self.narrate(Audience::Only(who), None, |scene| scene.holdings(who, holder).join(" "));
                self.look_at_scenery(who);
            }
            Change::Look => self.look(who?),
        }
        Some(())
    }

    pub fn set_property(&mut self, owner: EntityId, property: PropertyId, value: Value) {
        let Value(value) = value.finite();
        let is_drive = self.story.drives.iter().any(|it| it.property == property);
        let value = Value(if is_drive { value.clamp(0.0, 1.0) } else { value });
        let before = std::mem::replace(&mut self.state.values[(owner, property)], value);
        if (property == Property::OPEN || property == Property::LOCKED) && before != value {
            self.report_door(owner);
        }
        if property == Property::LOCKED || property == Property::SOLID {
            self.note_obstacles();
        }
    }

    /// A story may give `open` to other kinds, such as a chest, and those have no event.
    fn report_door(&mut self, door: EntityId) {
        if self.story.is_a(door, Kind::DOOR) {
            self.emit(Audience::Seeing(door), |scene| events::Door {
                id: scene.story.id_of(door),
                open: scene.flag(door, Property::OPEN),
                locked: scene.flag(door, Property::LOCKED),
            });
        }
    }

    pub fn cast(&mut self, role: RoleId, holder: Option<EntityId>) {
        if std::mem::replace(&mut self.state.cast[role].holder, holder) != holder {
            self.emit(Audience::Nobody, |scene| events::Cast {
                role: scene.story.roles[role].id.clone(),
                who: holder.map(|holder| scene.story.id_of(holder)),
            });
        }
    }

    /// Reports words for an audience. Words that nobody reads are not an event, unless the story has no players.
    pub(crate) fn narrate(
        &mut self,
        audience: Audience,
        toward: Option<EntityId>,
        write: impl FnOnce(Scene<'_>) -> String,
    ) {
        if self.detail != Detail::Live {
            return;
        }
        let witnesses = self.witnesses(audience);
        if witnesses.is_empty() && !self.story.players.is_empty() {
            return;
        }
        let text = write(self.scene());
        if !text.is_empty() {
            let toward = toward.map(|toward| self.story.id_of(toward));
            self.record(events::Narration::plain(text, toward).into(), witnesses);
        }
    }
}
