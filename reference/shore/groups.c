#include "reference/shore/groups.h"

#include "reference/scalar.h"
#include "reference/shore/clock.h"

static double held_speed(void)
{
    return sqrt(OB_SHORE_GRAVITY * OB_GROUPS_SLOPE * OB_GROUPS_HOLD);
}

double ref_groups_travel_time(double x)
{
    const double shoaling = fmin(fmax(x, 0), OB_GROUPS_HOLD);
    return 2 * sqrt(shoaling / (OB_SHORE_GRAVITY * OB_GROUPS_SLOPE)) +
           fmax(x - OB_GROUPS_HOLD, 0) / held_speed();
}

static uint32_t mix(uint32_t n)
{
    n = (n ^ n >> 16) * 0x7feb352dU;
    n = (n ^ n >> 15) * 0x846ca68bU;
    return n ^ n >> 16;
}

uint32_t ref_groups_hash(uint32_t a, uint32_t b, uint32_t c)
{
    return mix(mix(mix(a + 0x9e3779b9U) + b) + c);
}

static double unit_hash(uint32_t a, int64_t b, int64_t c)
{
    return (ref_groups_hash(a, (uint32_t)b, (uint32_t)c) >> 8) * 0x1p-24;
}

static double blend(double low, double high, double f)
{
    return low + (high - low) * f * f * f * (10 + f * (6 * f - 15));
}

double ref_groups_noise(uint32_t seed, double a, double b)
{
    const int64_t i = (int64_t)floor(a), j = (int64_t)floor(b);
    const double fa = a - floor(a), fb = b - floor(b);
    return blend(blend(unit_hash(~seed, i, j), unit_hash(~seed, i + 1, j), fa),
                 blend(unit_hash(~seed, i, j + 1), unit_hash(~seed, i + 1, j + 1), fa), fb);
}

ref_group ref_group_draw(uint32_t seed, int family, int64_t id)
{
    const ob_groups_family *base = &ob_groups_families[family];
    double draws[6];
    for (int k = 0; k < 6; k++)
        draws[k] = unit_hash(seed, id, 8 * family + k);
    return (ref_group){
        .family = family,
        .id = id,
        .angle = base->angle + OB_GROUPS_ANGLE_JITTER * (2 * draws[0] - 1),
        .period = base->period * (1 + OB_GROUPS_PERIOD_JITTER * (2 * draws[1] - 1)),
        .width = OB_GROUPS_MIN_WIDTH + (OB_GROUPS_MAX_WIDTH - OB_GROUPS_MIN_WIDTH) * draws[2],
        .strength = draws[3],
        .phase = draws[4],
        .key = floor(1024 * draws[5]),
    };
}

static double window_length(int family)
{
    return ref_clock_round(ob_groups_families[family].window);
}

static double local_time(const ref_group *group, double time)
{
    return time - (double)group->id * window_length(group->family);
}

static double lead(double angle, double x, double y)
{
    return ref_groups_travel_time(x) * cos(angle) + y * sin(angle) / held_speed();
}

double ref_group_age(const ref_group *group, double x, double y, double time)
{
    return local_time(group, time) + lead(group->angle, x, y);
}

double ref_group_window(const ref_group *group, double age)
{
    const double length = window_length(group->family), root = cos(M_PI * age / (2 * length));
    return fabs(age) < length ? root * root : 0;
}

double ref_group_height(const ref_group *group, double age, double coverage, double bend)
{
    const double amplitude = ob_groups_families[group->family].weight *
                             (0.28 + 0.48 * group->strength) *
                             ref_smoothstep(0.18, 0.78, coverage) * ref_group_window(group, age);
    return amplitude * sin(2 * M_PI * (age / group->period + group->phase) + 3.2 * (bend - 0.5));
}

static double height_at(uint32_t seed, const ref_group *group, double x, double y, double time)
{
    const double px = (x + OB_GROUPS_DRIFT * local_time(group, time)) / group->width;
    const double py = y / group->width, id = (double)group->id;
    return ref_group_height(
        group, ref_group_age(group, x, y, time),
        ref_groups_noise(seed, 0.43 * px + group->key, py + 0.73 * id),
        ref_groups_noise(seed, 0.31 * px + 1.37 * id, 0.83 * py + group->key + 11));
}

ref_incident ref_groups_sum(uint32_t seed, double x, double y, double time)
{
    /* The most that a group's own angle can shift its age from its family's. */
    const double shift =
        OB_GROUPS_ANGLE_JITTER * (ref_groups_travel_time(x) + fabs(y) / held_speed());
    ref_incident sum = {0};
    for (int family = 0; family < OB_GROUPS_FAMILY_COUNT; family++) {
        const double length = window_length(family);
        const double centre = time + lead(ob_groups_families[family].angle, x, y);
        const int64_t last = (int64_t)ceil((centre + shift) / length);
        for (int64_t id = (int64_t)floor((centre - shift) / length); id <= last; id++) {
            const ref_group group = ref_group_draw(seed, family, id);
            const double height = height_at(seed, &group, x, y, time);
            sum.level += height;
            sum.flow_x -= height * cos(group.angle);
            sum.flow_y -= height * sin(group.angle);
        }
    }
    return sum;
}

ref_incident ref_groups_entering(uint32_t seed, double y, double time)
{
    const ref_incident sum = ref_groups_sum(seed, OB_GROUPS_ENTRY, y, time);
    const double ramp = ref_smoothstep(0, OB_GROUPS_RAMP, time);
    return (ref_incident){ramp * sum.level, ramp * sum.flow_x, ramp * sum.flow_y};
}
