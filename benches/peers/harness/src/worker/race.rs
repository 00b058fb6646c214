//! One row's data and contenders, in one worker.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
#[cfg(feature = "ours")]
use opmask::Kernels;

use super::contender::{Call, Pace, Typed};
use super::{Data, Peer};
use crate::outcome::{Answer, Outcome};
use crate::protocol::{Entry, Sample, Worker};
#[cfg(feature = "ours")]
use crate::{protocol::Role, set::Set};

/// A contender is a closure. It takes the output buffer and the turn, and returns an [`Answer`].
pub struct Race<'a> {
    pub data: Data<'a>,
    worker: Worker,
    output: &'a mut [u8],
    terms: Terms,
    contenders: Vec<Contender<'a>>,
}

/// What a contender is given, as it stood when the contender entered.
#[derive(Clone)]
struct Terms {
    output: Range<usize>,
    turns: usize,
    /// Inside [`Race::neighbour`], the row's length over the neighbour's.
    neighbour_scale: Option<f64>,
}

struct Contender<'a> {
    entry: Entry,
    call: Box<dyn Call + 'a>,
    terms: Terms,
    pace: Pace,
}

impl<'a> Race<'a> {
    pub(super) fn new(worker: Worker, data: Data<'a>, output: &'a mut [u8]) -> Self {
        let terms = Terms { output: 0..0, turns: 1, neighbour_scale: None };
        Self { data, worker, output, terms, contenders: vec![] }
    }

    pub fn output_bytes(&self) -> usize {
        self.terms.output.len()
    }

    /// Gives later contenders an output of `len` elements, from the start of a page.
    pub fn output<T>(&mut self, len: usize) {
        self.skewed_output::<T>(0, len);
    }

    /// The same, from `skew` elements into a page.
    pub fn skewed_output<T>(&mut self, skew: usize, len: usize) {
        self.terms.output = skew * size_of::<T>()..(skew + len) * size_of::<T>();
    }

    /// Makes the turn count through `0..turns`, so that successive calls can differ in input.
    pub fn turns(&mut self, turns: usize) {
        assert!(turns.is_power_of_two());
        self.terms.turns = turns;
    }

    /// Enters opmask, once for each set.
    #[cfg(feature = "ours")]
    pub fn ours<T: Pod, A: Answer<T>>(
        &mut self,
        call: impl Fn(Kernels, &mut [T], usize) -> A + Clone + 'a,
    ) {
        self.prepared(|k| {
            let call = call.clone();
            move |out: &mut [T], turn| call(k, out, turn)
        });
    }

    /// The same, with what `prepare` makes for each set before the clock starts.
    #[cfg(feature = "ours")]
    pub fn prepared<T: Pod, A: Answer<T>, F: FnMut(&mut [T], usize) -> A + 'a>(
        &mut self,
        prepare: impl Fn(Kernels) -> F,
    ) {
        let role = if self.terms.neighbour_scale.is_some() { Role::Neighbour } else { Role::Ours };
        self.enter_each_set("opmask", role, prepare);
    }

    /// Enters another way to use opmask, as a peer of each set.
    #[cfg(feature = "ours")]
    pub fn ours_as_peer<T: Pod, A: Answer<T>>(
        &mut self,
        name: &str,
        call: impl Fn(Kernels, &mut [T], usize) -> A + Clone + 'a,
    ) {
        self.enter_each_set(name, Role::Alternative, |k| {
            let call = call.clone();
            move |out: &mut [T], turn| call(k, out, turn)
        });
    }

    /// Enters a peer, if this worker is one that runs it.
    pub fn peer<T: Pod, A: Answer<T>>(
        &mut self,
        peer: Peer,
        call: impl FnMut(&mut [T], usize) -> A + 'a,
    ) {
        if let Some(entry) = peer.entry(self.worker) {
            self.enter(entry, Box::new(Typed(call, PhantomData)));
        }
    }

    /// Enters opmask last of all, on another input, and multiplies its times there by `scale`.
    pub fn neighbour(&mut self, scale: f64, setup: impl FnOnce(&mut Self)) {
        self.terms.neighbour_scale = Some(scale);
        setup(self);
    }

    #[cfg(feature = "ours")]
    fn enter_each_set<T: Pod, A: Answer<T>, F: FnMut(&mut [T], usize) -> A + 'a>(
        &mut self,
        name: &str,
        role: Role,
        prepare: impl Fn(Kernels) -> F,
    ) {
        for k in Kernels::available() {
            let entry = Entry { name: name.into(), role, sets: vec![set_of(k)] };
            self.enter(entry, Box::new(Typed(prepare(k), PhantomData)));
        }
    }

    fn enter(&mut self, entry: Entry, call: Box<dyn Call + 'a>) {
        self.contenders.push(Contender {
            entry,
            call,
            terms: self.terms.clone(),
            pace: Pace::default(),
        });
    }

    pub(super) fn entries(&self) -> Vec<&Entry> {
        self.contenders.iter().map(|contender| &contender.entry).collect()
    }

    pub(super) fn answer(&mut self, entry: usize) -> Outcome {
        let Contender { call, terms, .. } = &mut self.contenders[entry];
        let out = &mut self.output[terms.output.clone()];
        // As a float this is near 1, and as any type it shows an element that was left unwritten.
        out.fill(0x3f);
        call.answer(out)
    }

    pub(super) fn time(&mut self, entry: usize) -> Sample {
        let Contender { call, terms, pace, .. } = &mut self.contenders[entry];
        let out = &mut self.output[terms.output.clone()];
        let (elapsed, calls) = pace.sample(|calls| call.repeat(out, calls, terms.turns));
        let scale = terms.neighbour_scale.unwrap_or(1.0);
        Sample { nanos_per_call: scale * elapsed.as_nanos() as f64 / calls as f64, calls }
    }
}

#[cfg(feature = "ours")]
pub(super) fn set_of(k: Kernels) -> Set {
    Set::named(&k.to_string()).expect("`Set` lists all of opmask's sets")
}
