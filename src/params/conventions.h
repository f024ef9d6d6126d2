/* Ways in which a port may differ from us on purpose. docs/guide/golden.md explains each.
 * None changes the values of h0, which a port loads; all may change what it makes of them. */
#pragma once

#include "core/option.h"
#include "params/fields.h"

#include <math.h>
#include <stdint.h>

enum { OB_UNDECLARED = -1 };
enum { OB_UP_Z, OB_UP_Y };
enum { OB_TIME_MINUS, OB_TIME_PLUS };
enum { OB_DC_CENTRE, OB_DC_CORNER };

typedef struct {
    int up;         /* with y up our y is called z; no value changes */
    int time_sign;  /* of omega t in the factor of h0(k); with + a port's t is our -t */
    double scale;   /* on every stage after h0; the Jacobian is formed from scaled derivatives */
    bool flip_y;    /* row j of every array is stored as row N - 1 - j */
    int dc;         /* the index of mode 0: N/2 or 0 */
    bool transpose; /* arrays are stored as [x][y]; with flip_y, that array's rows are reversed */
    bool no_coth;   /* the displacement is that of deep water at any depth */
} ob_conventions;

extern const ob_conventions ob_our_conventions;
extern const char *const ob_up_names[];
extern const char *const ob_time_sign_names[];
extern const char *const ob_dc_names[];

/* The default of a command's settings. */
#define OB_CONVENTIONS_UNDECLARED                                                                  \
    {                                                                                              \
        OB_UNDECLARED, OB_UNDECLARED, NAN, false, OB_UNDECLARED, false, false                      \
    }

#define OB_CONVENTION(base, option_name, option_kind, member)                                      \
    .name = (option_name), .kind = OB_OPTION_##option_kind,                                        \
    .offset = (base) + offsetof(ob_conventions, member)

/* Rows for a command's table; `base` is the offset of an ob_conventions in its settings. */
// clang-format off
#define OB_CONVENTION_OPTIONS(base) \
    {OB_CONVENTION(base, "up", CHOICE, up), .choices = ob_up_names, \
     .help = "the port's vertical axis, else z; with y the channels are disp_z, slope_z and so on"}, \
    {OB_CONVENTION(base, "time-sign", CHOICE, time_sign), .choices = ob_time_sign_names, \
     .help = "the sign in the port's h0(k) exp(-i omega t), else -"}, \
    {OB_CONVENTION(base, "scale", REAL, scale), .min = 1e-12, .max = 1e12, .value_name = "FACTOR", \
     .help = "the port's waves are this many times as high as ours, else 1"}, \
    {OB_CONVENTION(base, "flip-y", FLAG, flip_y), \
     .help = "the port stores its rows in reverse order"}, \
    {OB_CONVENTION(base, "dc", CHOICE, dc), .choices = ob_dc_names, \
     .help = "where the port's spectra hold k = 0, else centre"}, \
    {OB_CONVENTION(base, "transpose", FLAG, transpose), \
     .help = "the port stores [x][y], as when its FFT leaves out the last transpose"}, \
    {OB_CONVENTION(base, "no-coth", FLAG, no_coth), \
     .help = "the port's displacement leaves out the coth(kd) of shallow water"}
// clang-format on

/* What was declared, and `fallback` for the rest. The functions below take resolved ones. */
ob_conventions ob_conventions_resolve(const ob_conventions *declared,
                                      const ob_conventions *fallback);

/* The port's name for a field. */
const char *ob_conventions_field_name(const ob_conventions *port, ob_field field);

/* Our time at which the sea looks as the port's does at `ticks`. */
int64_t ob_conventions_ticks(const ob_conventions *port, int64_t ticks);

/* On our side modes ascend from -N/2 along each axis that is not yet transformed, and a transform
 * is the plain sum over signed modes. A port with a centred DC transforms its array as stored, and
 * so holds that sum times (-1)^x after the rows and (-1)^(x + y) after the columns. */
typedef enum {
    OB_PORT_NOISE,
    OB_PORT_H0,
    OB_PORT_EVOLVED,
    OB_PORT_ROWS,
    OB_PORT_COLUMNS,
    OB_PORT_FIELDS,
} ob_port_stage;

/* Carry N x N values of `field`, or one part of its complex values, in place: order, signs and
 * scale. Time and coth(kd) are the caller's. So is the Jacobian's scale: the port's is ours at
 * `scale` times the choppiness. N must be even before OB_PORT_FIELDS. */
void ob_conventions_to_port(const ob_conventions *port, ob_port_stage stage, ob_field field, int n,
                            double *plane);
void ob_conventions_from_port(const ob_conventions *port, ob_port_stage stage, ob_field field,
                              int n, double *plane);

/* The flip and the transposition alone, for any shape. `rows` is the port's number. */
void ob_conventions_order_from_port(const ob_conventions *port, int columns, int rows,
                                    const double *stored, double *plane);
