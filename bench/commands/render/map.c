/* `render FILE --map NAME`: a dump's field as a colour map with its scale. */
#include "picture/map.h"
#include "commands/render/field.h"
#include "commands/render/forms.h"
#include "commands/render/frames.h"
#include "core/memory.h"
#include "models/optics/look.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 12, LINE = OB_LABEL_HEIGHT + 4, LEAST_WIDTH = 320, LEAST_HEIGHT = 160 };
enum { MAP_TOP = MARGIN + LINE, BELOW_MAP = 2 * LINE + 8 + OB_SCALE_BAR_HEIGHT + MARGIN };

typedef struct {
    const char *output, *name, *size;
    ob_times times;
    int layer;
    ob_real_list range;
} settings;

static const settings defaults = {.size = "536x616"};

static const ob_option options[] = {
    {OB_OPTION("map", TEXT, settings, name), .value_name = "NAME", .required = true,
     .help = "the variable to draw"},
    {RENDER_OUTPUT_OPTION(settings)},
    {OB_OPTION("time", TIMES, settings, times), .help = "times that the file holds, else its last"},
    {OB_OPTION("cascade-index", INT, settings, layer), .min = 0, .max = OB_MAX_CASCADES - 1,
     .help = "which cascade, counted from 0"},
    {OB_OPTION("range", REALS, settings, range), .min = -DBL_MAX, .max = DBL_MAX,
     .value_name = "LOW,HIGH", .help = "the ends of the scale, else from all frames drawn"},
    {OB_OPTION("size", TEXT, settings, size), .value_name = "WxH",
     .help = "in pixels, up to 8192 each way"},
    {0},
};

typedef struct {
    const settings *chosen;
    dump_field field;
    double *values;
    ob_colour_scale scale;
} atlas;

static ob_status find_time(const atlas *maps, int frame, size_t *index, ob_error *error)
{
    const field_axis *times = maps->field.time;
    *index = times ? times->length - 1 : 0;
    if (maps->chosen->times.count == 0)
        return OB_OK;
    if (!times)
        return OB_FAIL(error, OB_BAD_INPUT, "--time: %s has no time axis; leave the option out",
                       maps->field.name);
    const double wanted = ob_times_seconds(&maps->chosen->times, frame);
    for (*index = 0; *index < times->length; ++*index)
        if (fabs(times->values[*index] - wanted) <= 1 / OB_TICKS_PER_SECOND)
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "--time: the file has no frame at %.9g s; its %zu times run from %.9g to %.9g s",
                   wanted, times->length, times->values[0], times->values[times->length - 1]);
}

static ob_status load(const atlas *maps, int frame, double *seconds, ob_error *error)
{
    size_t index = 0;
    OB_TRY(find_time(maps, frame, &index, error));
    *seconds = maps->field.time ? maps->field.time->values[index] : NAN;
    return dump_field_read(&maps->field, index, (size_t)maps->chosen->layer, maps->values, error);
}

/* One scale serves the whole sequence. Values of both signs have white at 0. */
static ob_status choose_scale(atlas *maps, int frames, ob_error *error)
{
    const size_t count = maps->field.rows->length * maps->field.columns->length;
    double low = INFINITY, high = -INFINITY, seconds = 0;
    for (int frame = 0; frame < frames; frame++) {
        OB_TRY(load(maps, frame, &seconds, error));
        for (const double *value = maps->values; value < maps->values + count; value++) {
            low = isfinite(*value) ? fmin(low, *value) : low;
            high = isfinite(*value) ? fmax(high, *value) : high;
        }
    }
    const ob_real_list *range = &maps->chosen->range;
    const double most = fmax(-low, high);
    if (range->count) {
        low = range->values[0];
        high = range->values[1];
    } else if (low > high) {
        low = high = 0;
    } else if (fmin(-low, high) > most / 4) {
        low = -most;
        high = most;
    }
    maps->scale = (ob_colour_scale){low == -high ? OB_MAP_DIVERGING : OB_MAP_SEQUENTIAL, low, high};
    return OB_OK;
}

static double extent_of(const field_axis *axis)
{
    const double span = fabs(axis->values[axis->length - 1] - axis->values[0]);
    return span * (double)axis->length / (double)(axis->length - 1);
}

