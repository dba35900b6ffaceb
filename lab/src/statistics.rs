//! Means with 95% intervals.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// A mean with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Student's interval for a quantity that cannot be negative. One sample gives no interval but itself.
    pub fn of_amount(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum::<f64>() / (count - 1.0);
        let spread =
            StudentsT::new(0.0, 1.0, count - 1.0).map_or(0.0, |t| t.inverse_cdf(0.975) * (variance / count).sqrt());
        Self::rounded(mean, (mean - spread).max(0.0), mean + spread)
    }

    /// Wilson's interval for a share, which stays honest when every run, or none, succeeds.
    pub fn of_share(successes: usize, count: usize) -> Self {
        const Z: f64 = 1.959_963_985;
        let (count, share) = (count as f64, successes as f64 / count as f64);
        let pull = Z * Z / count;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let spread = Z * (share * (1.0 - share) / count + pull / (4.0 * count)).sqrt() / (1.0 + pull);
        Self::rounded(share, (centre - spread).max(0.0), (centre + spread).min(1.0))
    }

    /// To six places, so that the last digits of a platform's arithmetic never show.
    fn rounded(mean: f64, low: f64, high: f64) -> Self {
        let [mean, low, high] = [mean, low, high].map(|value| (value * 1e6).round() / 1e6 + 0.0);
        Self { mean, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_has_students_interval() {
        // The standard error is 0.7071, and t for four degrees of freedom is 2.7764.
        let Estimate { mean, low, high } = Estimate::of_amount(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(mean, 3.0);
        assert!((low - 1.0368).abs() < 1e-3 && (high - 4.9632).abs() < 1e-3, "{low} to {high}");
    }

    #[test]
    fn one_sample_has_no_spread() {
        assert_eq!(Estimate::of_amount(&[2.0]), Estimate { mean: 2.0, low: 2.0, high: 2.0 });
    }

    #[test]
    fn ten_successes_in_ten_do_not_claim_certainty() {
        let Estimate { mean, low, high } = Estimate::of_share(10, 10);
        assert_eq!((mean, high), (1.0, 1.0));
        assert!((low - 0.7225).abs() < 1e-3, "{low}");
    }
}
