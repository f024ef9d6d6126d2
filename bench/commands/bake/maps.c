/* One map of a flipbook, from the device to its files, with one row of cells in memory. */
#include "cli/interrupt.h"
#include "commands/bake/flipbook.h"
#include "core/memory.h"
#include "io/image.h"
#include "models/sea/model.h"
#include "params/conventions.h"
#include "sea/surface/surface.h"

#include <math.h>
#include <stdlib.h>

/* Foam forgets its start by a factor e in each lifetime. After this many, less than half of a
 * 16-bit step is left, so the last frame leads into the first. */
enum { SETTLING_LIFETIMES = 12 };

typedef struct {
    int count;
    ob_surface_field fields[BAKE_MAX_CHANNELS];
    const char *names[BAKE_MAX_CHANNELS];
} channel_list;

static const channel_list channels_of[][BAKE_MAP_COUNT] = {
    [OB_UP_Z] = {{3,
                  {OB_SURFACE_DISP_X, OB_SURFACE_DISP_Y, OB_SURFACE_HEIGHT},
                  {"disp_x", "disp_y", "height"}},
                 {3,
                  {OB_SURFACE_NORMAL_X, OB_SURFACE_NORMAL_Y, OB_SURFACE_NORMAL_Z},
                  {"normal_x", "normal_y", "normal_z"}},
                 {1, {OB_SURFACE_FOAM}, {"foam"}}},
    [OB_UP_Y] = {{3,
                  {OB_SURFACE_DISP_X, OB_SURFACE_HEIGHT, OB_SURFACE_DISP_Y},
                  {"disp_x", "height", "disp_z"}},
                 {3,
                  {OB_SURFACE_NORMAL_X, OB_SURFACE_NORMAL_Z, OB_SURFACE_NORMAL_Y},
                  {"normal_x", "normal_y", "normal_z"}},
                 {1, {OB_SURFACE_FOAM}, {"foam"}}},
};

typedef struct {
    const flipbook *book;
    int map;
    const channel_list *channels;
    ob_surface *surface;
    double scale[BAKE_MAX_CHANNELS], bias[BAKE_MAX_CHANNELS]; /* value = stored scale + bias */
    int next_frame;
    void *plane;   /* one field as the device gives it */
    float *frames; /* a row of cells: [column][channel][y][x] */
} baker;

static size_t samples_of(const flipbook *book)
{
    return (size_t)book->params->n * book->params->n;
}

size_t bake_host_bytes(const flipbook *book)
{
    return samples_of(book) * (sizeof(double) + sizeof(float) * BAKE_MAX_CHANNELS * book->columns);
}

/* Frames before the first lie exactly whole periods before their twins, so the foam takes the same
 * steps in every loop. */
static int64_t ticks_of(const flipbook *book, int frame)
{
    const int64_t period = llround(book->params->loop_period * OB_TICKS_PER_SECOND);
    const int frames = book->chosen->frames, within = (frame % frames + frames) % frames;
    return ob_times_tick(&book->call->scenario->time, 0) + (frame - within) / frames * period +
           within * (period / frames) + within * (period % frames) / frames;
}

static ob_status check_interrupt(void *context, long done, long total, ob_error *error)
{
    (void)context;
    (void)done;
    (void)total;
    return dump_interrupt_check(error);
}

static ob_status read_frame(const baker *job, int frame, float *planes, ob_error *error)
{
    const flipbook *book = job->book;
    const bool is_double = book->call->run.precision == OB_FP64;
    OB_TRY(dump_interrupt_check(error));
    OB_TRY(ob_surface_advance(job->surface, ticks_of(book, frame), error));
    for (int c = 0; c < job->channels->count; c++) {
        OB_TRY(ob_surface_read(job->surface, job->channels->fields[c], job->plane, error));
        for (size_t i = 0; i < samples_of(book); i++) {
            const double value = ob_real_at(job->plane, i, is_double);
            if (!isfinite(value))
                return OB_FAIL(error, OB_DEVICE_FAILED,
                               "%s is not finite in frame %d, so nothing was written; run verify "
                               "--with surface on this scenario to find the stage",
                               job->channels->names[c], frame);
            *planes++ = (float)value;
        }
    }
    return OB_OK;
}

/* The surface's own spin-up counts towards the lifetimes. */
static ob_status settle_foam(const baker *job, ob_error *error)
{
    const flipbook *book = job->book;
    const double seconds =
        (SETTLING_LIFETIMES - OB_FOAM_SPIN_UP_LIFETIMES) * book->chosen->foam.lifetime;
    const int frames = (int)ceil(seconds * book->chosen->frames / book->params->loop_period);
    for (int frame = -frames; frame < 0; frame++) {
        cli_report_progress(book->call->report, "settling the foam", frames + frame, frames);
        OB_TRY(dump_interrupt_check(error));
        OB_TRY(ob_surface_advance(job->surface, ticks_of(book, frame), error));
        OB_TRY(ob_sea_finish(book->sea, error));
    }
    return OB_OK;
}

