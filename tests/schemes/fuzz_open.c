/* libFuzzer's target: opening any input or a damaged signature or ciphertext, and using a damaged key. The
 * input's first byte picks which; the next bytes say where the damage goes; the rest is that damage. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "randombytes.h"

/* Sealing is signing or encrypting. */
#if __has_include("crypto_encrypt.h")
#include "crypto_encrypt.h"
#define SCHEME(name) crypto_encrypt##name
#define SEALING_KEY pk
#define OPENING_KEY sk
#else
#include "crypto_sign.h"
#define SCHEME(name) crypto_sign##name
#define SEALING_KEY sk
#define OPENING_KEY pk
#endif

#define HEADER_BYTES 4
#define MESSAGE_BYTES 3

static uint64_t random_state;

void randombytes(unsigned char *output, unsigned long long bytes)
{
    for (unsigned long long i = 0; i < bytes; i++) {
        random_state = random_state * 6364136223846793005U + 1442695040888963407U;
        output[i] = (unsigned char)(random_state >> 56);
    }
}

static uint8_t pk[SCHEME(_PUBLICKEYBYTES)], sk[SCHEME(_SECRETKEYBYTES)];
static uint8_t good[MESSAGE_BYTES + SCHEME(_BYTES)];

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    unsigned long long length;
    (void)argc;
    (void)argv;
    if (SCHEME(_keypair)(pk, sk) ||
        SCHEME()(good, &length, (const uint8_t *)"abc", MESSAGE_BYTES, SEALING_KEY))
        abort();
    return 0;
}

/* Doing it twice undoes it. Returns whether anything changed. */
static int damage(uint8_t *target, size_t target_bytes, size_t at, const uint8_t *data, size_t size)
{
    int changed = 0;
    at %= target_bytes;
    for (size_t i = 0; i < size && at + i < target_bytes; i++) {
        target[at + i] ^= data[i];
        changed |= data[i];
    }
    return changed;
}

static int opens(const uint8_t *sm, size_t smlen)
{
    unsigned long long length;
    uint8_t *m = malloc(smlen + (smlen == 0));
    int status = SCHEME(_open)(m, &length, sm, smlen, OPENING_KEY);
    free(m);
    return status == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEADER_BYTES) return 0;
    int choice = data[0] % 4;
    size_t at = data[1] | (size_t)data[2] << 8 | (size_t)data[3] << 16;
    data += HEADER_BYTES;
    size -= HEADER_BYTES;

    if (choice == 0) {
        if (opens(data, size)) abort();
    } else if (choice == 1) {
        int changed = damage(good, sizeof good, at, data, size);
        if (opens(good, sizeof good) != !changed) abort();
        damage(good, sizeof good, at, data, size);
    } else if (choice == 2) {
        damage(OPENING_KEY, sizeof OPENING_KEY, at, data, size);
        opens(good, sizeof good);
        damage(OPENING_KEY, sizeof OPENING_KEY, at, data, size);
    } else {
        uint8_t sm[sizeof good];
        unsigned long long length;
        damage(SEALING_KEY, sizeof SEALING_KEY, at, data, size);
        SCHEME()(sm, &length, good, MESSAGE_BYTES, SEALING_KEY);
        damage(SEALING_KEY, sizeof SEALING_KEY, at, data, size);
    }
    return 0;
}
