//! The results as plain text.

use super::tables::{self, CHIEF};
use super::{Table, counted, plain};
use crate::results::Mishap;
use crate::{Measure, Results};

/// The most plot points, and failed runs, that are listed. The files have them all.
const LISTED: usize = 8;

impl Results {
    /// It opens with the verdict. The detail comes next, so that the chief figures are what is left on the screen.
    pub fn to_text(&self) -> String {
        use Measure::{
            Directions, Forced, Interrupted, Lateness, LostEndings, Minutes, Overridden, Seen, Unreached, Unwanted,
            Variety,
        };
        let titled = |title: &str, table: Table| {
            (!table.rows.is_empty()).then(|| format!("{}\n{}", plain(title), table.to_text()))
        };
        let (headline, comparisons) = self.verdict();
        let sections = [
            Some([vec![headline], comparisons].concat().join("\n")),
            Some(tables::cells(&self.cells, &CHIEF).to_text()),
            Some(tables::pooled(self, &[Lateness, Unreached, Unwanted, LostEndings, Minutes, Variety]).to_text()),
            Some(tables::pooled(self, &[Directions, Seen, Forced, Interrupted, Overridden]).to_text()),
            Some(tables::endings(self).to_text()),
            titled("Sweep, pooled:", tables::sweep(self)),
            self.stuck(),
            Some(tables::cells(&self.pooled, &CHIEF).to_text()),
            titled(
                &format!("Paired differences, {} less each other director:", self.subject),
                tables::differences(self, true),
            ),
            self.wrecks().map(|wrecks| plain(&wrecks)),
            self.calibration.as_ref().map(tables::skill),
            titled(&format!("The story had a fault in {}:", listed(&self.faults)), first_few(&self.faults)),
            titled(&format!("Failed, and in no figure, are {}:", listed(&self.failures)), first_few(&self.failures)),
            Some(tables::basis(self)),
        ];
        sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    /// The points at which the subject's players got stuck most often.
    fn stuck(&self) -> Option<String> {
        let fates = self.points.iter().map(|result| (&result.point.id, &result.directors[self.experiment.subject()]));
        let mut stuck: Vec<_> = fates.filter_map(|(id, fate)| Some((id, fate, fate.stuck.as_ref()?))).collect();
        stuck.sort_by_key(|(_, fate, _)| std::cmp::Reverse(fate.stuck_in()));
        let mut table = Table::new(1, ["plot point", "stuck", "mostly on", "player", "seed"]);
        for (id, fate, trouble) in stuck.iter().take(LISTED) {
            let (share, blame) =
                (format!("{} of {}", fate.stuck_in(), fate.opened), trouble.blame.as_deref().unwrap_or("-"));
            table.rows.push(vec![
                id.to_string(),
                share,
                blame.into(),
                trouble.player.clone(),
                trouble.seed.to_string(),
            ]);
        }
        let (subject, replay) = (plain(&self.subject), plain(&stuck.first()?.2.replay));
        Some(format!(
            "Where players get stuck most, under {subject}:\n{}\nTo watch the first: {replay}",
            table.to_text()
        ))
    }
}

fn listed(mishaps: &[Mishap]) -> String {
    counted(mishaps.len(), "run") + if mishaps.len() > LISTED { ", of which these are the first" } else { "" }
}

fn first_few(mishaps: &[Mishap]) -> Table {
    tables::mishaps(&mishaps[..mishaps.len().min(LISTED)])
}
