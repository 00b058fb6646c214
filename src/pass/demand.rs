//! Which conditions must hold for a value to matter. A call then visits only those rows.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::{Action, FALSE, Graph, Node, Ref, TRUE, When};
use crate::arch::pass::op::Form;

/// A set of a graph's first terms. A term is a truth, or its negation, that is no conjunction and has
/// no fault in it.
pub type Terms = u128;

/// For each truth, the terms that hold wherever it does.
pub struct Implied {
    by_truth: Vec<[Terms; 2]>,
    terms: Vec<Ref>,
    /// For each node, the last call that goes into it, or 0.
    last_call: Vec<u32>,
}

fn form(node: &Node) -> Option<Form> {
    if let Action::Run(op) = node.action { Some(op.form()) } else { None }
}

impl Implied {
    /// That of a graph, whose calls it narrows.
    pub fn narrowing_calls(graph: &mut Graph) -> Self {
        let implied = Self::of(graph);
        implied.narrow_calls(graph);
        implied
    }

    fn of(graph: &Graph) -> Self {
        let len = graph.nodes.len();
        let mut all =
            Self { by_truth: vec![[0; 2]; len], terms: Vec::new(), last_call: vec![0; len] };
        all.by_truth[FALSE.node()][0] = !0;
        for (at, node) in graph.in_order() {
            let ([a, b, _], form, truth) = (node.args, form(node), Ref::to(at));
            let earlier = node.args.iter().fold(0, |last, arg| all.last_call[arg.node()].max(last));
            all.last_call[at] = if form == Some(Form::Call) { at as u32 } else { earlier };
            if form == Some(Form::And) {
                all.by_truth[at] = [all.by(a) | all.by(b), all.by(!a) & all.by(!b)];
            }
            if form.is_some_and(Form::gives_truth) && !node.has_fault {
                let own: &[Ref] =
                    if form == Some(Form::And) { &[!truth] } else { &[truth, !truth] };
                for &term in own.iter().take(Terms::BITS as usize - all.terms.len()) {
                    all.by_truth[at][usize::from(term.is_negated())] |= 1 << all.terms.len();
                    all.terms.push(term);
                }
            }
        }
        all
    }

    #[inline]
    pub fn by(&self, truth: Ref) -> Terms {
        self.by_truth[truth.node()][usize::from(truth.is_negated())]
    }

    /// Each of these terms, as a set of one and as a truth.
    pub fn each(&self, terms: Terms) -> impl Iterator<Item = (Terms, Ref)> {
        let all = self.terms.iter().enumerate().map(|(nth, &term)| (1 << nth, term));
        all.filter(move |(one, _)| terms & one != 0)
    }

    pub fn last_call(&self, node: Ref) -> usize {
        self.last_call[node.node()] as usize
    }

    /// Adds to the truth of each call the terms without which its result is not used. Only a term whose
    /// own calls are earlier can be one, so that no two wait for each other.
    fn narrow_calls(&self, graph: &mut Graph) {
        if !graph.has_calls {
            return;
        }
        let (needs, mut guards) = (self.needs(graph), Vec::new());
        for (at, &needs) in needs.iter().enumerate() {
            if form(&graph.nodes[at]) == Some(Form::Call) && needs != !0 {
                let own = graph.nodes[at].args[2];
                let terms = self.each(needs).filter(|&(_, term)| self.last_call(term) < at);
                let (terms, guard) = terms.fold((0, TRUE), |(all, guard), (one, term)| {
                    (all | one, graph.and(guard, term))
                });
                graph.nodes[at].args[2] = graph.and(own, guard);
                guards.extend((guard != TRUE).then_some((at, terms, guard)));
            }
        }
        if guards.is_empty() {
            return;
        }
        graph.sequence = arguments_first(&graph.nodes);

        // What follows a call, and needs its terms too, shares its guard.
        let mut open = None;
        for at in graph.sequence.iter().map(|&at| at as usize) {
            if form(&graph.nodes[at]).is_none() {
                continue;
            }
            let shares = |&(_, terms, _): &(usize, Terms, Ref)| {
                needs.get(at).is_some_and(|needs| needs & terms == terms)
            };
            let own =
                || guards.binary_search_by_key(&at, |&(call, ..)| call).ok().map(|nth| guards[nth]);
            open = open.filter(shares).or_else(own);
            graph.nodes[at].guard = open.map_or(TRUE, |(.., guard)| guard);
        }
    }

    /// For each node, the terms that hold wherever an output depends on it. For one that is unused, all.
    fn needs(&self, graph: &Graph) -> Vec<Terms> {
        let mut needs = vec![!0; graph.nodes.len()];
        needs[graph.failed.node()] = 0;
        for (at, node) in graph.in_order().rev() {
            if node.when != When::NEVER {
                needs[at] = 0;
            }
            let (own, [a, b, c]) = (needs[at], node.args);
            let further = match form(node) {
                Some(Form::And) => [self.by(b), self.by(a), 0],
                Some(Form::Select) => [self.by(c), self.by(!c), 0],
                Some(Form::Sum | Form::SumBy | Form::CountBy) => [self.by(c), self.by(c), 0],
                Some(Form::Store) => match graph.nodes[b.node()] {
                    Node { action: Action::Buffer(_), imm: [_, live], .. } => {
                        [self.by(Ref::named(live)), 0, 0]
                    }
                    _ => [0; 3],
                },
                _ => [0; 3],
            };
            node.args
                .iter()
                .zip(further)
                .for_each(|(arg, further)| needs[arg.node()] &= own | further);
        }
        needs
    }
}

/// The nodes in the order that they were made, but for those that an earlier one has come to need.
fn arguments_first(nodes: &[Node]) -> Vec<u32> {
    let (mut sequence, mut is_placed) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()]);
    let mut waiting = Vec::from_iter((1..nodes.len()).rev());
    sequence.push(0);
    is_placed[0] = true;
    while let Some(&at) = waiting.last() {
        // A truth comes before the values, which then stay in the tile.
        match nodes[at].args.iter().rev().find(|arg| !is_placed[arg.node()]) {
            Some(arg) => waiting.push(arg.node()),
            None => {
                waiting.pop();
                sequence.extend((!is_placed[at]).then_some(at as u32));
                is_placed[at] = true;
            }
        }
    }
    sequence
}
