/* GF(256) by tables. With no cache, a lookup takes the same time wherever it falls, so all of this is
 * constant-time in everything but the counts.
 *
 * A `gf_log` e from 1 to 255 stands for 3^e, and 0 stands for zero. Sums with an end-around carry stay in
 * 1 to 255, which frees that value, and so no product needs the branches of the paper's Algorithm 4. */
#ifndef AVR_FIELD_H
#define AVR_FIELD_H

#include "uov.h"

typedef uint8_t gf_log;

extern const __flash gf_log gf_logs[256];
/* The logarithm of each element's inverse, as in the paper's Table A1. Zero gives zero. */
extern const __flash gf_log gf_inverse_logs[256];

/* The element of each logarithm. It is in RAM, which is faster, and gf_make_powers fills it. */
extern uint8_t gf_powers[256];
void gf_make_powers(void);

/* One scalar times each element, for a scalar that is used hundreds of times. */
extern uint8_t gf_products[256];
void gf_make_products(uint8_t scalar);
/* Or the table can hold, for each byte, the sum of the terms that its bits select. */
void gf_make_subset_sums(const uint8_t terms[8]);

static inline gf_log gf_multiply_logs(gf_log a, gf_log b)
{
    gf_log product = 0;
    __asm__("cpse %2, __zero_reg__\n"
            "mov %0, %1\n"
            "clc\n"
            "cpse %0, __zero_reg__\n"
            "add %0, %2\n"
            "adc %0, __zero_reg__"
            : "+&r"(product)
            : "r"(a), "r"(b));
    return product;
}

void gf_to_logs(gf_log *logs, const uint8_t *elements, uint8_t count);

/* products[i] = scalar logs[i], for a count above 0. Returns the end of `products`. */
gf_log *gf_scale_logs(gf_log *products, const gf_log *logs, uint8_t count, gf_log scalar);

/* sum[i] += scalar logs[i]. It needs gf_powers. */
void gf_add_multiple(uint8_t *sum, const gf_log *logs, uint8_t count, gf_log scalar);

/* sum[i] += gf_products[entries[i]], for `count` entries of UOV_O bytes, and a count above 0. */
void gf_add_products(uint8_t *sum, flash_byte *entries, uint8_t count);

/* The index of the first element that is not zero, or else 0, for a count above 0. */
uint8_t gf_find_pivot(const uint8_t *elements, uint8_t count);

#endif
