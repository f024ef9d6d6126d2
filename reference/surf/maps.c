#include "reference/surf/maps.h"

#include "params/surf.h"
#include "reference/scalar.h"

static ref_pair upstream(ref_pair from, ref_pair velocity, double dt)
{
    return (ref_pair){from.x - dt * velocity.x, from.y - dt * velocity.y};
}

ref_pair ref_trace_back(const ref_lattice *lattice, ref_vectors velocity, ref_pair at, double dt)
{
    const ref_pair middle = upstream(at, ref_lattice_sample_vectors(lattice, velocity, at), dt / 2);
    return upstream(at, ref_lattice_sample_vectors(lattice, velocity, middle), dt);
}

/* The root of the larger eigenvalue of the Cauchy-Green tensor. */
double ref_map_stretch(ref_gradient offset)
{
    const double xx = 1 + offset.xx, yy = 1 + offset.yy;
    const double first = xx * xx + offset.yx * offset.yx, second = offset.xy * offset.xy + yy * yy;
    const double mixed = xx * offset.xy + offset.yx * yy;
    return sqrt((first + second) / 2 + hypot((first - second) / 2, mixed));
}

static double fitness(double stretch)
{
    return 1 - 0.99 * ref_smoothstep(2.5, 4, stretch);
}

double ref_map_weight(double time, double stretch_a, double stretch_b)
{
    const double due =
        (1 - cos(2 * M_PI * fmod(time, OB_SURF_MAP_PERIOD) / OB_SURF_MAP_PERIOD)) / 2;
    const double a = due * fitness(stretch_a), b = (1 - due) * fitness(stretch_b);
    return a / (a + b);
}

ref_deformation ref_deformation_of(ref_gradient velocity)
{
    const double curl = velocity.yx - velocity.xy;
    const double normal = velocity.xx - velocity.yy, shear = velocity.xy + velocity.yx;
    const double excess = curl * curl - normal * normal - shear * shear;
    return (ref_deformation){
        .curl = curl,
        .strain = {normal, shear},
        .rotation = copysign(sqrt(fmax(0, excess)), curl) / 2,
        .axis = atan2(shear, normal) / 2,
    };
}

ref_pair ref_map_unturn(ref_pair mapped, ref_pair centre, double turn)
{
    const double x = mapped.x - centre.x, y = mapped.y - centre.y;
    return (ref_pair){centre.x + x * cos(turn) - y * sin(turn),
                      centre.y + x * sin(turn) + y * cos(turn)};
}
