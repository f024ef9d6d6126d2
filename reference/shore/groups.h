/* Incident wave groups. x is the distance offshore and y runs along the shore, both in m. */
#pragma once

#include "params/shore_groups.h"

#include <stdint.h>

/* Seconds that a long wave takes from x to the shoreline. */
double ref_groups_travel_time(double x);

uint32_t ref_groups_hash(uint32_t a, uint32_t b, uint32_t c);

/* Lattice value noise in [0, 1). */
double ref_groups_noise(uint32_t seed, double a, double b);

typedef struct {
    int family;
    int64_t id;
    double angle, period, width, strength, phase, key;
} ref_group;

ref_group ref_group_draw(uint32_t seed, int family, int64_t id);

double ref_group_age(const ref_group *group, double x, double y, double time);
double ref_group_window(const ref_group *group, double age);

/* The group's height in m where its two noises have these values. */
double ref_group_height(const ref_group *group, double age, double coverage, double bend);

/* In m. The flow times sqrt(g/h) is a velocity. */
typedef struct {
    double level, flow_x, flow_y;
} ref_incident;

/* The sum of all groups, without the boundary's ramp. */
ref_incident ref_groups_sum(uint32_t seed, double x, double y, double time);

/* What a boundary lets in: the sum at the entry distance, faded in from time 0. */
ref_incident ref_groups_entering(uint32_t seed, double y, double time);
