//! The story's variables as the exercise's data, both ways.

use std::collections::BTreeMap;
use std::time::Duration;

use callboard_model::{DisMapping, Type};
use callboard_runtime::{Drama, Input, Value};

use crate::published::HEARTBEAT;
use crate::wire::{Datum, Id, Sender};

const EVERYONE: Id = [u16::MAX; 3];

#[derive(Debug, Default)]
pub struct Variables {
    /// What the exercise was last told, and when.
    told: Option<(Vec<Datum>, Duration)>,
    /// The value of each datum in the last Data packet to have it.
    reported: BTreeMap<u32, f64>,
}

impl Variables {
    /// Sends them all when any has changed, and at each heartbeat.
    pub fn publish(&mut self, drama: &Drama, mapping: &DisMapping, sender: &mut Sender, now: Duration) {
        let data = values(drama, mapping);
        if self.told.as_ref().is_none_or(|(told, when)| *told != data || now >= *when + HEARTBEAT) {
            sender.data(mapping, EVERYONE, 0, &data, now);
            self.told = Some((data, now));
        }
    }

    /// Has them all sent afresh.
    pub fn forget(&mut self) {
        self.told = None;
    }

    /// Remembers a Data packet's value, and gives whether it differs from the last. A station that keeps reporting one
    /// value has asked for it only once.
    pub fn note_report(&mut self, (id, value): Datum) -> bool {
        self.reported.insert(id, value) != Some(value)
    }
}

pub fn values(drama: &Drama, mapping: &DisMapping) -> Vec<Datum> {
    let variables = &drama.scene().state.variables;
    mapping.data.iter().map(|&(variable, id)| (id, variables[variable].0)).collect()
}

pub fn is_mapped(mapping: &DisMapping, id: u32) -> bool {
    mapping.data.iter().any(|&(_, own)| own == id)
}

/// None if the variable has that value already.
pub fn setting(drama: &Drama, mapping: &DisMapping, (id, number): Datum) -> Option<Input> {
    let scene = drama.scene();
    let &(variable, _) = mapping.data.iter().find(|&&(_, own)| own == id)?;
    let value = match scene.story.variables[variable].of_type {
        Type::Truth => Value::from(number != 0.0),
        _ if f64::from(number as i32) == number => Value::from(number as i32),
        _ => Value::from(number),
    };
    let name = scene.story.variables[variable].id.clone();
    (drama.get(&name).ok()? != value).then_some(Input::Set { name, value })
}
