/* GF(256) in logarithm form, to the base 3. Constant-time.
 *
 * An exponent is any byte e, and stands for 3^e; so 0 and 255 both stand for 1. The secret key's
 * coefficients are exponents. A log is an exponent from 1 to 255, or 0, which stands for zero.
 * The kernels take LOGS_STEP elements at a time, at any address. */
#ifndef SMALLSK_LOGS_H
#define SMALLSK_LOGS_H

#include "backend.h"
#include "mq/gf2k.h"

#define LOG_OF_ONE 255

static const uint8_t log_table[256] = {
    0,   255, 25,  1,   50,  2,   26,  198, 75,  199, 27,  104, 51,  238, 223, 3,   100, 4,   224, 14,
    52,  141, 129, 239, 76,  113, 8,   200, 248, 105, 28,  193, 125, 194, 29,  181, 249, 185, 39,  106,
    77,  228, 166, 114, 154, 201, 9,   120, 101, 47,  138, 5,   33,  15,  225, 36,  18,  240, 130, 69,
    53,  147, 218, 142, 150, 143, 219, 189, 54,  208, 206, 148, 19,  92,  210, 241, 64,  70,  131, 56,
    102, 221, 253, 48,  191, 6,   139, 98,  179, 37,  226, 152, 34,  136, 145, 16,  126, 110, 72,  195,
    163, 182, 30,  66,  58,  107, 40,  84,  250, 133, 61,  186, 43,  121, 10,  21,  155, 159, 94,  202,
    78,  212, 172, 229, 243, 115, 167, 87,  175, 88,  168, 80,  244, 234, 214, 116, 79,  174, 233, 213,
    231, 230, 173, 232, 44,  215, 117, 122, 235, 22,  11,  245, 89,  203, 95,  176, 156, 169, 81,  160,
    127, 12,  246, 111, 23,  196, 73,  236, 216, 67,  31,  45,  164, 118, 123, 183, 204, 187, 62,  90,
    251, 96,  177, 134, 59,  82,  161, 108, 170, 85,  41,  157, 151, 178, 135, 144, 97,  190, 220, 252,
    188, 149, 207, 205, 55,  63,  91,  209, 83,  57,  132, 60,  65,  162, 109, 71,  20,  42,  158, 93,
    86,  242, 211, 171, 68,  17,  146, 217, 35,  32,  46,  137, 180, 124, 184, 38,  119, 153, 227, 165,
    103, 74,  237, 222, 197, 49,  254, 24,  13,  99,  140, 128, 192, 247, 112, 7};

/* A kernel set overrides all of these or none, since they share the step. */
#include "logs/portable.h"
#ifdef MQ_BACKEND_SIMD
#include "logs/simd.h"
#define MQ_OVERRIDE_simd_logs_step 1
#define MQ_OVERRIDE_simd_logs_take 1
#define MQ_OVERRIDE_simd_logs_multiply 1
#define MQ_OVERRIDE_simd_logs_add_products 1
#endif

#define LOGS_STEP ((size_t)MQ_KERNEL(logs_step))

/* logs[i] = the log of elements[i]. */
MQ_INLINE void logs_take(uint8_t *logs, const uint8_t *elements) { MQ_DISPATCH(logs_take)(logs, elements); }

/* products[i] = logs[i] times factor, all three being logs. */
MQ_INLINE void logs_multiply(uint8_t *products, const uint8_t *logs, uint8_t factor)
{
    MQ_DISPATCH(logs_multiply)(products, logs, factor);
}

/* The element sum[i] gains exponents[i] times the log factor. */
MQ_INLINE void logs_add_products(uint8_t *sum, const uint8_t *exponents, uint8_t factor)
{
    MQ_DISPATCH(logs_add_products)(sum, exponents, factor);
}

/* Room for n elements, and for a step that starts at any of them. */
#define LOGS_ROOM(n) ((n) + LOGS_STEP)

/* Here and below, each array has LOGS_ROOM for its elements. */
MQ_INLINE void logs_of_vector(uint8_t *logs, const uint8_t *elements, size_t count)
{
    for (size_t i = 0; i < count; i += LOGS_STEP) logs_take(logs + i, elements + i);
}

/* The logs of x[i] x[j] for i <= j < n, row by row. */
MQ_INLINE void logs_of_monomials(uint8_t *monomials, const uint8_t *logs, size_t n)
{
    for (size_t i = 0; i < n; monomials += n - i, i++) {
        for (size_t j = i; j < n; j += LOGS_STEP) logs_multiply(monomials + (j - i), logs + j, logs[i]);
    }
}

#endif
