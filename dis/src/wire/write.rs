//! Packets to bytes, in the edition of 2012.

use std::time::Duration;

use bytes::BytesMut;
use callboard_model::{DisEntity, DisMapping, Vector};
use dis_rs::BodyRaw;
use dis_rs::data::model::Data;
use dis_rs::entity_state::model::{self as entity_state, DrParameters, EntityAppearance, EntityMarking};
use dis_rs::enumerations::{DeadReckoningAlgorithm, PduType};
use dis_rs::model::{EntityId, EntityType, FixedDatum, Location, Pdu, PduBody, PduHeader, VariableDatum};

use super::{Appearance, Datum, Id, Stamp};
use crate::earth::Orientation;

/// How many variables go in one packet, so that it fits an Ethernet frame.
const DATA_LIMIT: usize = 80;

/// What is said of one of our characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityState {
    /// The standard's number for its side.
    pub force: u8,
    /// On the Earth.
    pub place: Vector,
    pub orientation: Orientation,
    pub appearance: Appearance,
}

/// Writes our packets, and holds them until they are sent.
#[derive(Debug, Default)]
pub struct Sender {
    outbox: Vec<Vec<u8>>,
    last_stamped: Duration,
}

impl Sender {
    pub fn take(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outbox)
    }

    pub fn entity_state(&mut self, mapping: &DisMapping, entity: &DisEntity, state: EntityState, now: Duration) {
        let [kind, domain, country, category, subcategory, specific, extra] = entity.entity_type;
        let entity_type = EntityType {
            kind: (kind as u8).into(),
            domain: (domain as u8).into(),
            country: country.into(),
            category: category as u8,
            subcategory: subcategory as u8,
            specific: specific as u8,
            extra: extra as u8,
        };
        let Orientation { psi, theta, phi } = state.orientation;
        let body = entity_state::EntityState::builder()
            .with_entity_id(own_id(mapping, entity.number))
            .with_force_id(state.force.into())
            .with_entity_type(entity_type)
            .with_alternative_entity_type(entity_type)
            .with_location(Location::new(state.place.x, state.place.y, state.place.z))
            .with_orientation(dis_rs::model::Orientation::new(psi as f32, theta as f32, phi as f32))
            .with_appearance(EntityAppearance::Unspecified(state.appearance.bits().to_be_bytes()))
            .with_dead_reckoning_parameters(
                DrParameters::default().with_algorithm(DeadReckoningAlgorithm::StaticNonmovingEntity),
            )
            // The standard pads a marking with zeros, where `dis_rs` would use spaces.
            .with_marking(EntityMarking::new_ascii(format!("{:\0<11}", entity.marking)));
        self.write(mapping, body.build().into(), now);
    }

    /// A whole number that fits goes as a fixed datum, and any other as a variable one.
    pub fn data(&mut self, mapping: &DisMapping, to: Id, request: u32, data: &[Datum], now: Duration) {
        for data in data.chunks(DATA_LIMIT) {
            let (whole, other): (Vec<Datum>, Vec<Datum>) =
                data.iter().partition(|&&(_, value)| f64::from(value as i32) == value);
            let fixed = whole.into_iter().map(|(id, value)| FixedDatum::new(id.into(), value as i32 as u32));
            let variable =
                other.into_iter().map(|(id, value)| VariableDatum::new(id.into(), value.to_be_bytes().into()));
            let body = Data::builder()
                .with_origination_id(own_id(mapping, 0))
                .with_receiving_id(EntityId::new(to[0], to[1], to[2]))
                .with_request_id(request)
                .with_fixed_datums(fixed.collect())
                .with_variable_datums(variable.collect());
            self.write(mapping, body.build().into(), now);
        }
    }

    fn write(&mut self, mapping: &DisMapping, body: PduBody, now: Duration) {
        // Each packet is stamped later than the last, so that a receiver can put them in order.
        self.last_stamped = now.max(self.last_stamped + Duration::from_micros(2));
        let header = PduHeader::new_v7(mapping.exercise, PduType::Other);
        let pdu = Pdu::finalize_from_parts(header, body, Stamp::at(self.last_stamped).0 << 1);
        let mut bytes = BytesMut::with_capacity(pdu.pdu_length().into());
        // Only a buffer that is too small is refused.
        self.outbox.extend(pdu.serialize(&mut bytes).ok().map(|_| bytes.to_vec()));
    }
}

fn own_id(mapping: &DisMapping, entity: u16) -> EntityId {
    EntityId::new(mapping.address[0], mapping.address[1], entity)
}
