/* Maps on bytes that are linear over GF(2). Multiplying by an element is one. So is summing the elements that
 * a byte's bits select, which makes eight binary coefficients cost as much as one dense one. All data is
 * public. */
#ifndef BYTE_MAPS_H
#define BYTE_MAPS_H

#include "mq/gf2k.h"

/* The 16 images of a byte's low nibble, and those of its high nibble. */
typedef struct {
    const uint8_t *low, *high;
} byte_map;

MQ_INLINE uint8_t map_byte_public(byte_map map, uint8_t byte)
{
    return map.low[byte & 15] ^ map.high[byte >> 4];
}

MQ_INLINE void subset_sums_portable(uint8_t sums[2][16], const uint8_t elements[8])
{
    for (size_t half = 0; half < 2; half++, elements += 4) {
        sums[half][0] = 0;
        for (size_t bit = 0; bit < 4; bit++) {
            for (size_t s = 0; s < (size_t)1 << bit; s++)
                sums[half][((size_t)1 << bit) + s] = sums[half][s] ^ elements[bit];
        }
    }
}

MQ_NOINLINE void add_mapped_public_portable(uint8_t *out, const uint8_t *in, byte_map map, size_t bytes,
                                            size_t before)
{
    (void)before;
    size_t head = bytes % 8;
    for (size_t i = 0; i < head; i++) out[i] ^= map_byte_public(map, in[i]);

    /* A word with 0 or 1 in each byte, times the image of that bit, has no carries. */
    uint64_t images[8];
    MQ_UNROLL
    for (size_t bit = 0; bit < 8; bit++) images[bit] = map_byte_public(map, (uint8_t)(1U << bit));
    for (size_t at = head; at < bytes; at += 8) {
        uint64_t word = load_le(in + at, 8), sum = load_le(out + at, 8);
        MQ_UNROLL
        for (size_t bit = 0; bit < 8; bit++) sum ^= ((word >> bit) & MQ_EACH_BYTE(1)) * images[bit];
        store_le(out + at, sum, 8);
    }
}

#ifdef MQ_BACKEND_SIMD
/* With the sums of neighbours at hand in bytes 8 on, a subset takes one lookup for each two of its bits. */
MQ_INLINE void subset_sums_simd(uint8_t sums[2][16], const uint8_t elements[8])
{
    enum { NONE = 128 };
    static const uint8_t fine[16] = {NONE, 0, 1, 8, NONE, 0, 1, 8, NONE, 0, 1, 8, NONE, 0, 1, 8};
    static const uint8_t coarse[16] = {NONE, NONE, NONE, NONE, 2, 2, 2, 2, 3, 3, 3, 3, 10, 10, 10, 10};
    vec singles = vec_splat64(load_le(elements, 8));
    vec terms = vec_zip_low64(singles, vec_xor(singles, vec_shr64(singles, 8)));
    MQ_UNROLL
    for (size_t half = 0; half < 2; half++, terms = vec_shr64(terms, 32))
        vec_store_lane(sums[half], vec_xor(vec_lookup(terms, vec_load_lane(fine)),
                                           vec_lookup(terms, vec_load_lane(coarse))));
}
#define subset_sums subset_sums_simd

/* Vectors are counted from the end. Runs that end alike then load just what was stored, and do not stall. */
MQ_INLINE void add_mapped_public_simd(uint8_t *out, const uint8_t *in, byte_map map, size_t bytes,
                                      size_t before)
{
    gf2k_factor tables = {vec_load_lane(map.low), vec_load_lane(map.high)};
    size_t head = bytes % VEC_BYTES, excess = VEC_BYTES - head;
    if (head > 0 && excess <= before) {
        vec mapped = gf2k_mul_vec(tables, gf2k_clear_first(vec_load(in - excess), excess));
        vec_store(out - excess, vec_xor(vec_load(out - excess), mapped));
    } else {
        MQ_NO_UNROLL
        for (size_t i = 0; i < head; i++) out[i] ^= map_byte_public(map, in[i]);
    }
    for (size_t at = head; at < bytes; at += VEC_BYTES)
        vec_store(out + at, vec_xor(vec_load(out + at), gf2k_mul_vec(tables, vec_load(in + at))));
}
#define add_mapped_public add_mapped_public_simd
#endif

/* subset_sums(sums, elements)
 * The two halves of the map that takes a byte to the sum of the elements that its bits select. */
#ifndef subset_sums
#define subset_sums subset_sums_portable
#endif

/* add_mapped_public(out, in, map, bytes, before)
 * out[i] += map(in[i]), for arrays that do not overlap. It may read `before` bytes in front of `in`, and
 * rewrite GF2K_SLACK in front of `out` with what they held. */
#ifndef add_mapped_public
#define add_mapped_public add_mapped_public_portable
#endif

#endif
