//! This test has a process to itself, so that its threads are the first to ask the CPU.

use std::sync::Barrier;
use std::thread;

use opmask::Kernels;

#[test]
fn many_threads_agree_at_first_use() {
    const THREADS: usize = 32;
    let start = Barrier::new(THREADS);
    let work = || {
        start.wait();
        let k = Kernels::detect();
        (k, k.sum(&[3u8; 1000]))
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|_| scope.spawn(work)).collect();
        for thread in threads {
            assert_eq!(thread.join().unwrap(), (Kernels::detect(), 3000));
        }
    });
}
