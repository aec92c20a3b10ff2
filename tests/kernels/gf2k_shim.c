/* The binary fields' kernels at the sizes FIELD, BYTES, OUTPUTS, VINEGAR and UNKNOWNS. */
#define GF2K_MAX_EQUATIONS MQ_MAX(UNKNOWNS, GF2K_MAX_UNKNOWNS)
#include "mq/trapdoor/gf2k_short_t.h"

#define MAX_TERMS 400
#define MAX_SCALARS MQ_MAX(32768, MAX_TERMS *OUTPUTS)

static gf2k_multiplier multipliers[MAX_SCALARS];

static const gf2k_multiplier *prepared(const uint8_t *scalars, size_t count)
{
    if (count > MAX_SCALARS) __builtin_trap();
    gf2k_prepare(FIELD, multipliers, scalars, count);
    return multipliers;
}

/* Multipliers and tables are opaque, so these give what each does to the bits of a byte. */
void prepare(uint8_t *columns, const uint8_t *scalars, size_t count)
{
    const gf2k_multiplier *x = prepared(scalars, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t bits[64] = {1, 2, 4, 8, 16, 32, 64, 128}, products[64] = {0};
        gf2k_multiplier single = gf2k_multiplier_of(FIELD, gf2k_scalar_of(x + i));
        gf2k_add_scaled(FIELD, products, bits, x + i, sizeof bits);
        if (memcmp(&single, x + i, sizeof single) == 0) memcpy(columns + 8 * i, products, 8);
    }
}

void tabulate(uint8_t *columns, const uint8_t *scalars, size_t count)
{
    mat8_table tables[256];
    gf2k_tabulate(FIELD, tables, scalars, count);
    for (size_t i = 0; i < 8 * count; i++)
        columns[i] = mat8_apply_public(tables + i / 8, (uint8_t)(1 << i % 8));
}

void scalar_tables(uint8_t *products, uint8_t *inverses)
{
    for (unsigned a = 0; a < 1U << FIELD; a++) {
        inverses[a] = gf2k_inverse(FIELD, (uint8_t)a);
        for (unsigned b = 0; b < 1U << FIELD; b++) *products++ = gf2k_mul(FIELD, (uint8_t)a, (uint8_t)b);
    }
}

void add(uint8_t *out, const uint8_t *in, size_t bytes) { gf2k_add(out, in, bytes); }

void add_scaled(uint8_t *out, const uint8_t *vector, const uint8_t *x, size_t bytes)
{
    gf2k_add_scaled(FIELD, out, vector, prepared(x, 1), bytes);
}

void add_combination(uint8_t *out, const uint8_t *vectors, size_t stride, const uint8_t *x, size_t terms)
{
    gf2k_add_combination(FIELD, out, vectors, stride, prepared(x, terms), terms, BYTES);
}

void add_product(uint8_t *out, const uint8_t *vectors, size_t stride, const uint8_t *matrix, size_t terms)
{
    gf2k_add_product(FIELD, out, vectors, stride, prepared(matrix, terms * OUTPUTS), terms, OUTPUTS, BYTES);
}

uint64_t solve(uint8_t *solutions, const uint8_t *matrix, const uint8_t *sides, size_t count, size_t columns)
{
    gf2k_system system = {FIELD, UNKNOWNS, columns, GF2K_BYTES(FIELD, UNKNOWNS), count};
    return gf2k_solve_rectangular(system, solutions, matrix, sides);
}

uint64_t invert(uint8_t *inverse, const uint8_t *matrix)
{
    return gf2k_invert(FIELD, inverse, matrix, UNKNOWNS);
}

#if BYTES <= GF2K_MAX_BYTES
void add_quadratic(uint8_t *out, const uint8_t *triangle, const uint8_t *x, size_t n, size_t rows)
{
    gf2k_add_quadratic(FIELD, out, triangle, prepared(x, n), n, rows, BYTES);
}

void add_column_sums(uint8_t *sums, const uint8_t *triangle, const uint8_t *x, size_t n, size_t rows)
{
    gf2k_add_column_sums(FIELD, sums, triangle, prepared(x, rows), n, rows, BYTES);
}

void evaluate_public(uint8_t *out, const uint8_t *map, const uint8_t *x)
{
    gf2k_evaluate_public((gf2k_shape){FIELD, VINEGAR, OUTPUTS, BYTES}, out, map, x);
}

void evaluate_in_two_runs(uint8_t *out, const uint8_t *entries, const uint8_t *x, size_t v, size_t o)
{
    static uint8_t monomials[MAX_SCALARS];
    uint8_t buckets[GF2K_BUCKETS_BYTES(FIELD, BYTES)] = {0};
    gf2k_block_monomials_public((gf2k_shape){FIELD, v, o, BYTES}, monomials, x);
    gf2k_buckets_add_public(buckets, entries, monomials, v, BYTES);
    gf2k_buckets_add_public(buckets, entries + v * BYTES, monomials + v, MQ_TRIANGLE(v + o) - v, BYTES);
    gf2k_buckets_total_public(FIELD, out, buckets, BYTES);
}

void substitute(uint8_t *vo, uint8_t *oo, const uint8_t *vv, const uint8_t *t_columns)
{
    gf2k_substitute((gf2k_shape){FIELD, VINEGAR, OUTPUTS, BYTES}, vo, oo, vv, t_columns);
}

void substitute_in_blocks(uint8_t *vo, uint8_t *oo, const uint8_t *vv, const uint8_t *t_columns, size_t cut)
{
    const gf2k_shape shape = {FIELD, VINEGAR, OUTPUTS, BYTES};
    const size_t ends[] = {0, cut, VINEGAR};
    gf2k_matrix t[GF2K_MATRIX_LENGTH(FIELD, VINEGAR, OUTPUTS)];
    gf2k_prepare_matrix(shape, t, t_columns);
    MQ_NO_UNROLL
    for (size_t b = 0; b < 2; b++)
        gf2k_substitute_rows(shape, vo + ends[b] * OUTPUTS * BYTES, oo, vv, t, ends[b],
                             ends[b + 1] - ends[b]);
}
#endif
