/* What a port makes of the golden h0, rightly or wrongly. A hypothesis of zeros is a right one. */
#pragma once

#include "diagnose/formula.h"
#include "params/params.h"

typedef struct {
    const ob_sea_params *params;
    int cascade;
    const double complex *h0; /* N x N, centred */
} dg_golden;

typedef enum {
    DG_LAW_RIGHT,
    DG_LAW_SCALED,  /* omega is `value` times too high */
    DG_LAW_DEPTH,   /* the water is `value` m deep */
    DG_LAW_NO_ROOT, /* omega^2 is used for omega */
    DG_LAW_FLOORED, /* omega is rounded down for the loop, not to the nearest */
} dg_law;

/* What stands for conj h0(-k) exp(+i omega t). */
typedef enum {
    DG_MIRROR_RIGHT,
    DG_MIRROR_OFF_BY_ONE,
    DG_MIRROR_SAME_CELL,
    DG_MIRROR_UNCONJUGATED,
    DG_MIRROR_SAME_PHASE,
    DG_MIRROR_MISSING,
    DG_MIRROR_KINDS,
} dg_mirror;

/* How h0 becomes H. */
typedef struct {
    double value;
    double lag;         /* s, by which the clock is ahead */
    double extra_phase; /* rad, added to every omega t */
    double bin_offset;  /* added to both mode numbers in k */
    dg_law law;
    dg_mirror mirror;
    bool depth_in_chop; /* DG_LAW_DEPTH also enters coth(kd) */
    bool reversed;

    bool drops_nyquist;
} dg_motion;

static inline bool dg_keeps_time(const dg_motion *motion)
{
    return motion->law == DG_LAW_RIGHT && motion->lag == 0;
}

static inline bool dg_is_hermitian(const dg_motion *motion)
{
    return motion->mirror == DG_MIRROR_RIGHT && motion->bin_offset == 0;
}

static inline bool dg_same_law(const dg_motion *a, const dg_motion *b)
{
    return a->law == b->law && a->value == b->value && a->lag == b->lag;
}

/* What is taken from H. */
typedef struct {
    dg_content content;
    dg_stencil stencil;
    int partner_sign; /* i times this times `partner` shares the transform; 0 for none */
    ob_field partner;
    bool omits_coth;
    dg_formula formula;
    bool reverses_chop; /* inside a slope's formula */
} dg_source;

/* Where it is stored: shifted, flipped and signed along our x and y, and then transposed. */
typedef struct {
    int shift[2];
    bool flip[2];
    bool checker;
    bool transposed;
} dg_layout;

typedef struct {
    dg_motion motion;
    dg_source source;
    dg_layout layout;
    double gain;
    double misfit; /* relative rms on the strong modes */
} dg_hypothesis;

typedef struct {
    const dg_golden *golden;
    const dg_input *input;
    double dk;
    unsigned space_axes;              /* those that the stage has transformed */
    double rms[OB_FIELD_COUNT];       /* expected of each field, or of its linear term */
    double omega_rms[OB_FIELD_COUNT]; /* weighted by its spectrum */
    dg_band_edges edges;              /* as the channels have shown them */
    bool skips_clipped;               /* samples at a channel's clipped limits are not compared */
    dg_gradients gradients;
    bool has_nyquist;              /* in h0 */
    double complex *height, *work; /* N x N */
    dg_motion height_motion;       /* that `height` was evolved by */
    int height_frame;              /* and for which frame, or -1 */
    double *linear, *quadratic;    /* the last plane rendered */
    double *undone, *residual;     /* N x N, for the callers */
    double size;                   /* the rms of that plane's complex values */
} dg_port;

size_t dg_port_bytes(int n);

/* Borrows both. Release the port also after a failure. */
ob_status dg_port_start(dg_port *port, const dg_golden *golden, const dg_input *input,
                        ob_error *error);
void dg_port_release(dg_port *port);

dg_grid dg_port_grid(const dg_port *port, const dg_hypothesis *guess);

/* The right frequency, in rad/s. */
double dg_port_omega(const dg_port *port, dg_mode mode);

/* A coefficient of the real plane, transformed back along the space axes. */
double complex dg_port_mode(const dg_port *port, const dg_hypothesis *guess, int frame,
                            dg_mode mode);

/* Whether a slope or a normal is no linear function of H. */
static inline bool dg_is_combined(const dg_source *source)
{
    return dg_is_slope(source->content) &&
           (source->formula != DG_PLAIN || source->content.kind == DG_NORMAL);
}

/* Fills `linear` and `size`, without layout or gain. `quadratic` gets a Jacobian's second term, or
 * the weights of a combined slope. */
ob_status dg_port_render(dg_port *port, const dg_hypothesis *guess, int frame, ob_error *error);

static inline dg_hypothesis dg_port_right(const dg_port *port, int channel)
{
    return (dg_hypothesis){
        .source = {port->input->channels[channel].content, .omits_coth = port->input->port.no_coth},
        .gain = 1};
}

/* What a right port holds in a channel: N x N values. */
ob_status dg_port_expect(dg_port *port, int channel, int frame, double *samples, ob_error *error);

/* Fills `undone` from a stored plane. */
void dg_port_undo(dg_port *port, const dg_layout *layout, int channel, int frame);

/* In its arrays mode 0 is at index 0 of a space axis, and else at the centre. */
static inline dg_mode dg_port_mode_at(const dg_port *port, int x, int y)
{
    const int n = port->input->n;
    return (dg_mode){port->space_axes & DG_ALONG_X ? dg_signed(x, n) : x - n / 2,
                     port->space_axes & DG_ALONG_Y ? dg_signed(y, n) : y - n / 2};
}

/* The axes along which a layout's signs alternate, and the sign that it gives the whole plane. */
unsigned dg_layout_signed_axes(const dg_port *port, const dg_layout *layout);
int dg_layout_sign(const dg_port *port, const dg_layout *layout);
