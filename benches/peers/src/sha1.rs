//! The SHA-1 rows.
//!
//! To add one, describe it and enter its contenders. Each is a closure of the output buffer and
//! the turn. It returns its digest, or `()` if the answer is the output.
//!
//! ```text
//! let row = Row::new("SHA-1", "sha1_chunks 64 pieces", Size::Bytes(64 * PIECE))
//!     .sets(|set| set.sha || set.level != Level::Portable)
//!     .target(Target::Times(1.0, Rival::Fastest))
//!     .target_for(|set| set.level == Level::Avx512, Target::Times(3.5, Rival::named("sha1")));
//! rows.add(row, |race| {
//!     let data = race.data.random_bytes(64 * PIECE);
//!     race.output::<[u8; 20]>(64);
//!     #[cfg(feature = "ours")]
//!     race.ours(move |k, out: &mut [[u8; 20]], _| k.sha1_chunks(out, data, PIECE));
//!     #[cfg(feature = "peers")]
//!     race.peer(Peer::new("sha1").facing(|set| set.sha), move |out: &mut [[u8; 20]], _| { .. });
//! });
//! ```
//!
//! A C library is a `Peer::prebuilt` or a `Peer::prebuilt_without_sha_ni`. Open it with
//! `libloading` and enter nothing if it is absent: a target without a rival is reported as such.
//! `Race::ours_as_peer` enters another way to use opmask, such as one message at a time.

use crate::worker::Rows;

pub fn add_rows(_rows: &mut Rows) {}
