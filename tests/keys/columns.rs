//! Random key columns of every type and layout.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fastrand::Rng;
use opmask::{Element, Groups, Mask, Source, Strings};

/// A value's bytes, or a null.
pub type Cell = Option<Vec<u8>>;

#[derive(Clone, Copy)]
pub struct Type {
    /// Strings have none.
    pub size: usize,
    source: for<'a> fn(&'a [u8], Option<Mask<'a>>) -> Source<'a>,
    stored: fn(&Groups, usize) -> Vec<Cell>,
    /// The bytes that stand for all that equal a value.
    pub canonical: fn(&[u8]) -> Vec<u8>,
}

fn number<T: Element + Pod>() -> Type {
    Type {
        size: size_of::<T>(),
        source: |bytes, mask| match mask {
            Some(mask) => Source::column(mask.over(cast_slice::<_, T>(bytes))),
            None => Source::column(cast_slice::<_, T>(bytes)),
        },
        stored: |groups, column| {
            let (values, valid) = groups.column::<T>(column);
            let cell = |(id, value)| {
                assert!(valid.get(id) || bytemuck::bytes_of::<T>(value).iter().all(|&b| b == 0));
                valid.get(id).then(|| bytemuck::bytes_of(value).to_vec())
            };
            values.iter().enumerate().map(cell).collect()
        },
        canonical: |bytes| {
            let value: T = bytemuck::pod_read_unaligned(bytes);
            match value.partial_cmp(&T::zeroed()) {
                None => b"NaN".to_vec(),
                Some(order) if order.is_eq() => b"0".to_vec(),
                Some(_) => [b"=", bytes].concat(),
            }
        },
    }
}

impl Type {
    pub fn all() -> Vec<Self> {
        let strings = Self {
            size: 0,
            stored: |groups, column| {
                let strings = groups.strings(column);
                (0..strings.len()).map(|id| strings.get(id).map(<[u8]>::to_vec)).collect()
            },
            canonical: <[u8]>::to_vec,
            ..number::<u8>()
        };
        let mut all =
            vec![strings, strings, strings, number::<i128>(), number::<f32>(), number::<f64>()];
        all.extend([
            number::<i8>(),
            number::<i16>(),
            number::<i32>(),
            number::<i64>(),
            number::<i64>(),
        ]);
        all.extend([number::<u8>(), number::<u16>(), number::<u32>(), number::<u64>()]);
        #[cfg(feature = "half")]
        all.extend([number::<half::f16>(), number::<half::bf16>()]);
        all
    }

    pub fn stored(self, groups: &Groups, column: usize) -> Vec<Cell> {
        (self.stored)(groups, column)
    }

    /// Values that lie close together, or differ in one byte, or in nothing but their length.
    pub fn values(self, rng: &mut Rng, count: usize) -> Vec<Vec<u8>> {
        let (style, longest) = (rng.u8(..3), [3, 7, 8, 12, 13, 70][rng.usize(..6)]);
        let value = |_| {
            let len = if self.size == 0 { rng.usize(..=longest) } else { self.size };
            let mut bytes = vec![0; len];
            match style {
                0 if self.size > 0 => {
                    let near_zero = rng.i128(-(count as i128)..=count as i128);
                    bytes.copy_from_slice(&near_zero.to_le_bytes()[..len]);
                }
                1 if len > 0 => {
                    for at in [rng.usize(..len), len - 1, len.saturating_sub(2)] {
                        bytes[at] = [0, 0, 1, 0x7c, 0x7f, 0x80, 0xf0, 0xff][rng.usize(..8)];
                    }
                }
                _ => rng.fill(&mut bytes),
            }
            bytes
        };
        (0..count).map(value).collect()
    }
}

/// Cells in one of their layouts, with noise under the nulls.
pub struct Column {
    of: Type,
    len: usize,
    layout: u8,
    /// Numbers, or views.
    words: Vec<u128>,
    text: Vec<u8>,
    offsets: (Vec<i32>, Vec<i64>),
    validity: Option<(Vec<u8>, usize)>,
}

impl Column {
    pub fn new(of: Type, cells: &[&Cell], rng: &mut Rng) -> Self {
        let (len, offset) = (cells.len(), rng.usize(..20));
        let mut words = Vec::from_iter((0..len).map(|_| rng.u128(..)));
        let (mut text, mut ends, mut bits) =
            (vec![], vec![0], vec![0xff; (offset + len).div_ceil(8)]);
        for (row, cell) in cells.iter().enumerate() {
            bits[(offset + row) / 8] ^= u8::from(cell.is_none()) << ((offset + row) % 8);
            let place = match cell {
                Some(bytes) if of.size > 0 => bytes.clone(),
                Some(bytes) => view(bytes, text.len()),
                None => vec![],
            };
            cast_slice_mut(&mut words)[row * place.len()..][..place.len()].copy_from_slice(&place);
            text.extend(cell.as_deref().unwrap_or(b"noise under a null"));
            ends.push(text.len() as i32);
        }
        let validity = (cells.contains(&&None) || rng.bool()).then_some((bits, offset));
        let offsets = (ends.clone(), ends.into_iter().map(i64::from).collect());
        Self { of, len, layout: rng.u8(..3), words, text, offsets, validity }
    }

    fn mask(&self) -> Option<Mask<'_>> {
        self.validity.as_ref().map(|(bits, offset)| Mask::new(bits, *offset, self.len))
    }

    fn strings<'a>(&'a self, buffers: &'a [&'a [u8]]) -> Strings<'a> {
        let strings = match (self.layout, self.mask()) {
            (0, _) => Strings::offsets(&self.offsets.0, &self.text),
            (1, _) => Strings::offsets(&self.offsets.1, &self.text),
            (_, Some(mask)) => Strings::nullable_views(&self.words, buffers, mask),
            (_, None) => Strings::views(&self.words, buffers),
        };
        let strings = strings.unwrap();
        self.mask().map_or(strings.clone(), |mask| strings.only(mask))
    }
}

fn view(text: &[u8], offset: usize) -> Vec<u8> {
    let len = (text.len() as u32).to_le_bytes();
    match text.len() {
        ..=12 => [&len, text, &[0; 12][text.len()..]].concat(),
        _ => [&len, &text[..4], &[0; 4], &(offset as u32).to_le_bytes()].concat(),
    }
}

pub fn with_sources<R>(columns: &[Column], work: impl FnOnce(&[Source<'_>]) -> R) -> R {
    let buffers = Vec::from_iter(columns.iter().map(|column| [&*column.text]));
    let strings = columns.iter().zip(&buffers);
    let strings =
        Vec::from_iter(strings.map(|(c, buffers)| (c.of.size == 0).then(|| c.strings(buffers))));
    work(&Vec::from_iter(columns.iter().zip(&strings).map(|(c, strings)| match strings {
        Some(strings) => Source::strings(strings),
        None => (c.of.source)(&cast_slice(&c.words)[..c.len * c.of.size], c.mask()),
    })))
}
