//! Operators that push batches to the next one.

use opmask::{Expr, Join, Kernels, Source, Target};

use crate::batch::{Batch, Program, Reader, Rows, Scope};
use crate::tables::{BATCH, Table};

pub type Names<'n> = &'n [&'static str];
type Value = fn(&Scope) -> Expr<'_, i32>;
type Sink<'s, 'a> = &'s mut dyn FnMut(Batch<'a>);

pub struct Stream<'a> {
    pub k: Kernels,
    pub run: Box<dyn FnOnce(Sink<'_, 'a>) + 'a>,
}

impl<'a> Stream<'a> {
    pub fn scan(k: Kernels, table: &'a Table<'a>) -> Self {
        let batch = move |start: usize| {
            let rows = start..table.len.min(start + BATCH);
            Batch { len: rows.len(), parts: vec![(table, Rows::Range(rows))], ..Batch::default() }
        };
        let batches = (0..table.len).step_by(BATCH).map(batch);
        Self { k, run: Box::new(move |sink| batches.for_each(sink)) }
    }

    fn each(self, mut step: impl FnMut(Batch<'a>, Sink<'_, 'a>) + 'a) -> Self {
        Self { k: self.k, run: Box::new(move |sink| (self.run)(&mut |batch| step(batch, sink))) }
    }

    pub fn filter(self, condition: impl FnOnce(&Scope) -> Expr<'_, bool>) -> Self {
        let (k, mut rows) = (self.k, Vec::<u32>::new());
        let mut program = Program::new(k, |s| s.plan.positions(0, condition(s)));
        self.each(move |batch, sink| {
            rows.clear();
            program.run(&batch, &mut [Target::vec(&mut rows)]);
            if !rows.is_empty() {
                sink(batch.take(k, &rows));
            }
        })
    }

    /// A filter for a join to take next. It copies nothing, but makes the other rows' keys null.
    pub fn only(self, condition: impl FnOnce(&Scope) -> Expr<'_, bool>) -> Self {
        let mut program = Program::new(self.k, |s| s.plan.write_bits(0, condition(s)));
        self.each(move |batch, sink| {
            let mut bits = vec![0u8; batch.len.div_ceil(8)];
            program.run(&batch, &mut [Target::bits(&mut bits)]);
            sink(Batch { wanted: Some(bits), ..batch });
        })
    }

    pub fn with(self, name: &'static str, value: Value) -> Self {
        let mut compute = computer(self.k, name, value);
        self.each(move |batch, sink| sink(compute(batch)))
    }

    /// Runs the stream, and keeps its rows and a join of their keys.
    fn build(self, keys: Names<'_>) -> Built<'a> {
        let (mut builder, mut reader, mut all) =
            (Join::builder(self.k), Reader::new(self.k, keys), Batch::default());
        (self.run)(&mut |batch| {
            reader.read(&batch, |keys| builder.add(keys)).unwrap();
            all.append(batch);
        });
        Built { k: self.k, join: builder.build(), all, pairs: [vec![0; BATCH], vec![0; BATCH]] }
    }

    /// An inner join, in which this stream probes.
    pub fn join(self, keys: Names<'_>, other: Self, other_keys: Names<'_>) -> Self {
        let (mut reader, mut built) = (Reader::new(self.k, keys), other.build(other_keys));
        self.each(move |batch, sink| reader.read(&batch, |keys| built.probe(&batch, keys, sink)))
    }

    /// A left join, with a column that is `value` for a pair, and 0 for a row that has no match.
    pub fn left_join(
        self,
        (keys, other, other_keys): (Names<'_>, Self, Names<'_>),
        name: &'static str,
        value: Value,
    ) -> Self {
        let (k, mut compute) = (self.k, computer(self.k, name, value));
        let (mut reader, mut built) = (Reader::new(k, keys), other.build(other_keys));
        let (mut found, mut missing, mut rows) =
            ([0; BATCH / 8], [0; BATCH / 8], vec![0u32; BATCH]);
        self.each(move |batch, sink| {
            let found = reader.read(&batch, |keys| {
                built.probe(&batch, keys, &mut |pairs| sink(compute(pairs)));
                built.join.contains(&mut found, keys).unwrap()
            });
            let len = k.positions(&mut rows, k.not(&mut missing, found));
            sink(Batch { computed: vec![(name, vec![0; len])], ..batch.take(k, &rows[..len]) });
        })
    }
}

/// Adds a column to a batch.
fn computer<'a>(
    k: Kernels,
    name: &'static str,
    value: Value,
) -> impl FnMut(Batch<'a>) -> Batch<'a> {
    let mut program = Program::new(k, |s| s.plan.write(0, value(s)));
    move |mut batch| {
        let mut values = Vec::<i32>::new();
        program.run(&batch, &mut [Target::vec(&mut values)]);
        batch.computed.push((name, values));
        batch
    }
}

struct Built<'a> {
    k: Kernels,
    join: Join,
    all: Batch<'a>,
    pairs: [Vec<u32>; 2],
}

impl<'a> Built<'a> {
    fn probe(&mut self, batch: &Batch<'a>, keys: &[Source<'_>], sink: Sink<'_, 'a>) {
        let ([probing, built], mut probe) = (&mut self.pairs, self.join.probe(keys).unwrap());
        while let found @ 1.. = probe.fill(probing, built) {
            let mut pairs = batch.take(self.k, &probing[..found]);
            pairs.parts.extend(self.all.take(self.k, &built[..found]).parts);
            sink(pairs);
        }
    }
}
