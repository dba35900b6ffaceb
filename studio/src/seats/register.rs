//! The seats, the token that stands for each, and who is sitting in them.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use callboard_runtime::Story;
use serde::Serialize;

/// The parameter of an address that holds a token.
const PARAMETER: &str = "seat";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Instructor,
    /// With the id of their player.
    Trainee(String),
    /// Shows the stage, and does nothing.
    Screen,
}

impl Seat {
    pub fn role(&self) -> &'static str {
        match self {
            Self::Instructor => "instructor",
            Self::Trainee(_) => "trainee",
            Self::Screen => "screen",
        }
    }

    pub fn player(&self) -> Option<&str> {
        if let Self::Trainee(who) = self { Some(who) } else { None }
    }
}

/// A seat that the instructor can hand out.
#[derive(Debug, Serialize)]
pub struct SeatLink {
    role: &'static str,
    who: Option<String>,
    /// What to call it.
    pub name: String,
    /// Whoever opens this has the seat.
    pub link: String,
    /// How many are connected by it.
    tabs: usize,
}

#[derive(Debug)]
struct Registered {
    seat: Seat,
    /// Being one number, it is compared all at once, and the time taken tells nothing of a near miss.
    token: u128,
    tabs: usize,
}

/// Every seat that has been given a token. A token lasts until the studio closes, through restarts and edits.
#[derive(Clone, Debug)]
pub struct Register {
    address: SocketAddr,
    /// Even the instructor needs a token.
    is_classroom: bool,
    seats: Arc<Mutex<Vec<Registered>>>,
}

impl Register {
    pub fn new(address: SocketAddr, is_classroom: bool) -> Self {
        Self { address, is_classroom, seats: Arc::default() }
    }

    pub fn is_classroom(&self) -> bool {
        self.is_classroom
    }

    /// The seat that an address's query asks for, or `usual` if it names none. A wrong token has no seat.
    pub fn admit(&self, query: &str, usual: Seat) -> Option<Seat> {
        let mut parameters = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let Some((_, token)) = parameters.find(|&(name, _)| name == PARAMETER) else {
            return (!self.is_classroom).then_some(usual);
        };
        let token = u128::from_str_radix(token, 16).ok()?;
        self.seats().iter().find(|known| known.token == token).map(|known| known.seat.clone())
    }

    /// Where the instructor's page is.
    pub fn instructors_link(&self) -> Result<String, getrandom::Error> {
        if self.is_classroom {
            Ok(self.link(Seat::Instructor, "")?.link)
        } else {
            Ok(format!("http://{}/", self.address))
        }
    }

    /// A link for each of a story's players, and one for a screen.
    pub fn links(&self, story: &Story) -> Result<Vec<SeatLink>, getrandom::Error> {
        let players = story.players();
        let trainees = players.iter().map(|who| self.link(Seat::Trainee(who.clone()), story.name_or_id(who)));
        trainees.chain([self.link(Seat::Screen, "a screen")]).collect()
    }

    pub fn note_arrival(&self, seat: &Seat) {
        self.seats().iter_mut().filter(|known| known.seat == *seat).for_each(|known| known.tabs += 1);
    }

    pub fn note_departure(&self, seat: &Seat) {
        for known in self.seats().iter_mut().filter(|known| known.seat == *seat) {
            known.tabs = known.tabs.saturating_sub(1);
        }
    }

    /// Makes the seat's token if it has none yet.
    fn link(&self, seat: Seat, name: &str) -> Result<SeatLink, getrandom::Error> {
        let mut seats = self.seats();
        let index = seats.iter().position(|known| known.seat == seat).unwrap_or(seats.len());
        if index == seats.len() {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes)?;
            seats.push(Registered { seat, token: u128::from_le_bytes(bytes), tabs: 0 });
        }
        let Registered { ref seat, token, tabs } = seats[index];
        let link = format!("http://{}/?{PARAMETER}={token:032x}", self.address);
        Ok(SeatLink { role: seat.role(), who: seat.player().map(String::from), name: name.into(), link, tabs })
    }

    fn seats(&self) -> MutexGuard<'_, Vec<Registered>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
