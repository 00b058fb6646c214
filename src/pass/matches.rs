//! Patterns on a plan's strings.

use alloc::sync::Arc;

use super::builder::PlanBuilder;
use super::contract::{Inlet, Length};
use super::expr::Expr;
use super::graph::{Action, FALSE, TRUE};
use super::lower::nulls::Rows;
use crate::Pattern;
use crate::arch::pass::op::{BIT, Context, Op};
use crate::number::kind::Kind;
use crate::reference::tile::{self, Args, ROWS};
use crate::source::Sort;

const MATCHES: &Op = &Op::call("matches", 0, [BIT; 2], matches);

/// # Strings
impl PlanBuilder {
    /// Whether each of some [strings](crate::Source::strings) matches, which is null where the string is.
    ///
    /// ```
    /// use opmask::{Kernels, Pattern, Source, Strings, Target};
    ///
    /// let plan = Kernels::detect().plan();
    /// plan.positions(0, !plan.matches(0, &Pattern::like("%AIL")?));
    /// let (modes, mut rows) = (Strings::offsets(&[0, 4, 7], b"MAILAIR")?, Vec::<u32>::new());
    /// plan.build()?.runner().run(2, &[Source::strings(&modes)], &mut [Target::vec(&mut rows)])?;
    /// assert_eq!(rows, [1]);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    pub fn matches(&self, source: usize, pattern: &Pattern) -> Expr<'_, bool> {
        self.matches_of(source, true, pattern)
    }

    #[inline]
    pub(super) fn matches_of(
        &self,
        source: usize,
        is_nullable: bool,
        pattern: &Pattern,
    ) -> Expr<'_, bool> {
        let (mask, valid) = if is_nullable { self.mask_of(source) } else { (FALSE, TRUE) };
        let inlet = Inlet::new(Sort::Strings, Kind::U8, is_nullable, Length::Rows);
        self.declare_source(source, Inlet { ports: [FALSE, mask], ..inlet });

        let mut graph = self.graph.borrow_mut();
        let pattern = graph.prepare(Arc::new(pattern.clone()));
        let bitmap =
            graph.node(Action::Run(MATCHES), [FALSE, FALSE, valid], [source as u64, pattern]);
        let value = graph.bits(bitmap);
        drop(graph);
        Expr::of_rows(&self.graph, Rows { value, valid, failed: FALSE })
    }
}

#[inline]
fn matches(context: &Context<'_>, args: &Args<'_>, out: &mut [u8]) {
    let strings = context.sources[args.imm[0] as usize].as_strings().expect("its sort was checked");
    let pattern: &Pattern = context.prepared(args.imm[1]);
    tile::fill_words(out, |tile| {
        let (first, mut word) = (ROWS * tile, [args.truths[tile]]);
        match context.list {
            _ if word == [0] => {}
            None => pattern.narrow(context.set, strings, context.start + first, &mut word),
            Some(_) => {
                pattern.narrow_picked(context.set, strings, |i| context.row(first + i), &mut word)
            }
        }
        word[0]
    });
}
