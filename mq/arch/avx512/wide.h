/* A `wide` of 512 bits. A `vec` keeps its 256, for the kernels whose sizes suit no more.
 * The wide.h of simd, vaes and gfni have the contracts. */
#ifndef MQ_ARCH_AVX512_WIDE_H
#define MQ_ARCH_AVX512_WIDE_H

#include "mq/arch/gfni/vec.h"
#include "mq/bytes.h"

typedef X86_RECENT(_m512i) wide;
#define WIDE_BYTES 64
#define WIDE_LANES 4
#define WIDE_WORDS 8
#define WIDE_REGISTERS 32
#define WIDE_XOR_TERMS 2
#define WIDE_OP(name) X86_RECENT(mm512_##name)

/* A twin is never timed. With calls for these, and no unrolling, it compiles in a quarter of the time. */
#ifdef MQ_EMULATED
#ifdef __clang__
#define WIDE_FUNCTION MQ_NOINLINE
#else
/* In a clone for a constant address, gcc 12 -O3 folds an unaligned load from a table to zeros. */
#define WIDE_FUNCTION __attribute__((noclone)) MQ_NOINLINE
#endif
#undef MQ_UNROLL
#define MQ_UNROLL MQ_NO_UNROLL
#else
#define WIDE_FUNCTION MQ_INLINE
#endif

WIDE_FUNCTION wide wide_load(const void *from) { return WIDE_OP(loadu_si512)(from); }
WIDE_FUNCTION void wide_store(void *to, wide a) { WIDE_OP(storeu_si512)(to, a); }

WIDE_FUNCTION wide wide_load_lane(const void *from)
{
    return WIDE_OP(broadcast_i32x4)(_mm_loadu_si128((const __m128i *)from));
}

WIDE_FUNCTION uint64_t wide_mask_of_first(size_t bytes) { return _bzhi_u64(UINT64_MAX, (unsigned)bytes); }

WIDE_FUNCTION wide wide_load_part(const uint8_t *from, size_t bytes)
{
    if (__builtin_constant_p(bytes) && bytes == WIDE_BYTES) return wide_load(from);
    return WIDE_OP(maskz_loadu_epi8)(wide_mask_of_first(bytes), from);
}

WIDE_FUNCTION void wide_store_part(uint8_t *to, wide a, size_t bytes)
{
    if (__builtin_constant_p(bytes) && bytes == WIDE_BYTES) {
        wide_store(to, a);
    } else {
        WIDE_OP(mask_storeu_epi8)(to, wide_mask_of_first(bytes), a);
    }
}

WIDE_FUNCTION wide wide_of_vec(vec a) { return WIDE_OP(broadcast_i64x4)(a); }
WIDE_FUNCTION vec wide_first_vec(wide a) { return WIDE_OP(castsi512_si256)(a); }
WIDE_FUNCTION vec wide_second_vec(wide a) { return WIDE_OP(extracti64x4_epi64)(a, 1); }

WIDE_FUNCTION wide wide_first_halves(wide a, wide b) { return WIDE_OP(shuffle_i64x2)(a, b, 0x44); }
WIDE_FUNCTION wide wide_second_half(wide a) { return WIDE_OP(shuffle_i64x2)(a, a, 0xee); }

WIDE_FUNCTION wide wide_zero(void) { return WIDE_OP(setzero_si512)(); }
WIDE_FUNCTION wide wide_splat8(uint8_t x) { return WIDE_OP(set1_epi8)((char)x); }
WIDE_FUNCTION wide wide_splat16(uint16_t x) { return WIDE_OP(set1_epi16)((short)x); }
WIDE_FUNCTION wide wide_splat32(uint32_t x) { return WIDE_OP(set1_epi32)((int)x); }
WIDE_FUNCTION wide wide_splat64(uint64_t x) { return WIDE_OP(set1_epi64)((long long)x); }

MQ_INLINE wide wide_barrier(wide a)
{
#ifndef MQ_EMULATED
    __asm__("" : "+v"(a));
#endif
    return a;
}

WIDE_FUNCTION wide wide_and(wide a, wide b) { return WIDE_OP(and_si512)(a, b); }
WIDE_FUNCTION wide wide_xor(wide a, wide b) { return WIDE_OP(xor_si512)(a, b); }
WIDE_FUNCTION wide wide_xor3(wide a, wide b, wide c) { return WIDE_OP(ternarylogic_epi64)(a, b, c, 0x96); }
WIDE_FUNCTION wide wide_clear(wide a, wide b) { return WIDE_OP(andnot_si512)(b, a); }

