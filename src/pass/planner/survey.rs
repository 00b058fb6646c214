//! The planner's first sweep, from the outputs back: what is needed, and which truths share a word.

use alloc::vec;
use alloc::vec::Vec;

use super::Goal;
use crate::arch::pass::op::Form;
use crate::arch::pass::{PlaceId, Word};
use crate::pass::graph::{Action, Graph, Node, Ref};

/// Where each node's result is.
#[derive(Clone)]
pub struct Homes(pub(super) Vec<State>);

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// How many steps have yet to read it.
    pub uses: u32,
    pub place: Option<PlaceId>,
    /// The word of a truth.
    pub word: Word,
    /// Whether that word is not its own, but that of a conjunction which it alone is needed for.
    pub is_joined: bool,
    /// Whether the free word of this index has any of its terms yet. There are fewer words than nodes.
    pub is_begun: bool,
    /// Whether its slot goes to another value after its last use.
    pub is_spilled: bool,
    /// Whether anything reads it but the conjunctions that lead to the plan's failure.
    pub is_urgent: bool,
    pub is_assumed: bool,
}

impl State {
    #[inline]
    pub fn is_put_off(self, node: &Node, form: Form) -> bool {
        form == Form::And && node.has_fault && !self.is_urgent
    }
}

impl Homes {
    #[inline]
    pub fn place(&self, value: Ref) -> PlaceId {
        self.place_if_any(value).expect("it is in memory")
    }

    #[inline(always)]
    pub fn place_if_any(&self, value: Ref) -> Option<PlaceId> {
        self.0[value.node()].place
    }

    /// Each node that is in memory, and where.
    #[inline]
    pub fn places(&self) -> impl Iterator<Item = (usize, PlaceId)> {
        self.0.iter().enumerate().filter_map(|(at, state)| Some((at, state.place?)))
    }

    #[inline]
    pub fn word(&self, truth: Ref) -> Word {
        self.0[truth.node()].word.negated_if(truth.is_negated())
    }
}

/// Counts the uses of each node that the outputs need, and gives each truth a word. Returns how many
/// words that takes, and about how many steps.
#[inline]
pub(super) fn survey(graph: &Graph, goal: &Goal<'_>) -> (Homes, usize, usize) {
    let mut states = vec![State::default(); graph.nodes.len()];
    let (mut words, mut steps) = (Word::FIRST_FREE, 0);
    [goal.failed, goal.root].into_iter().for_each(|root| states[root.node()].uses = 1);
    goal.assumed.iter().for_each(|truth| states[truth.node()].is_assumed = true);
    for (at, node) in graph.in_order().rev() {
        let state = &mut states[at];
        let form = match node.action {
            Action::Run(op) => op.form(),
            Action::Fault(..) => Form::Unary,
            _ => continue,
        };
        state.uses += u32::from(node.when.meets(goal.when));
        if state.uses == 0 || state.is_assumed {
            continue;
        }
        // A negated conjunction is no term of another. A failure is kept, to find its cause by.
        state.is_joined &= state.uses == 1
            && form.gives_truth()
            && !node.has_fault
            && !(form == Form::And && state.word.is_negated());
        if form.gives_truth() && !state.is_joined {
            (state.word, words) = (Word::nth(words), words + 1);
        }
        let (word, is_urgent) = (state.word, !state.is_put_off(node, form));
        for arg in node.args.into_iter().filter(|arg| arg.node() != 0) {
            let term = &mut states[arg.node()];
            let (is_joined, word) = (form == Form::And, word.negated_if(arg.is_negated()));
            // A term that is twice in one conjunction is needed once.
            term.uses += u32::from(!(is_joined && term.is_joined && term.word == word));
            (term.is_joined, term.word) = (is_joined, word);
            term.is_urgent |= is_urgent;
        }
        if form == Form::Call && node.guard.node() != 0 {
            let guard = &mut states[node.guard.node()];
            (guard.uses, guard.is_joined) = (guard.uses + 1, false);
        }
        steps += 1;
    }
    (Homes(states), words, steps)
}