/* A PNG holds 0 to 1, so the displacement takes a first pass to find how far it reaches. */
static ob_status choose_scales(baker *job, ob_error *error)
{
    const flipbook *book = job->book;
    const bool is_biased = book->chosen->format == BAKE_PNG && job->map != BAKE_FOAM;
    const int measured = is_biased && job->map == BAKE_DISPLACEMENT ? book->chosen->frames : 0;
    float reach[BAKE_MAX_CHANNELS] = {0};
    for (int frame = 0; frame < measured; frame++) {
        cli_report_progress(book->call->report, "measuring the displacement", frame, measured);
        OB_TRY(read_frame(job, frame, job->frames, error));
        for (int c = 0; c < job->channels->count; c++)
            for (size_t i = 0; i < samples_of(book); i++)
                reach[c] = fmaxf(reach[c], fabsf(job->frames[c * samples_of(book) + i]));
    }
    for (int c = 0; c < job->channels->count; c++) {
        const double limit = reach[c] > 0 ? reach[c] : 1;
        job->scale[c] = is_biased ? 2 * limit : 1;
        job->bias[c] = is_biased ? -limit : 0;
    }
    return OB_OK;
}

/* Cells after the last frame go round the loop again. */
static ob_status read_cells(baker *job, ob_error *error)
{
    const flipbook *book = job->book;
    const int total = book->chosen->is_atlas ? book->columns * book->rows : book->chosen->frames;
    for (int column = 0; column < book->columns; column++) {
        cli_report_progress(book->call->report, bake_map_names[job->map], job->next_frame, total);
        OB_TRY(read_frame(job, job->next_frame++,
                          job->frames + samples_of(book) * job->channels->count * column, error));
    }
    return OB_OK;
}

/* A gutter continues the tile, so that a filter finds the right neighbours at a cell's edge. */
static ob_status read_row(void *context, int y, float *pixels, ob_error *error)
{
    baker *job = context;
    const flipbook *book = job->book;
    const int n = book->params->n, side = flipbook_cell_side(book), count = job->channels->count;
    if (y % side == 0)
        OB_TRY(read_cells(job, error));
    const float *row = job->frames + (size_t)((y % side - book->gutter + n) % n) * n;
    for (int x = 0; x < book->columns * side; x++) {
        const int sample = (x % side - book->gutter + n) % n;
        for (int c = 0; c < count; c++) {
            const float value = row[samples_of(book) * (x / side * count + c) + sample];
            *pixels++ = (float)((value - job->bias[c]) / job->scale[c]);
        }
    }
    return OB_OK;
}

static ob_status write_files(baker *job, json_t *files, ob_error *error)
{
    const flipbook *book = job->book;
    const bake_settings *chosen = book->chosen;
    const int side = flipbook_cell_side(book);
    const ob_image image = {book->columns * side, book->rows * side, job->channels->count, read_row,
                            job};
    while (job->next_frame < chosen->frames) {
        char number[16] = "", name[64];
        if (!chosen->is_atlas)
            snprintf(number, sizeof number, "_%04d", job->next_frame);
        snprintf(name, sizeof name, "%s%s.%s", bake_map_names[job->map], number,
                 bake_format_names[chosen->format]);
        ob_path staged;
        OB_TRY(ob_staged_folder_add(book->folder, name, &staged, error));
        OB_TRY(chosen->format == BAKE_PNG
                   ? ob_png_write_image(staged.text, &image, error)
                   : ob_exr_write_image(staged.text, &image, OB_FORMAT_FP16, error));
        json_array_append_new(files, json_string(name));
    }
    return OB_OK;
}

static ob_status bake(baker *job, json_t *described, ob_error *error)
{
    const flipbook *book = job->book;
    const double tile = book->params->tiles[0];
    /* The window is the tile's own grid, where the cheaper interpolation is exact too. */
    ob_surface_config config = {.window = {0, 0, tile, tile, book->params->n, book->params->n},
                                .interpolation = OB_BILINEAR,
                                .foam = book->chosen->foam,
                                .progress = {check_interrupt, NULL}};
    for (int c = 0; c < job->channels->count; c++)
        config.fields |= OB_SURFACE_BIT(job->channels->fields[c]);
    OB_TRY(surface_self_test(book->device, book->params, book->sea, &config, error));
    OB_TRY(ob_surface_create(book->sea, &config, &job->surface, error));
    job->plane = ob_calloc(samples_of(book), sizeof(double), error);
    OB_TRY(OB_NO_MEMORY_UNLESS(job->plane));
    OB_TRY(
        OB_ALLOCATE(job->frames, samples_of(book) * job->channels->count * book->columns, error));
    OB_TRY(choose_scales(job, error));
    if (job->map == BAKE_FOAM)
        OB_TRY(settle_foam(job, error));

    json_t *channels = json_array(), *files = json_array();
    json_object_set_new(described, bake_map_names[job->map],
                        json_pack("{so so}", "channels", channels, "files", files));
    for (int c = 0; c < job->channels->count; c++)
        json_array_append_new(channels, json_pack("{ss sf sf}", "name", job->channels->names[c],
                                                  "scale", job->scale[c], "bias", job->bias[c]));
    return write_files(job, files, error);
}

ob_status bake_write_map(const flipbook *book, int map, json_t *described, ob_error *error)
{
    baker job = {.book = book, .map = map, .channels = &channels_of[book->chosen->up][map]};
    const ob_status status = bake(&job, described, error);
    ob_surface_destroy(&job.surface);
    free(job.plane);
    free(job.frames);
    return status;
}