WIDE_FUNCTION wide wide_xor_clear(wide a, wide b, wide c)
{
    return WIDE_OP(ternarylogic_epi64)(a, b, c, 0xb4);
}
WIDE_FUNCTION wide wide_rotate64(wide a, int bits)
{
    return WIDE_OP(rolv_epi64)(a, wide_splat64((uint64_t)bits));
}

/* (a ^ b) & mask */
WIDE_FUNCTION wide wide_xor_and(wide a, wide b, wide mask)
{
    return WIDE_OP(ternarylogic_epi64)(a, b, mask, 0x28);
}

WIDE_FUNCTION void wide_exchange_bits(wide *a, wide *b, int distance, wide mask)
{
    wide raised = WIDE_OP(slli_epi64)(*b, distance), lowered = WIDE_OP(srli_epi64)(*a, distance);
    *a = WIDE_OP(ternarylogic_epi64)(*a, raised, mask, 0xe4);
    *b = WIDE_OP(ternarylogic_epi64)(lowered, *b, mask, 0xe4);
}

WIDE_FUNCTION wide wide_add16(wide a, wide b) { return WIDE_OP(add_epi16)(a, b); }
WIDE_FUNCTION wide wide_add32(wide a, wide b) { return WIDE_OP(add_epi32)(a, b); }
WIDE_FUNCTION wide wide_shr16(wide a, int bits) { return WIDE_OP(srl_epi16)(a, _mm_cvtsi32_si128(bits)); }
WIDE_FUNCTION wide wide_shr32(wide a, int bits) { return WIDE_OP(srli_epi32)(a, bits); }
WIDE_FUNCTION wide wide_shr64(wide a, int bits) { return WIDE_OP(srli_epi64)(a, bits); }
WIDE_FUNCTION wide wide_shr64_each(wide a, wide bits) { return WIDE_OP(srlv_epi64)(a, bits); }
WIDE_FUNCTION wide wide_mul_pairs8(wide a, wide b) { return WIDE_OP(maddubs_epi16)(a, b); }
WIDE_FUNCTION wide wide_add8(wide a, wide b) { return WIDE_OP(add_epi8)(a, b); }
WIDE_FUNCTION wide wide_sub8(wide a, wide b) { return WIDE_OP(sub_epi8)(a, b); }
WIDE_FUNCTION wide wide_sub16(wide a, wide b) { return WIDE_OP(sub_epi16)(a, b); }
WIDE_FUNCTION wide wide_min_u8(wide a, wide b) { return WIDE_OP(min_epu8)(a, b); }
WIDE_FUNCTION wide wide_mul16(wide a, wide b) { return WIDE_OP(mullo_epi16)(a, b); }
WIDE_FUNCTION wide wide_mul32(wide a, wide b) { return WIDE_OP(mullo_epi32)(a, b); }
WIDE_FUNCTION wide wide_mul_high_u16(wide a, wide b) { return WIDE_OP(mulhi_epu16)(a, b); }
WIDE_FUNCTION wide wide_mul_pairs16(wide a, wide b) { return WIDE_OP(madd_epi16)(a, b); }
WIDE_FUNCTION wide wide_pack16(wide a, wide b) { return X86_PACKED(WIDE_OP(packus_epi16)(a, b)); }
WIDE_FUNCTION wide wide_pack32(wide a, wide b) { return X86_PACKED(WIDE_OP(packus_epi32)(a, b)); }
WIDE_FUNCTION wide wide_zip_low8(wide a, wide b) { return WIDE_OP(unpacklo_epi8)(a, b); }
WIDE_FUNCTION wide wide_zip_high8(wide a, wide b) { return WIDE_OP(unpackhi_epi8)(a, b); }
WIDE_FUNCTION wide wide_zip_low16(wide a, wide b) { return WIDE_OP(unpacklo_epi16)(a, b); }
WIDE_FUNCTION wide wide_zip_high16(wide a, wide b) { return WIDE_OP(unpackhi_epi16)(a, b); }
WIDE_FUNCTION wide wide_zip_low32(wide a, wide b) { return WIDE_OP(unpacklo_epi32)(a, b); }
WIDE_FUNCTION wide wide_zip_high32(wide a, wide b) { return WIDE_OP(unpackhi_epi32)(a, b); }
WIDE_FUNCTION wide wide_zip_low64(wide a, wide b) { return WIDE_OP(unpacklo_epi64)(a, b); }
WIDE_FUNCTION wide wide_zip_high64(wide a, wide b) { return WIDE_OP(unpackhi_epi64)(a, b); }
WIDE_FUNCTION wide wide_accumulate16(wide sum, wide term) { return wide_barrier(wide_add16(sum, term)); }
WIDE_FUNCTION uint64_t wide_equal_bits8(wide a, wide b) { return WIDE_OP(cmpeq_epi8_mask)(a, b); }
MQ_INLINE void wide_forget_loads(void) { __asm__ volatile("" : : : "memory"); }

