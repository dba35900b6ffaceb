//! Editing a save, and giving it the checksum that it then needs. The fuzzer in `.fuzz/` uses this too.
//!
//! It knows JSON and nothing of what a save holds, so a new field is forged as soon as it is saved.

use callboard_model::stream_key;
use serde_json::{Value, json};

/// How many bytes choose one edit.
pub const EDIT: usize = 8;

pub fn contents(save: &str) -> Value {
    serde_json::from_str(save.lines().nth(1).unwrap()).unwrap()
}

pub fn signed(format: u64, contents: &Value) -> String {
    let body = contents.to_string();
    format!("callboard save {format} {:016x}\n{body}\n", stream_key(&body))
}

/// Some JSON that is ready to be forged many times.
pub struct Original {
    json: Value,
    places: Vec<Vec<String>>,
}

impl Original {
    /// Only what is at the pointer `part`, or within it, will be edited.
    pub fn new(json: &Value, part: &str) -> Self {
        Self { json: json.clone(), places: places(json, part) }
    }

    /// A copy, with the edits that some bytes choose.
    pub fn edited(&self, choices: &[u8]) -> Value {
        let mut json = self.json.clone();
        for choice in choices.chunks_exact(EDIT) {
            let number = |at: usize| usize::from(u16::from_le_bytes([choice[at], choice[at + 1]]));
            let alike = &self.places[number(0) % self.places.len()];
            let other = json.pointer(&alike[number(4) % alike.len()]).cloned().unwrap_or_default();
            if let Some(target) = json.pointer_mut(&alike[number(2) % alike.len()]) {
                change(target, other, choice[6], choice[7]);
            }
        }
        json
    }
}

/// A pointer to every value, gathered by the field that it is, so that a rare field is chosen as often as a common one.
fn places(json: &Value, part: &str) -> Vec<Vec<String>> {
    let mut places = std::collections::BTreeMap::<String, Vec<String>>::new();
    let mut waiting = vec![(json.pointer(part).unwrap(), part.to_owned(), String::new())];
    while let Some((value, pointer, field)) = waiting.pop() {
        match value {
            Value::Array(items) => waiting.extend(
                items.iter().enumerate().map(|(index, item)| (item, format!("{pointer}/{index}"), format!("{field}/"))),
            ),
            Value::Object(fields) => {
                waiting.extend(fields.iter().map(|(key, item)| {
                    (item, format!("{pointer}/{}", key.replace('/', "~1")), format!("{field}/{key}"))
                }))
            }
            _ => {}
        }
        places.entry(field).or_default().push(pointer);
    }
    places.into_values().collect()
}

/// `other` is the same field somewhere else, and so is likely to be let in.
fn change(target: &mut Value, other: Value, how: u8, amount: u8) {
    const WHOLE: [u64; 8] = [0, 255, 65_535, (1 << 31) - 2, (1 << 32) - 2, (1 << 32) - 1, u64::MAX - 1, u64::MAX];
    const FLOATS: [f64; 10] = [0.0, -1.0, 0.5, 1e-300, 999_999.0, -999_999.0, 3e38, -3e38, f64::MAX, f64::MIN];
    const WORDS: [&str; 12] = [
        "",
        "é\u{1b}[2J",
        "#mind",
        "door#1",
        "waiting",
        "open",
        "cueing",
        "done",
        "closed",
        "Player",
        "Host",
        "Walking",
    ];
    let index = usize::from(amount);
    match (&mut *target, how % 8) {
        (_, 0 | 1) => *target = other,
        (_, 2) if amount < 128 => *target = Value::Null,
        (Value::Null, 3) => *target = other,
        (Value::Null, _) => *target = json!(amount % 32),
        (Value::Bool(truth), _) => *truth = !*truth,
        (Value::Number(number), how) => {
            *target = match (number.as_u64(), how) {
                (Some(whole), 2 | 3) => json!(whole.wrapping_add_signed(i64::from(amount % 7) - 3)),
                (Some(_), 4) => json!(WHOLE[index % WHOLE.len()]),
                (None, 2..=5) => json!(FLOATS[index % FLOATS.len()]),
                (_, 6) => json!(amount),
                _ => json!(amount % 16),
            }
        }
        (Value::String(text), 2..=4) => *text = WORDS[index % WORDS.len()].into(),
        (Value::String(text), _) => {
            let mut letters: Vec<_> = text.chars().collect();
            let place = index * letters.len() / 256;
            letters.splice(place..letters.len().min(place + 1), [char::from(b'A' + amount % 26)]);
            *text = letters.into_iter().collect();
        }
        (Value::Array(items), how) if !items.is_empty() => {
            let (place, last) = (index % items.len(), items.len() - 1);
            match how {
                2 | 3 => items.push(items[place].clone()),
                4 => items.truncate(place),
                5 => drop(items.remove(place)),
                _ => items.swap(place, last),
            }
        }
        (Value::Object(fields), 2..=4) if !fields.is_empty() => {
            let key = fields.keys().nth(index % fields.len()).cloned().unwrap_or_default();
            fields.remove(&key);
        }
        _ => *target = other,
    }
}
