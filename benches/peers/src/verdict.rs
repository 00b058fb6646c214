//! Judges one set's time in one row by its targets.

use std::fmt;

use harness::protocol::Role;
use harness::row::{Rival, Row, Target};
use harness::set::Set;

use crate::timing::Timing;

/// A kernel with this share of the bandwidth has met any target.
const NEAR_BANDWIDTH: f64 = 0.9;

/// A wider spread says that the machine was busy, not that two times are equal.
const WIDEST_SPREAD: f64 = 0.05;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Met,
    WithinSpread,
    NearBandwidth,
    NoRival,
    Missed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Met => "met",
            Self::WithinSpread => "met within the spread",
            Self::NearBandwidth => "met within 10% of bandwidth",
            Self::NoRival => "no rival",
            Self::Missed => "MISSED",
        })
    }
}

#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub row: &'a Row,
    pub set: Set,
    pub timings: &'a [Timing],
}

impl<'a> Standing<'a> {
    pub fn contenders(self) -> impl Iterator<Item = &'a Timing> {
        self.timings.iter().filter(move |timing| timing.entry.sets.contains(&self.set))
    }

    pub fn ours(self) -> &'a Timing {
        self.contenders().find(|timing| timing.entry.role == Role::Ours).expect("opmask entered")
    }

    /// The contenders that a rival is the fastest of.
    pub fn group(self, rival: &Rival) -> impl Iterator<Item = &'a Timing> {
        self.contenders().filter(move |Timing { entry, .. }| match rival {
            Rival::Fastest => entry.role.is_peer(),
            Rival::Named(prefix) => entry.role.is_peer() && entry.name.starts_with(prefix),
            Rival::Library => entry.role == Role::Library,
            Rival::Loop => entry.role == Role::Loop,
            Rival::Bandwidth => entry.role == Role::Bandwidth,
            Rival::Neighbour => entry.role == Role::Neighbour,
        })
    }

    pub fn rival(self, rival: &Rival) -> Option<&'a Timing> {
        self.group(rival).min_by(|a, b| a.over(self.ours()).total_cmp(&b.over(self.ours())))
    }

    /// How many times the speed of a rival ours is.
    pub fn speedup(self, rival: &Rival) -> Option<f64> {
        Some(self.rival(rival)?.over(self.ours()))
    }

    /// The worst verdict, with the target that is furthest off. `None` if there are no targets.
    pub fn verdict(self) -> Option<(Verdict, &'a Target)> {
        let mut targets = Vec::from_iter(self.targets());
        targets.sort_by(|a, b| self.share_of(b).total_cmp(&self.share_of(a)));
        targets
            .into_iter()
            .map(|target| (self.judge(target, 1.0), target))
            .max_by_key(|pair| pair.0)
    }

    /// Our speed over the speed that a target asks for, or 0 without a rival.
    pub fn share_of(self, target: &Target) -> f64 {
        self.speedup(&target.rival).unwrap_or(0.0) / target.times
    }

    pub fn missed(self) -> bool {
        matches!(self.verdict(), Some((Verdict::Missed, _)))
    }

    /// Whether a little noise could have decided between meeting a target and missing it.
    pub fn is_close(self) -> bool {
        let misses = |target, slowdown| self.judge(target, slowdown) == Verdict::Missed;
        self.targets().any(|target| misses(target, 1.03) != misses(target, 0.97))
    }

    /// What was measured and what was needed: `2.41x Polars, needs 3x`.
    pub fn explain(self, Target { times, rival, .. }: &Target) -> String {
        let Some(theirs) = self.rival(rival) else { return format!("{rival:?} did not run") };
        let name = match rival {
            Rival::Bandwidth => "the bandwidth",
            Rival::Neighbour => "its neighbour",
            _ => &theirs.entry.name,
        };
        format!("{:.2}x {name}, needs {times:.2}x", theirs.over(self.ours()))
    }

    fn targets(self) -> impl Iterator<Item = &'a Target> {
        let lapses = move |rival: &Rival| {
            matches!(rival, Rival::Library | Rival::Loop) && self.rival(rival).is_none()
        };
        self.row
            .targets
            .iter()
            .filter(move |target| target.set == self.set && !lapses(&target.rival))
    }

    /// The verdict if our time were multiplied by `slowdown`.
    fn judge(self, target: &Target, slowdown: f64) -> Verdict {
        let Some(theirs) = self.rival(&target.rival) else { return Verdict::NoRival };
        let (share, spread) = (self.share_of(target), theirs.spread().min(WIDEST_SPREAD));
        if share >= slowdown {
            Verdict::Met
        } else if target.times == 1.0 && share * (1.0 + spread) >= slowdown {
            Verdict::WithinSpread
        } else if self.speedup(&Rival::Bandwidth) >= Some(slowdown * NEAR_BANDWIDTH) {
            Verdict::NearBandwidth
        } else {
            Verdict::Missed
        }
    }
}

