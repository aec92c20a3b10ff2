/* 128-bit vectors: one lane. mq/arch/avx2/vec.h states the contracts. */
#ifndef MQ_ARCH_SSE_VEC_H
#define MQ_ARCH_SSE_VEC_H

#include <smmintrin.h>
#include <stdint.h>

#include "mq/compiler.h"

typedef __m128i vec;
#define VEC_BYTES 16
#define VEC_LANES 1
#define X86_OP(name) _mm_##name
#define X86_WHOLE_OP(name) _mm_##name##_si128

MQ_INLINE vec vec_load_lane(const void *from) { return _mm_loadu_si128((const __m128i *)from); }
MQ_INLINE void vec_store_lane(void *to, vec a) { _mm_storeu_si128((__m128i *)to, a); }

MQ_INLINE vec vec_load_lanes(const void *from, size_t stride)
{
    (void)stride;
    return vec_load_lane(from);
}

MQ_INLINE void vec_store_lanes(void *to, size_t stride, vec a)
{
    (void)stride;
    vec_store_lane(to, a);
}

MQ_INLINE vec vec_join_lanes(vec a, vec b)
{
    (void)b;
    return a;
}

MQ_INLINE vec vec_swap_lanes(vec a) { return a; }
MQ_INLINE uint32_t vec_first32(vec a) { return (uint32_t)_mm_cvtsi128_si32(a); }
MQ_INLINE vec vec_load_widen(const void *from)
{
    return _mm_cvtepu8_epi16(_mm_loadl_epi64((const vec *)from));
}

#include "mq/arch/x86/vec.h"

MQ_INLINE vec vec_narrow(vec low, vec high) { return vec_pack16(low, high); }

#endif
