//! Packets, laid out by hand from the standard, for a range whose origin is where the equator meets Greenwich.

pub type Id = [u16; 3];

pub const RADIUS: f64 = 6_378_137.0;
pub const STATION: Id = [1, 9, 0];
pub const ALL: Id = [u16::MAX; 3];

/// A direction on the map, on the Earth's axes. There, up is x, east is y and north is z.
pub fn turned([x, y]: [f64; 2]) -> [f64; 3] {
    [0.0, x, -y]
}

fn place(spot: [f64; 2]) -> Vec<u8> {
    [RADIUS, spot[0], -spot[1]].map(f64::to_be_bytes).concat()
}

fn floats(numbers: [f64; 3]) -> Vec<u8> {
    numbers.map(|number| (number as f32).to_be_bytes()).concat()
}

fn id(id: Id) -> Vec<u8> {
    id.map(u16::to_be_bytes).concat()
}

/// `sent` is in seconds past the hour, or 0 for no stamp.
pub fn packet(of_type: u8, sent: f64, body: &[Vec<u8>]) -> Vec<u8> {
    let (body, stamp) = (body.concat(), ((sent % 3_600.0 / 3_600.0 * f64::from(1_u32 << 31)) as u32) << 1);
    [&[7, 1, of_type, 1][..], &stamp.to_be_bytes(), &(12 + body.len() as u16).to_be_bytes(), &[0, 0], &body].concat()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    pub entity: Id,
    pub marking: &'static str,
    pub spot: [f64; 2],
    pub velocity: [f64; 3],
    pub acceleration: [f64; 3],
    pub angles: [f64; 3],
    pub reckoning: u8,
    pub appearance: u32,
}

impl State {
    fn motion(self) -> Vec<u8> {
        [floats(self.velocity), place(self.spot), floats(self.angles), self.appearance.to_be_bytes().into()].concat()
    }

    pub fn sent(self, time: f64) -> Vec<u8> {
        let types = [[3, 1, 0, 0, 0, 0, 0, 0], [0; 8]].concat();
        let reckoning = [vec![self.reckoning], vec![0; 15], floats(self.acceleration), vec![0; 12]].concat();
        let marking = format!("\u{1}{:\0<11}", self.marking).into_bytes();
        packet(1, time, &[id(self.entity), vec![1, 0], types, self.motion(), reckoning, marking, vec![0; 4]])
    }

    pub fn updated(self, time: f64) -> Vec<u8> {
        packet(67, time, &[id(self.entity), vec![0, 0], self.motion()])
    }
}

pub fn fire(time: f64, by: Id, event: u16, spot: [f64; 2]) -> Vec<u8> {
    packet(2, time, &[id(by), vec![0; 12], id([by[0], by[1], event]), vec![0; 4], place(spot), vec![0; 32]])
}

pub fn detonation(time: f64, by: Id, event: u16, target: Id, result: u8) -> Vec<u8> {
    let ids = [id(by), id(target), vec![0; 6], id([by[0], by[1], event])].concat();
    packet(3, time, &[ids, vec![0; 12], place([3.0, 3.0]), vec![0; 28], vec![result, 0, 0, 0]])
}

/// A Set Data if `of_type` is 19, or a Data if it is 20.
pub fn data(of_type: u8, time: f64, to: Id, fixed: &[(u32, i32)], floats: &[(u32, f64)]) -> Vec<u8> {
    let counts = [7, 0, fixed.len() as u32, floats.len() as u32].map(u32::to_be_bytes).concat();
    let fixed = fixed.iter().flat_map(|(id, value)| [id.to_be_bytes(), value.to_be_bytes()].concat());
    let floats =
        floats.iter().flat_map(|(id, value)| [&id.to_be_bytes()[..], &[0, 0, 0, 64], &value.to_be_bytes()].concat());
    packet(of_type, time, &[id(STATION), id(to), counts, fixed.collect(), floats.collect()])
}

pub fn set_data(time: f64, datum: u32, value: i32) -> Vec<u8> {
    data(19, time, ALL, &[(datum, value)], &[])
}

pub fn data_query(datum: u32) -> Vec<u8> {
    packet(18, 0.0, &[id(STATION), id(ALL), [8, 0, 1, 0, datum].map(u32::to_be_bytes).concat()])
}

pub fn start_or_stop(time: f64, is_start: bool) -> Vec<u8> {
    packet(if is_start { 13 } else { 14 }, time, &[id(STATION), id(ALL), vec![0; if is_start { 20 } else { 16 }]])
}

pub fn word_at(packet: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(packet[at..at + 4].try_into().unwrap())
}
