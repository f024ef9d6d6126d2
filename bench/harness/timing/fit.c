#include "harness/timing/fit.h"

void cost_add(cost_sums *sums, double dispatches, double size, double time)
{
    const double d = dispatches / time, s = size / time;
    sums->dd += d * d;
    sums->ds += d * s;
    sums->ss += s * s;
    sums->d += d;
    sums->s += s;
}

cost_model cost_fit(const cost_sums *sums)
{
    const double determinant = sums->dd * sums->ss - sums->ds * sums->ds;
    const cost_model model = {(sums->d * sums->ss - sums->s * sums->ds) / determinant,
                              (sums->s * sums->dd - sums->d * sums->ds) / determinant};
    if (model.rate < 0)
        return (cost_model){.overhead = sums->d / sums->dd};
    return model.overhead < 0 ? (cost_model){.rate = sums->s / sums->ss} : model;
}