#[cfg(test)]
mod tests {
    use harness::protocol::Entry;
    use harness::row::Size;

    use super::*;

    fn timing(role: Role, samples: [f64; 2]) -> Timing {
        let entry = Entry { name: "loop".into(), role, sets: Set::all().collect() };
        Timing { entry, samples: (0..).zip(samples).collect() }
    }

    /// The verdict on a time of 100 ns.
    fn verdict(targets: &[(f64, Rival)], others: impl IntoIterator<Item = Timing>) -> Verdict {
        let row = Row::new("", "", Size::Elements(1));
        let row = targets.iter().cloned().fold(row, |row, (times, rival)| row.target(times, rival));
        let timings = Vec::from_iter(others.into_iter().chain([timing(Role::Ours, [100.0; 2])]));
        Standing { row: &row, set: row.sets[0], timings: &timings }.verdict().unwrap().0
    }

    const LEVEL: (f64, Rival) = (1.0, Rival::Fastest);
    const DOUBLE: (f64, Rival) = (2.0, Rival::Fastest);

    #[test]
    fn the_fastest_peer_and_the_hardest_target_decide() {
        let peer = |nanos| timing(Role::Loop, [nanos; 2]);
        assert_eq!(verdict(&[DOUBLE], [peer(200.0)]), Verdict::Met);
        assert_eq!(verdict(&[LEVEL, DOUBLE], [peer(900.0), peer(199.0)]), Verdict::Missed);
    }

    #[test]
    fn the_spread_excuses_only_a_near_tie() {
        let peer = |samples| [timing(Role::Loop, samples)];
        assert_eq!(verdict(&[LEVEL], peer([98.0, 101.0])), Verdict::WithinSpread);
        assert_eq!(verdict(&[LEVEL], peer([98.0, 99.0])), Verdict::Missed);
        assert_eq!(verdict(&[LEVEL], peer([90.0, 200.0])), Verdict::Missed);
        assert_eq!(verdict(&[DOUBLE], peer([198.0, 205.0])), Verdict::Missed);
    }

    #[test]
    fn contenders_are_compared_round_by_round() {
        let timed = |samples: &[(usize, f64)]| Timing {
            samples: samples.iter().copied().collect(),
            ..timing(Role::Loop, [0.0; 2])
        };
        // The machine was half as quick from the fourth round on, which the peer sat out.
        let ours = timed(&[0, 1, 2, 3, 4, 5, 6].map(|i| (i, if i < 3 { 10.0 } else { 20.0 })));
        let peer = timed(&[(0, 15.0), (1, 15.0), (2, 90.0)]);
        assert_eq!((peer.nanos() / ours.nanos(), peer.over(&ours)), (0.75, 1.5));
    }

    #[test]
    fn the_bandwidth_meets_any_target() {
        let field = |bound| [timing(Role::Loop, [100.0; 2]), timing(Role::Bandwidth, [bound; 2])];
        assert_eq!(verdict(&[DOUBLE], field(91.0)), Verdict::NearBandwidth);
        assert_eq!(verdict(&[DOUBLE], field(89.0)), Verdict::Missed);
    }

    #[test]
    fn a_multiple_of_a_library_asks_nothing_of_a_loop() {
        let targets = [LEVEL, (2.0, Rival::Library)];
        let field =
            |library, tuned| [timing(Role::Library, [library; 2]), timing(Role::Loop, [tuned; 2])];
        assert_eq!(verdict(&targets, field(200.0, 100.0)), Verdict::Met);
        assert_eq!(verdict(&targets, field(199.0, 100.0)), Verdict::Missed);
        assert_eq!(verdict(&targets, field(200.0, 99.0)), Verdict::Missed);
        assert_eq!(verdict(&targets, [timing(Role::Loop, [100.0; 2])]), Verdict::Met);
        assert_eq!(verdict(&targets, []), Verdict::NoRival);
    }
}
