#include "sea/probe/tables.h"

#include "sea/probe/terms.h"

#include <math.h>

#define WAVE(member) (offsetof(probe_wave, member) / sizeof(probe_real))
#define ARRIVAL(member) (offsetof(probe_arrival, member) / sizeof(probe_real))
enum {
    WAVE_MEMBERS = sizeof(probe_wave) / sizeof(probe_real),
    ARRIVAL_MEMBERS = sizeof(probe_arrival) / sizeof(probe_real),
};

/* Smaller factors add nothing that fp32 could show, and their products are slow subnormals. */
#define NEGLIGIBLE 1e-25

static size_t member_bytes(const ob_wave_tables *tables)
{
    return tables->bundles * tables->width * ob_tables_real_bytes(tables);
}

size_t ob_tables_wave_bytes(const ob_wave_tables *tables)
{
    return (ob_tables_are_choppy(tables) ? (int)WAVE_MEMBERS : (int)TERM_MEMBERS) *
           member_bytes(tables);
}

size_t ob_tables_arrival_bytes(const ob_wave_tables *tables)
{
    return (ob_tables_are_choppy(tables) ? ARRIVAL_MEMBERS : 1) * member_bytes(tables);
}

/* One wave's members within a table. */
typedef struct {
    void *table;
    size_t first, stride;
    bool is_double;
} row;

static row row_of(const ob_wave_tables *tables, void *table, int members, size_t wave)
{
    if (!ob_tables_are_choppy(tables))
        return (row){table, wave, tables->bundles * tables->width, tables->is_double};
    const size_t width = (size_t)tables->width, place = wave & (width - 1);
    return (row){table, (wave - place) * members + place, width, tables->is_double};
}

static void put_real(row to, size_t member, double value)
{
    const size_t slot = to.first + member * to.stride;
    if (to.is_double)
        ((double *)to.table)[slot] = value;
    else
        ((float *)to.table)[slot] = fabs(value) < NEGLIGIBLE ? 0 : (float)value;
}

/* In fp32 the angle is cut to 2^-32 of a turn. */
static void put_angle(row to, size_t member, double turns)
{
    turns -= floor(turns);
    if (to.is_double)
        put_real(to, member, 2 * turns);
    else
        ((uint32_t *)to.table)[to.first + member * to.stride] =
            (uint32_t)(uint64_t)(turns * 0x1p32);
}

static void put_rate(row to, size_t member, const ob_component *wave)
{
    const double turns_a_tick = wave->omega / (2 * M_PI) / OB_TICKS_PER_SECOND;
    put_angle(to, member, turns_a_tick);
    put_angle(to, member + 1, turns_a_tick * 0x1p32);
}

static void put_choppy_wave(const ob_component *wave, row to)
{
    put_real(to, WAVE(kx), wave->kx / M_PI);
    put_real(to, WAVE(ky), wave->ky / M_PI);
    put_real(to, WAVE(amplitude), wave->amplitude);
    put_real(to, WAVE(omega), wave->omega);
    put_real(to, WAVE(reach), wave->steepness * M_PI / hypot(wave->kx, wave->ky));
    put_rate(to, WAVE(rate), wave);
}

static void put_term(const ob_wave_tables *tables, size_t place, row to)
{
    const ob_component *wave = &tables->list.items[place];
    double members[TERM_MEMBERS] = {0};
    ob_term_members(&tables->setup, wave, place, members);
    for (int member = TERM_KX; member <= TERM_EXCESS && !to.is_double; member += 2) {
        /* Volatile, because gcc 12 can vectorise the rounding away. */
        const volatile float rounded = (float)members[member];
        members[member + 1] = members[member] - rounded;
    }
    for (int member = 0; member < TERM_RATE; member++)
        put_real(to, member, members[member]);
    put_rate(to, TERM_RATE, wave);
}

static bool is_empty(const ob_component *wave)
{
    return wave->kx == 0 && wave->ky == 0;
}

void ob_tables_fill_waves(const ob_wave_tables *tables, void *waves)
{
    for (size_t i = 0; i < tables->list.count; i++) {
        const row to = row_of(tables, waves, WAVE_MEMBERS, i);
        if (ob_tables_are_choppy(tables))
            put_choppy_wave(&tables->list.items[i], to);
        else if (!is_empty(&tables->list.items[i]))
            put_term(tables, i, to);
    }
}

/* Linear theory at the level z. expm1 keeps the differences exact in the shallows. */
static void put_flow(const ob_sea_params *params, const ob_component *wave, double z, row to)
{
    const double k = sqrt(wave->kx * wave->kx + wave->ky * wave->ky), depth = params->depth;
    const double decay = exp(k * z);
    const double above_bed = isinf(depth) ? 1 : -expm1(-2 * k * (z + depth)); /* 1 - F/E */
    const double column = isinf(depth) ? 1 : -expm1(-2 * k * depth);          /* 1 - G */
    put_real(to, ARRIVAL(horizontal), wave->omega * decay * (2 - above_bed) / column * M_PI / k);
    put_real(to, ARRIVAL(vertical), wave->omega * decay * above_bed / column);
    put_real(to, ARRIVAL(pressure),
             OB_WATER_DENSITY * params->gravity * decay * (2 - above_bed) / (2 - column));
}

static void fill_site(const ob_wave_tables *tables, const ob_site *site, int64_t epoch,
                      void *arrivals)
{
    const ob_sea_params *params = tables->setup.params;
    const double seconds = ldexp((double)epoch, OB_EPOCH_BITS) / OB_TICKS_PER_SECOND;
    const double z = fmin(fmax(site->probe.z, -params->depth), 0);
    /* The first place is for waves of no cascade. */
    double x[OB_MAX_CASCADES + 1], y[OB_MAX_CASCADES + 1];
    for (int i = 0; i <= OB_MAX_CASCADES; i++) {
        const double tile = i > 0 ? params->tiles[i - 1] : INFINITY;
        x[i] = fmod(site->probe.x, tile) + site->arm_x;
        y[i] = fmod(site->probe.y, tile) + site->arm_y;
    }
    for (size_t i = 0; i < tables->list.count; i++) {
        const ob_component *wave = &tables->list.items[i];
        const row to = row_of(tables, arrivals, ARRIVAL_MEMBERS, i);
        const int place = wave->cascade - OB_NO_CASCADE;
        const double phase = wave->kx * x[place] + wave->ky * y[place] + wave->phase;
        const double elapsed = wave->omega / (2 * M_PI) * seconds;
        put_angle(to, ARRIVAL(phase), phase / (2 * M_PI) - (elapsed - floor(elapsed)));
        if (ob_tables_are_choppy(tables))
            put_flow(params, wave, z, to);
    }
}

void ob_tables_fill_arrivals(const ob_wave_tables *tables, size_t first, size_t count,
                             int64_t epoch, void *arrivals)
{
    const size_t bytes = ob_tables_arrival_bytes(tables);
#pragma omp parallel for if (count > 8)
    for (size_t i = 0; i < count; i++)
        fill_site(tables, &tables->setup.sites[first + i], epoch, (char *)arrivals + i * bytes);
}
