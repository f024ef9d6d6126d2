/* The inside of an ob_sea, for the files of src/sea and for peers. */
#pragma once

#include "cl/buffer.h"
#include "cl/launch.h"
#include "cl/program.h"
#include "sea/pairing.h"
#include "sea/sea.h"

typedef enum {
    OB_VARIANCE, /* V, centred */
    OB_PAIRS,    /* (h0(k), conj h0(-k)): see kernels/sea/amplitudes.cl */
    OB_RATES,    /* frequencies, laid out like the pairs with |m| for m */
    OB_REACHES,  /* coth(k d)/|(n, m)|, likewise */
    OB_GAINS,    /* in the fused plan, the constants that come of them, and its twiddles */
    OB_SUMS,
    OB_TWIDDLES,
    OB_WORK,  /* the plan's spectra or planes; also the noise while h0 is built */
    OB_SPARE, /* a staged transform's ping, or what does not fit in local memory */
    OB_OTHER_SPARE,
    OB_WAVE_CLOCKS, /* these three list a direct sum's waves: see kernels/sea/direct.cl */
    OB_WAVE_SHAPES,
    OB_WAVE_STARTS,
    OB_FIELDS, /* [cascade][field][y][x], without those that are left out */
    OB_SEA_BUFFER_COUNT,
} ob_sea_buffer;

/* One pass of the fused plan as it will run. */
typedef struct {
    ob_fft_group fit;
    cl_program program;
    int workers; /* CPU shape with its scratch in global memory: work-items; else 0 */
} ob_fused_pass;

struct ob_sea {
    ob_device *device;
    ob_sea_params params;
    ob_sea_config config; /* with the shape and the tuning as they were fitted */
    int width;            /* columns of h0 stored side by side */
    ob_buffer buffers[OB_SEA_BUFFER_COUNT];
    ob_field_gains gains[OB_MAX_CASCADES];
    bool has_rates;
    bool has_given_h0; /* which may reach beyond the bands */
    ob_launch_list frame;
    int packed_fields[OB_LINEAR_FIELD_COUNT];
    int evolve_launches; /* how many of the frame's first launches only evolve */
    ob_pairing pairing;
    ob_fused_pass columns, rows;
    int live_columns[OB_MAX_CASCADES];
    void *peer_state;
};

static inline bool ob_sea_is_double(const ob_sea *sea)
{
    return sea->config.run.precision == OB_FP64;
}

static inline size_t ob_sea_real_bytes(const ob_sea *sea)
{
    return ob_sea_is_double(sea) ? sizeof(double) : sizeof(float);
}

static inline size_t ob_sea_stored_bytes(const ob_sea *sea)
{
    return sea->config.run.storage == OB_STORAGE_FP16 ? 2 : ob_sea_real_bytes(sea);
}

static inline size_t ob_sea_plane_real_bytes(const ob_sea *sea)
{
    return sea->config.run.intermediate == OB_STORAGE_FP16 ? 2 : ob_sea_real_bytes(sea);
}

/* The set that has a place in OB_FIELDS. */
static inline unsigned ob_sea_stored_fields(const ob_sea *sea)
{
    return OB_ALL_FIELDS & ~sea->config.run.left_out;
}

/* How many arrays lie before a field's in OB_FIELDS. */
static inline size_t ob_sea_field_slot(const ob_sea *sea, int cascade, ob_field field)
{
    const unsigned stored = ob_sea_stored_fields(sea);
    return (size_t)cascade * __builtin_popcount(stored) +
           __builtin_popcount(stored & ((1U << field) - 1));
}

/* In one cascade. */
static inline size_t ob_sea_samples(const ob_sea *sea)
{
    return (size_t)sea->params.n * (size_t)sea->params.n;
}

static inline bool ob_sea_is_fused(const ob_sea *sea)
{
    return ob_sea_config_is_fused(&sea->config);
}

/* Where mode (n >= 0, row) is within a cascade's array of `rows` rows. */
static inline size_t ob_sea_slot(const ob_sea *sea, int rows, int n, int row)
{
    const size_t width = (size_t)sea->width;
    return ((n & -width) * (size_t)rows + row * width) + (n & (width - 1));
}

#define OB_SEA_ARG(sea, which) OB_BUFFER_ARG((sea)->buffers[which])

/* Starts a program's options with the precision. */
void ob_sea_define_precision(const ob_sea *sea, ob_program_spec *spec, int width);

/* Adds what kernels/sea/fields.cl needs to reach OB_FIELDS. */
void ob_sea_define_storage(const ob_sea *sea, ob_program_spec *spec);

/* state.c: V, h0 and the gains. */
void ob_state_size(const ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT]);
ob_program_spec ob_state_program_spec(const ob_sea *sea);
ob_status ob_state_build(ob_sea *sea, ob_error *error);
ob_status ob_state_follow_pairs(ob_sea *sea, ob_error *error); /* that the host wrote */
ob_status ob_state_draw_noise(ob_sea *sea, ob_error *error);

/* spectrum.c */
ob_status ob_spectrum_enqueue(ob_sea *sea, cl_program program, ob_error *error);

/* rates.c */
ob_status ob_rates_check(const ob_sea_params *params, ob_error *error);
ob_status ob_rates_write(ob_sea *sea, ob_error *error);

/* A plan first sets `width` and the sizes of its buffers, allocating nothing. Once they exist it
 * builds its kernels and lists the frame's launches. */
ob_status ob_packed_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT], ob_error *error);
ob_status ob_packed_prepare(ob_sea *sea, ob_error *error);
void ob_fused_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT]);
ob_status ob_fused_prepare(ob_sea *sea, ob_error *error);

/* direct.c takes the place of both the plan and state.c. Sizing returns the host's need. */
size_t ob_direct_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT]);
ob_status ob_direct_prepare(ob_sea *sea, ob_error *error);
ob_status ob_direct_build(ob_sea *sea, ob_error *error);

/* Lists the fused launches again, for bands that may have changed. */
ob_status ob_fused_follow_bands(ob_sea *sea, ob_error *error);

/* The fused plan's terms for a cascade's gains, and writing them for all. */
fused_terms ob_fused_terms(const ob_sea *sea, int cascade);
ob_status ob_fused_follow_gains(ob_sea *sea, ob_error *error);

/* The fields that share each packed transform, two by two, with -1 for none. */
const int *ob_packed_fields(const ob_sea *sea);
int ob_packed_transforms(const ob_sea *sea);
