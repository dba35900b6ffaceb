//! Bytes to packets.

use callboard_model::Vector;
use dis_rs::model::{EntityId, EventId, FixedDatum, Location, PduBody, VariableDatum, VectorF32};

use super::{Appearance, Body, Datum, Id, Management, Motion, Packet, Shot, Stamp};
use crate::earth::Orientation;

const HEADER_LENGTH: usize = 12;
/// The editions of 1995, 1998 and 2012.
const VERSIONS: std::ops::RangeInclusive<u8> = 5..=7;
/// The results of a detonation that strike its target: an impact, a hit of explosive or of armour-piercing, and the kills.
const HITS: [u8; 10] = [1, 7, 8, 9, 10, 26, 27, 28, 29, 30];
/// A speed or an acceleration beyond this is nobody's, in metres and seconds.
const MOTION_LIMIT: f64 = 1e4;

/// The packets of one exercise in a datagram, which may hold several. Any that is malformed is left out.
pub fn packets(mut datagram: &[u8], exercise: u8) -> Vec<Packet<'_>> {
    let mut packets = Vec::new();
    while !datagram.is_empty() {
        let length = number_at::<2>(datagram, 8).filter(|&length| length >= HEADER_LENGTH);
        let Some((bytes, rest)) = length.and_then(|length| datagram.split_at_checked(length)) else {
            tracing::debug!("DIS: a packet is not as long as its header says");
            break;
        };
        if VERSIONS.contains(&bytes[0]) && bytes[1] == exercise {
            packets.extend(read(bytes));
        } else {
            tracing::debug!("DIS: a packet is of version {} and exercise {}", bytes[0], bytes[1]);
        }
        // Zeros may pad a packet out, and no version is 0.
        datagram = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    }
    packets
}

fn number_at<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    Some(bytes.get(at..)?.first_chunk::<BYTES>()?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// How long a packet must be, going by what is in it. None if it is of a type that is not read.
///
/// `dis_rs` takes no notice of the length in the header, and would read any bytes that are left over as another packet.
fn proper_length(bytes: &[u8]) -> Option<usize> {
    let with_records = |length: usize, count_at| Some(length + 16 * number_at::<1>(bytes, count_at)?);
    let counts =
        || number_at::<4>(bytes, 32).zip(number_at::<4>(bytes, 36)).filter(|&(one, other)| one.max(other) < 1 << 16);
    match bytes[2] {
        // Entity State, Fire, Detonation and Entity State Update.
        1 => with_records(144, 19),
        2 => Some(96),
        3 => with_records(104, 101),
        67 => with_records(72, 19),
        // Start/Resume, Stop/Freeze and Data Query.
        13 => Some(44),
        14 => Some(40),
        18 => counts().map(|(fixed, variable)| 40 + 4 * (fixed + variable)),
        // Set Data and Data.
        19 | 20 => {
            let (fixed, variable) = counts()?;
            (0..variable).try_fold(40 + 8 * fixed, |at, _| {
                let bits = number_at::<4>(bytes, at + 4).filter(|bits| bits % 8 == 0)?;
                Some(at + 8 + 8 * bits.div_ceil(64))
            })
        }
        _ => None,
    }
}

fn read(bytes: &[u8]) -> Option<Packet<'_>> {
    if proper_length(bytes)? != bytes.len() {
        tracing::debug!("DIS: a packet of type {} has the wrong length", bytes[2]);
        return None;
    }
    let pdu = dis_rs::parse(bytes).ok()?.into_iter().next()?;
    let (from, body) = body_of(pdu.body)?;
    Some(Packet { bytes, stamp: Stamp(pdu.header.time_stamp >> 1), from: id(from), body })
}

