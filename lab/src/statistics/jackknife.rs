//! A statistic, and what it would be without each seed in turn.

use std::collections::BTreeMap;

/// Values that cannot be worked out, such as the mean of nothing, are not finite.
#[derive(Clone, Debug)]
pub struct Jackknife {
    whole: f64,
    /// In order of seed.
    without: Vec<f64>,
}

impl Jackknife {
    /// Of a statistic that depends only on some totals. Each item is a seed's number, and what one run adds to them.
    pub fn of_totals(items: impl IntoIterator<Item = (usize, Vec<f64>)>, statistic: impl Fn(&[f64]) -> f64) -> Self {
        let add = |totals: &mut Vec<f64>, parts: &[f64]| {
            totals.resize(parts.len(), 0.0);
            totals.iter_mut().zip(parts).for_each(|(total, part)| *total += part);
        };
        let (mut all, mut by_seed) = (Vec::new(), BTreeMap::new());
        for (seed, parts) in items {
            add(by_seed.entry(seed).or_default(), &parts);
        }
        by_seed.values().for_each(|own| add(&mut all, own));
        let without = |own: &Vec<f64>| statistic(&all.iter().zip(own).map(|(all, own)| all - own).collect::<Vec<_>>());
        let whole = if by_seed.is_empty() { f64::NAN } else { statistic(&all) };
        Self { whole, without: by_seed.values().map(without).collect() }
    }

    /// Of the mean of some values, each with its seed's number.
    pub fn of_mean(values: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let parts = values.into_iter().map(|(seed, value)| (seed, vec![value, 1.0]));
        Self::of_totals(parts, |totals| totals[0] / totals[1])
    }

    /// Of the chance that two items from different seeds are not of one kind. Unlike the number of kinds, it does not
    /// grow with the number of items.
    pub fn of_variety<'a>(items: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let (mut all, mut by_seed) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, BTreeMap<_, f64>>::new());
        for (seed, kind) in items {
            *all.entry(kind).or_default() += 1.0;
            *by_seed.entry(seed).or_default().entry(kind).or_default() += 1.0;
        }
        let count: f64 = all.values().sum();
        // For each seed, the pairs of one of its items and one of another seed's: those that are alike, and all.
        let pairs = |own: &BTreeMap<&str, f64>| {
            let (alike, size) = (own.iter().map(|(kind, own)| own * (all[kind] - own)), own.values().sum::<f64>());
            (alike.sum::<f64>(), size * (count - size))
        };
        let pairs: Vec<_> = by_seed.values().map(pairs).collect();
        let (alike, total) = pairs.iter().fold((0.0, 0.0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
        let without = pairs.iter().map(|own| 1.0 - (alike - 2.0 * own.0) / (total - 2.0 * own.1));
        Self { whole: 1.0 - alike / total, without: without.collect() }
    }

    /// Of a function of two statistics of the same seeds, such as their difference. This is what pairs them.
    #[must_use]
    pub fn with(&self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        let without = self.without.iter().zip(&other.without).map(|(&one, &other)| combine(one, other));
        Self { without: without.collect(), whole: combine(self.whole, other.whole) }
    }

    pub fn seeds(&self) -> usize {
        self.without.len()
    }

    pub fn value(&self) -> Option<f64> {
        Some(self.whole).filter(|whole| whole.is_finite())
    }

    /// The square of the standard error, if there are seeds enough to tell.
    pub fn variance(&self) -> Option<f64> {
        let seeds = self.seeds() as f64;
        let centre = self.without.iter().sum::<f64>() / seeds;
        let squares: f64 = self.without.iter().map(|value| (value - centre) * (value - centre)).sum();
        Some(squares * (seeds - 1.0) / seeds).filter(|variance| seeds > 1.0 && variance.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variety_counts_only_pairs_from_different_seeds() {
        let items = [(0, "a"), (0, "a"), (1, "a"), (1, "b"), (2, "c")];
        let variety = Jackknife::of_variety(items);
        // Of the eight pairs across seeds, two are alike.
        assert_eq!(variety.value(), Some(0.75));
        for seed in 0..3 {
            let rest = Jackknife::of_variety(items.into_iter().filter(|item| item.0 != seed));
            assert_eq!(variety.without[seed], rest.whole);
        }
    }

    #[test]
    fn pairing_removes_what_the_seeds_have_in_common() {
        let of = |values: [f64; 3]| Jackknife::of_mean(values.into_iter().enumerate());
        let difference = of([11.0, 21.0, 41.0]).with(&of([10.0, 20.0, 40.0]), |one, other| one - other);
        assert!((difference.whole - 1.0).abs() < 1e-9 && difference.variance().is_some_and(|it| it < 1e-18));
    }
}
