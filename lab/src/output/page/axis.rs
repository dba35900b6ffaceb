//! Placing values along one side of a chart.

/// Runs from a round number below some values to one above, and always takes in zero.
pub struct Axis {
    pub title: String,
    pub ticks: Vec<f64>,
    pub is_percent: bool,
    /// Whether distance goes as the square root, which spreads out the values near zero.
    is_root: bool,
}

impl Axis {
    pub fn linear(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) = finite.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let high = if high == low { 1.0 } else { high };
        let step = round_numbers().find(|step| (high - low) / step <= 5.0).unwrap_or(high - low);
        let ticks = ((low / step).floor() as i32..=(high / step).ceil() as i32).map(|count| f64::from(count) * step);
        Self { title: title.into(), ticks: ticks.collect(), is_percent: false, is_root: false }
    }

    /// From nothing to all.
    pub fn share(title: &str) -> Self {
        Self { is_percent: true, ..Self::linear(title, std::iter::once(1.0)) }
    }

    /// For values that are not negative.
    pub fn root(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let most = values.fold(0.1, f64::max);
        let top = round_numbers().find(|&top| top >= most).unwrap_or(most);
        let mut ticks = vec![0.0_f64];
        for tick in round_numbers().take_while(|&tick| tick < top) {
            // Far enough from the last for its label to be read.
            if tick.sqrt() - ticks[ticks.len() - 1].sqrt() >= 0.09 * top.sqrt() {
                ticks.push(tick);
            }
        }
        ticks.push(top);
        Self { title: format!("{title} (square-root scale)"), ticks, is_percent: false, is_root: true }
    }

    /// How far along a value lies, from 0 to 1.
    pub fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
        if self.is_root { share.sqrt() } else { share }
    }

    pub fn label(&self, tick: f64) -> String {
        let rounded = crate::statistics::rounded;
        if self.is_percent { format!("{}%", rounded(tick * 100.0)) } else { rounded(tick).to_string() }
    }
}

/// 0.001, 0.002, 0.005, 0.01 and so on.
fn round_numbers() -> impl Iterator<Item = f64> {
    (0..12).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10_u64.pow(power)) as f64 / 1_000.0))
}