fn body_of(body: PduBody) -> Option<(EntityId, Body)> {
    let managing = |to, request, asks| Body::Managing { to: id(to), request, asks };
    Some(match body {
        PduBody::EntityState(it) => {
            let reckoning = &it.dead_reckoning_parameters;
            let reckoning = Some((reckoning.algorithm.into(), vector(reckoning.linear_acceleration)?));
            let motion = motion(it.entity_location, it.entity_linear_velocity, it.entity_orientation)?;
            let appearance = Appearance::from_bits((&it.entity_appearance).into());
            let marking = Some(it.entity_marking.marking_string);
            (it.entity_id, Body::State { marking, motion: Motion { reckoning, ..motion }, appearance })
        }
        PduBody::EntityStateUpdate(it) => {
            let motion = motion(it.entity_location, it.entity_linear_velocity, it.entity_orientation)?;
            let appearance = Appearance::from_bits((&it.entity_appearance).into());
            (it.entity_id, Body::State { marking: None, motion, appearance })
        }
        PduBody::Fire(it) => (it.firing_entity_id, Body::Fire(shot(it.event_id, it.location_in_world)?)),
        PduBody::Detonation(it) => {
            let hit = HITS.contains(&it.detonation_result.into()).then(|| id(it.target_entity_id));
            (it.source_entity_id, Body::Detonation { shot: shot(it.event_id, it.location_in_world_coordinates)?, hit })
        }
        PduBody::SetData(it) => {
            let asks = Management::SetData(data(&it.fixed_datum_records, &it.variable_datum_records));
            (it.originating_id, managing(it.receiving_id, it.request_id, asks))
        }
        PduBody::Data(it) => {
            let asks = Management::Data(data(&it.fixed_datum_records, &it.variable_datum_records));
            (it.originating_id, managing(it.receiving_id, it.request_id, asks))
        }
        PduBody::DataQuery(it) => {
            let ids = it.fixed_datum_records.into_iter().chain(it.variable_datum_records).map(u32::from).collect();
            (it.originating_id, managing(it.receiving_id, it.request_id, Management::DataQuery(ids)))
        }
        PduBody::StartResume(it) => (it.originating_id, managing(it.receiving_id, it.request_id, Management::Start)),
        PduBody::StopFreeze(it) => (it.originating_id, managing(it.receiving_id, it.request_id, Management::Stop)),
        _ => return None,
    })
}

fn id(EntityId { simulation_address: address, entity_id }: EntityId) -> Id {
    [address.site_id, address.application_id, entity_id]
}

fn place(Location { x_coordinate: x, y_coordinate: y, z_coordinate: z }: Location) -> Option<Vector> {
    Some(Vector { x, y, z }).filter(|place| place.length().is_finite())
}

fn vector(it: VectorF32) -> Option<Vector> {
    let [x, y, z] = [it.first_vector_component, it.second_vector_component, it.third_vector_component].map(f64::from);
    Some(Vector { x, y, z }).filter(|vector| vector.length() < MOTION_LIMIT)
}

fn motion(location: Location, velocity: VectorF32, angles: dis_rs::model::Orientation) -> Option<Motion> {
    let [psi, theta, phi] = [angles.psi, angles.theta, angles.phi].map(f64::from);
    let orientation = (psi + theta + phi).is_finite().then_some(Orientation { psi, theta, phi })?;
    Some(Motion { place: place(location)?, velocity: vector(velocity)?, orientation, reckoning: None })
}

fn shot(EventId { simulation_address: address, event_id }: EventId, location: Location) -> Option<Shot> {
    let place = Some(place(location)?).filter(|&place| place != Vector::ZERO);
    Some(Shot { event: [address.site_id, address.application_id, event_id], place })
}

/// A fixed datum is a signed whole number, and a variable one of 64 bits is a float. Any other is left out.
fn data(fixed: &[FixedDatum], variable: &[VariableDatum]) -> Vec<Datum> {
    let whole = fixed.iter().map(|datum| (datum.datum_id.into(), f64::from(datum.datum_value as i32)));
    let float = |datum: &VariableDatum| {
        let value = f64::from_be_bytes(datum.datum_value.as_slice().try_into().ok()?);
        value.is_finite().then(|| (datum.datum_id.into(), value))
    };
    whole.chain(variable.iter().filter_map(float)).collect()
}
