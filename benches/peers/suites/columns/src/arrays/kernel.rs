//! The calls that are timed. One that can take a mask takes it if its input has one.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Fill,
    /// `[3] -> [r,3]`
    BroadcastRow,
    /// `[r,1] -> [r,3]`
    BroadcastColumn,
    /// Of two slices. A mask merges.
    Elementwise(Op),
    AddScalar,
    AddInPlace,
    AddZeroing,
    Select,
    SelectScalar,
    Reduce(Extreme, Order),
    Arg(Extreme),
    Sum,
    Mean,
    Dot,
    Compare(Predicate),
    CompareScalar,
    Filter,
    Gather,
    GatherWide,
    ScatterAdd,
    ScatterAddScalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    FastMax,
    FastMin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Max,
    Min,
}

/// Mirrors `opmask::FloatOrder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    SkipNan,
    PropagateNan,
    Total,
}

/// Mirrors `opmask::Cmp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Kernel {
    pub fn family(self) -> &'static str {
        use Kernel::*;
        match self {
            Fill | BroadcastRow | BroadcastColumn => "Fills and broadcasts",
            Elementwise(_) | AddScalar | AddInPlace | AddZeroing => "Arithmetic",
            Reduce(..) | Arg(_) => "Extremes and their positions",
            Sum | Mean | Dot => "Sums",
            Compare(_) | CompareScalar => "Comparisons",
            Select | SelectScalar | Filter => "Selections and filters",
            Gather | GatherWide | ScatterAdd | ScatterAddScalar => "Gathers and scatters",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = |part: &dyn fmt::Debug| format!("{part:?}").to_lowercase();
        match self {
            Self::BroadcastRow => f.write_str("broadcast [3]->[r,3]"),
            Self::BroadcastColumn => f.write_str("broadcast [r,1]->[r,3]"),
            Self::Elementwise(Op::FastMax) => f.write_str("fast_max"),
            Self::Elementwise(Op::FastMin) => f.write_str("fast_min"),
            Self::Elementwise(op) => f.write_str(&lower(op)),
            Self::AddScalar => f.write_str("add scalar"),
            Self::AddInPlace => f.write_str("add in-place"),
            Self::AddZeroing => f.write_str("add zeroing"),
            Self::SelectScalar => f.write_str("select scalar"),
            Self::Reduce(extreme, Order::SkipNan) => write!(f, "reduce_{}", lower(extreme)),
            Self::Reduce(extreme, order) => write!(f, "reduce_{} {order:?}", lower(extreme)),
            Self::Arg(extreme) => write!(f, "arg{}", lower(extreme)),
            Self::Compare(predicate) => write!(f, "compare {}", lower(predicate)),
            Self::CompareScalar => f.write_str("compare gt scalar"),
            Self::GatherWide => f.write_str("gather u64-indexed"),
            Self::ScatterAdd => f.write_str("scatter_add"),
            Self::ScatterAddScalar => f.write_str("scatter_add scalar"),
            Self::Fill | Self::Select | Self::Sum | Self::Mean => f.write_str(&lower(self)),
            Self::Dot | Self::Filter | Self::Gather => f.write_str(&lower(self)),
        }
    }
}
