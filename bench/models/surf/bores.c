/* Made-up waters that take the surf through all its branches in three seconds. */
#include "core/memory.h"
#include "models/shore/scene.h"
#include "models/surf/prescribed.h"

#include <math.h>

/* Beyond a = 13 m a crest lies `offset` further on. */
static const struct {
    double start, speed, slant, offset, height, peak;
} bores[] = {
    {-2, 3.3, 0.12, 0, 0.75, 4},     {3.5, 2.7, -0.1, 2.4, 0.9, 11}, {8, 3.1, 0.25, 0, 0.55, 1},
    {14.5, 1.2, -0.05, 1.3, 0.4, 8}, {18, 1.6, 0.05, 0, 0.3, 15},
};

surf_water surf_bores(double d, double a, double time)
{
    const double island = 0.9 * exp(-pow((d - 15) / 1.2, 2) - pow((a - 6) / 2, 2));
    const double bed = -1.3 + 0.062 * d + 0.08 * sin(0.5 * a + 0.3 * d) + island;
    /* Heights that leap from step to step would set a phase back. */
    const double flicker = a < 2.5 ? 1 + 0.8 * cos(10 * M_PI * time) : 1;
    double level = 0.05 * sin(0.7 * a - 2 * time) - 0.1 * time * exp((d - 24) / 3);
    for (int i = 0; i < OB_COUNT(bores); i++) {
        const double face = bores[i].start + bores[i].speed * time + bores[i].slant * a +
                            (a > 13 ? bores[i].offset : 0);
        const double aside = (a - bores[i].peak) / 7;
        level += flicker * bores[i].height / (1 + aside * aside * aside * aside) *
                 exp(-fmax(0, face - d) / 3) / (1 + exp((d - face) / 0.15));
    }
    const double eddies = 0.6 * d + time;
    return (surf_water){bed, level, 2 * level + 0.8 * sin(eddies) * cos(0.9 * a),
                        0.3 - 0.6 * cos(eddies) * sin(0.9 * a)};
}

surf_water surf_chop(double d, double a, double time)
{
    /* The sea is rougher in some stretches of the shore, and changes faster in others. */
    const double height = 0.04 + 0.5 * pow(sin(0.33 * a), 2), pace = time * (0.3 + fmod(a, 4));
    const double bed = -0.9 + 0.04 * d + 0.15 * shore_ripple(3 * d, a, 0);
    const double level = height * (shore_ripple(4 * (d - 0.6 * pace), a, 1) +
                                   0.6 * shore_ripple(13 * d + pace, 2 * a, 2));
    /* From still water, through currents along one axis, to jets that drive bubbles to the bed. */
    const double speed = 0.08 * pow(fmax(0, a - 1.5), 2) * fmax(0, level - bed);
    return (surf_water){bed, level, speed * shore_ripple(7 * d, 5 * a + time, 3),
                        a < 5 ? 0 : speed * shore_ripple(5 * d - time, 9 * a, 4)};
}
