//! Packets that are malformed, late, repeated or of another exercise change nothing.

use std::sync::LazyLock;

use callboard::Story;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::packets::{State, data, detonation, fire, set_data, turned};
use super::{ANN, GUARD, Range, ann_at, range_story};

static STORY: LazyLock<Story> = LazyLock::new(range_story);

/// A short exercise, which runs over the turn of an hour. Every packet would change something, whenever it came.
fn traffic(start: f64) -> Vec<Vec<u8>> {
    let round = |number: u16| {
        let (time, x) = (start + f64::from(number), 2.0 + f64::from(number));
        [
            State { reckoning: 2, velocity: turned([1.0, 0.0]), ..ann_at([x, 2.0]) }.sent(time),
            fire(time + 0.1, ANN, number + 1, [x, 2.0]),
            detonation(time + 0.2, ANN, number + 1, GUARD, 1),
            set_data(time + 0.3, 1, number.into()),
        ]
    };
    (0..4).flat_map(round).collect()
}

const START: f64 = 3_598.5;

#[derive(Clone, Debug)]
enum Unwanted {
    Repeated(Index),
    /// Sent this many seconds before the exercise began.
    Late(Index, f64),
    OfExercise(Index, u8),
    OfVersion(Index, u8),
    CutShort(Index, Index),
    WithLength(Index, u16),
    NotANumber,
    FarAway,
    ForAnother,
    OurOwn,
}

impl Unwanted {
    /// `heard` is all the sound traffic so far. The spoilt packets are made from some that would be news.
    fn bytes(&self, heard: &[Vec<u8>]) -> Vec<u8> {
        let unheard = |index: &Index, start: f64| {
            let mut packet = index.get(&traffic(start)).clone();
            if matches!(packet[2], 2 | 3) {
                packet[35] += 100;
            }
            packet
        };
        let spoilt = |index: &Index, at: usize, bytes: &[u8]| {
            let mut packet = unheard(index, START + 60.0);
            packet[at..at + bytes.len()].copy_from_slice(bytes);
            packet
        };
        match self {
            Self::Repeated(index) => index.get(heard).clone(),
            Self::Late(index, seconds) => unheard(index, START - seconds),
            Self::OfExercise(index, exercise) => spoilt(index, 1, &[*exercise]),
            Self::OfVersion(index, version) => spoilt(index, 0, &[*version]),
            Self::CutShort(index, length) => {
                let packet = unheard(index, START + 60.0);
                packet[..length.index(packet.len())].to_vec()
            }
            // No packet here has an odd length.
            Self::WithLength(index, length) => spoilt(index, 8, &(length | 1).to_be_bytes()),
            Self::NotANumber => ann_at([f64::NAN, 2.0]).sent(START + 60.0),
            Self::FarAway => ann_at([1e7, 2.0]).sent(START + 60.0),
            Self::ForAnother => data(19, START + 60.0, [1, 21, 0], &[(1, 9)], &[]),
            Self::OurOwn => fire(START + 60.0, GUARD, 1, [3.0, 2.0]),
        }
    }
}

fn unwanted() -> impl Strategy<Value = Unwanted> {
    let index = any::<Index>;
    prop_oneof![
        3 => index().prop_map(Unwanted::Repeated),
        2 => (index(), 10.0..1_500.0).prop_map(|(index, seconds)| Unwanted::Late(index, seconds)),
        1 => (index(), 2..=255_u8).prop_map(|(index, exercise)| Unwanted::OfExercise(index, exercise)),
        1 => (index(), 8..=255_u8).prop_map(|(index, version)| Unwanted::OfVersion(index, version)),
        1 => (index(), index()).prop_map(|(index, length)| Unwanted::CutShort(index, length)),
        1 => (index(), 0..200_u16).prop_map(|(index, length)| Unwanted::WithLength(index, length)),
        1 => prop::sample::select(vec![Unwanted::NotANumber, Unwanted::FarAway, Unwanted::ForAnother, Unwanted::OurOwn]),
    ]
}

