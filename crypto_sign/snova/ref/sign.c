/* SNOVA, round 3: Oil and Vinegar over l x l matrices. docs/schemes/snova.md fixes the bytes.
 *
 * Each public matrix P vanishes on the oil space E = (T, I), whose blocks are polynomials in a fixed S. A
 * signature is a matrix X whose forms X' S^a P S^b X combine to the target. */
#include "snova.h"

#include "forms.h"
#include "mq/trapdoor/retry.h"
#include "outputs.h"
#include "randombytes.h"

/* The counter runs from 1 to 254. */
#define ATTEMPTS 254

#define P22_BYTES (CRYPTO_PUBLICKEYBYTES - PUBLIC_SEED_BYTES)

/* P22 meets only the forms of E with E, which signing does not use. */
static const uint8_t no_p22[P22_BYTES + STREAM_SLACK];

static int scheme_keypair(uint8_t *pk, uint8_t *sk)
{
    randombytes(sk, SEEDS_BYTES);
    ct_declassify(sk, PUBLIC_SEED_BYTES); /* the public key holds it */
    signing_key key;
    aes128_ctr_public_state aes;
    expand_secret_seed(&key, sk + PUBLIC_SEED_BYTES);

    /* P22 cancels the rest of E' P E. */
    uint8_t forms[FORMS_BYTES(OL_BYTES)], p22[M1 * OL * OL], *next = p22;
    find_forms(forms, (uint8_t *)key.oil, public_stream(&aes, sk), no_p22, OL_BYTES);
    for (size_t gi = 0; gi < M1 * O; gi++) {
        for (size_t j = 0; j < O; j++) {
            MQ_UNROLL
            for (size_t k = 0; k < L * L; k++)
                *next++ = gf2k_element(GF16, forms + ((k % L * O + j) * M1 + gi / O) * OL_BYTES,
                                       k / L * O + gi % O);
        }
    }
    memcpy(pk, sk, PUBLIC_SEED_BYTES);
    gf2k_pack(GF16, pk + PUBLIC_SEED_BYTES, p22, sizeof p22);
    ct_declassify(pk, CRYPTO_PUBLICKEYBYTES); /* the public key */
    shake256(sk + SEEDS_BYTES, KEY_HASH_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    return 0;
}

/* `salted` is the message's digest, then the salt. The target gets a byte for each element. */
static void hash_target(uint8_t *target, const uint8_t *key_hash, const uint8_t *salted)
{
    uint8_t input[KEY_HASH_BYTES + DIGEST_BYTES + SALT_BYTES], packed[GF16_BYTES(EQUATIONS)];
    memcpy(input, key_hash, KEY_HASH_BYTES);
    memcpy(input + KEY_HASH_BYTES, salted, DIGEST_BYTES + SALT_BYTES);
    shake256(packed, sizeof packed, input, sizeof input);
    gf2k_unpack(GF16, target, packed, EQUATIONS);
}

/* The columns [S^a V | E]. */
enum { SIGNING_BYTES = LR_BYTES + OL_BYTES };
typedef struct {
    uint8_t rows[NL * SIGNING_BYTES + GF2K_SLACK];
} signing_columns;

MQ_NOINLINE void write_signing_columns(signing_columns *y, const uint8_t *vinegar, const signing_key *key)
{
    write_turned_columns((gf16_sums){y->rows, SIGNING_BYTES}, vinegar, V);
    for (size_t i = 0; i < NL; i++) memcpy(y->rows + i * SIGNING_BYTES + LR_BYTES, key->oil[i], OL_BYTES);
}

MQ_NOINLINE void find_signing_forms(uint8_t *forms, const signing_columns *y, stream_source stream)
{
    find_forms(forms, y->rows, stream, no_p22, SIGNING_BYTES);
}

/* The unknowns are the columns of W, each from a new byte. A spare nibble is in no equation. */
enum { UNKNOWNS = 2 * R * OL_BYTES };

MQ_NOINLINE void write_equations(uint8_t *equations, uint8_t *values, const uint8_t *arranged)
{
    MQ_NO_UNROLL
    for (size_t i = 0; i < O; i++)
        find_output(values + i * L * R, equations + i * L * R * UNKNOWNS / 2, arranged, i, 1);
}

MQ_NOINLINE uint64_t solve_equations(uint8_t *w, const uint8_t *equations, const uint8_t *values)
{
    uint8_t matrix[UNKNOWNS][GF16_TRANSPOSED_BYTES(EQUATIONS)], side[GF16_BYTES(EQUATIONS)];
    gf16_transpose((gf16_sums){(uint8_t *)matrix, sizeof matrix[0]}, (gf16_rows){equations, UNKNOWNS / 2},
                   EQUATIONS, UNKNOWNS);
    gf2k_pack(GF16, side, values, EQUATIONS);
    return gf2k_solve_rectangular((gf2k_system){GF16, EQUATIONS, UNKNOWNS, sizeof matrix[0], 1}, w,
                                  (uint8_t *)matrix, side);
}

/* Returns the mask of the solver. */
MQ_NOINLINE uint64_t solve_for_oil(uint8_t *w, const uint8_t *forms, const uint8_t *target)
{
    uint8_t arranged[M1 * L * L * R * WIDE_ROW_BYTES], equations[EQUATIONS * UNKNOWNS / 2 + GF2K_SLACK],
        values[EQUATIONS];
    arrange_widened(arranged, forms);
    write_equations(equations, values, arranged);
    gf2k_add(values, target, EQUATIONS);
    return solve_equations(w, equations, values);
}

/* X = V + E W, by columns. */
MQ_NOINLINE void write_x(uint8_t *signature, const signing_columns *y, const uint8_t *w)
{
    enum { STRIDE = GF16_TRANSPOSED_BYTES(NL) };
    uint8_t columns[2 * SIGNING_BYTES * STRIDE + GF2K_SLACK], scalars[UNKNOWNS], x[NL * R];
    gf2k_multiplier factors[UNKNOWNS];
    gf16_transpose((gf16_sums){columns, STRIDE}, (gf16_rows){y->rows, SIGNING_BYTES}, NL, 2 * SIGNING_BYTES);
    gf16_unpack(scalars, w, UNKNOWNS / 2);
    gf2k_prepare(GF16, factors, scalars, UNKNOWNS);
    MQ_NO_UNROLL
    for (size_t q = 0; q < R; q++) {
        uint8_t *column = columns + q * STRIDE, elements[2 * GF16_BYTES(NL)];
        gf2k_add_combination(GF16, column, columns + 2 * LR_BYTES * STRIDE, STRIDE,
                             factors + 2 * q * OL_BYTES, OL, GF16_BYTES(NL));
        gf16_unpack(elements, column, GF16_BYTES(NL));
        for (size_t i = 0; i < NL; i++) x[i * R + q] = elements[i];
    }
    gf16_pack(signature, x, X_BYTES);
}

int snova_sign(uint8_t *signature, shake256_message message, const uint8_t *sk, const signing_key *key)
{
    /* The secret seed, the digest, the salt and the counter. */
    uint8_t input[SECRET_SEED_BYTES + DIGEST_BYTES + SALT_BYTES + 1], target[EQUATIONS];
    uint8_t *salted = input + SECRET_SEED_BYTES, *salt = signature + X_BYTES;
    randombytes(salt, SALT_BYTES);
    ct_declassify(salt, SALT_BYTES); /* part of the signature */
    memcpy(input, sk + PUBLIC_SEED_BYTES, SECRET_SEED_BYTES);
    shake256_digest(salted, DIGEST_BYTES, NULL, 0, message);
    memcpy(salted + DIGEST_BYTES, salt, SALT_BYTES);
    hash_target(target, sk + SEEDS_BYTES, salted);

    uint8_t vinegar[V * L * R / 2 + 8] = {0}, forms[FORMS_BYTES(SIGNING_BYTES)], w[UNKNOWNS / 2];
    signing_columns y;
    retry draw = retry_up_to(ATTEMPTS);
    while (retry_needed(&draw)) {
        input[sizeof input - 1] = (uint8_t)(draw.attempts + 1);
        shake256(vinegar, sizeof vinegar - 8, input, sizeof input);
        write_signing_columns(&y, vinegar, key);
        find_signing_forms(forms, &y, key->stream);
        retry_unless(&draw, solve_for_oil(w, forms, target));
    }
    if (!draw.succeeded) return -1;
    write_x(signature, &y, w);
    ct_declassify(signature, X_BYTES); /* the signature */
    return 0;
}

static int scheme_sign(uint8_t *signature, shake256_message message, const uint8_t *sk)
{
    uint8_t public_seed[PUBLIC_SEED_BYTES];
    memcpy(public_seed, sk, PUBLIC_SEED_BYTES);
    ct_declassify(public_seed, PUBLIC_SEED_BYTES); /* the public key holds it */
    aes128_ctr_public_state aes;
    signing_key key;
    expand_secret_seed(&key, sk + PUBLIC_SEED_BYTES);
    key.stream = public_stream(&aes, public_seed);
    return snova_sign(signature, message, sk, &key);
}

MQ_NOINLINE void find_verifying_forms(uint8_t *forms, const uint8_t *signature, const uint8_t *pk,
                                      stream_source stream)
{
    uint8_t y[NL * LR_BYTES], p22[P22_BYTES + STREAM_SLACK] = {0};
    memcpy(p22, pk + PUBLIC_SEED_BYTES, P22_BYTES);
    write_turned_columns((gf16_sums){y, LR_BYTES}, signature, N);
    find_forms(forms, y, stream, p22, LR_BYTES);
}

MQ_NOINLINE void find_values(uint8_t *values, const uint8_t *forms)
{
    uint8_t arranged[M1 * L * L * R * R_BYTES];
    arrange_plain(arranged, forms);
    MQ_NO_UNROLL
    for (size_t i = 0; i < O; i++) find_output(values + i * L * R, NULL, arranged, i, 0);
}

int snova_verify(const uint8_t *signature, shake256_message message, const uint8_t *pk,
                 const verifying_key *key)
{
    uint8_t salted[DIGEST_BYTES + SALT_BYTES], target[EQUATIONS], values[EQUATIONS],
        forms[FORMS_BYTES(LR_BYTES)];
    shake256_digest(salted, DIGEST_BYTES, NULL, 0, message);
    memcpy(salted + DIGEST_BYTES, signature + X_BYTES, SALT_BYTES);
    hash_target(target, key->hash, salted);
    find_verifying_forms(forms, signature, pk, key->stream);
    find_values(values, forms);
    return memcmp(values, target, EQUATIONS) == 0 ? 0 : -1;
}

static int scheme_verify(const uint8_t *signature, shake256_message message, const uint8_t *pk)
{
    aes128_ctr_public_state aes;
    verifying_key key = {.stream = public_stream(&aes, pk)};
    shake256(key.hash, KEY_HASH_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    return snova_verify(signature, message, pk, &key);
}

#define SCHEME_SIGNATURE_FIRST 1

/* How much of the stack to wipe. */
#define SCHEME_KEYPAIR_STACK_BYTES (8 * SPILL_BYTES + FORMS_STACK_BYTES(OL_BYTES))
#define SCHEME_SIGN_STACK_BYTES SNOVA_SIGN_STACK_BYTES
#include "mq/entry_points.h"
