/* For a program of many functions. Forced inline and unrolled, Mesa 25's rusticl takes ten minutes
 * over one and loses structs. The sea's transforms crash there unless they are. */
#include "common/real.cl"

#if RUSTICL
#undef INLINE
#undef UNROLL
#define INLINE static
#define UNROLL _Pragma("unroll 1")
#endif
