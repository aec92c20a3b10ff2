/* Orders that are part of a secret key: drawing one, and reading a table in it. Only sizes affect timing. */
#ifndef TTS_SECRET_ORDER_H
#define TTS_SECRET_ORDER_H

#include "backend.h"

#include "mq/bytes.h"
#include "mq/ct.h"
#include "mq/sizes.h"
#include "randombytes.h"

#define ORDER_MAX 256
#define ORDER_KEY_BYTES 6

/* A permutation of 0 to count - 1: the ranks of random keys, whose indices break ties. */
MQ_INLINE void draw_order(uint8_t *order, size_t count)
{
    uint8_t drawn[count * ORDER_KEY_BYTES];
    uint64_t keys[count];
    randombytes(drawn, sizeof drawn);
    for (size_t i = 0; i < count; i++)
        keys[i] = load_le(drawn + i * ORDER_KEY_BYTES, ORDER_KEY_BYTES) << 8 | i;
    for (size_t i = 0; i < count; i++) {
        uint64_t smaller = 0;
        for (size_t j = 0; j < count; j++) smaller += (keys[j] - keys[i]) >> 63;
        order[i] = (uint8_t)smaller;
    }
    ct_wipe(drawn, sizeof drawn);
    ct_wipe(keys, sizeof keys);
}

/* For each byte of a word of positions, a knockout among the table's entries: a bit decides each round. */
MQ_INLINE uint64_t gather_word(uint64_t *left, const uint64_t *entries, size_t size, uint64_t positions)
{
    MQ_UNROLL
    for (size_t span = 1; span < size; span *= 2, positions >>= 1, entries = left) {
        uint64_t mask = ct_mask_bytes(positions);
        MQ_UNROLL
        for (size_t i = 0; i < size; i += 2 * span)
            left[i] = i + span < size ? ct_select(mask, entries[i + span], entries[i]) : entries[i];
    }
    return entries[0];
}

MQ_INLINE void gather_portable(uint8_t *picked, const uint8_t *table, size_t size, const uint8_t *positions,
                               size_t count)
{
    uint64_t entries[size], left[size];
    for (size_t i = 0; i < size; i++) memset(entries + i, table[i], 8);
    size_t rest = count % 8, whole = count - rest;
    MQ_NO_UNROLL
    for (size_t at = 0; at < whole; at += 8)
        store_le(picked + at, gather_word(left, entries, size, load_le(positions + at, 8)), 8);
    store_le(picked + whole, gather_word(left, entries, size, load_le(positions + whole, rest)), rest);
    ct_wipe(entries, sizeof entries);
    ct_wipe(left, sizeof left);
}

#ifdef MQ_BACKEND_SIMD
#include "secret_order_simd.h"
#endif

/* gather(picked, table, size, positions, count)
 * picked[i] = table[positions[i]], for a table of `size` bytes, 1 to ORDER_MAX. A position beyond the table
 * gives zero or some entry. Nothing overlaps. */
#ifndef gather
#define gather gather_portable
#endif

#endif
