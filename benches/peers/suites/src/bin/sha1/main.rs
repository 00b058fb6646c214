//! The SHA-1 rows. A C library that is not installed enters nothing, and the report says so.

#[cfg(feature = "peers")]
mod ipsec_mb;
#[cfg(feature = "peers")]
mod openssl;

use harness::row::{Rival, Row, Size};
use harness::set::{Level, Set};
#[cfg(feature = "peers")]
use harness::worker::Peer;
use harness::worker::{Race, Rows};

type Digest = [u8; 20];

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

const CRATE: &str = "sha1 crate";
/// `ipsec_mb` opens no other version.
const INTEL: &str = "intel-ipsec-mb 1.3";
const ONE_BY_ONE: &str = "opmask, one by one";
const JOINED: &str = "opmask, joined beforehand";
const STREAMS: &str = "opmask on portable+sha";

fn main() -> std::io::Result<()> {
    harness::worker::serve(add_rows)
}

fn add_rows(rows: &mut Rows) {
    for len in [64, 16 * KIB] {
        add_one_stream(rows, len);
    }

    let pieces = vec![16 * KIB; 64];
    let row = batch_row("64 of 16KiB", &pieces);
    add_batch(
        rows,
        row.target_for(|set| set != Set::PORTABLE, 1.05, Rival::named(INTEL))
            .headline("SHA-1 of 64 pieces of 16 KiB"),
        pieces,
    );

    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_lens = |longest| Vec::from_iter((0..1000).map(|_| rng.usize(..=longest)));
    for (name, lens) in
        [("1000 of 64B", vec![64; 1000]), ("1000 up to 64KiB", random_lens(64 * KIB))]
    {
        let times = if best_set().level >= Level::Avx512 { 3.5 } else { 2.0 };
        let row =
            batch_row(name, &lens).target_for(|set| set == best_set(), times, Rival::named(CRATE));
        add_batch(rows, row, lens);
    }

    // The batches that suit lanes least: ragged, lopsided, and on either side of each crossover.
    let mut lopsided = vec![64; 100];
    lopsided[50] = MIB;
    for (name, lens) in [("1000 up to 256B", random_lens(256)), ("1MiB among 99 of 64B", lopsided)]
    {
        add_batch(rows, batch_row(name, &lens), lens);
    }
    for count in [2, 4, 7, 9, 17] {
        let lens = vec![4 * KIB; count];
        add_batch(rows, batch_row(&format!("{count} of 4KiB"), &lens), lens);
    }

    add_blobs(rows, "1000 of 100B", vec![100; 1000]);
}

/// Messages in two parts, of which the first is as long as the header of a git blob.
fn add_blobs(rows: &mut Rows, name: &str, lens: Vec<usize>) {
    let row = Row::new("SHA-1", format!("sha1_many_parts {name}"), Size::Bytes(lens.iter().sum()));
    rows.add(row.sets(|_| true).target(1.0 / 1.2, Rival::named(JOINED)), move |race| {
        let joined = messages(race, &lens);
        #[cfg(feature = "peers")]
        enter_stream_peers(race, &joined);
        #[cfg(feature = "ours")]
        {
            let parts = Vec::from_iter(joined.iter().map(|message| [&message[..9], &message[9..]]));
            race.ours(move |k, out: &mut [Digest], _| k.sha1_many_parts(out, &parts));
            race.ours_as_peer(JOINED, move |k, out: &mut [Digest], _| k.sha1_many(out, &joined));
        }
    });
}

fn add_one_stream(rows: &mut Rows, len: usize) {
    // With SHA-NI, every level runs the same routine.
    let row = Row::new("SHA-1", "sha1 one stream", Size::Bytes(len))
        .sets(|set| !set.sha || set == best_set())
        .target_for(|set| set != Set::PORTABLE, 1.0, Rival::Fastest)
        // The other libraries are assembly, even without SHA-NI.
        .target_for(|set| set == Set::PORTABLE, 1.0, Rival::named(CRATE));
    rows.add(row, move |race| {
        let message = race.data.random_bytes(len);
        race.output::<Digest>(1);
        #[cfg(feature = "ours")]
        race.ours(move |k, out: &mut [Digest], _| out[0] = k.sha1(std::hint::black_box(message)));
        #[cfg(feature = "peers")]
        enter_stream_peers(race, &[message]);
    });
}

