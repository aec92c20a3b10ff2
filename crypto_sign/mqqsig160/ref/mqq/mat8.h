/* 8 x 8 matrices over GF(2), in constant time. */
#ifndef MQQ_MAT8_H
#define MQQ_MAT8_H

#include "mq/bytes.h"
#include "mq/ct.h"

/* Byte k, counted from the least significant, is column k. */
typedef uint64_t mat8;

#define MAT8_IDENTITY UINT64_C(0x8040201008040201)

MQ_INLINE mat8 mat8_load(const uint8_t *from) { return load_le(from, 8); }
MQ_INLINE void mat8_store(uint8_t *to, mat8 m) { store_le(to, m, 8); }
MQ_INLINE uint8_t mat8_column(mat8 m, size_t k) { return (uint8_t)(m >> (8 * k)); }

/* 1 in each byte that is not zero. No byte may exceed 128. */
MQ_INLINE uint64_t nonzero_bytes(uint64_t word)
{
    return ct_barrier(((word + MQ_EACH_BYTE(127)) >> 7) & MQ_EACH_BYTE(1));
}

/* The matrix whose column k is `column` where bit k of `row` is set, and zero elsewhere. */
MQ_INLINE mat8 mat8_outer(uint8_t column, uint8_t row)
{
    return column * nonzero_bytes(MQ_EACH_BYTE(row) & MAT8_IDENTITY);
}

MQ_INLINE uint8_t mat8_apply(mat8 m, uint8_t x)
{
    m &= mat8_outer(0xff, x);
    m ^= m >> 32;
    m ^= m >> 16;
    return (uint8_t)(m ^ (m >> 8));
}

/* The sum of the matrices terms[k] for which bit k of x is set. */
MQ_INLINE mat8 mat8_combine(const mat8 terms[8], uint8_t x)
{
    mat8 sum = 0;
    MQ_UNROLL
    for (size_t k = 0; k < 8; k++) sum ^= terms[k] & ct_mask_bit(x >> k);
    return sum;
}

/* Adds column k to the other columns that share its lowest set bit. Returns 1 in the bytes of those. */
MQ_INLINE uint64_t mat8_pivot(mat8 *m, size_t k)
{
    uint64_t column = mat8_column(*m, k);
    uint64_t others = MQ_EACH_BYTE(1) ^ (UINT64_C(1) << (8 * k));
    uint64_t changed = nonzero_bytes(*m & ((column & (0 - column)) * others));
    *m ^= column * changed;
    return changed;
}

static inline uint32_t mat8_rank(mat8 m)
{
    uint32_t rank = 0;
    MQ_UNROLL
    for (size_t k = 0; k < 8; k++) {
        rank += (mat8_column(m, k) + 255U) >> 8;
        mat8_pivot(&m, k);
    }
    return rank;
}

/* m must be invertible. */
static inline mat8 mat8_inverse(mat8 m)
{
    mat8 steps = MAT8_IDENTITY, inverse = 0;
    for (size_t k = 0; k < 8; k++) steps ^= mat8_column(steps, k) * mat8_pivot(&m, k);
    /* The steps have made m a permutation matrix, whose inverse is its transpose. */
    for (size_t k = 0; k < 8; k++) inverse ^= mat8_outer(mat8_column(steps, k), mat8_column(m, k));
    return inverse;
}

/* A matrix made ready for many bytes: its products with each low nibble, then with each high one. */
typedef struct {
    _Alignas(16) uint8_t nibble[2][16];
} mat8_table;

MQ_INLINE void mat8_tabulate(mat8_table *table, mat8 m)
{
    MQ_UNROLL
    for (size_t i = 0; i < 2; i++) {
        uint64_t first_eight = (mat8_column(m, 4 * i) * UINT64_C(0x0100010001000100)) ^
                               (mat8_column(m, 4 * i + 1) * UINT64_C(0x0101000001010000)) ^
                               (mat8_column(m, 4 * i + 2) * UINT64_C(0x0101010100000000));
        store_le(table->nibble[i], first_eight, 8);
        store_le(table->nibble[i] + 8, first_eight ^ MQ_EACH_BYTE(mat8_column(m, 4 * i + 3)), 8);
    }
}

#endif
