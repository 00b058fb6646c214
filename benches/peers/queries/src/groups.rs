//! GROUP BY, which ends a stream, and ORDER BY.

use std::cell::RefCell;

use arrow_array::types::Date32Type;
use bytemuck::cast_slice_mut;
use opmask::{Expr, Groups, Target};

use crate::batch::{Program, Reader, Scope};
use crate::operators::{Names, Stream};
use crate::tables::{Column, Table};

enum Totals {
    Sums(Vec<i128>),
    Counts(Vec<u64>),
}

pub struct Aggregates<'s>(&'s Scope, &'s RefCell<Vec<(&'static str, Totals)>>);

impl Aggregates<'_> {
    pub fn sum(&self, name: &'static str, x: Expr<'_, i128>) {
        self.0.plan.sum_by(self.1.borrow().len(), self.0.int("id"), x);
        self.1.borrow_mut().push((name, Totals::Sums(vec![])));
    }

    pub fn count(&self, name: &'static str, condition: Expr<'_, bool>) {
        self.0.plan.count_by(self.1.borrow().len(), self.0.int("id"), condition.only(condition));
        self.1.borrow_mut().push((name, Totals::Counts(vec![])));
    }
}

pub struct Grouped<'a> {
    groups: Groups,
    /// Each with the column that it came from, unless it was computed.
    keys: Vec<(&'static str, Option<Column<'a>>)>,
    totals: Vec<(&'static str, Totals)>,
}

impl<'a> Stream<'a> {
    /// Without keys, there is one group.
    pub fn group(
        self,
        names: Names<'_>,
        aggregate: impl FnOnce(&Scope, &Aggregates<'_>),
    ) -> Grouped<'a> {
        let (k, mut totals, mut keys) = (self.k, RefCell::default(), vec![]);
        let mut program = Program::new(k, |s| aggregate(s, &Aggregates(s, &totals)));
        let (mut reader, mut groups) = (Reader::new(k, names), Groups::new(k));
        (self.run)(&mut |mut batch| {
            let mut ids = vec![0; batch.len];
            if !names.is_empty() {
                reader.read(&batch, |keys| groups.intern(cast_slice_mut(&mut ids), keys)).unwrap();
            }
            batch.computed.push(("id", ids));
            let len = groups.len().max(1);
            let targets = totals.get_mut().iter_mut().map(|(_, totals)| match totals {
                Totals::Sums(sums) => Target::slice(lengthened(sums, len)),
                Totals::Counts(counts) => Target::slice(lengthened(counts, len)),
            });
            program.run(&batch, &mut Vec::from_iter(targets));
            let source = |name| batch.find(name).map(|found| found.0);
            keys.extend(names[keys.len()..].iter().map(|&name| (name, source(name))));
        });
        Grouped { groups, keys, totals: totals.into_inner() }
    }
}

fn lengthened<T: Copy + Default>(totals: &mut Vec<T>, len: usize) -> &mut [T] {
    totals.resize(len, T::default());
    totals
}

impl Grouped<'_> {
    /// All but its strings.
    fn columns(&self) -> impl Iterator<Item = (&str, Column<'_>)> {
        let keys = self.keys.iter().enumerate().filter_map(|(i, &(name, source))| match source {
            Some(Column::Text(..)) => None,
            Some(Column::Key(_)) => Some((name, Column::Key(self.groups.column(i).0))),
            Some(Column::Count(_)) => Some((name, Column::Count(self.groups.column(i).0))),
            Some(Column::Decimal(_)) => Some((name, Column::Decimal(self.groups.column(i).0))),
            Some(Column::Int(_)) | None => Some((name, Column::Int(self.groups.column(i).0))),
        });
        keys.chain(self.totals.iter().map(|(name, totals)| match totals {
            Totals::Sums(sums) => (*name, Column::Decimal(sums)),
            Totals::Counts(counts) => (*name, Column::Count(counts)),
        }))
    }

    pub fn table(&self) -> Table<'_> {
        Table { len: self.groups.len(), columns: self.columns().collect() }
    }

    /// Sorted by some columns. A `-` before a number's name puts the greatest first.
    pub fn rows<const N: usize>(&self, order: [&str; N]) -> impl Iterator<Item = Row<'_>> {
        let mut rows = Vec::from_iter((0..self.groups.len().max(1)).map(|id| Row(self, id)));
        rows.sort_by_cached_key(|row| {
            order.map(|name| match name.strip_prefix('-') {
                Some(name) => Ok(-row.get(name).expect(name)),
                None => row.get(name),
            })
        });
        rows.into_iter()
    }
}

pub struct Row<'a>(&'a Grouped<'a>, usize);

impl Row<'_> {
    /// A number, or else a string.
    fn get(&self, name: &str) -> Result<i128, String> {
        match self.0.columns().find(|column| column.0 == name) {
            Some((_, Column::Int(all))) => Ok(all[self.1].into()),
            Some((_, Column::Key(all))) => Ok(all[self.1].into()),
            Some((_, Column::Count(all))) => Ok(all[self.1].into()),
            Some((_, Column::Decimal(all))) => Ok(all[self.1]),
            _ => {
                let column = self.0.keys.iter().position(|key| key.0 == name).expect(name);
                let text = self.0.groups.strings(column).get(self.1).expect("no key is null");
                Err(String::from_utf8_lossy(text).into())
            }
        }
    }

    /// A decimal that has this many places.
    pub fn real(&self, name: &str, places: i32) -> f64 {
        self.get(name).expect(name) as f64 / 10f64.powi(places)
    }

    /// Some columns, with `|` between. A name may end in `:date`, or `:` and a number of places.
    pub fn show(&self, names: &str) -> String {
        let date = |day: i128| Date32Type::to_naive_date_opt(day as i32).expect("it is a day");
        let cells = names.split(' ').map(|name| match name.split_once(':') {
            Some((name, "date")) => date(self.get(name).expect(name)).to_string(),
            Some((name, places)) => self.real(name, places.parse().expect(name)).to_string(),
            None => self.get(name).map_or_else(|text| text, |number| number.to_string()),
        });
        Vec::from_iter(cells).join("|")
    }
}
