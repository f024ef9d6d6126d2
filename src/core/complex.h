/* <complex.h>, with the CMPLX that glibc offers to gcc alone. */
#pragma once

#include <complex.h>

#ifndef CMPLX
#define CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
#endif
