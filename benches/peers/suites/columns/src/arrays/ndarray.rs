//! ndarray, on views of the same slices.

use ndarray::{ArrayView1, ArrayView2, ArrayViewMut2};

use super::{Element, Input, Kernel};
use harness::worker::{Peer, Race};

pub fn enter<'a, T: Element>(race: &mut Race<'a>, kernel: Kernel, input: Input<'a, T>) {
    fn rows_of_three<T>(out: &mut [T]) -> ArrayViewMut2<'_, T> {
        ArrayViewMut2::from_shape((out.len() / 3, 3), out).unwrap()
    }

    let peer = Peer::library("ndarray");
    match kernel {
        Kernel::BroadcastRow => {
            let row = ArrayView1::from(input.a);
            race.peer(peer, move |out: &mut [T], _| rows_of_three(out).assign(&row));
        }
        Kernel::BroadcastColumn => {
            let column = ArrayView2::from_shape((input.a.len(), 1), input.a).unwrap();
            race.peer(peer, move |out: &mut [T], _| rows_of_three(out).assign(&column));
        }
        _ => {}
    }
}
