/* For a program of many functions. Forced inline and unrolled, Mesa 25's rusticl takes ten minutes
 * over one and loses structs, and it may not read its own SPIR-V of the loops that are kept rolled.
 * The sea's transforms crash there unless they are forced. */
#include "common/real.cl"

#if RUSTICL
#undef INLINE
#undef UNROLL
#undef ROLLED
#define INLINE static
#define UNROLL _Pragma("unroll 1")
#define ROLLED
#endif
