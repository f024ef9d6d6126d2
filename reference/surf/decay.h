/* What fades at a point: a bubble's lag, foam and wet sand. Each is advanced exactly for inputs
 * that are constant over the step, so the size of the step does not matter. SI units. */
#pragma once

typedef struct {
    double height, velocity; /* upward */
} ref_bubble;

double ref_bubble_terminal_speed(double radius);

ref_bubble ref_bubble_advance(ref_bubble bubble, double radius, double water_velocity, double dt);

typedef struct {
    double fresh, film, remnant;
} ref_foam_stages;

/* `source` is fresh foam a second. */
ref_foam_stages ref_foam_stages_advance(ref_foam_stages foam, double source, double dt);

typedef struct {
    double pore, film;
} ref_sand;

ref_sand ref_sand_advance(ref_sand sand, double depth, double dt);

/* The factor on dry sand's albedo. */
double ref_sand_darkening(double pore);
