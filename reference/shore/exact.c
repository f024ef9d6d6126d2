#include "reference/shore/exact.h"

#include <math.h>

static const double g = OB_SHORE_GRAVITY;

ref_exact ref_exact_ritter(double upstream, double x, double time)
{
    const double celerity = sqrt(g * upstream), speed = x / time;
    if (speed <= -celerity)
        return (ref_exact){.depth = upstream};
    if (speed >= 2 * celerity)
        return (ref_exact){0};
    return (ref_exact){pow(2 * celerity - speed, 2) / (9 * g), 2 * (celerity + speed) / 3, 0};
}

ref_stoker_middle ref_exact_stoker_middle(double upstream, double downstream)
{
    /* Bisect for the depth at which the rarefaction and the shock give the same velocity. */
    double low = downstream, high = upstream, depth = 0, velocity = 0;
    for (int halving = 0; halving < 60; halving++) {
        depth = (low + high) / 2;
        velocity = 2 * (sqrt(g * upstream) - sqrt(g * depth));
        if (velocity > (depth - downstream) * sqrt(g / 2 * (1 / depth + 1 / downstream)))
            low = depth;
        else
            high = depth;
    }
    return (ref_stoker_middle){depth, velocity, depth * velocity / (depth - downstream)};
}

ref_exact ref_exact_stoker(double upstream, double downstream, double x, double time)
{
    const ref_stoker_middle middle = ref_exact_stoker_middle(upstream, downstream);
    if (x / time > middle.shock_speed)
        return (ref_exact){.depth = downstream};
    if (x / time > middle.velocity - sqrt(g * middle.depth))
        return (ref_exact){middle.depth, middle.velocity, 0};
    return ref_exact_ritter(upstream, x, time);
}

ref_exact ref_exact_thacker(double depth, double radius, double offset, double x, double y,
                            double time)
{
    const double omega = sqrt(2 * g * depth) / radius;
    const double centre_x = offset * cos(omega * time), centre_y = offset * sin(omega * time);
    const double reach = hypot(x - centre_x, y - centre_y) / radius;
    if (reach >= 1)
        return (ref_exact){0};
    return (ref_exact){depth * (1 - reach * reach), -omega * centre_y, omega * centre_x};
}

ref_exact ref_exact_uniform_flow(ref_exact start, double manning, double time)
{
    const double slowing =
        1 + g * manning * manning * hypot(start.u, start.v) * time / pow(start.depth, 4.0 / 3);
    return (ref_exact){start.depth, start.u / slowing, start.v / slowing};
}

ref_exact ref_exact_preset(ob_shore_preset preset, double x, double y, double time)
{
    switch (preset) {
    case OB_SHORE_RITTER: {
        const ref_exact line = ref_exact_ritter(OB_RITTER_DEPTH, (x + y) * M_SQRT1_2, time);
        return (ref_exact){line.depth, line.u * M_SQRT1_2, line.u * M_SQRT1_2};
    }
    case OB_SHORE_STOKER:
        return ref_exact_stoker(OB_STOKER_UPSTREAM, OB_STOKER_DOWNSTREAM, x, time);
    case OB_SHORE_THACKER:
        return ref_exact_thacker(OB_THACKER_DEPTH, OB_THACKER_RADIUS, OB_THACKER_OFFSET, x, y,
                                 time);
    case OB_SHORE_UNIFORM_FLOW:
        return ref_exact_uniform_flow((ref_exact){OB_UNIFORM_DEPTH, OB_UNIFORM_U, OB_UNIFORM_V},
                                      OB_UNIFORM_MANNING, time);
    default:
        return (ref_exact){NAN, NAN, NAN};
    }
}
