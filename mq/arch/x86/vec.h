/* The vector operations that SSE and AVX2 spell alike. Each topic's simd kernels are written over these.
 * A name ends in the bits of an element; `u` and `s` mark unsigned and signed ones. Memory may be at any
 * address. Nothing here takes a time that depends on its operands. */
#ifndef MQ_ARCH_X86_VEC_H
#define MQ_ARCH_X86_VEC_H

MQ_INLINE vec vec_load(const void *from) { return X86_WHOLE_OP(loadu)((const vec *)from); }
MQ_INLINE void vec_store(void *to, vec a) { X86_WHOLE_OP(storeu)((vec *)to, a); }

MQ_INLINE vec vec_zero(void) { return X86_WHOLE_OP(setzero)(); }
MQ_INLINE vec vec_splat8(uint8_t x) { return X86_OP(set1_epi8)((char)x); }
MQ_INLINE vec vec_splat16(uint16_t x) { return X86_OP(set1_epi16)((short)x); }
MQ_INLINE vec vec_splat32(uint32_t x) { return X86_OP(set1_epi32)((int)x); }
MQ_INLINE vec vec_splat64(uint64_t x) { return X86_OP(set1_epi64x)((long long)x); }

/* Returns a, but keeps the compiler from reordering or rewriting the sums that it is part of. */
MQ_INLINE vec vec_barrier(vec a)
{
    __asm__("" : "+v"(a));
    return a;
}

/* Goes around every pack. With AVX-512, gcc 12 takes the low half of one for a plain narrowing of its first
 * operand, which has another order. */
#if defined(__AVX512F__) && !defined(__clang__) && !defined(MQ_EMULATED)
#define X86_PACKED(pack)             \
    __extension__({                  \
        __auto_type packed = (pack); \
        __asm__("" : "+v"(packed));  \
        packed;                      \
    })
#else
#define X86_PACKED(pack) (pack)
#endif

/* No vector stays in a register across this. Before a loop that needs all 16, gcc 12 would keep a constant
 * for later, and spill one of the loop's sums. */
