//! Where a plan's wanted rows narrow, and how few must be left there for a list of them to pay.

use alloc::vec;
use alloc::vec::Vec;

use super::contract::Contract;
use super::demand::Implied;
use super::graph::{Action, FALSE, Graph, Node, Origin, Ref, TRUE, When};
use crate::Kernels;
use crate::arch::pass::op::{BIT, Form};
use crate::arch::pass::ops;
use crate::reference::sum::FLOAT_BLOCK;

/// The choice is made for this many rows at a time, which are one block of a float sum.
pub const CHUNK: usize = FLOAT_BLOCK;

/// A longer list never pays, since it touches nearly every cache line.
pub const LONGEST_LIST: usize = CHUNK / 4;

// Work is counted in bytes that a step handles.
const CALL_WORK: usize = 32;
/// Listing a row and fetching its values takes as long as this many vectors do.
const LISTED_VECTORS: usize = 10;
/// Planning a sweep takes as long as this much, which a pass must win back in its one run.
const PLANNING_WORK: usize = 128 << 10;
/// Less than this for each row is not worth a sweep to spare.
const LEAST_WORK: usize = 8;

/// Terms that are worked out together, since they read the same columns.
#[derive(Clone)]
pub struct Sieve {
    /// How many of the selection's truths the sieves up to this one have shown to hold.
    pub shown: usize,
    /// The step that stores which rows are left, and its buffer.
    pub store: Ref,
    pub buffer: Ref,
    /// With no more of a whole chunk left, the rest runs over a list.
    pub most_left: usize,
}

#[derive(Clone)]
pub struct Selection {
    pub sieves: Vec<Sieve>,
    /// Each holds in every row that can change a target, or fail.
    pub truths: Vec<Ref>,
    /// The port from which a sieve reads what those before it have left.
    pub kept: Ref,
}

impl Selection {
    #[inline]
    pub fn may_repay(graph: &Graph, contract: &Contract, most_rows: usize) -> bool {
        let all_work = || graph.nodes.iter().map(|node| work(node).work).sum::<usize>();
        most_rows >= CHUNK
            && contract.outlets.iter().flatten().all(|outlet| outlet.wanted != TRUE)
            && most_rows.saturating_mul(all_work()) >= PLANNING_WORK * contract.inlets.len()
    }

    pub fn of(
        k: Kernels,
        graph: &mut Graph,
        implied: &Implied,
        contract: &Contract,
        most_rows: usize,
    ) -> Option<Self> {
        let wanted =
            contract.outlets.iter().flatten().map(|outlet| outlet.wanted).chain([graph.failed]);
        let common = wanted.fold(!0, |terms, truth| terms & implied.by(truth));
        if common == 0 || common == !0 {
            return None;
        }
        // Bitmaps are nearly free, and calls are dear. The rest keep the order that they were written in.
        let is_bitmap = |term: Ref| graph.nodes[term.node()].action == Action::Run(ops::LOAD_BITS);
        let mut terms = Vec::from_iter(implied.each(common).map(|(_, term)| term));
        terms.sort_unstable_by_key(|&term| (implied.last_call(term), !is_bitmap(term), term));
        let shares = shares(graph, &terms);

        let mut selection =
            Self { sieves: Vec::new(), truths: Vec::new(), kept: graph.port(BIT, Origin::Kept, 0) };
        let (mut work_left, mut all) = (shares.iter().map(|share| share.work).sum::<usize>(), TRUE);
        for (nth, &term) in terms.iter().enumerate() {
            (work_left, all) = (work_left - shares[nth].work, graph.and(all, term));
            selection.truths.push(term);
            if nth + 1 < terms.len() && !shares[nth + 1].is_new {
                continue;
            }
            let repays_planning =
                most_rows.saturating_mul(work_left) >= PLANNING_WORK * (terms.len() + 1);
            if work_left < LEAST_WORK || selection.sieves.is_empty() && !repays_planning {
                break;
            }
            let buffer =
                graph.node(Action::Buffer(BIT as u8), [FALSE; 3], [all.name(), TRUE.name()]);
            let store = graph.run(ops::STORE_BITS, [FALSE, buffer, all]);
            let most_left = CHUNK * work_left / (LISTED_VECTORS * k.set.vector_bytes().max(8));
            let shown = selection.truths.len();
            selection.sieves.push(Sieve {
                shown,
                store,
                buffer,
                most_left: most_left.min(LONGEST_LIST),
            });
        }
        (!selection.sieves.is_empty()).then_some(selection)
    }
}

/// What a term needs that no earlier one does.
#[derive(Clone, Copy, Default)]
struct Share {
    work: usize,
    /// Whether that includes a column or a call.
    is_new: bool,
}

#[inline]
fn work(node: &Node) -> Share {
    let (work, is_new) = match node.action {
        Action::Run(op) if op.form() == Form::Call => (CALL_WORK, true),
        Action::Run(op) => (op.size().max(op.result_size()), false),
        Action::Port(size, _) => (size.into(), usize::from(size) != BIT),
        _ => (0, false),
    };
    Share { work, is_new }
}

/// The share of each term, and then that of the outputs.
fn shares(graph: &Graph, terms: &[Ref]) -> Vec<Share> {
    let (mut owners, mut shares) =
        (vec![usize::MAX; graph.nodes.len()], vec![Share::default(); terms.len() + 1]);
    for (nth, root) in terms.iter().chain([&graph.failed]).enumerate() {
        owners[root.node()] = owners[root.node()].min(nth);
    }
    for (at, node) in graph.in_order().rev() {
        let is_output = node.when.meets(When::METHODS[0].or(When::DENSE));
        let owner = if is_output { owners[at].min(terms.len()) } else { owners[at] };
        let Some(share) = shares.get_mut(owner) else { continue };
        let own = work(node);
        *share = Share { work: share.work + own.work, is_new: share.is_new || own.is_new };
        node.args.iter().for_each(|arg| owners[arg.node()] = owners[arg.node()].min(owner));
    }
    shares
}
