/* 256-bit vectors: two lanes of 16 bytes. What depends on the width is here; the rest is in
 * mq/arch/x86/vec.h. */
#ifndef MQ_ARCH_AVX2_VEC_H
#define MQ_ARCH_AVX2_VEC_H

#include <immintrin.h>
#include <stdint.h>

#include "mq/compiler.h"

typedef __m256i vec;
#define VEC_BYTES 32
#define VEC_LANES 2
#define X86_OP(name) _mm256_##name
#define X86_WHOLE_OP(name) _mm256_##name##_si256

/* The same 16 bytes in every lane. */
MQ_INLINE vec vec_load_lane(const void *from)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)from));
}

/* Stores the first lane. */
MQ_INLINE void vec_store_lane(void *to, vec a) { _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(a)); }

/* Lane i comes from `from + i * stride` bytes. */
MQ_INLINE vec vec_load_lanes(const void *from, size_t stride)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)from)),
                                   _mm_loadu_si128((const __m128i *)((const uint8_t *)from + stride)), 1);
}

/* And goes there. Where lanes overlap, the second wins. */
MQ_INLINE void vec_store_lanes(void *to, size_t stride, vec a)
{
    vec_store_lane(to, a);
    _mm_storeu_si128((__m128i *)((uint8_t *)to + stride), _mm256_extracti128_si256(a, 1));
}

/* The first lane of a, and the second of b. */
MQ_INLINE vec vec_join_lanes(vec a, vec b) { return _mm256_blend_epi32(a, b, 0xf0); }

/* The lanes in reverse order. */
MQ_INLINE vec vec_swap_lanes(vec a) { return _mm256_permute2x128_si256(a, a, 1); }

MQ_INLINE uint32_t vec_first32(vec a) { return (uint32_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(a)); }

/* VEC_BYTES / 2 unsigned bytes, as 16-bit elements. */
MQ_INLINE vec vec_load_widen(const void *from)
{
    return _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)from));
}

#include "mq/arch/x86/vec.h"

/* The 16-bit elements of `low`, then of `high`, clamped to 0..255, as bytes in that order. */
MQ_INLINE vec vec_narrow(vec low, vec high) { return _mm256_permute4x64_epi64(vec_pack16(low, high), 0xd8); }

#endif