MQ_INLINE void vec_free_registers(void)
{
#ifdef __x86_64__
    __asm__ volatile(""
                     :
                     :
                     : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                       "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
#endif
}

/* A step of a long 16-bit sum, which stays in its written order and in its register. gcc 12 would gather all
 * the terms first and spill them, or copy each sum of a loop at every turn. */
MQ_INLINE vec vec_accumulate16(vec sum, vec term)
{
#ifdef __AVX__
    __asm__("vpaddw %1, %0, %0" : "+x"(sum) : "x"(term));
#else
    __asm__("paddw %1, %0" : "+x"(sum) : "x"(term));
#endif
    return sum;
}

/* The same for a sum over GF(2). */
MQ_INLINE vec vec_accumulate_xor(vec sum, vec term)
{
#ifdef __AVX__
    __asm__("vpxor %1, %0, %0" : "+x"(sum) : "x"(term));
#else
    __asm__("pxor %1, %0" : "+x"(sum) : "x"(term));
#endif
    return sum;
}

MQ_INLINE uint64_t vec_first64(vec a)
{
    uint64_t word;
    __builtin_memcpy(&word, &a, sizeof word);
    return word;
}

MQ_INLINE vec vec_and(vec a, vec b) { return X86_WHOLE_OP(and)(a, b); }
MQ_INLINE vec vec_or(vec a, vec b) { return X86_WHOLE_OP(or)(a, b); }
MQ_INLINE vec vec_xor(vec a, vec b) { return X86_WHOLE_OP(xor)(a, b); }
/* a & ~b */
MQ_INLINE vec vec_clear(vec a, vec b) { return X86_WHOLE_OP(andnot)(b, a); }

MQ_INLINE vec vec_add8(vec a, vec b) { return X86_OP(add_epi8)(a, b); }
MQ_INLINE vec vec_add16(vec a, vec b) { return X86_OP(add_epi16)(a, b); }
MQ_INLINE vec vec_add32(vec a, vec b) { return X86_OP(add_epi32)(a, b); }
MQ_INLINE vec vec_sub8(vec a, vec b) { return X86_OP(sub_epi8)(a, b); }
MQ_INLINE vec vec_sub16(vec a, vec b) { return X86_OP(sub_epi16)(a, b); }
MQ_INLINE vec vec_sub32(vec a, vec b) { return X86_OP(sub_epi32)(a, b); }
MQ_INLINE vec vec_min_u8(vec a, vec b) { return X86_OP(min_epu8)(a, b); }
MQ_INLINE vec vec_min_u16(vec a, vec b) { return X86_OP(min_epu16)(a, b); }
MQ_INLINE vec vec_max_u8(vec a, vec b) { return X86_OP(max_epu8)(a, b); }
MQ_INLINE vec vec_max_u16(vec a, vec b) { return X86_OP(max_epu16)(a, b); }
MQ_INLINE vec vec_add_saturate_u8(vec a, vec b) { return X86_OP(adds_epu8)(a, b); }
MQ_INLINE vec vec_sub_saturate_u8(vec a, vec b) { return X86_OP(subs_epu8)(a, b); }

MQ_INLINE vec vec_mul16(vec a, vec b) { return X86_OP(mullo_epi16)(a, b); }
MQ_INLINE vec vec_mul32(vec a, vec b) { return X86_OP(mullo_epi32)(a, b); }
MQ_INLINE vec vec_mul_high_u16(vec a, vec b) { return X86_OP(mulhi_epu16)(a, b); }
/* (a * b + 2^14) >> 15 */
MQ_INLINE vec vec_mul_round_s16(vec a, vec b) { return X86_OP(mulhrs_epi16)(a, b); }
/* Products of bytes, each at most 127; neighbours are added into 16 bits. */
MQ_INLINE vec vec_mul_pairs8(vec a, vec b) { return X86_OP(maddubs_epi16)(a, b); }
/* Signed 16-bit products; neighbours are added into 32 bits. */
MQ_INLINE vec vec_mul_pairs16(vec a, vec b) { return X86_OP(madd_epi16)(a, b); }

/* A step as in vec_accumulate16. A first step is left to the compiler, which drops a sum with zero. */
MQ_INLINE vec x86_accumulate32(vec sum, vec term)
{
    if (__builtin_constant_p(sum[0])) return vec_barrier(vec_add32(sum, term));
#ifdef __AVX__
    __asm__("vpaddd %1, %0, %0" : "+x"(sum) : "x"(term));
#else
    __asm__("paddd %1, %0" : "+x"(sum) : "x"(term));
#endif
    return sum;
}

/* Each 32-bit sum gains four products of bytes. Those of a are at most 127, and those of b are signed. */
MQ_INLINE vec vec_add_quads8(vec sums, vec a, vec b)
{
    return x86_accumulate32(sums, vec_mul_pairs16(vec_mul_pairs8(a, b), vec_splat16(1)));
}

/* Two such steps, where b is from -64 to 64. They then share 16 bits, which saves a multiplication. */
MQ_INLINE vec vec_add_octets8(vec sums, vec a0, vec b0, vec a1, vec b1)
{
    vec pairs = vec_add16(vec_mul_pairs8(a0, b0), vec_mul_pairs8(a1, b1));
    return x86_accumulate32(sums, vec_mul_pairs16(pairs, vec_splat16(1)));
}

MQ_INLINE vec vec_shl16(vec a, int bits) { return X86_OP(slli_epi16)(a, bits); }
MQ_INLINE vec vec_shl64(vec a, int bits) { return X86_OP(slli_epi64)(a, bits); }
MQ_INLINE vec vec_shr16(vec a, int bits) { return X86_OP(srli_epi16)(a, bits); }
MQ_INLINE vec vec_shr8(vec a, int bits) { return vec_and(vec_shr16(a, bits), vec_splat8(0xff >> bits)); }
MQ_INLINE vec vec_shr32(vec a, int bits) { return X86_OP(srli_epi32)(a, bits); }
MQ_INLINE vec vec_shr64(vec a, int bits) { return X86_OP(srli_epi64)(a, bits); }

/* Comparisons give all ones or zero in each element. */
MQ_INLINE vec vec_equal8(vec a, vec b) { return X86_OP(cmpeq_epi8)(a, b); }
MQ_INLINE vec vec_greater_s8(vec a, vec b) { return X86_OP(cmpgt_epi8)(a, b); }
MQ_INLINE vec vec_equal16(vec a, vec b) { return X86_OP(cmpeq_epi16)(a, b); }
MQ_INLINE vec vec_greater_s16(vec a, vec b) { return X86_OP(cmpgt_epi16)(a, b); }

/* Chooses each byte by the top bit of the mask's byte. */
MQ_INLINE vec vec_select8(vec mask, vec if_set, vec if_clear)
{
    return X86_OP(blendv_epi8)(if_clear, if_set, mask);
}

/* Bit i is the top bit of byte i. */
MQ_INLINE uint32_t vec_top_bits8(vec a) { return (uint32_t)X86_OP(movemask_epi8)(a); }

/* The rest work within each 16-byte lane. */

/* Looks each index up in the table. An index is 0..15, or 128..255 to get zero. */
MQ_INLINE vec vec_lookup(vec table, vec indices) { return X86_OP(shuffle_epi8)(table, indices); }

/* Interleave the elements of the low or high halves: a0, b0, a1, b1, ... */
MQ_INLINE vec vec_zip_low8(vec a, vec b) { return X86_OP(unpacklo_epi8)(a, b); }
MQ_INLINE vec vec_zip_high8(vec a, vec b) { return X86_OP(unpackhi_epi8)(a, b); }
MQ_INLINE vec vec_zip_low16(vec a, vec b) { return X86_OP(unpacklo_epi16)(a, b); }
MQ_INLINE vec vec_zip_high16(vec a, vec b) { return X86_OP(unpackhi_epi16)(a, b); }
MQ_INLINE vec vec_zip_low32(vec a, vec b) { return X86_OP(unpacklo_epi32)(a, b); }
MQ_INLINE vec vec_zip_high32(vec a, vec b) { return X86_OP(unpackhi_epi32)(a, b); }
MQ_INLINE vec vec_zip_low64(vec a, vec b) { return X86_OP(unpacklo_epi64)(a, b); }
MQ_INLINE vec vec_zip_high64(vec a, vec b) { return X86_OP(unpackhi_epi64)(a, b); }

/* The signed elements of a, then of b, clamped to unsigned ones of half the width. */
MQ_INLINE vec vec_pack16(vec a, vec b) { return X86_PACKED(X86_OP(packus_epi16)(a, b)); }
MQ_INLINE vec vec_pack32(vec a, vec b) { return X86_PACKED(X86_OP(packus_epi32)(a, b)); }

/* Bytes n..n+15 of `low` followed by `high`. A macro, since n must be a constant, from 0 to 16. */
#define VEC_WINDOW(low, high, n) X86_OP(alignr_epi8)(high, low, n)

#endif
