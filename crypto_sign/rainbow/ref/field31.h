/* Rainbow's steps over GF(31), however a layer is kept. Part of sign.c. */
#ifndef RAINBOW_FIELD31_H
#define RAINBOW_FIELD31_H

#include "mq/trapdoor/gf31_compose.h"
#include "mq/trapdoor/gf31_signature.h"

_Static_assert(N <= 112, "key generation has stack for at most 112 variables");

/* Draws a layer into the secret key, and writes its o polynomials in N variables, composed with t. */
MQ_INLINE void draw_layer(uint8_t *layer, uint8_t *polynomials, const uint8_t *t, size_t v, size_t o);

/* At the point (1, vinegar), the layer's value is an o by o matrix times the oil, plus o constants. */
MQ_INLINE void fix_vinegar(uint8_t *matrix, uint8_t *constants, const uint8_t *layer, const uint8_t *point,
                           size_t v, size_t o);

/* Those two, and the stack that they take: DRAW_LAYER_STACK_BYTES and FIX_VINEGAR_STACK_BYTES. */
#include "layer31.h"

#define AFFINE_MAP_BYTES(n) ((n) * ((n) + 1))

MQ_INLINE int draw_affine(uint8_t *map, uint8_t *inverse, size_t n)
{
    return gf31_draw_affine(map, inverse, n);
}

MQ_NOINLINE void draw_central_map(uint8_t *pk, secret_key *key, const uint8_t *s, const uint8_t *t)
{
    uint8_t map[M * MQ_GF31_TERMS(N)];
    draw_layer(key->first, map, t, V1, O1);
    draw_layer(key->second, map + O1 * MQ_GF31_TERMS(N), t, V2, O2);
    gf31_compose_output(map, s, M, M, N);
    gf31_publish(pk, map, M, N);
}

typedef struct {
    _Alignas(32) uint8_t matrix[WIDEST * WIDEST];
    uint8_t constants[WIDEST], target[M], point[1 + N];
} signer;

MQ_INLINE void find_target(signer *s, const uint8_t *s_inverse, const uint8_t *message, size_t length)
{
    uint8_t digest[1 + M] = {1};
    gf31_hash(digest + 1, M, message, length);
    gf31_apply_affine(s->target, s_inverse, digest, M);
    s->point[0] = 1;
}

MQ_INLINE void draw_vinegar(signer *s) { gf31_random(s->point + 1, V1); }

MQ_INLINE uint64_t solve_system(signer *s, size_t v, size_t o)
{
    uint8_t *oil = s->point + 1 + v;
    gf31_subtract(oil, s->target + (v - V1), s->constants, o);
    return gf31_solve(oil, (gf31_view){s->matrix, o}, oil, o, 1);
}

/* Layers of one size share a copy of the solver. */
MQ_NOINLINE uint64_t solve_for_oil(signer *s, size_t v)
{
    return O1 == O2 || v == V1 ? solve_system(s, v, O1) : solve_system(s, v, O2);
}

MQ_INLINE uint64_t solve_layer(signer *s, const uint8_t *layer, size_t v, size_t o)
{
    fix_vinegar(s->matrix, s->constants, layer, s->point, v, o);
    return solve_for_oil(s, v);
}

MQ_INLINE void release_signature(uint8_t *signature, const uint8_t *t_inverse, const signer *s)
{
    gf31_release_signature(signature, t_inverse, s->point, N);
}

MQ_INLINE int verify_public(const uint8_t *signature, const uint8_t *message, size_t length,
                            const uint8_t *pk)
{
    return gf31_verify_public(signature, message, length, pk, M, N);
}

#define SCHEME_KEYPAIR_STACK_BYTES (GF31_COMPOSE_STACK_BYTES(M, N) + DRAW_LAYER_STACK_BYTES)
#define SCHEME_SIGN_STACK_BYTES                                               \
    (GF31_SIGN_STACK_BYTES(0, N) + sizeof(signer) + FIX_VINEGAR_STACK_BYTES + \
     GF31_SOLVE_STACK_BYTES(WIDEST, 1))

#endif
