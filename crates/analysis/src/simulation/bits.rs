//! Random bits for a whole row of lanes at once.

use ladders_dice::SeededRng;
use rand_core::Rng;

use super::row::{LANES, Row};
use crate::vectors::Aligned;

/// A word serves four lanes.
const STREAMS: usize = LANES / 4;

/// Several xoshiro256++ generators (Blackman and Vigna), stored word by word so that one vector
/// instruction advances many. A library's generator keeps its own words together.
#[derive(Debug)]
pub(super) struct Bits([Aligned<u64, STREAMS>; 4]);

impl Bits {
    pub(super) fn new(rng: &mut SeededRng) -> Self {
        let mut words = [Aligned::of(0); 4];
        words.iter_mut().for_each(|word| word.fill_with(|| rng.next_u64()));
        Self(words)
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, row: &mut Row) {
        // The lanes get the same bits on a processor of either byte order.
        **row = pulp::bytemuck::cast(self.next_words().map(u64::to_le));
        row.iter_mut().for_each(|bits| *bits = u16::from_le(*bits));
    }

    #[inline(always)]
    fn next_words(&mut self) -> [u64; STREAMS] {
        let ([a, b, c, d], mut words) = (&mut self.0, [0; STREAMS]);
        for at in 0..STREAMS {
            words[at] = a[at].wrapping_add(d[at]).rotate_left(23).wrapping_add(a[at]);
            let (mixed_c, mixed_d) = (c[at] ^ a[at], d[at] ^ b[at]);
            (a[at], b[at], c[at], d[at]) = (
                a[at] ^ mixed_d,
                b[at] ^ mixed_c,
                mixed_c ^ (b[at] << 17),
                mixed_d.rotate_left(45),
            );
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn each_stream_is_the_published_generator() {
        let mut bits = Bits::new(&mut SeededRng::new(3));
        let mut streams: [_; STREAMS] = std::array::from_fn(|stream| {
            let words = bits.0.map(|word| word[stream].to_le_bytes());
            Xoshiro256PlusPlus::from_seed(words.as_flattened().try_into().unwrap())
        });
        for _ in 0..3 {
            let mut row = Row::of(0);
            bits.fill(&mut row);
            for (four, stream) in row.chunks(4).zip(&mut streams) {
                let word = stream.next_u64();
                assert_eq!(four, [0, 16, 32, 48].map(|shift| (word >> shift) as u16));
            }
        }
    }
}