/// The drama's save after each sound packet, and all that it sent. Each intruder comes after the packet that it names.
fn course(intruders: &[(Index, Unwanted)]) -> (Vec<String>, Vec<Vec<u8>>) {
    let (range, traffic) = (&mut Range::of(&STORY), traffic(START));
    let (mut saves, mut sent) = (Vec::new(), Vec::new());
    for (number, packet) in traffic.iter().enumerate() {
        range.hear(packet);
        // An operator's station is first heard from in the fourth packet, and nothing of its can be late before then.
        for (_, intruder) in intruders.iter().filter(|(after, _)| 3 + after.index(traffic.len() - 3) == number) {
            range.gateway.receive(&mut range.drama, &intruder.bytes(&traffic[..=number]), range.now);
        }
        saves.push(format!("{:?}", range.run(0.2).drama.overview()));
        sent.extend(range.sent());
    }
    saves.push(range.drama.save());
    (saves, sent)
}

static UNDISTURBED: LazyLock<(Vec<String>, Vec<Vec<u8>>)> = LazyLock::new(|| course(&[]));

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1278), failure_persistence: None, ..Config::default() })]

    #[test]
    fn unwanted_packets_change_nothing(intruders in prop::collection::vec((any::<Index>(), unwanted()), 1..12)) {
        prop_assert!(course(&intruders) == *UNDISTURBED);
    }

    #[test]
    fn no_damage_to_a_packet_causes_a_panic(damage in prop::collection::vec((any::<Index>(), any::<u8>()), 40)) {
        let range = &mut Range::of(&STORY);
        for packet in &traffic(START)[..4] {
            for changes in damage.chunks(2) {
                let mut damaged = packet.clone();
                changes.iter().for_each(|(at, byte)| damaged[at.index(packet.len())] = *byte);
                range.gateway.receive(&mut range.drama, &damaged, range.now);
            }
            range.run(0.1).sent();
        }
        prop_assert!(range.spot_of("ann").is_none_or(|[x, y]| x.is_finite() && y.is_finite()));
    }
}

#[test]
fn the_sound_traffic_all_takes_effect_across_the_turn_of_the_hour() {
    let range = &mut Range::of(&STORY);
    for packet in traffic(START) {
        range.hear(&packet);
    }
    assert_eq!(["shots", "ann.hits", "mood"].map(|name| range.get(name)), [4, 4, 3]);
    assert_eq!(range.spot_of("ann"), Some([5.4, 2.0]));
}

#[test]
fn a_report_that_is_overtaken_is_dropped_but_a_shot_that_is_overtaken_counts_once() {
    let range = &mut Range::of(&STORY);
    range.hear(&ann_at([9.0, 2.0]).sent(10.0)).hear(&ann_at([3.0, 2.0]).sent(9.9));
    range.hear(&set_data(10.0, 1, 5)).hear(&set_data(9.9, 1, 4)).hear(&set_data(9.9, 2, 1));
    // A gateway has stamped the same shot afresh.
    range.hear(&fire(9.9, ANN, 1, [3.0, 2.0])).hear(&fire(10.5, ANN, 1, [3.0, 2.0]));
    assert_eq!(range.spot_of("ann"), Some([9.0, 2.0]));
    assert_eq!((range.get("mood"), range.get("alarm"), range.get("shots")), (5.into(), true.into(), 1.into()));
}

#[test]
fn a_packet_with_no_stamp_or_number_is_a_repeat_for_only_a_second() {
    let (range, shot) = (&mut Range::of(&STORY), fire(0.0, ANN, 0, [3.0, 2.0]));
    assert_eq!(range.hear(&shot).hear(&shot).run(1.0).hear(&shot).get("shots"), 2);
}

#[test]
fn nothing_from_the_exercise_erases_what_an_instructor_is_looking_back_over() {
    let range = &mut Range::of(&STORY);
    range.drama.keep_history(1 << 20);
    let start = range.drama.history().now();
    range.run(2.0).drama.go_to(start);
    for packet in traffic(START) {
        range.gateway.receive(&mut range.drama, &packet, range.now);
    }
    range.run(0.0);
    assert_eq!(range.drama.history().end().ticks, 20);
}
