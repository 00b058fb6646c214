//! Steps that make truths. The terms of a conjunction pass it on in a register, from one to the next.

use super::{Goal, Planner};
use crate::arch::pass::{Instruction, PlaceId, Word, ops};
use crate::pass::graph::{Action, FALSE, Ref};

fn and(a: Word, b: Option<Word>) -> Instruction {
    Instruction {
        truths: [a, b.unwrap_or(Word::TRUE)],
        ..Instruction::new(ops::AND, PlaceId::default())
    }
}

impl Planner<'_> {
    /// Gives the assumed truths their word, which may be `spare`.
    pub(super) fn assume(&mut self, goal: &Goal<'_>, spare: Word) {
        let mut word = Word::TRUE;
        if goal.kept != FALSE {
            let load = Instruction::new(ops::LOAD_BITS, self.in_memory(goal.kept));
            self.give_truth(load, spare);
            word = spare;
        }
        for truth in goal.assumed {
            let state = &mut self.homes.0[truth.node()];
            (state.word, state.is_joined) = (word.negated_if(truth.is_negated()), false);
        }
    }

    /// The terms that are joined have put themselves into the word. This adds the others.
    pub(super) fn conjunction(&mut self, at: usize, terms: [Ref; 2]) {
        let homes = &self.homes;
        let mut words = terms
            .into_iter()
            .filter(|term| !homes.0[term.node()].is_joined)
            .map(|term| homes.word(term));
        if let Some(step) = words.next().map(|first| and(first, words.next())) {
            self.give_truth(step, self.homes.0[at].word);
        }
    }

    /// Ends each tile in which no row has a fault. It takes the word `clear`, which no node has.
    pub(super) fn skip_without_faults(&mut self, clear: Word) {
        let mut waiting = None;
        for (at, node) in self.graph.nodes.iter().enumerate() {
            let state = self.homes.0[at];
            if matches!(node.action, Action::Fault(..)) && state.uses > 0 {
                match waiting.take() {
                    Some(other) => self.give_truth(and(other, Some(!state.word)), clear),
                    None => waiting = Some(!state.word),
                }
            }
        }
        if let Some(last) = waiting {
            self.give_truth(and(last, None), clear);
        }
        let skip = Instruction::new(ops::SKIP, PlaceId::default());
        self.steps.push(Instruction { truths: [!clear, Word::TRUE], ..skip });
    }

    /// Adds a step whose truth is one more term of `result`.
    #[inline]
    pub(super) fn give_truth(&mut self, mut step: Instruction, result: Word) {
        let (word, state) =
            (Word::nth(result.index()), &mut self.homes.0[result.index() - Word::FIRST_FREE]);
        (step.result, step.joins) = (result, core::mem::replace(&mut state.is_begun, true));
        if step.joins && self.latest != Some(word) {
            if step.op == ops::AND && step.truths[1] == Word::TRUE {
                (step.truths[1], step.joins) = (word, false);
            } else {
                self.steps.push(Instruction { result: word, ..and(word, None) });
            }
        }
        self.steps.push(step);
        self.latest = Some(word);
    }
}
