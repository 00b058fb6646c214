//! TPC-H's predicates on a batch of its own strings.

use harness::row::{Rival, Row, Size};
use harness::worker::{Race, Rows};
use tpchgen::generators::{LineItemGenerator, OrderGenerator, PartGenerator};
use tpchgen::{distribution::Distributions, text::TextPool};

const ROWS: usize = 8192;

#[derive(Clone, Copy)]
enum Test {
    Like(&'static str),
    OneOf(&'static [&'static str]),
    Below(&'static str),
}

fn main() -> std::io::Result<()> {
    harness::worker::serve(add_rows)
}

fn add_rows(rows: &mut Rows) {
    for (name, column, test) in [
        ("like %special%requests%", "o_comment", Test::Like("%special%requests%")),
        ("like %green%", "p_name", Test::Like("%green%")),
        ("like PROMO%", "p_type", Test::Like("PROMO%")),
        ("like %BRASS", "p_type", Test::Like("%BRASS")),
        ("eq MAIL", "l_shipmode", Test::OneOf(&["MAIL"])),
        ("eq MED_BOX", "p_container", Test::OneOf(&["MED BOX"])),
        ("eq DELIVER_IN_PERSON", "l_shipinstruct", Test::OneOf(&["DELIVER IN PERSON"])),
        ("in 2", "l_shipmode", Test::OneOf(&["MAIL", "SHIP"])),
        ("in 4", "p_container", Test::OneOf(&["SM CASE", "SM BOX", "SM PACK", "SM PKG"])),
        ("lt maroon", "p_name", Test::Below("maroon")),
    ] {
        let searches = matches!(test, Test::Like(pattern) if pattern.matches('%').count() > 1);
        // Shuffled views are what a sort or a join leaves.
        for layout in &["offsets", "views", "shuffled"][..2 + usize::from(searches)] {
            let row = Row::new("Strings", format!("{name} {layout}"), Size::Elements(ROWS));
            let is_headline = (column, *layout) == ("o_comment", "views");
            let row = row.headline_if(is_headline, "`LIKE '%special%requests%'` on 8,192 views");
            let is_screened = *layout == "views" && !name.starts_with("like %");
            let times = if is_screened || searches && *layout != "shuffled" { 2.0 } else { 1.0 };
            rows.add(row.target(times, Rival::Library), move |race| {
                let batch = Batch::new(race, &generate(column), layout);
                race.output::<u8>(ROWS / 8);
                if is_screened {
                    harness::bandwidth::enter_reading(race, [bytemuck::cast_slice(batch.views)]);
                }
                #[cfg(feature = "ours")]
                enter_ours(race, batch, test);
                #[cfg(feature = "peers")]
                enter_arrow(race, batch, test);
            });
        }
    }
}

fn generate(column: &str) -> Vec<String> {
    let words = Distributions::static_default();
    let pool = TextPool::new(1 << 20, words);
    macro_rules! field {
        ($table:ident.$field:ident) => {{
            let table = $table::new_with_distributions_and_text_pool(1.0, 1, 1, words, &pool);
            table.iter().take(ROWS).map(|row| row.$field.to_string()).collect()
        }};
    }
    match column {
        "o_comment" => field!(OrderGenerator.o_comment),
        "p_name" => field!(PartGenerator.p_name),
        "p_type" => field!(PartGenerator.p_type),
        "p_container" => field!(PartGenerator.p_container),
        "l_shipmode" => field!(LineItemGenerator.l_shipmode),
        _ => field!(LineItemGenerator.l_shipinstruct),
    }
}

/// It has offsets or views.
#[derive(Clone, Copy)]
struct Batch<'a> {
    text: &'a [u8],
    offsets: &'a [i32],
    views: &'a [u128],
}

impl<'a> Batch<'a> {
    fn new(race: &mut Race<'a>, rows: &[String], layout: &str) -> Self {
        let (mut text, mut offsets, mut views) = (vec![], vec![0], vec![]);
        for row in rows.iter().map(String::as_bytes) {
            let mut view = [&(row.len() as u32).to_le_bytes(), row, &[0; 12]].concat();
            if row.len() > 12 {
                view[8..16].copy_from_slice(&((text.len() as u64) << 32).to_le_bytes());
            }
            views.push(bytemuck::pod_read_unaligned(&view[..16]));
            if row.len() > 12 || layout == "offsets" {
                text.extend(row);
            }
            offsets.push(text.len() as i32);
        }
        if layout == "shuffled" {
            race.data.rng.shuffle(&mut views);
        }
        if layout == "offsets" {
            views.clear()
        } else {
            offsets.clear()
        }
        let (text, offsets) =
            (race.data.collect(text.into_iter()), race.data.collect(offsets.into_iter()));
        Self { text, offsets, views: race.data.collect(views.into_iter()) }
    }
}

#[cfg(feature = "ours")]
fn enter_ours<'a>(race: &mut Race<'a>, batch: Batch<'a>, test: Test) {
    use opmask::{Cmp, Pattern, Strings};

    let strings = match batch.views {
        [] => Strings::offsets(batch.offsets, batch.text).unwrap(),
        views => Strings::views(views, vec![batch.text].leak()).unwrap(),
    };
    let pattern = match test {
        Test::Like(pattern) => Pattern::like(pattern).unwrap(),
        Test::OneOf(list) => Pattern::one_of(list),
        Test::Below(bound) => Pattern::compare(Cmp::Lt, bound),
    };
    let (column, same) = (strings.clone(), pattern.clone());
    race.ours(move |k, out: &mut [u8], _| _ = k.matches(out, &strings, &pattern));
    race.ours_as_peer("opmask, in a pass", move |k, out: &mut [u8], _| {
        let pass = k.pass(ROWS);
        pass.write_bits(out, pass.matches(&column, &same));
        pass.run().unwrap();
    });
}

#[cfg(feature = "peers")]
fn enter_arrow<'a>(race: &mut Race<'a>, batch: Batch<'a>, test: Test) {
    use arrow_array::{ArrayRef, Scalar, StringArray, StringViewArray};
    use arrow_buffer::OffsetBuffer;
    use std::sync::Arc;
    use suites::arrow::{Truths, buffer};

    let text = buffer(batch.text);
    let array: ArrayRef = if batch.views.is_empty() {
        Arc::new(StringArray::new(OffsetBuffer::new(buffer(batch.offsets).into()), text, None))
    } else {
        // It is quicker where it knows that there are no buffers.
        let buffers = Vec::from_iter((!text.is_empty()).then_some(text));
        Arc::new(StringViewArray::new(buffer(batch.views).into(), buffers, None))
    };
    let scalar = |text: &str| -> Scalar<ArrayRef> {
        Scalar::new(match batch.views {
            [] => Arc::new(StringArray::from(vec![text])),
            _ => Arc::new(StringViewArray::from(vec![text])),
        })
    };
    let (kernel, scalars): (fn(&dyn arrow_array::Datum, &dyn arrow_array::Datum) -> _, _) =
        match test {
            Test::Like(pattern) => (arrow_string::like::like, vec![scalar(pattern)]),
            Test::OneOf(list) => (arrow_ord::cmp::eq, list.iter().map(|one| scalar(one)).collect()),
            Test::Below(bound) => (arrow_ord::cmp::lt, vec![scalar(bound)]),
        };
    race.peer(harness::worker::Peer::library("arrow-rs"), move |_: &mut [u8], _| {
        let each = scalars.iter().map(|scalar| kernel(&array, scalar).unwrap().into_parts().0);
        Truths(each.reduce(|a, b| &a | &b).unwrap())
    });
}