/* To scale where both axes have the same units, unless that leaves a sliver. */
static ob_box map_box(const dump_field *field, const ob_picture *picture)
{
    ob_box box = {MARGIN, MAP_TOP, picture->width - 2 * MARGIN,
                  picture->height - MAP_TOP - BELOW_MAP};
    const double aspect = extent_of(field->columns) / extent_of(field->rows);
    if (strcmp(field->columns->units, field->rows->units) == 0 && aspect > 0.125 && aspect < 8) {
        const double width = fmin(box.width, box.height * aspect);
        box.width = (int)lround(width);
        box.height = (int)lround(width / aspect);
    }
    return box;
}

static void label_axis(ob_picture *picture, int y, const char *side, const field_axis *axis)
{
    char text[192];
    snprintf(text, sizeof text, "%s: %s %.6g to %.6g %s", side, *axis->name ? axis->name : "index",
             axis->values[0], axis->values[axis->length - 1], axis->units);
    ob_picture_label(picture, MARGIN, y, text);
}

static ob_status draw(void *context, int frame, ob_picture *picture, double *seconds,
                      ob_error *error)
{
    const atlas *maps = context;
    const dump_field *field = &maps->field;
    OB_TRY(load(maps, frame, seconds, error));
    char layer[96] = "", time[48] = "", title[256];
    if (field->layer)
        snprintf(layer, sizeof layer, ", %s %d", field->layer->name, maps->chosen->layer);
    if (field->time)
        snprintf(time, sizeof time, ", t = %.7g s", *seconds);
    snprintf(title, sizeof title, "%.80s%s%s", field->name, layer, time);

    const ob_box box = map_box(field, picture);
    const int below = box.y + box.height + 4;
    ob_picture_fill(picture, (ob_box){0, 0, picture->width, picture->height},
                    (ob_colour){255, 255, 255});
    ob_picture_label(picture, MARGIN, MARGIN, title);
    ob_picture_map(picture, box, maps->values, (int)field->rows->length,
                   (int)field->columns->length, &maps->scale);
    label_axis(picture, below, "right", field->columns);
    label_axis(picture, below + LINE, "up", field->rows);
    ob_picture_scale_bar(picture, MARGIN, below + 2 * LINE + 4, picture->width - 2 * MARGIN,
                         &maps->scale, field->units);
    return OB_OK;
}

static ob_status draw_maps(atlas *maps, const render_frames *frames, cli_report *report,
                           ob_error *error)
{
    const dump_field *field = &maps->field;
    const size_t layers = field->layer ? field->layer->length : 1;
    if ((size_t)maps->chosen->layer >= layers)
        return OB_FAIL(error, OB_BAD_INPUT, "--cascade-index: for %s the last is %zu", field->name,
                       layers - 1);
    const size_t count = field->rows->length * field->columns->length;
    OB_TRY(ob_host_require(count * sizeof(double), error));
    OB_TRY(OB_ALLOCATE(maps->values, count, error));
    OB_TRY(choose_scale(maps, frames->count, error));
    json_object_update_new(cli_report_json(report),
                           json_pack("{so s[ff] so}", "map", ob_json_text(field->name), "range",
                                     maps->scale.low, maps->scale.high, "units",
                                     ob_json_text(field->units)));
    cli_report_line(report, "Scale of %s: %.6g to %.6g %s", field->name, maps->scale.low,
                    maps->scale.high, field->units);
    return render_write_frames(frames, report, error);
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    atlas maps = {.chosen = chosen};
    render_frames frames = {chosen->output, chosen->times.count ? chosen->times.count : 1,
                            .draw = draw, .context = &maps};
    OB_TRY(render_parse_size(chosen->size, &frames.width, &frames.height, error));
    if (frames.width < LEAST_WIDTH || frames.height < LEAST_HEIGHT)
        return OB_FAIL(error, OB_BAD_INPUT, "--size: a map and its labels need %dx%d or more",
                       LEAST_WIDTH, LEAST_HEIGHT);
    const ob_real_list *range = &chosen->range;
    if (range->count && (range->count != 2 || range->values[0] >= range->values[1]))
        return OB_FAIL(error, OB_BAD_INPUT, "--range takes two rising numbers, as in -1,1");
    ob_status status = dump_field_open(call->arguments.values[0], chosen->name, &maps.field, error);
    if (status == OB_OK)
        status = draw_maps(&maps, &frames, call->report, error);
    free(maps.values);
    dump_field_close(&maps.field);
    *pass = status == OB_OK;
    return status;
}

const cli_command render_map = {
    .name = "render",
    .summary = "draw a dump's field as a colour map with its scale",
    .example = "ocean-bench render sea.h5 --map jacobian --cascade-index 1 -o jacobian.png",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
