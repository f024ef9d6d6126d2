/* What the caches can be told in the fused plan. It changes no result. Needs N. */
#include "common/real.cl"

/* Each work-item names one 128-byte line in every `stride`, starting at line `first`. */
INLINE void fetch_ahead(__global const void *start, int bytes, int most_bytes, int first,
                        int stride)
{
    UNROLL
    for (int offset = 0; offset < most_bytes; offset += 128 * stride) {
        __global const char *line = (__global const char *)start + offset + 128 * first;
        if (offset + 128 * first >= bytes)
            continue;
#ifdef cl_nv_pragma_unroll
        /* NVIDIA's prefetch() does nothing. */
        asm volatile("prefetch.global.L2 [%0];" ::"l"(line));
#else
        prefetch(line, 1);
#endif
    }
}

/* Stores what this frame will not read again, and which may leave the cache first. */
INLINE void stream_word(uint word, __global void *to)
{
#ifdef cl_nv_pragma_unroll
    asm volatile("st.global.cs.b32 [%0], %1;" ::"l"(to), "r"(word));
#else
    *(__global uint *)to = word;
#endif
}

INLINE void stream_words(uint2 words, __global void *to)
{
#ifdef cl_nv_pragma_unroll
    asm volatile("st.global.cs.v2.b32 [%0], {%1, %2};" ::"l"(to), "r"(words.x), "r"(words.y));
#else
    *(__global uint2 *)to = words;
#endif
}

/* On a CPU, a whole line that is streamed is not fetched first. A small frame does better in the
 * cache, and PoCL's prefetch() does nothing either. */
#if defined(__x86_64__) && N >= 256
#define STREAM(value, to) __builtin_nontemporal_store(value, to)
#define fetch_line(line) __builtin_prefetch((const void *)(size_t)(line))
#else
#define STREAM(value, to) (*(to) = (value))
#define fetch_line(line) prefetch((__global const char *)(line), 1)
#endif
