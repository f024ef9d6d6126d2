#include "cli/interrupt.h"
#include "commands/golden/sea.h"
#include "core/memory.h"
#include "diagnose/derive.h"
#include "io/texture_write.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/noise.h"
#include "reference/sea/reference.h"

#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const golden_sea *sea;
    int n, cascade;
    char folder[96]; /* of the textures now being written */
    ob_texture texture;
    double complex *h0;    /* a mode array */
    double complex *modes; /* N x N of scratch */
    fftw_plan along_x;     /* on `modes` */
    ref_frame *frame;
} workspace;

golden_field_texture golden_field_texture_of(const ob_conventions *port, int index)
{
    static const golden_field_texture textures[GOLDEN_FIELD_TEXTURES] = {
        {"displacement", 4, {OB_DISP_X, OB_DISP_Y, OB_HEIGHT, OB_JACOBIAN}},
        {"slopes", 2, {OB_SLOPE_X, OB_SLOPE_Y}},
        {"derivatives", 3, {OB_DISP_XX, OB_DISP_YY, OB_DISP_XY}},
    };
    golden_field_texture texture = textures[index];
    if (index == 0 && port->up == OB_UP_Y) {
        texture.fields[1] = OB_HEIGHT;
        texture.fields[2] = OB_DISP_Y;
    }
    return texture;
}

golden_frame_name golden_frame_name_of(const ob_times *times, int frame)
{
    golden_frame_name name;
    snprintf(name.text, sizeof name.text, "t%.15g",
             times->is_range ? times->start + frame * times->step : times->listed[frame]);
    return name;
}

size_t golden_textures_host_bytes(int n)
{
    return (size_t)n * n * (GOLDEN_MAX_CHANNELS * sizeof(double) + 2 * sizeof(double complex)) +
           ref_frame_bytes(n);
}

/* Noise and h0; then three complex stages and the fields in each frame. */
double golden_textures_file_bytes(int n, int frames)
{
    return (double)n * n * sizeof(float) * (2 + 4 + frames * (3.0 * 2 + OB_FIELD_COUNT));
}

/* Carries the first `count` channels over to the port, and writes them in each format. */
static ob_status emit(const workspace *work, const char *name, ob_port_stage stage, int count,
                      ob_error *error)
{
    static const struct {
        const char *suffix;
        ob_status (*write)(const char *path, const ob_texture *texture, ob_error *error);
    } formats[] = {
        [GOLDEN_NPY] = {"npy", ob_npy_write},
        [GOLDEN_RAW] = {"f32", ob_raw_write},
        [GOLDEN_EXR] = {"exr", ob_exr_write},
    };
    const golden_sea *sea = work->sea;
    ob_conventions layout = *sea->port;
    layout.transpose &= stage > OB_PORT_H0; /* a port loads those as they are */
    layout.scale = 1; /* already in the h0 that was evolved, so that the Jacobian has it too */
    ob_texture texture = work->texture;
    texture.channel_count = count;
    for (int c = 0; c < count; c++)
        ob_conventions_to_port(&layout, stage, OB_HEIGHT, work->n, texture.channels[c].values);
    for (int i = 0; i < sea->formats->count; i++) {
        const int format = sea->formats->values[i];
        char file[160];
        snprintf(file, sizeof file, "%s/%s.%s", work->folder, name, formats[format].suffix);
        ob_path staged;
        OB_TRY(dump_interrupt_check(error));
        OB_TRY(ob_staged_folder_add(sea->folder, file, &staged, error));
        OB_TRY(formats[format].write(staged.text, &texture, error));
    }
    return OB_OK;
}

static void put_complex(const workspace *work, int channel, int index, double complex value)
{
    work->texture.channels[channel].values[index] = creal(value);
    work->texture.channels[channel + 1].values[index] = cimag(value);
}

static ob_status write_noise(const workspace *work, ob_error *error)
{
    const ob_sea_params *params = &work->sea->scenario->sea;
    uint32_t *words = (uint32_t *)work->modes;
    ref_noise(params, work->cascade, words);
    for (int i = 0; i < work->n * work->n; i++)
        put_complex(work, 0, i, ref_xi(params->amplitudes, words[2 * i], words[2 * i + 1]));
    return emit(work, "noise", OB_PORT_NOISE, 2, error);
}

/* Leaves h0 in the workspace, at the port's scale. */
static ob_status write_h0(const workspace *work, const ob_h5_reader *dump, ob_error *error)
{
    const int n = work->n;
    const ob_h5_span span = {(size_t)work->cascade * n * n, (size_t)n * n};
    double *real = work->texture.channels[0].values, *imaginary = work->texture.channels[1].values;
    OB_TRY(ob_h5_read(dump, "h0_re", span, real, error));
    OB_TRY(ob_h5_read(dump, "h0_im", span, imaginary, error));
    for (int i = 0; i < n * n; i++) {
        const int mirror = (n - i / n) % n * n + (n - i % n) % n;
        put_complex(work, 2, i, real[mirror] - I * imaginary[mirror]);
        work->h0[i] = work->sea->port->scale * (real[i] + I * imaginary[i]);
    }
    return emit(work, "h0", OB_PORT_H0, 4, error);
}

