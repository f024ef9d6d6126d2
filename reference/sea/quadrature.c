#include "reference/sea/quadrature.h"

#include "core/memory.h"

/* The positive half of the rule on [-1, 1]. */
static const struct {
    double node, weight;
} rule[] = {
    {0.09501250983763744019, 0.18945061045506849629},
    {0.28160355077925891323, 0.18260341504492358887},
    {0.45801677765722738634, 0.16915651939500253819},
    {0.61787624440264374845, 0.14959598881657673208},
    {0.75540440835500303390, 0.12462897125553387205},
    {0.86563120238783174388, 0.09515851168249278481},
    {0.94457502307323257608, 0.06225352393864789286},
    {0.98940093499164993260, 0.02715245941175409485},
};

double ref_integrate(ref_integrand *f, const void *context, double a, double b, int panels)
{
    const double half_width = (b - a) / (2 * panels);
    double total = 0;
    for (int panel = 0; panel < panels; panel++) {
        const double centre = a + (2 * panel + 1) * half_width;
        double sum = 0;
        for (int i = 0; i < OB_COUNT(rule); i++) {
            const double offset = rule[i].node * half_width;
            sum += rule[i].weight * (f(centre - offset, context) + f(centre + offset, context));
        }
        total += sum;
    }
    return total * half_width;
}
