//! Who has seen whom, in few bytes.
//!
//! Each sighting is guessed, and only how it differs from the guess is written. A director's copy of the state is
//! guessed to be as the present is. In the present, one character is guessed to have seen another when and where the
//! other saw them.
//!
//! Unpacked, the bytes are a mask for each sighting, row by row, with a bit for each of its [`FIELDS`] that differs.
//! Then come the differences, field by field, as signed LEB128 numbers in zigzag form.

use callboard_model::{Id, Matrix, RoomId, Sighting, SightingMatrix, Ticks};

use super::packing::Packed;
use super::{Forgery, ensure};

/// When, where, how familiar, and a bit each for whether in sight and whether described.
const FIELDS: usize = 4;

#[derive(Clone, Copy)]
pub struct Shape {
    pub cast: usize,
    pub entities: usize,
}

pub fn pack(sightings: &SightingMatrix, shape: Shape, present: Option<&SightingMatrix>) -> Packed {
    let (sightings, present) = (sightings.values(), present.map(Matrix::values));
    let mut masks = vec![0; sightings.len()];
    let mut differences: [Vec<u8>; FIELDS] = Default::default();
    for (index, sighting) in sightings.iter().enumerate() {
        let guess = guess(index, shape, sightings, present);
        if *sighting == guess {
            continue;
        }
        let (actual, guess) = (numbers(sighting), numbers(&guess));
        for field in (0..FIELDS).filter(|&field| actual[field] != guess[field]) {
            masks[index] |= 1 << field;
            write_number(&mut differences[field], actual[field] - guess[field]);
        }
    }
    masks.extend(differences.concat());
    Packed::of(&masks)
}

/// The rooms in what it gives have yet to be checked.
pub fn unpack(
    packed: &Packed,
    shape: Shape,
    present: Option<&SightingMatrix>,
    limit: usize,
) -> Result<SightingMatrix, Forgery> {
    let bytes = packed.unpack(limit)?;
    ensure(shape.cast <= shape.entities, "sightings")?;
    read(&bytes, shape, present.map(Matrix::values)).ok_or(Forgery("sightings"))
}

fn read(bytes: &[u8], shape: Shape, present: Option<&[Sighting]>) -> Option<SightingMatrix> {
    let (masks, mut rest) = bytes.split_at_checked(shape.cast.checked_mul(shape.entities)?)?;
    let mut differences = [rest; FIELDS];
    for (field, start) in differences.iter_mut().enumerate() {
        *start = rest;
        for _ in masks.iter().filter(|&&mask| mask & 1 << field != 0) {
            read_number(&mut rest)?;
        }
    }
    let mut table = Matrix::filled(shape.cast, shape.entities, Sighting::default());
    let sightings = table.values_mut();
    for (index, &mask) in masks.iter().enumerate() {
        sightings[index] = guess(index, shape, sightings, present);
        if mask != 0 {
            let mut actual = numbers(&sightings[index]);
            for field in (0..FIELDS).filter(|field| mask & 1 << field != 0) {
                actual[field] += read_number(&mut differences[field])?;
            }
            sightings[index] = from_numbers(actual)?;
        }
    }
    Some(table)
}

/// Reads only the sightings that come before `index`.
fn guess(index: usize, shape: Shape, sightings: &[Sighting], present: Option<&[Sighting]>) -> Sighting {
    let (who, seen) = (index / shape.entities, index % shape.entities);
    match present {
        Some(present) => present[index],
        None if seen < who => sightings[seen * shape.entities + who],
        None => Sighting::default(),
    }
}

/// Never and nowhere are 0.
fn numbers(&Sighting { when, room, familiarity, in_sight, is_described }: &Sighting) -> [i64; FIELDS] {
    let when = when.map_or(0, |when| i64::from(when.0) + 1);
    let flags = i64::from(in_sight) | i64::from(is_described) << 1;
    [when, room.map_or(0, |room| room.index() as i64 + 1), familiarity.into(), flags]
}

fn from_numbers([when, room, familiarity, flags]: [i64; FIELDS]) -> Option<Sighting> {
    Some(Sighting {
        when: if when == 0 { None } else { Some(Ticks((when - 1).try_into().ok()?)) },
        room: u32::try_from(room).ok()?.checked_sub(1).map(|room| RoomId::new(room as usize)),
        familiarity: familiarity.try_into().ok()?,
        in_sight: flags & 1 != 0,
        is_described: flags & 2 != 0,
    })
}

fn write_number(bytes: &mut Vec<u8>, number: i64) {
    let mut zigzag = (number << 1 ^ number >> 63) as u64;
    while zigzag >= 0x80 {
        bytes.push(zigzag as u8 | 0x80);
        zigzag >>= 7;
    }
    bytes.push(zigzag as u8);
}

/// No difference needs more than five bytes.
fn read_number(bytes: &mut &[u8]) -> Option<i64> {
    let mut zigzag = 0;
    for shift in [0, 7, 14, 21, 28] {
        let &byte = bytes.split_off_first()?;
        zigzag |= i64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(zigzag >> 1 ^ -(zigzag & 1));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use callboard_engine::{Dice, Purpose};

    use super::*;

    /// Everyone has met everyone, at any second of an hour and in any of 64 rooms, and watched them for up to four
    /// minutes. Half of them have since found the other gone from there.
    fn after_a_long_party(cast: usize, seed: u64) -> SightingMatrix {
        let mut dice = Dice::new(seed, Purpose::Choice, [0]);
        let mut table = Matrix::filled(cast, cast, Sighting::default());
        for (one, other) in (0..cast).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let (when, room) = (Some(Ticks::from_seconds(dice.below(3_600) as u32)), RoomId::new(dice.below(64)));
            let familiarity = dice.below(240) as u16;
            for index in [one * cast + other, other * cast + one] {
                let room = Some(room).filter(|_| dice.below(2) == 0);
                table.values_mut()[index] = Sighting { when, room, familiarity, ..Sighting::default() };
            }
        }
        table
    }

    #[test]
    fn any_sightings_come_back_as_they_were() {
        let shape = Shape { cast: 30, entities: 30 };
        let (mut present, copy) = (after_a_long_party(30, 1), after_a_long_party(30, 2));
        present.values_mut()[1] = Sighting {
            when: Some(Ticks::NEVER),
            room: Some(RoomId::new(1 << 30)),
            familiarity: !0,
            in_sight: true,
            is_described: true,
        };
        assert_eq!(unpack(&pack(&present, shape, None), shape, None, 1 << 20).unwrap(), present);
        assert_eq!(unpack(&pack(&copy, shape, Some(&present)), shape, Some(&present), 1 << 20).unwrap(), copy);
    }

    #[test]
    fn everyone_having_met_everyone_leaves_room_for_a_cast_of_2000() {
        let packed = pack(&after_a_long_party(200, 1), Shape { cast: 200, entities: 200 }, None);
        let for_2000 = serde_json::to_string(&packed).unwrap().len() * 100;
        assert!(for_2000 < 15 << 20, "{for_2000}");
    }
}
