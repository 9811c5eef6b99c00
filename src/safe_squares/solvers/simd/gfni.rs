//! The back end for AVX-512 with GFNI: under 12 instructions for eight boards.
//!
//! Boards are folded in half and turned on their side: vector `r` holds ranks `r` and `7 - r` of 32
//! boards, a 16-bit word for each. The ranks above and below are then other vectors and need no shift,
//! and GFNI moves the files by multiplying each rank with a bit matrix.

use super::blocks::in_blocks;
use std::arch::x86_64::*;

const BLOCK: usize = 64;

/// The matrix that moves each bit of a byte `files` up. Its byte `7 - i` selects output bit `i`.
const fn shift_matrix(files: i32) -> i64 {
    let mut matrix = [0; 8];
    let mut to = 0;
    while to < 8 {
        if 0 <= to - files && to - files < 8 {
            matrix[7 - to as usize] = 1 << (to - files);
        }
        to += 1;
    }
    i64::from_le_bytes(matrix)
}

/// Picks from 16 boards, for each 128-bit lane, four boards' words for `rank` and then for `rank + 1`.
const fn rank_places(rank: usize) -> [u8; 64] {
    let mut places = [0; 64];
    let mut at = 0;
    while at < 64 {
        let (board, rank) = (at / 16 * 4 + at % 8 / 2, rank + at / 8 % 2);
        places[at] = (board * 8 + if at % 2 == 0 { rank } else { 7 - rank }) as u8;
        at += 1;
    }
    places
}

/// Where each board's count is, in two vectors of words ordered as [`fold`] leaves them.
const COUNT_PLACES: [u8; 64] = {
    let mut places = [0; 64];
    let mut board = 0;
    while board < 64 {
        let word = board / 32 * 32 + board % 16 / 4 * 8 + board / 16 % 2 * 4 + board % 4;
        places[board] = word as u8 * 2;
        board += 1;
    }
    places
};

const ANY_OF_THREE: i32 = 0xfe;
const NONE_OF_THREE: i32 = 0x01;

#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
fn fold([a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
    let two_ranks = |places: [u8; 64]| {
        let places: __m512i = bytemuck::cast(places);
        let (front, back) = (_mm512_permutex2var_epi8(a, places, b), _mm512_permutex2var_epi8(c, places, d));
        [_mm512_unpacklo_epi64(front, back), _mm512_unpackhi_epi64(front, back)]
    };
    bytemuck::cast([two_ranks(const { rank_places(0) }), two_ranks(const { rank_places(2) })])
}

/// The safe squares of a pair of ranks, from the knights on them, one rank away and two ranks away.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512bitalg,gfni")]
fn count_rank(knights: __m512i, one_away: __m512i, two_away: __m512i) -> __m512i {
    let shifted =
        |ranks: __m512i, matrix: i64| _mm512_gf2p8affine_epi64_epi8::<0>(ranks, _mm512_set1_epi64(matrix));
    let (right, left) =
        (shifted(two_away, const { shift_matrix(1) }), shifted(two_away, const { shift_matrix(-1) }));
    let covered = _mm512_ternarylogic_epi64::<ANY_OF_THREE>(knights, right, left);
    let (right, left) =
        (shifted(one_away, const { shift_matrix(2) }), shifted(one_away, const { shift_matrix(-2) }));
    _mm512_popcnt_epi16(_mm512_ternarylogic_epi64::<NONE_OF_THREE>(covered, right, left))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,avx512bitalg,gfni")]
fn count_folded([r0, r1, r2, r3]: [__m512i; 4]) -> __m512i {
    // Across the fold, the two ranks of a word trade places.
    let (r4, r5) = (_mm512_shldi_epi16::<8>(r3, r3), _mm512_shldi_epi16::<8>(r2, r2));
    let (or, add) = (|a, b| _mm512_or_si512(a, b), |a, b| _mm512_add_epi16(a, b));
    let outer = add(count_rank(r0, r1, r2), count_rank(r1, or(r0, r2), r3));
    let inner = add(count_rank(r2, or(r1, r3), or(r0, r4)), count_rank(r3, or(r2, r4), or(r1, r5)));
    add(outer, inner)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,gfni")]
pub fn count_many(boards: &[u64], counts: &mut [u8]) {
    in_blocks::<BLOCK>(boards, counts, |blocks, counts| {
        let Some(first) = blocks.first() else { return };
        let halves = |block: &[u64; BLOCK]| bytemuck::cast::<[u64; BLOCK], [[__m512i; 4]; 2]>(*block);
        let (mut front, mut back) = (fold(halves(first)[0]), fold(halves(first)[1]));
        // Each block is folded while the one before is counted, which keeps more ports busy.
        for (at, counts) in counts.iter_mut().enumerate() {
            let next = halves(blocks.get(at + 1).unwrap_or(first));
            let front_counts = count_folded(front);
            front = fold(next[0]);
            let back_counts = count_folded(back);
            back = fold(next[1]);
            *counts = bytemuck::cast(_mm512_permutex2var_epi8(
                front_counts,
                bytemuck::cast(COUNT_PLACES),
                back_counts,
            ));
        }
    });
}
