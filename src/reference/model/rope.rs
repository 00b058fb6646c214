//! Rotary position embeddings.

/// Which elements of a head [`rope`](crate::Kernels::rope) turns together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pairing {
    /// Elements `i` and `i + width / 2`, as in GPT-NeoX and Hugging Face's Llama.
    Halves,
    /// Elements `2 * i` and `2 * i + 1`, as in GPT-J and GGUF's Llama.
    Neighbours,
}

/// Turns each head of one token. Nothing is fused, so no CPU needs a library call.
#[inline]
pub fn rope(x: &mut [f32], cosines: &[f32], sines: &[f32], pairing: Pairing) {
    let pairs = cosines.len();
    for head in x.chunks_exact_mut(2 * pairs) {
        for (pair, (&cos, &sin)) in cosines.iter().zip(sines).enumerate() {
            let (i, j) = match pairing {
                Pairing::Halves => (pair, pair + pairs),
                Pairing::Neighbours => (2 * pair, 2 * pair + 1),
            };
            (head[i], head[j]) = (head[i] * cos - head[j] * sin, head[j] * cos + head[i] * sin);
        }
    }
}
