//! Q6 on nullable `f64`, fused by hand in the widest vectors that the build allows.

use std::arch::x86_64::*;

use super::nullable_q6::{DAYS, DISCOUNTS, QUANTITY_BELOW, Table};

/// Eight rows' values.
struct Eight<'a> {
    day: &'a [i32; 8],
    discount: &'a [f64; 8],
    quantity: &'a [f64; 8],
    price: &'a [f64; 8],
}

/// The table's length is a multiple of 64.
#[inline(always)]
pub fn q6(table: Table) -> f64 {
    let mut sums = [[0.0; 8]; 2];
    for (block, days) in table.day.as_chunks::<64>().0.iter().enumerate() {
        let [discounts, quantities, prices] = [table.discount, table.quantity, table.price]
            .map(|column| column.as_chunks::<64>().0[block].as_chunks().0);
        let complete =
            table.valid.iter().fold(u64::MAX, |word, valid| word & valid.word(block)).to_le_bytes();
        for (i, day) in days.as_chunks().0.iter().enumerate() {
            let rows =
                Eight { day, discount: &discounts[i], quantity: &quantities[i], price: &prices[i] };
            add(&mut sums[i % 2], rows, complete[i]);
        }
    }
    sums.as_flattened().iter().sum()
}

#[cfg(target_feature = "avx512f")]
#[inline(always)]
fn add(sums: &mut [f64; 8], rows: Eight, complete: u8) {
    // SAFETY: the build enables these instructions, and each access covers one array of eight.
    unsafe {
        let day = _mm256_loadu_epi32(rows.day.as_ptr());
        let [discount, quantity, price, old] = [rows.discount, rows.quantity, rows.price, sums]
            .map(|eight| _mm512_loadu_pd(eight.as_ptr()));
        let since = _mm256_sub_epi32(day, _mm256_set1_epi32(DAYS[0]));
        let k = _mm256_mask_cmple_epu32_mask(complete, since, _mm256_set1_epi32(DAYS[1] - DAYS[0]));
        let k = _mm512_mask_cmp_pd_mask::<_CMP_GE_OQ>(k, discount, _mm512_set1_pd(DISCOUNTS[0]));
        let k = _mm512_mask_cmp_pd_mask::<_CMP_LE_OQ>(k, discount, _mm512_set1_pd(DISCOUNTS[1]));
        let k = _mm512_mask_cmp_pd_mask::<_CMP_LT_OQ>(k, quantity, _mm512_set1_pd(QUANTITY_BELOW));
        _mm512_storeu_pd(sums.as_mut_ptr(), _mm512_mask3_fmadd_pd(price, discount, old, k));
    }
}

#[cfg(not(target_feature = "avx512f"))]
#[inline(always)]
fn add(sums: &mut [f64; 8], rows: Eight, complete: u8) {
    // SAFETY: the build enables these instructions, and each access is within an array of eight.
    unsafe {
        let day = _mm256_loadu_si256(rows.day.as_ptr().cast());
        let bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        let k = _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi8(complete as i8), bits), bits);
        let k = _mm256_and_si256(k, _mm256_cmpgt_epi32(day, _mm256_set1_epi32(DAYS[0] - 1)));
        let k = _mm256_andnot_si256(_mm256_cmpgt_epi32(day, _mm256_set1_epi32(DAYS[1])), k);
        for (at, k) in [(0, _mm256_castsi256_si128(k)), (4, _mm256_extracti128_si256::<1>(k))] {
            let [discount, quantity, price, old] = [rows.discount, rows.quantity, rows.price, sums]
                .map(|eight| _mm256_loadu_pd(eight[at..].as_ptr()));
            let product = [
                _mm256_castsi256_pd(_mm256_cvtepi32_epi64(k)),
                _mm256_cmp_pd::<_CMP_GE_OQ>(discount, _mm256_set1_pd(DISCOUNTS[0])),
                _mm256_cmp_pd::<_CMP_LE_OQ>(discount, _mm256_set1_pd(DISCOUNTS[1])),
                _mm256_cmp_pd::<_CMP_LT_OQ>(quantity, _mm256_set1_pd(QUANTITY_BELOW)),
            ]
            .into_iter()
            .fold(_mm256_mul_pd(price, discount), |product, k| _mm256_and_pd(product, k));
            _mm256_storeu_pd(sums[at..].as_mut_ptr(), _mm256_add_pd(old, product));
        }
    }
}
