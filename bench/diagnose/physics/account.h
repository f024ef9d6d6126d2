/* Accounts of a measured spectrum: the claimed one in half octaves, times a factor and a level. */
#pragma once

#include "diagnose/physics/rings.h"

enum { DG_MAX_BINS = 2 * DG_OCTAVES + 2, DG_FACTORS = 6 };

#define DG_CLEARLY 12.0 /* a fall of chi squared */

/* A port's variance over the right one is cg^speed k^wavenumber. The first is 1. */
typedef struct {
    int speed, wavenumber;
    const char *text;
} dg_spectrum_factor;

extern const dg_spectrum_factor dg_spectrum_factors[DG_FACTORS];

typedef struct {
    int first, last;         /* rings */
    double low, high;        /* measured over wanted, by the cells' means and by their centres */
    double modes;            /* how many count, in effect */
    double measured, wanted; /* variances */
    bool is_tail;
    bool is_cut; /* by the band's edge, which is allowed for in `high` */
} dg_bin;

/* One account of the measured spectrum. */
typedef struct {
    int factor;
    double damping; /* l, in exp(-k^2 l^2) */
    int count;
    dg_bin bins[DG_MAX_BINS];
    double level, level_error;   /* on the variance, and the scatter of its logarithm */
    double pooled, pooled_error; /* likewise, with the other cascades if they agree */
    bool has_area, lacks_area;   /* what their agreement says of the factor dk^2 */
    double cost;
    bool fits, tail_fits; /* the second needs a tail of two bins or more */
} dg_account;

/* One factor's accounts of all the cascades that can be judged. */
typedef struct {
    dg_account parts[OB_MAX_LAYERS];
    double cost;
    bool is_possible; /* every tail fits */
    bool is_right;    /* every level is 1 */
    bool fits;        /* every bin does */
} dg_joint_account;

dg_account dg_give_account(const dg_rings *all, int factor, double damping);

/* With the damping of the shortest waves that suits each cascade, and their levels pooled. */
void dg_give_joint_account(const dg_rings *const *cascades, int count, int factor,
                           dg_joint_account *joint);

/* Whether chance and approximations cannot explain a bin. */
bool dg_bin_is_off(const dg_account *a, const dg_bin *b);

/* How far they let the logarithm of the level stray. */
double dg_level_limit(double error);
bool dg_suits_gain(const dg_account *a, double gain);
bool dg_has_usual_gain(const dg_rings *all, const dg_account *a);