/* H with its rows centred and its columns in the transform's order, from the reference's half. */
static void spell_out_spectrum(const workspace *work)
{
    const int n = work->n, pitch = n / 2 + 1;
    const double complex *half = ref_frame_spectrum(work->frame, OB_HEIGHT);
    for (int y = 0; y < n; y++) {
        const int row = (y + n / 2) % n;
        for (int x = 0; x < n; x++)
            work->modes[y * n + x] =
                x < pitch ? half[row * pitch + x] : conj(half[(n - row) % n * pitch + n - x]);
    }
}

static ob_status write_transform(const workspace *work, ob_error *error)
{
    const int n = work->n;
    spell_out_spectrum(work);
    for (int i = 0; i < n * n; i++)
        put_complex(work, 0, i, work->modes[i / n * n + (i + n / 2) % n]);
    OB_TRY(emit(work, "evolved", OB_PORT_EVOLVED, 2, error));
    fftw_execute(work->along_x);
    for (int i = 0; i < n * n; i++)
        put_complex(work, 0, i, work->modes[i]);
    OB_TRY(emit(work, "rows", OB_PORT_ROWS, 2, error));
    const double *height = ref_frame_field(work->frame, OB_HEIGHT);
    for (int i = 0; i < n * n; i++)
        put_complex(work, 0, i, height[i]);
    return emit(work, "columns", OB_PORT_COLUMNS, 2, error);
}

/* Without coth(kd) the displacement is that of waves tanh(kd) times as high. */
static void evolve_for(const workspace *work, ob_field field, int64_t ticks)
{
    const ob_sea_params *params = &work->sea->scenario->sea;
    const ref_water water = ref_water_of(params);
    const int n = work->n;
    for (int i = 0; i < n * n; i++) {
        const dg_mode mode = {i % n - n / 2, i / n - n / 2};
        const double k = ref_mode_spacing(params, work->cascade) * hypot(mode.n, mode.m);
        work->modes[i] = work->h0[i] / (k > 0 && dg_is_choppy(field) ? ref_coth_kd(&water, k) : 1);
    }
    ref_frame_evolve(work->frame, params, work->cascade, work->modes, ticks);
}

static ob_status write_fields(const workspace *work, int64_t ticks, ob_error *error)
{
    for (int i = 0; i < GOLDEN_FIELD_TEXTURES; i++) {
        const golden_field_texture chosen = golden_field_texture_of(work->sea->port, i);
        for (int c = 0; c < chosen.count; c++) {
            if (work->sea->port->no_coth)
                evolve_for(work, chosen.fields[c], ticks);
            memcpy(work->texture.channels[c].values, ref_frame_field(work->frame, chosen.fields[c]),
                   sizeof(double) * work->n * work->n);
        }
        OB_TRY(emit(work, chosen.name, OB_PORT_FIELDS, chosen.count, error));
    }
    return OB_OK;
}

static ob_status write_cascade(workspace *work, const ob_h5_reader *dump, ob_error *error)
{
    const golden_sea *sea = work->sea;
    const ob_times *times = &sea->scenario->time;
    const int length =
        snprintf(work->folder, sizeof work->folder, "%scascade%d", sea->prefix, work->cascade);
    if (sea->scenario->sea.waves == OB_WAVES_FFT &&
        !ob_h5_has_attribute(dump, NULL, GOLDEN_CASE_ATTRIBUTE))
        OB_TRY(write_noise(work, error));
    OB_TRY(write_h0(work, dump, error));
    for (int frame = 0; frame < times->count; frame++) {
        snprintf(work->folder + length, sizeof work->folder - length, "/%s",
                 golden_frame_name_of(times, frame).text);
        const int64_t ticks = ob_conventions_ticks(sea->port, ob_times_tick(times, frame));
        ref_frame_evolve(work->frame, &sea->scenario->sea, work->cascade, work->h0, ticks);
        OB_TRY(write_transform(work, error));
        OB_TRY(write_fields(work, ticks, error));
        cli_report_progress(sea->report, "textures", (long)work->cascade * times->count + frame + 1,
                            (long)sea->scenario->sea.cascades * times->count);
    }
    return OB_OK;
}

static ob_status allocate(workspace *work, ob_error *error)
{
    const int n = work->n;
    OB_TRY(ob_texture_add(&work->texture, n, n, GOLDEN_MAX_CHANNELS, OB_SAMPLE_FP64, error));
    OB_TRY(OB_ALLOCATE(work->h0, (size_t)n * n, error));
    OB_TRY(OB_ALLOCATE(work->modes, (size_t)n * n, error));
    work->along_x = fftw_plan_many_dft(1, &n, n, work->modes, NULL, 1, n, work->modes, NULL, 1, n,
                                       FFTW_BACKWARD, FFTW_ESTIMATE);
    return ref_frame_create(n, &work->frame, error);
}

ob_status golden_write_textures(const golden_sea *sea, const char *dump_path, ob_error *error)
{
    ob_h5_reader *dump = NULL;
    OB_TRY(ob_h5_reader_open(dump_path, &dump, error));
    workspace work = {.sea = sea, .n = sea->scenario->sea.n};
    ob_status status = allocate(&work, error);
    for (; status == OB_OK && work.cascade < sea->scenario->sea.cascades; work.cascade++)
        status = write_cascade(&work, dump, error);
    ref_frame_destroy(&work.frame);
    fftw_destroy_plan(work.along_x);
    free(work.modes);
    free(work.h0);
    ob_texture_destroy(&work.texture);
    ob_h5_reader_close(&dump);
    return status;
}
