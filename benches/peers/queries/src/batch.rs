//! A batch is only the numbers of rows, in each table that it has met. Columns are fetched when read.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::{Pod, cast_slice_mut};
use opmask::{Element, Expr, Kernels, Mask, Masked, Pattern, PlanBuilder, Runner};
use opmask::{Source, Strings, Target};

use crate::tables::{BATCH, Column, Table};

#[derive(Clone)]
pub enum Rows {
    Range(Range<usize>),
    Listed(Vec<u32>),
}

#[derive(Clone, Default)]
pub struct Batch<'a> {
    pub len: usize,
    pub parts: Vec<(&'a Table<'a>, Rows)>,
    /// Columns that no table has, for the next operator alone.
    pub computed: Vec<(&'static str, Vec<i32>)>,
    /// The rows that the next join should look at, if not all.
    pub wanted: Option<Vec<u8>>,
}

impl<'a> Batch<'a> {
    pub fn find(&self, name: &str) -> Option<(Column<'a>, &Rows)> {
        self.parts.iter().find_map(|(table, rows)| {
            Some((table.columns.iter().find(|column| column.0 == name)?.1, rows))
        })
    }

    /// Adds the rows of a batch of the same tables.
    pub fn append(&mut self, other: Self) {
        for (i, (table, rows)) in other.parts.into_iter().enumerate() {
            self.parts.resize(self.parts.len().max(i + 1), (table, Rows::Listed(vec![])));
            match (&mut self.parts[i].1, rows) {
                (Rows::Listed(all), Rows::Listed(rows)) => all.extend(rows),
                (Rows::Listed(all), Rows::Range(r)) => all.extend(r.start as u32..r.end as u32),
                (Rows::Range(_), _) => unreachable!("appending makes lists"),
            }
        }
        self.len += other.len;
    }

    /// Only these rows of it.
    pub fn take(&self, k: Kernels, rows: &[u32]) -> Self {
        let parts = self.parts.iter().map(|(table, old)| {
            let mut new = vec![0; rows.len()];
            match old {
                Rows::Range(range) => k.add(&mut new, rows, range.start as u32),
                Rows::Listed(old) => k.gather(&mut new, old, rows).unwrap(),
            }
            (*table, Rows::Listed(new))
        });
        Self { len: rows.len(), parts: parts.collect(), ..Self::default() }
    }
}

/// Fetches some columns of each batch, into buffers that it keeps.
pub struct Reader(Kernels, Vec<(&'static str, Vec<u128>)>);

impl Reader {
    pub fn new(k: Kernels, names: &[&'static str]) -> Self {
        Self(k, names.iter().map(|&name| (name, vec![])).collect())
    }

    pub fn read<R>(&mut self, batch: &Batch<'_>, work: impl FnOnce(&[Source<'_>]) -> R) -> R {
        let (k, mut strings) = (self.0, vec![None; self.1.len()]);
        let mask = batch.wanted.as_ref().map(|bits| Mask::new(bits, 0, batch.len));
        let computed = |name: &str| batch.computed.iter().find(|column| column.0 == name);
        let sources = self.1.iter_mut().zip(&mut strings).map(|((name, buffer), strings)| {
            match batch.find(name) {
                Some((Column::Int(all), rows)) => Source::column(fetch(k, all, rows, buffer)),
                Some((Column::Key(all), rows)) => {
                    Source::column(Masked::optional(fetch(k, all, rows, buffer), mask))
                }
                Some((Column::Count(all), rows)) => Source::column(fetch(k, all, rows, buffer)),
                Some((Column::Decimal(all), rows)) => Source::column(fetch(k, all, rows, buffer)),
                Some((Column::Text(.., batches), Rows::Range(rows))) => {
                    Source::strings(&batches[rows.start / BATCH])
                }
                Some((Column::Text(all, buffers, _), rows)) => Source::strings(
                    strings.insert(Strings::views(fetch(k, all, rows, buffer), buffers).unwrap()),
                ),
                None => Source::column(&computed(name).expect(name).1),
            }
        });
        work(&Vec::from_iter(sources))
    }
}

fn fetch<'a, T: Pod>(k: Kernels, all: &'a [T], rows: &Rows, buffer: &'a mut Vec<u128>) -> &'a [T] {
    let rows = match rows {
        Rows::Range(range) => return &all[range.clone()],
        Rows::Listed(rows) => rows,
    };
    buffer.resize(buffer.len().max(rows.len()), 0);
    let out = &mut cast_slice_mut(buffer)[..rows.len()];
    k.gather(&mut *out, all, rows).unwrap();
    out
}

/// A plan that is being built, whose sources have names.
pub struct Scope {
    pub plan: PlanBuilder,
    names: RefCell<Vec<&'static str>>,
}

impl Scope {
    fn source(&self, name: &'static str) -> usize {
        let names = &mut *self.names.borrow_mut();
        names.iter().position(|&old| old == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        })
    }

    pub fn get<T: Element>(&self, name: &'static str) -> Expr<'_, T> {
        self.plan.column(self.source(name))
    }

    pub fn decimal(&self, name: &'static str) -> Expr<'_, i128> {
        self.get(name)
    }

    pub fn int(&self, name: &'static str) -> Expr<'_, i32> {
        self.get(name)
    }

    pub fn like(&self, name: &'static str, pattern: &str) -> Expr<'_, bool> {
        self.plan.matches(self.source(name), &Pattern::like(pattern).unwrap())
    }

    pub fn one_of(&self, name: &'static str, list: &[&str]) -> Expr<'_, bool> {
        self.plan.matches(self.source(name), &Pattern::one_of(list))
    }
}

pub struct Program(Reader, Runner);

impl Program {
    pub fn new(k: Kernels, describe: impl FnOnce(&Scope)) -> Self {
        let scope = Scope { plan: k.plan(), names: RefCell::default() };
        describe(&scope);
        Self(Reader::new(k, &scope.names.take()), scope.plan.build().unwrap().runner())
    }

    pub fn run(&mut self, batch: &Batch<'_>, targets: &mut [Target<'_>]) {
        self.0.read(batch, |sources| self.1.run(batch.len, sources, targets)).unwrap();
    }
}
