use opmask::Pairing;

use crate::{noise, sets};

#[test]
fn each_pair_turns_by_its_tokens_angle() {
    for (tokens, heads, width) in
        [(0, 1, 8), (2, 0, 8), (1, 1, 2), (3, 2, 6), (2, 3, 64), (2, 2, 120)]
    {
        let (x, pairs) = (noise(1, tokens * heads * width), width / 2);
        let (cosines, sines) = (noise(2, tokens * pairs), noise(3, tokens * pairs));
        for pairing in [Pairing::Halves, Pairing::Neighbours] {
            let wanted = Vec::from_iter((0..x.len()).map(|i| {
                let (pair, is_first, apart) = match pairing {
                    Pairing::Halves => (i % pairs, i % width < pairs, pairs),
                    _ => (i % width / 2, i % 2 == 0, 1),
                };
                let angle = i / (heads * width) * pairs + pair;
                let other = if is_first { -x[i + apart] } else { x[i - apart] };
                x[i] * cosines[angle] + other * sines[angle]
            }));
            for k in sets() {
                let mut got = x.clone();
                k.rope(&mut got, &cosines, &sines, width, pairing);
                assert_eq!(got, wanted, "{pairing:?} of width {width} on {k}");
            }
        }
    }
}
