use opmask::{Attention, Dot, Kernels, Scratch};

use crate::{assert_same, emulated, noise, sets};

/// Heads, shared heads, width, tokens and positions.
const SHAPES: [[usize; 5]; 9] = [
    [1, 1, 1, 1, 1],
    [2, 1, 80, 1, 1],
    [3, 3, 5, 4, 9],
    [4, 1, 80, 3, 7],
    [2, 2, 32, 14, 14],
    [6, 2, 8, 5, 131],
    [9, 3, 64, 27, 150],
    [14, 2, 128, 2, 65],
    // So many scores that a batch is one token.
    [32, 4, 8, 2, 8200],
];

fn attended<T>(k: Kernels, queries: &[f32], keys: &[T], values: &[T], shape: Attention) -> Vec<f32>
where
    T: Dot<Product = f32> + Into<f32>,
{
    let mut out = vec![f32::NAN; queries.len()];
    k.attend(&mut out, queries, keys, values, shape, &mut Scratch::default());
    out
}

fn naive(query: &[f32], keys: &[&[f32]], values: &[&[f32]], scale: f64) -> Vec<f64> {
    let dot = |key: &[f32]| key.iter().zip(query).map(|(&k, &q)| f64::from(k * q)).sum::<f64>();
    let weights = Vec::from_iter(keys.iter().map(|key| (scale * dot(key)).exp()));
    let mixed =
        |i: usize| weights.iter().zip(values).map(|(w, v)| w * f64::from(v[i])).sum::<f64>();
    (0..query.len()).map(|i| mixed(i) / weights.iter().sum::<f64>()).collect()
}

fn matches_its_definition<T: Dot<Product = f32> + Into<f32>>(narrow: fn(f32) -> T) {
    for &[heads, shared, width, tokens, positions] in &SHAPES[..if emulated() { 6 } else { 9 }] {
        let queries = noise(1, tokens * heads * width);
        let cache = |seed| noise(seed, positions * shared * width).into_iter().map(narrow);
        let (keys, values) = (Vec::from_iter(cache(2)), Vec::from_iter(cache(3)));
        let wide = [2, 3].map(|seed| Vec::<f32>::from_iter(cache(seed).map(T::into)));
        let plain = Attention::new(heads, shared, width);
        for (shape, is_causal, scale) in [
            (plain, false, (width as f64).sqrt().recip()),
            (plain.scale(0.75).causal(), true, 0.75),
        ] {
            let got = attended(Kernels::REFERENCE, &queries, &keys, &values, shape);
            let sees = |token| if is_causal { positions - tokens + token + 1 } else { positions };
            for (i, (got, query)) in got.chunks(width).zip(queries.chunks(width)).enumerate() {
                let [keys, values] = wide.each_ref().map(|cache| {
                    let own = cache.chunks(width).skip(i % heads / (heads / shared));
                    Vec::from_iter(own.step_by(shared).take(sees(i / heads)))
                });
                for (&got, wanted) in got.iter().zip(naive(query, &keys, &values, scale)) {
                    assert!((f64::from(got) - wanted).abs() < 3e-6, "{shape:?}: {got} {wanted}");
                }
            }
            for k in sets() {
                let context = format!("{shape:?} on {k}");
                assert_same(&attended(k, &queries, &keys, &values, shape), &got, &context);
                let alone =
                    queries.chunks(heads * width).enumerate().flat_map(|(token, queries)| {
                        let len = sees(token) * shared * width;
                        attended(k, queries, &keys[..len], &values[..len], shape)
                    });
                assert_same(&Vec::from_iter(alone), &got, &context);
            }
        }
    }
}

#[test]
fn a_cache_of_f32() {
    matches_its_definition(|x| x);
}

#[test]
#[cfg(feature = "half")]
fn a_cache_of_halves() {
    matches_its_definition(half::f16::from_f32);
    matches_its_definition(half::bf16::from_f32);
}

#[test]
fn a_later_position_has_no_effect() {
    let (shape, queries) = (Attention::new(1, 1, 8).causal(), noise(1, 5 * 8));
    for k in sets() {
        for odd in [f32::NAN, f32::INFINITY] {
            let mut cache = noise(2, 6 * 8);
            let wanted = attended(k, &queries, &cache, &cache, shape);
            cache[5 * 8..].fill(odd);
            let got = attended(k, &queries, &cache, &cache, shape);
            assert_eq!(got[..4 * 8], wanted[..4 * 8]);
            assert!(got[4 * 8..].iter().all(|x| x.is_nan()));
        }
    }
}

#[test]
fn large_scores_do_not_overflow() {
    let (keys, values) = ([[1.0f32; 8], [2.0; 8]].concat(), [[3.0; 8], [4.0; 8]].concat());
    for k in sets() {
        let got =
            attended(k, &[[1e30; 8], [-1e30; 8]].concat(), &keys, &values, Attention::new(2, 1, 8));
        assert_eq!(got, [[4.0; 8], [3.0; 8]].concat());
    }
}

#[test]
fn no_tokens_need_no_positions() {
    sets().for_each(|k| assert_eq!(attended::<f32>(k, &[], &[], &[], Attention::new(2, 1, 8)), []));
}
