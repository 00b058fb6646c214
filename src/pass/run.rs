//! Running a pass a block at a time, and saying why it failed.

use alloc::vec::Vec;
use core::fmt;

use super::builder::{Io, Pass};
use super::graph::{Fault, Graph};
use super::planner::{Layout, Plan};
use super::sink::Block;
use crate::arch::pass::{Lines, Machine, Memory, Port};
use crate::error::Cause;
use crate::reference::kind::bits_of;
use crate::reference::sum::FLOAT_BLOCK;
use crate::reference::tile::ROWS;
use crate::{Error, Kernels};

/// A block is as long as lets its buffers stay in the first cache, beside the columns passing through.
const BUFFER_BYTES: usize = 16 << 10;
const SHORTEST_BLOCK: usize = 256;

impl Pass<'_> {
    /// Plans the pass, and sweeps its rows once.
    ///
    /// # Errors
    ///
    /// - A bad shape, axis or stride, or more than about a million operations. Nothing is written.
    /// - A row that failed has reached an output, or a live key is out of range. The error has the
    ///   cause and the first such row. A sum of `i128` whose total does not fit has no row.
    ///
    /// After the second sort, each `Vec` has its old length. **Other outputs hold unspecified values,
    /// so the old contents of [`update`](Self::update) and `*_by` outputs are lost.**
    ///
    /// ```
    /// use opmask::{ErrorKind, Kernels};
    ///
    /// let mut shares = Vec::new();
    /// let pass = Kernels::detect().pass(3);
    /// pass.append(&mut shares, pass.constant(12).checked_div(pass.read(&[4, 0, 3])));
    /// let error = pass.run().unwrap_err();
    /// assert_eq!((error.kind(), error.position()), (ErrorKind::ZeroDivisor, Some(1)));
    /// assert!(shares.is_empty());
    /// ```
    pub fn run(mut self) -> Result<(), Error> {
        let (graph, io) = (self.graph.get_mut(), self.io.get_mut());
        if let Some(error) = graph.refusal.take() {
            return Err(error);
        }
        for port in &mut io.ports {
            if let Memory::Append(vec) = &mut port.memory {
                vec.reserve(self.len);
                port.offset = vec.len();
            }
        }
        io.sinks.iter_mut().for_each(|(sink, out)| sink.start(out));
        let outcome = sweep(self.kernels, graph, io, self.len)
            .and_then(|()| io.sinks.iter_mut().try_for_each(|(sink, out)| sink.finish(out)));
        if outcome.is_err() {
            io.sinks.iter_mut().for_each(|(sink, out)| sink.undo(out));
            for port in &mut io.ports {
                if let Memory::Append(vec) = &mut port.memory {
                    vec.truncate(port.offset);
                }
            }
        }
        outcome
    }
}

fn sweep(kernels: Kernels, graph: &Graph, io: &mut Io<'_>, len: usize) -> Result<(), Error> {
    if len == 0 {
        return Ok(());
    }
    let (mut machine, layout) = Plan::new(kernels.set, graph, io.ports.len(), len).load(graph);
    let block_len = block_len(io, &machine).min(len);
    io.views.retain(|view| {
        match (view.period, layout.place_if_any(view.node)) {
            (Some(period), Some(slot)) => view.fill(kernels, &mut machine, slot, period),
            // Its buffer is made when it is first needed.
            (None, Some(port)) => io.ports[port.index()].memory = Memory::Read(&[]),
            (_, None) => {}
        }
        view.period.is_none()
    });
    for port in &mut io.ports {
        if matches!(&port.memory, Memory::Own(lines) if lines.bytes().is_empty()) {
            port.memory = Memory::Own(Lines::zeroed((block_len * port.pace).div_ceil(8)));
        }
    }
    let mut start = 0;
    while start < len {
        let end = start + block_len.min(len - start);
        io.ports.iter_mut().for_each(|port| port.seek(start));
        for view in &mut io.views {
            view.show(kernels, &mut io.ports[layout.place(view.node).index()], start..end);
        }
        if let Err(row) = machine.run(&mut io.ports, end - start) {
            return Err(failure(graph, &layout, &machine, &io.ports, start, row));
        }
        let ends_totals = end % FLOAT_BLOCK == 0 || end == len;
        let (layout, ports) = (&layout, &*io.ports);
        let block = Block {
            kernels,
            start,
            len: end - start,
            ends_totals,
            machine: &machine,
            layout,
            ports,
        };
        io.sinks.iter_mut().for_each(|(sink, out)| sink.take(&block, out));
        if ends_totals && end < len {
            kernels.set.note("several blocks");
            machine.clear_totals();
        }
        start = end;
    }
    Ok(())
}

/// Unless it is all the rows, it divides the block of a float sum.
#[inline]
fn block_len(io: &Io<'_>, machine: &Machine) -> usize {
    let buffers = io.ports.iter().filter(|port| matches!(port.memory, Memory::Own(_)));
    match buffers.map(|port| port.pace).sum::<usize>() {
        0 if machine.has_totals() => FLOAT_BLOCK,
        0 if io.sinks.is_empty() || machine.is_idle() => usize::MAX,
        bits => 1 << (8 * BUFFER_BYTES / bits.max(1)).clamp(SHORTEST_BLOCK, FLOAT_BLOCK).ilog2(),
    }
}

/// The error for a row of the block at `start`. The machine still has the truths of its tile.
#[cold]
fn failure(
    graph: &Graph,
    layout: &Layout,
    machine: &Machine,
    ports: &[Port<'_>],
    start: usize,
    row: usize,
) -> Error {
    let position = start + row;
    let (fault, node) =
        graph.cause(|truth| machine.word(layout.word(truth)) >> (row % ROWS) & 1 == 1);
    Error(match fault {
        Fault::Overflow(kind) => Cause::Overflow { position, of: kind.name() },
        Fault::ZeroDivisor => Cause::ZeroDivisor { position },
        Fault::Cast(kind) => Cause::Cast { position, to: kind.name() },
        Fault::Key(kind) => {
            let place = layout.place(node.args[1]);
            let (keys, at) = match ports.get(place.index()) {
                Some(port) => (port.window(), row),
                None => (machine.slot(place), row % ROWS),
            };
            let index = kind.integer_of(bits_of(&keys[at * kind.size()..][..kind.size()]));
            Cause::Index { position, index, len: node.imm[0] as usize }
        }
    })
}

/// The plan, a step to a line. Its form may change.
impl fmt::Debug for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (graph, io) = (self.graph.borrow(), self.io.borrow());
        write!(f, "Pass over {:?} on {}", self.shape(), self.kernels)?;
        if let Some(error) = &graph.refusal {
            return write!(f, ", refused: {error}");
        }
        Plan::new(self.kernels.set, &graph, io.ports.len(), self.len).program.fmt(f)?;
        let sinks: Vec<_> = io.sinks.iter().map(|(sink, _)| sink.name()).collect();
        if sinks.is_empty() {
            Ok(())
        } else {
            write!(f, "\n  for each block: {}", sinks.join(", "))
        }
    }
}
