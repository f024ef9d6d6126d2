/* <complex.h>, with the CMPLX that glibc offers to gcc alone. */
#ifndef OB_CORE_COMPLEX_H
#define OB_CORE_COMPLEX_H

#include <complex.h>

#ifndef CMPLX
#define CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
#endif

#endif