/* With the intrinsics, gcc 12 would copy each sum of a loop at every turn. */
WIDE_FUNCTION wide wide_accumulate_xor(wide sum, wide term)
{
#if defined(MQ_EMULATED) || defined(__clang__)
    sum = wide_barrier(wide_xor(sum, term));
#else
    __asm__("vpxorq %1, %0, %0" : "+v"(sum) : "v"(term));
#endif
    return sum;
}

WIDE_FUNCTION wide wide_add_quads8(wide sums, wide a, wide b)
{
#if defined(MQ_EMULATED) || defined(__clang__)
    sums = WIDE_OP(dpbusd_epi32)(sums, a, b);
#else
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(a), "vm"(b));
#endif
    return sums;
}

WIDE_FUNCTION wide wide_add_octets8(wide sums, wide a0, wide b0, wide a1, wide b1)
{
    return wide_add_quads8(wide_add_quads8(sums, a0, b0), a1, b1);
}

WIDE_FUNCTION wide wide_of_words(const uint64_t w[WIDE_WORDS])
{
    typedef uint64_t words __attribute__((vector_size(WIDE_BYTES)));
    return (wide)(words){w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]};
}

/* The sums of neighbouring lanes of a, and then of b. */
WIDE_FUNCTION wide wide_add_lane_pairs32(wide a, wide b)
{
    return wide_add32(WIDE_OP(shuffle_i64x2)(a, b, 0x88), WIDE_OP(shuffle_i64x2)(a, b, 0xdd));
}

WIDE_FUNCTION wide wide_add_lanes32(const wide *from, size_t stride)
{
    return wide_add_lane_pairs32(wide_add_lane_pairs32(from[0], from[stride]),
                                 wide_add_lane_pairs32(from[2 * stride], from[3 * stride]));
}

WIDE_FUNCTION wide wide_lookup(wide table, wide indices) { return WIDE_OP(shuffle_epi8)(table, indices); }

/* Looks the low seven bits of each index up in the 128 bytes of `low` and `high`. */
WIDE_FUNCTION wide wide_lookup128(wide low, wide high, wide indices)
{
    return WIDE_OP(permutex2var_epi8)(low, indices, high);
}

WIDE_FUNCTION wide wide_aes_round(wide x, wide keys) { return WIDE_OP(aesenc_epi128)(x, keys); }
WIDE_FUNCTION wide wide_aes_last_round(wide x, wide keys) { return WIDE_OP(aesenclast_epi128)(x, keys); }

WIDE_FUNCTION wide wide_affine(wide bytes, wide matrices)
{
    GFNI_KEEP_IN_REGISTER(matrices);
    return WIDE_OP(gf2p8affine_epi64_epi8)(bytes, matrices, 0);
}

WIDE_FUNCTION wide wide_mul_gf256(wide a, wide b) { return WIDE_OP(gf2p8mul_epi8)(a, b); }

/* Words within lanes, then lanes twice. */
WIDE_FUNCTION void wide_transpose64(wide rows[WIDE_WORDS])
{
    wide next[WIDE_WORDS];
    MQ_UNROLL
    for (size_t i = 0; i < WIDE_WORDS; i += 2) {
        next[i] = WIDE_OP(unpacklo_epi64)(rows[i], rows[i + 1]);
        next[i + 1] = WIDE_OP(unpackhi_epi64)(rows[i], rows[i + 1]);
    }
    MQ_UNROLL
    for (size_t apart = 2; apart <= 4; apart *= 2) {
        MQ_UNROLL
        for (size_t i = 0; i < WIDE_WORDS; i++) {
            if (i & apart) continue;
            rows[i] = WIDE_OP(shuffle_i64x2)(next[i], next[i + apart], 0x88);
            rows[i + apart] = WIDE_OP(shuffle_i64x2)(next[i], next[i + apart], 0xdd);
        }
        MQ_UNROLL
        for (size_t i = 0; i < WIDE_WORDS; i++) next[i] = rows[i];
    }
}

#endif
