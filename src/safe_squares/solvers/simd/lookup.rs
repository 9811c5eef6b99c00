//! The vector algorithm, written once. A back end supplies the instructions.

/// For each byte, the files `distance` away from its set bits.
pub const fn spread(rank: u8, distance: u32) -> u8 {
    rank << distance | rank >> distance
}

/// [`spread`] of each nibble, as the low (`offset` 0) or the high (`offset` 4) half of a rank.
pub const fn spread_table(offset: u32, distance: u32) -> [u8; 16] {
    let mut table = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        table[nibble as usize] = spread(nibble << offset, distance);
        nibble += 1;
    }
    table
}

/// The number of clear bits in each nibble.
pub const CLEAR_BITS: [u8; 16] = {
    let mut table = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        table[nibble] = 4 - nibble.count_ones() as u8;
        nibble += 1;
    }
    table
};

/// Defines `count_many` from `count_lanes`, which counts one vector of boards, and `pack`, which makes
/// one vector of bytes from eight of counts.
macro_rules! block_loop {
    ($features:literal, $vector:ty) => {
        #[target_feature(enable = $features)]
        pub fn count_many(boards: &[u64], counts: &mut [u8]) {
            const BLOCK: usize = size_of::<$vector>();

            #[inline]
            #[target_feature(enable = $features)]
            fn count_block(boards: &[u64; BLOCK]) -> [u8; BLOCK] {
                let (vectors, _) = boards.as_chunks::<{ BLOCK / 8 }>();
                let count = |at: usize| count_lanes(bytemuck::cast(vectors[at]));
                bytemuck::cast(pack([count(0), count(1), count(2), count(3), count(4), count(5), count(6), count(7)]))
            }

            let (blocks, tail) = boards.as_chunks::<BLOCK>();
            let (count_blocks, count_tail) = counts.as_chunks_mut::<BLOCK>();
            // The tail is padded to a block, so that a batch of one tests the vector code too.
            let mut padded = ([[0; BLOCK]], [[0; BLOCK]]);
            padded.0[0][..tail.len()].copy_from_slice(tail);
            let tails = usize::from(!tail.is_empty());
            for (blocks, counts) in [(blocks, count_blocks), (&padded.0[..tails], &mut padded.1[..tails])] {
                for (block, counts) in blocks.iter().zip(counts) {
                    *counts = count_block(block);
                }
            }
            count_tail.copy_from_slice(&padded.1[0][..tail.len()]);
        }
    };
}

/// Defines `count_lanes` from a back end's instructions.
macro_rules! nibble_lookup {
    (
        $features:literal, $vector:ty,
        or: $or:expr, low_nibbles: $low:expr, nibble_down: $high:expr, shuffle: $shuffle:expr,
        rank_up: $up:expr, rank_down: $down:expr, sum_bytes: $sum:expr $(,)?
    ) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn count_lanes(boards: $vector) -> $vector {
            use $crate::safe_squares::solvers::simd::lookup::{CLEAR_BITS, spread_table};
            let (or, shuffle, up, down) = ($or, $shuffle, $up, $down);
            let nibbles = |bytes: $vector| ($low(bytes), $low($high(bytes)));
            let look_up = |table: [u8; 16], nibbles: $vector| -> $vector {
                shuffle(bytemuck::cast([table; size_of::<$vector>() / 16]), nibbles)
            };
            let (low, high) = nibbles(boards);
            let one_file = or(look_up(const { spread_table(0, 1) }, low), look_up(const { spread_table(4, 1) }, high));
            let two_files = or(look_up(const { spread_table(0, 2) }, low), look_up(const { spread_table(4, 2) }, high));
            let attacks = or(up(or(up(one_file), two_files)), down(or(down(one_file), two_files)));
            let (low, high) = nibbles(or(attacks, boards));
            $sum(look_up(CLEAR_BITS, low), look_up(CLEAR_BITS, high))
        }
    };
}
