/* Whether opening accepts all that signing makes, and nothing else. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "../process.h"
#include "../worker/call.h"
#include "../worker/primitive.h"
#include "audit.h"

#define MESSAGE_BYTES 5
#define SIGNATURES_TO_ALTER 8
#define SOAK_SIGNATURES 100000

static void expect_refusal(struct mqcop_call *call, const char *change, size_t bit)
{
    if (verify_operation.run(call) != 0) return;
    int same = call->openedlen == call->mlen && memcmp(call->opened, call->m, (size_t)call->mlen) == 0;
    fail("a signed message still verifies%s after %s at byte %zu of %llu",
         same ? "" : ", as another message,", change, bit / 8, call->smlen);
}

/* `order` is 0 to count a byte's bits from the lowest, and 7 from the highest. */
static void flip_bits(uint8_t *bytes, size_t first, size_t count, size_t order)
{
    for (size_t bit = first; bit < first + count; bit++)
        bytes[bit / 8] ^= (uint8_t)(1 << ((bit ^ order) % 8));
}

static void flip_every_bit(struct mqcop_call *call)
{
    /* A prime stride, so that a check which runs out of time has still looked everywhere. */
    size_t bits = 8 * (size_t)call->smlen, stride = bits % 7919 == 0 ? 7907 : 7919;
    for (size_t done = 0, bit = 0; done < bits; done++, bit = (bit + stride) % bits) {
        if (done % 64 == 0) report("doing opening a signed message with one bit flipped");
        if (done >= 64 && !audit_has_time()) {
            report("partly %zu of %zu bits were flipped in the time allowed", done, bits);
            return;
        }
        flip_bits(call->sm, bit, 1, 0);
        expect_refusal(call, "flipping a bit", bit);
        flip_bits(call->sm, bit, 1, 0);
    }
}

/* In GF(31) at five bits an element, 31 is a second way to write 0. Returns whether there was time. */
static int turn_zeros_to_31(struct mqcop_call *call, size_t order)
{
    report("doing opening a signed message with five zero bits set");
    size_t zeros = 0;
    for (size_t bit = 0; bit < 8 * call->smlen; bit++) {
        if (!audit_has_time()) return 0;
        zeros = call->sm[bit / 8] >> ((bit ^ order) % 8) & 1 ? 0 : zeros + 1;
        if (zeros < 5) continue;
        flip_bits(call->sm, bit - 4, 5, order);
        expect_refusal(call, "turning a five-bit 0 into 31", bit);
        flip_bits(call->sm, bit - 4, 5, order);
    }
    return 1;
}

void audit_alterations(void)
{
    struct mqcop_call call = audit_keypair(MESSAGE_BYTES);
    audit_sign(&call, MESSAGE_BYTES);
    flip_every_bit(&call);
    int altered = 0;
    while (altered < SIGNATURES_TO_ALTER && turn_zeros_to_31(&call, 0) && turn_zeros_to_31(&call, 7)) {
        altered++;
        audit_sign(&call, MESSAGE_BYTES);
    }
    if (altered == 0) report("partly there was no time to turn each five-bit 0 into 31");
}

void audit_soak(void)
{
    struct mqcop_call call = audit_keypair(MESSAGE_BYTES);
    int count = 0;
    for (; count < SOAK_SIGNATURES && (count == 0 || audit_has_time()); count++) {
        if (count % 16 == 0) report("doing making and opening signature %d", count);
        if (count % 1000 == 999) call_or_fail(&keypair_operation, &call);
        audit_sign(&call, MESSAGE_BYTES);
    }
    if (count < 1000) report("partly only %d signatures were made in the time allowed", count);
}

static uint8_t *map_zeros(size_t bytes)
{
    void *area = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return area == MAP_FAILED ? NULL : area;
}

/* A length cut to 32 bits covers only the first 100 bytes, so a change far beyond them goes unseen. */
void audit_long_message(void)
{
    unsigned long long mlen = (1ULL << 32) + 100, room = mlen + primitive.signature_bytes;
    struct mqcop_call call = audit_keypair(0);
    uint8_t *m = room <= SIZE_MAX ? map_zeros((size_t)mlen) : NULL;
    call.sm = m ? map_zeros((size_t)room) : NULL;
    call.opened = call.sm ? map_zeros((size_t)room) : NULL;
    if (!call.opened) {
        report("partly there is no room for a 4 GiB message");
        return;
    }
    m[0] = m[mlen - 1] = 1;
    call.m = m;
    call.mlen = mlen;
    report("doing signing a 4 GiB message");
    call_or_fail(&sign_operation, &call);
    report("doing opening a 4 GiB message");
    call_check_signature(&call, "signing a 4 GiB message");
    report("doing refusing a 4 GiB message");
    call.sm[call.smlen / 2] ^= 1;
    if (verify_operation.run(&call) == 0) fail("a 4 GiB message still verifies after a change in its middle");
}
