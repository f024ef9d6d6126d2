/* A wave system as the host hands it to kernels/sea/variance.cl, in one cascade's own units: radii
 * count sixteenths of a cell. */
#ifndef OB_SEA_SPECTRUM_LAYOUT_H
#define OB_SEA_SPECTRUM_LAYOUT_H

#include "cl/layout.h"

/* src/sea/system.c chooses these from the scenario's spectrum and spreading. */
typedef enum {
    OB_SYSTEM_FLAT,
    OB_SYSTEM_PHILLIPS,
    OB_SYSTEM_PEAKED,
    OB_SYSTEM_TABULATED
} ob_system_kind;

typedef enum {
    OB_LAW_COS2,
    OB_LAW_COS2S,
    OB_LAW_MITSUYASU,
    OB_LAW_HASSELMANN,
    OB_LAW_DONELAN,
    OB_LAW_ISOTROPIC
} ob_spreading_law;

typedef struct {
    ob_real depth;     /* k d at radius 1 */
    ob_real stiffness; /* sigma k^2/(rho g) at radius 1 */
} ob_scaled_water;

/* A unit vector, with what rounding took from each component. */
typedef struct {
    ob_real x, y, x_rest, y_rest;
} ob_heading;

typedef struct {
    ob_real kind, law, has_depth_factor, is_two_sided;
    ob_scaled_water sea;
    ob_heading towards;
    ob_real level;   /* all constant factors of Psi dk^2 */
    ob_real cutoff;  /* 1/(k Lw), or 1.25 (omega_p^2/(g k))^2, at radius 1 */
    ob_real damping; /* k l at radius 1 */
    ob_real unit_x2; /* g k/omega_p^2 at radius 1 */
    ob_real unit_f2; /* g k/(2 pi)^2 at radius 1 */
    ob_real log_gamma, shape;
} ob_scaled_system;

typedef struct {
    ob_real r2_excess; /* the knot's whole squared radius, rounded up, less the true one */
    ob_real r, tanh_kd, frequency, width;
} ob_frequency_knot;

typedef struct {
    ob_heading towards;
    ob_real azimuth, width;
} ob_direction_knot;

#endif
