//! A page's methods in a story that has a player.

use callboard_model::{Act, Event, Seconds, Ticks, Vector};
use callboard_protocol::envelope::Fault;
use callboard_protocol::{Parameters, object};
use callboard_runtime::narration::Paragraph;
use callboard_runtime::{Drama, Error, layer_of};
use serde_json::Value;

use super::panel;
use super::person::{Person, no_such_method};
use super::saves::NamedSaves;
use crate::click_to_walk::ClickToWalk;
use crate::session::PlaySession;
use crate::typed_line::TypedLine;

/// The most ticks of a walk that are skipped at once.
const LONGEST_WALK: usize = 1_200;

pub struct Player {
    session: PlaySession,
    saves: NamedSaves,
    /// The walk that a click has sent them on.
    walk: Option<ClickToWalk>,
}

impl Player {
    pub fn new(drama: Drama) -> Result<Self, Error> {
        let saves = NamedSaves::default();
        Ok(Self { session: PlaySession::on_a_page(drama, saves.clone())?, saves, walk: None })
    }

    fn tick(&mut self) -> Result<Vec<Event>, Error> {
        if let Some(walk) = self.walk.take() {
            self.walk = self.session.keep_walking(&walk)?.then_some(walk);
        }
        self.session.pass(Ticks(1).seconds())
    }

    /// Skips to the end of any walk, and of the turn.
    fn finish(&mut self) -> Result<(), Error> {
        for _ in 0..LONGEST_WALK {
            if self.walk.is_none() {
                break;
            }
            self.tick()?;
        }
        self.session.skip_turn().map(drop)
    }

    fn walk_to(&mut self, [x, y, z]: [f64; 3]) -> Result<(), Error> {
        let map = &self.session.drama().story().compiled().map;
        let layer = map.cell_at(Vector { x, y, z }).map_or(0, |cell| layer_of(map, cell));
        self.walk = self.session.begin_walk([x, y], layer)?;
        Ok(())
    }

    /// Any command but a question takes the place of a walk.
    fn give(&mut self, method: &str, given: &mut Parameters) -> Result<(), Fault> {
        let walk = self.walk.take();
        match method {
            "enter" => {
                let text: String = given.required("text")?;
                self.walk = walk.filter(|_| matches!(self.session.read(&text), TypedLine::Question(_)));
                self.session.enter(&text)?;
            }
            "hear" => self.session.hear(&given.required::<Vec<String>>("hypotheses")?)?,
            "act" => drop(self.session.act(&given.required::<Act>("act")?)?),
            "choose" => self.session.choose(given.required("number")?),
            "walk" => self.walk_to([given.required("x")?, given.required("y")?, given.required("z")?])?,
            "restore" => {
                let name: String = given.required("name")?;
                self.saves.restore_once(&name, given.required("game")?, || self.session.restore(&name));
            }
            _ => return Err(no_such_method(method)),
        }
        Ok(())
    }
}

impl Person for Player {
    fn drama(&self) -> &Drama {
        self.session.drama()
    }

    fn who(&self) -> Option<&str> {
        Some(self.session.who())
    }

    fn log(&self) -> &[Paragraph] {
        self.session.log()
    }

    fn call(&mut self, method: &str, given: &mut Parameters) -> Result<Vec<Event>, Fault> {
        match method {
            "look" | "tick" => {}
            "finish" => self.finish()?,
            _ if self.session.has_ended() && method == "walk" => {}
            _ => self.give(method, given)?,
        }
        let mut events = if method == "tick" { self.tick()? } else { self.session.pass(Seconds(0.0))? };
        events.retain(|event| event.witnesses.iter().any(|witness| witness == self.session.who()));
        Ok(events)
    }

    fn is_in_mid_turn(&mut self) -> bool {
        !self.session.has_ended() && (self.walk.is_some() || self.session.player().is_in_mid_turn())
    }

    fn panel(&mut self) -> Value {
        let view = self.session.player().view();
        panel::of(self.session.drama().story(), &view)
    }

    fn completions(&mut self, typed: &str) -> Vec<String> {
        self.session.completions(typed)
    }

    fn kept(&self) -> Value {
        object([("game", self.session.saved_game().into()), ("saves", self.saves.to_json())])
    }

    fn resume(&mut self, kept: &Value) -> Result<(), Error> {
        self.saves.fill(&kept["saves"]);
        self.session.resume(kept["game"].as_str().unwrap_or_default())
    }
}
