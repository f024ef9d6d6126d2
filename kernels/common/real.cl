/* The arithmetic type, and complex numbers made of it.
 * FP64 chooses the precision. With BUNDLE = 8 a `bundle` is a vector of that many reals, which SIMD
 * computes at once; otherwise it is one real. */

#if FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL_NAME double
#define REAL(literal) literal
#else
#pragma clang diagnostic error "-Wdouble-promotion"
#define REAL_NAME float
#define REAL(literal) literal##f
#endif

/* Everything is inlined, so how wide vectors would be passed does not matter. */
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

#if BUNDLE == 8
#define BUNDLED(name) JOIN(name, 8)
#else
#define BUNDLED(name) name
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
/* Trip counts are known, and PoCL would spend seconds unrolling loops that gain nothing by it. */
#define ROLLED _Pragma("unroll 1")
#define PI REAL(3.14159265358979323846)

typedef REAL_NAME real;
typedef JOIN(REAL_NAME, 2) real2;
typedef JOIN(REAL_NAME, 3) real3;
typedef JOIN(REAL_NAME, 4) real4;
typedef JOIN(REAL_NAME, 16) real16;
typedef BUNDLED(REAL_NAME) bundle;

/* A vector and not a struct: of the structs assigned into a private array, Mesa 25's rusticl keeps
 * only the last. So the two halves get the names that members would have. */
#if BUNDLE == 8
typedef real16 cplx;
#else
typedef real2 cplx;
#endif
#define re lo
#define im hi

INLINE cplx c_make(bundle re, bundle im)
{
    return (cplx)(re, im);
}

INLINE cplx c_add(cplx a, cplx b)
{
    return c_make(a.re + b.re, a.im + b.im);
}

INLINE cplx c_sub(cplx a, cplx b)
{
    return c_make(a.re - b.re, a.im - b.im);
}

INLINE cplx c_scale(cplx a, bundle factor)
{
    return c_make(a.re * factor, a.im * factor);
}

INLINE cplx c_times_i(cplx a)
{
    return c_make(-a.im, a.re);
}

INLINE cplx c_rotate(cplx a, real2 by)
{
    return c_make(a.re * by.x - a.im * by.y, a.re * by.y + a.im * by.x);
}

INLINE real2 rotated(real2 a, real2 by)
{
    return (real2)(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x);
}

/* A device's roots and quotients may be several ulps out. One step of Newton's method, which needs
 * neither, takes that error out of the length of a vector that they have normalised. */
INLINE real3 refined_unit(real3 v)
{
    return v + v * (REAL(0.5) * fma(-v.x, v.x, fma(-v.y, v.y, fma(-v.z, v.z, 1))));
}

/* NVIDIA's smoothstep() has only fp32's accuracy in fp64. */
INLINE real smooth_step(real from, real to, real x)
{
    const real share = clamp((x - from) / (to - from), (real)0, (real)1);
    return share * share * (3 - 2 * share);
}