fn batch_row(name: &str, lens: &[usize]) -> Row {
    Row::new("SHA-1", format!("sha1_many {name}"), Size::Bytes(lens.iter().sum()))
        .sets(|_| true)
        // Without lanes, a batch is the same work.
        .target_for(|set| set != Set::PORTABLE, 1.0, Rival::named(ONE_BY_ONE))
        .target_for(|set| set == Set::PORTABLE, 1.0, Rival::named(CRATE))
        .target_for(
            |set| set.sha && set.level != Level::Portable,
            1.0 / 1.07,
            Rival::named(STREAMS),
        )
}

fn add_batch(rows: &mut Rows, row: Row, lens: Vec<usize>) {
    rows.add(row, move |race| {
        let messages = messages(race, &lens);
        enter_batch(race, messages);
    });
}

/// Makes random messages, and room for their digests.
fn messages<'a>(race: &mut Race<'a>, lens: &[usize]) -> Vec<&'a [u8]> {
    let mut data = race.data.random_bytes(lens.iter().sum());
    race.output::<Digest>(lens.len());
    lens.iter().map(|&len| data.split_off(..len).expect("the lengths add up")).collect()
}

fn enter_batch<'a>(race: &mut Race<'a>, messages: Vec<&'a [u8]>) {
    #[cfg(feature = "peers")]
    {
        enter_stream_peers(race, &messages);
        for set in
            Set::all().filter(|&set| set.level <= best_set().level && set.sha <= best_set().sha)
        {
            let Some(mut manager) = ipsec_mb::Manager::open(set) else { continue };
            // Its code for a lower level is sometimes the quicker.
            let peer =
                Peer::prebuilt(INTEL).facing(|own| own.level >= set.level && own.sha >= set.sha);
            let messages = messages.clone();
            race.peer(peer, move |out: &mut [Digest], _| manager.hash(out, &messages));
        }
    }
    #[cfg(feature = "ours")]
    {
        let batch = messages.clone();
        race.ours(move |k, out: &mut [Digest], _| k.sha1_many(out, &batch));
        // A set that has both streams and lanes must choose well between them.
        if let Some(streams) =
            opmask::Kernels::available().find(|k| k.to_string() == "portable+sha")
        {
            let batch = messages.clone();
            race.ours_as_peer(STREAMS, move |_, out: &mut [Digest], _| {
                streams.sha1_many(out, &batch)
            });
        }
        race.ours_as_peer(ONE_BY_ONE, move |k, out: &mut [Digest], _| {
            out.iter_mut().zip(&messages).for_each(|(digest, message)| *digest = k.sha1(message));
        });
    }
}

/// The libraries that take one message at a time.
#[cfg(feature = "peers")]
fn enter_stream_peers<'a>(race: &mut Race<'a>, messages: &[&'a [u8]]) {
    fn each<'a>(
        messages: &[&'a [u8]],
        hash: impl Fn(&[u8]) -> Digest + 'a,
    ) -> impl FnMut(&mut [Digest], usize) + 'a {
        let messages = messages.to_vec();
        move |out, _| out.iter_mut().zip(&messages).for_each(|(digest, m)| *digest = hash(m))
    }

    let hash = |message: &[u8]| <sha1::Sha1 as sha1::Digest>::digest(message).into();
    race.peer(Peer::library(CRATE).facing(|set| set.sha), each(messages, hash));
    race.peer(Peer::prebuilt_without_sha_ni(&format!("{CRATE}, software")), each(messages, hash));

    let with_sha_ni = Peer::prebuilt("OpenSSL").facing(|set| set.sha);
    for peer in [with_sha_ni, Peer::prebuilt_without_sha_ni("OpenSSL, SHA-NI off")] {
        if let Some(openssl) = openssl::OpenSsl::open() {
            race.peer(peer, each(messages, move |message| openssl.hash(message)));
        }
    }
}

/// What `Kernels::detect` finds, for the workers that do not link opmask.
fn best_set() -> Set {
    let level = if is_x86_feature_detected!("avx512vbmi2") {
        Level::Avx512Icl
    } else if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
        Level::Avx512
    } else if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        Level::Avx2
    } else {
        Level::Portable
    };
    Set { level, sha: is_x86_feature_detected!("sha") }
}
