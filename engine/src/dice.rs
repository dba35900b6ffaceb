//! Random streams. Each is derived from the drama's seed, so the state holds no generator.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What a stream is for. Drawing for one purpose never disturbs another.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Choice,
    Expression,
    Casting,
    Forecast,
    StandIn,
    Delivery,
    Dialogue,
}

/// A stream of random numbers. Everything is drawn from whole words, which `rand` keeps stable across versions.
#[derive(Clone, Debug)]
pub struct Dice {
    key: u64,
    /// Made at the first draw, since most streams are never drawn from.
    stream: Option<Xoshiro256PlusPlus>,
}

impl Dice {
    /// The stream for a purpose, told from the others by `keys`: a name's key, a count, a time.
    #[inline]
    pub fn new(seed: u64, purpose: Purpose, keys: impl IntoIterator<Item = u64>) -> Self {
        let stir = |hash: u64, key: u64| {
            let mixed = (hash ^ key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ (mixed >> 29)
        };
        let start = stir(stir(0, seed), purpose as u64);
        Self { key: keys.into_iter().fold(start, stir), stream: None }
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.stream.get_or_insert_with(|| Xoshiro256PlusPlus::seed_from_u64(self.key)).next_u64()
    }

    /// From 0 up to, but never, 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A whole number below `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }

    /// An index, with chances in proportion to the weights. None if no weight is above zero.
    #[inline]
    pub fn by_weight(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let candidates = weights.enumerate().filter(|&(_, weight)| weight > 0.0);
        let mut left = self.share() * candidates.clone().map(|(_, weight)| weight).sum::<f64>();
        let mut last = None;
        for (index, weight) in candidates {
            last = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        last
    }
}

#[cfg(test)]
mod tests {
    use super::{Dice, Purpose};

    #[test]
    fn a_stream_is_the_same_in_every_version_and_on_every_platform() {
        assert_eq!(Dice::new(1, Purpose::Choice, [2, 3]).word(), 15235290070583362173);
    }

    #[test]
    fn neighbouring_seeds_and_keys_give_different_streams() {
        let mut words: Vec<u64> =
            (0..20).flat_map(|seed| (0..20).map(move |key| Dice::new(seed, Purpose::Choice, [key]).word())).collect();
        words.sort_unstable();
        words.dedup();
        assert_eq!(words.len(), 400);
    }
}
