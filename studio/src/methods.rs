//! The methods that the instructor can call: the studio's own, and every one of the protocol's.

use callboard_protocol::envelope::Fault;
use callboard_protocol::{Call, Parameters, player_id};
use callboard_runtime::{Attendance, Input, Seconds};
use serde_json::{Value, json};

use crate::clock::SPEEDS;
use crate::command_box;
use crate::seats::calls;
use crate::seats::register::{Register, Seat};
use crate::session::Session;
use crate::timeline::ticks;

/// One socket's use of the session.
pub struct Caller<'a, 's> {
    pub session: &'a mut Session<'s>,
    pub seat: &'a Seat,
    pub register: &'a Register,
    /// It has asked for frames.
    pub is_watching: bool,
}

impl Caller<'_, '_> {
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, Fault> {
        let session = &mut *self.session;
        let given = &mut Parameters::new(params);
        match method {
            "studio.watch" => self.is_watching = true,
            _ if *self.seat != Seat::Instructor => return calls::call(session, self.seat, method, given),
            "studio.seats" => {
                let seats = self.register.links(session.timeline.drama().story()).map_err(Fault::invalid)?;
                return Ok(json!({"classroom": self.register.is_classroom(), "seats": seats}));
            }
            "studio.pace" => pace(session, given.optional("playing")?, given.optional("speed")?)?,
            "studio.seek" => session.seek(ticks(Seconds(given.required("t")?))),
            "studio.restart" => restart(session, given)?,
            "studio.walk" => {
                let spot = [given.required("x")?, given.required("y")?];
                let layer = given.optional("layer")?.unwrap_or_default();
                let who = player_id(session.timeline.drama(), given.optional("who")?)?;
                return session.walk(who, spot, layer);
            }
            "studio.type" => {
                let text: String = given.required("text")?;
                let who = player_id(session.timeline.drama(), given.optional("who")?)?;
                return command_box::enter(session, &who, text.trim());
            }
            "studio.inspect" => return Ok(json!(session.timeline.drama().inspect(&given.required::<String>("id")?)?)),
            _ => {
                return match callboard_protocol::read(session.timeline.drama_to_ask(), method, given)? {
                    Call::Answered(answer) => Ok(answer),
                    Call::Step(time) => step(session, time),
                    Call::Input(input) => Ok(json!(session.give(input)?)),
                };
            }
        }
        Ok(json!({}))
    }
}

fn step(session: &mut Session<'_>, time: Seconds) -> Result<Value, Fault> {
    const DAY: f64 = 86_400.0;
    if !(0.0..=DAY).contains(&time.0) {
        return Err(Fault::invalid(format!("a step must be from 0 to {DAY} seconds")));
    }
    let events = session.step(time);
    Ok(callboard_protocol::stepped(session.timeline.drama(), &events))
}

fn pace(session: &mut Session<'_>, playing: Option<bool>, speed: Option<f64>) -> Result<(), Fault> {
    if speed.is_some_and(|speed| !SPEEDS.contains(&speed)) {
        return Err(Fault::invalid(format!("a speed must be from {} to {}", SPEEDS.start(), SPEEDS.end())));
    }
    session.pace(playing, speed);
    Ok(())
}

fn restart(session: &mut Session<'_>, given: &mut Parameters) -> Result<(), Fault> {
    let drama = session.timeline.drama();
    let seed = given.optional("seed")?.unwrap_or(drama.seed());
    let director = given.optional::<String>("director")?.map_or(Ok(drama.director()), |name| name.parse());
    let attendance = match given.optional("simulated")? {
        Some(true) => Attendance::Person,
        Some(false) => Attendance::Host,
        None => drama.attendance(),
    };
    session.give(Input::Reset { seed, director: director.map_err(Fault::invalid)?, attendance, dropped: 0 })?;
    Ok(())
}
