/* Products of secret matrices over GF(2), cut into bytes. All in constant time.
 * A band is 8 rows of a matrix with n columns: byte j holds column j. */
#ifndef MQQ_BANDS_H
#define MQQ_BANDS_H

#include "mat8.h"
#include "pair.h"

/* An n x n matrix. */
typedef struct {
    _Alignas(MQQ_VECTOR_BYTES) uint8_t band[MQQ_BLOCKS][MQQ_N];
} mqq_bands;

/* An n/2 x n matrix, in 8 x 8 blocks: block[t][p] takes byte t of a vector to byte p of the product. */
typedef struct {
    mat8_table block[MQQ_BLOCKS][MQQ_ENTRY_BYTES];
} mqq_blocks;

#include "backend.h"

#include "ref/bands.h"
#ifdef MQ_BACKEND_SIMD
#include "simd/bands.h"
#endif

/* void mqq_band_multiply_add(uint8_t *sum, const mat8_table *m, const uint8_t *band, size_t first)
 * Adds m times the band to sum, in the columns from `first` on. Earlier columns of sum may change. */
#ifndef mqq_band_multiply_add
#define mqq_band_multiply_add mqq_band_multiply_add_portable
#endif

/* void mqq_blocks_multiply(uint8_t *entries, const mqq_blocks *left, const mqq_bands *right, size_t first)
 * Writes the columns of the product from `first` on, each as MQQ_ENTRY_BYTES, and nothing past them. */
#ifndef mqq_blocks_multiply
#define mqq_blocks_multiply mqq_blocks_multiply_portable
#endif

#endif
