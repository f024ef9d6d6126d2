#include "reference/shore/zones.h"

#include "reference/scalar.h"
#include "reference/shore/clock.h"
#include "reference/shore/ledger.h"

static const double strength = 18;

/* The sigma of one side's zone in a cell, in 1/s. */
static double zone_rate(const ref_grid *grid, ob_shore_side side, int width, int index)
{
    const int distance = ref_side_distance(grid, side, index);
    if (distance >= width)
        return 0;
    const double outwards = (width - distance - 0.5) / width;
    return strength * sqrt(OB_SHORE_GRAVITY * fmax(0, -grid->bed[index])) * outwards * outwards /
           (width * grid->spacing[ref_side_axis(side)]);
}

static double envelope(const ob_shore_dispersion *dispersion, double time)
{
    const double ramp = ref_clock_round(dispersion->ramp);
    if (time > ref_clock_round(dispersion->end))
        return 0;
    return ramp > 0 ? ref_smoothstep(0, ramp, time) : 1;
}

/* The fraction of frequency times time, which a product of doubles would lose in a long run. */
static double turns(double frequency, double time)
{
    const double product = frequency * time;
    return (product - floor(product)) + fma(frequency, time, -product);
}

/* Still water with this share of the waves on it. */
static ref_cell target_of(const ref_grid *grid, const ob_shore_dispersion *dispersion, int index,
                          double share, double time)
{
    const int i = index % grid->size[0], j = index / grid->size[0];
    ref_cell target = {.depth = fmax(0, -grid->bed[index])};
    for (int m = 0; share > 0 && m < dispersion->wave_count; m++) {
        const ob_shore_wave *wave = &dispersion->waves[m];
        const double frequency = round(wave->frequency * 0x1p32) / 0x1p32;
        const double angle = wave->kx * i * grid->spacing[0] + wave->ky * j * grid->spacing[1] -
                             2 * M_PI * turns(frequency, time) + wave->phase;
        const double level = share * wave->amplitude * cos(angle);
        const double flow =
            level * 2 * M_PI * frequency / (ref_square(wave->kx) + ref_square(wave->ky));
        target.depth += level;
        target.discharge[0] += flow * wave->kx;
        target.discharge[1] += flow * wave->ky;
    }
    target.depth = fmax(0, target.depth);
    return target;
}

static void draw_towards(ref_grid *grid, int index, ref_cell target, double fraction)
{
    ref_cell *cell = &grid->cells[index];
    const ref_cell old = *cell;
    const double bed = grid->bed[index], area = ref_grid_cell_area(grid);
    cell->depth = ref_mix(old.depth, target.depth, fraction);
    for (int axis = 0; axis < 2; axis++)
        cell->discharge[axis] = ref_mix(old.discharge[axis], target.discharge[axis], fraction);
    ref_cell_settle(cell, bed);
    grid->ledger.relaxed += area * (cell->depth - old.depth);
    ref_ledger_book_energy(&grid->ledger, area * (ref_ledger_cell_energy(cell, bed) -
                                                  ref_ledger_cell_energy(&old, bed)));
}

void ref_zones_relax(ref_grid *grid, const ob_shore_dispersion *dispersion, double time, double dt)
{
    const double height = envelope(dispersion, time);
    for (int index = 0; index < ref_grid_count(grid); index++) {
        double rate = 0, making = 0;
        for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
            const double own = zone_rate(grid, side, dispersion->zones[side].cells, index);
            rate += own;
            making += dispersion->zones[side].makes_waves ? own : 0;
        }
        if (rate > 0)
            draw_towards(grid, index,
                         target_of(grid, dispersion, index, height * making / rate, time),
                         fmin(1, rate * dt / (1 + rate * dt / 2)));
    }
}
