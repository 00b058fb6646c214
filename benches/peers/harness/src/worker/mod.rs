//! The worker's side: it holds one row's data at a time, and runs contenders on request.

mod allocator;
mod contender;
mod data;
mod peer;
mod race;

use std::io::{self, stdin, stdout};

pub use data::Data;
pub use peer::Peer;
pub use race::Race;

use crate::protocol::{Request, receive, send};
use crate::row::Row;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

/// A suite's `main`: answers the driver until it hangs up.
pub fn serve(add_rows: impl FnOnce(&mut Rows)) -> io::Result<()> {
    let mut rows = Rows(vec![]);
    add_rows(&mut rows);
    rows.serve()
}

/// Makes a row's data and enters its contenders.
type Setup = Box<dyn Fn(&mut Race)>;

pub struct Rows(Vec<(Row, Setup)>);

impl Rows {
    /// Adds a row. Every worker runs `setup`, and it must make the same data in each.
    pub fn add(&mut self, row: Row, setup: impl Fn(&mut Race) + 'static) {
        let repeated = self.0.iter().any(|(old, _)| (&old.name, old.size) == (&row.name, row.size));
        assert!(!repeated, "there are two rows for {} at {}", row.name, row.size);
        #[cfg(feature = "ours")]
        let row = row.on(&Vec::from_iter(opmask::Kernels::available().map(race::set_of)));
        self.0.push((row, Box::new(setup)));
    }

    fn serve(&self) -> io::Result<()> {
        let (mut inputs, mut output) = (data::map()?, data::map()?);
        allocator::reserve(data::map()?);
        let mut race = None;

        while let Some(request) = receive(&mut stdin().lock())? {
            const UNLOADED: &str = "the driver loads a row first";
            match request {
                Request::Rows => {
                    send(&mut stdout(), &Vec::from_iter(self.0.iter().map(|(row, _)| row)))?;
                }
                Request::Load { name, size, worker } => {
                    let found = self.0.iter().find(|(row, _)| row.name == name && row.size == size);
                    let (_, setup) = found.ok_or_else(|| io::Error::other("no such row"))?;
                    drop(race);
                    let mut next = Race::new(worker, Data::new(&mut inputs), &mut output);
                    setup(&mut next);
                    send(&mut stdout(), &next.entries())?;
                    race = Some(next);
                }
                Request::Answer(i) => {
                    send(&mut stdout(), &race.as_mut().expect(UNLOADED).answer(i))?
                }
                Request::Time(i) => send(&mut stdout(), &race.as_mut().expect(UNLOADED).time(i))?,
            }
        }
        Ok(())
    }
}
