/* Products of bands, eight columns to a word. */
#ifndef MQQ_REF_BANDS_H
#define MQQ_REF_BANDS_H

/* m times each byte of the word. */
MQ_INLINE uint64_t word_multiply(const mat8_table *m, uint64_t word)
{
    uint64_t product = 0;
    MQ_UNROLL
    for (size_t k = 0; k < 8; k++)
        product ^= ((word >> k) & MQ_EACH_BYTE(1)) * m->nibble[k / 4][1 << (k % 4)];
    return product;
}

static inline void mqq_band_multiply_add_portable(uint8_t *sum, const mat8_table *m, const uint8_t *band,
                                                  size_t first)
{
    for (size_t j = first - first % 8; j < MQQ_N; j += 8)
        store_le(sum + j, load_le(sum + j, 8) ^ word_multiply(m, load_le(band + j, 8)), 8);
}

static inline void mqq_blocks_multiply_portable(uint8_t *entries, const mqq_blocks *left,
                                                const mqq_bands *right, size_t first)
{
    uint8_t sum[MQQ_N];
    for (size_t p = 0; p < MQQ_ENTRY_BYTES; p++) {
        memset(sum, 0, sizeof sum);
        for (size_t t = 0; t < MQQ_BLOCKS; t++)
            mqq_band_multiply_add_portable(sum, &left->block[t][p], right->band[t], first);
        for (size_t j = first; j < MQQ_N; j++) entries[(j - first) * MQQ_ENTRY_BYTES + p] = sum[j];
    }
    ct_wipe(sum, sizeof sum);
}

#endif
