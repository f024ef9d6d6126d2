#include "commands/render/frames.h"

#include "io/png.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

enum { MAX_FRAMES = 1000000, LEAST_DIGITS = 4 };

static ob_status name_frame(const render_frames *frames, int frame, char path[PATH_MAX],
                            ob_error *error)
{
    const char *ending = strrchr(frames->path, '.');
    if (frames->count > 1 && (!ending || strcasecmp(ending, ".png") != 0))
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "--output: several times make numbered files, so give a name that ends in .png");
    const int digits = snprintf(NULL, 0, "%0*d", LEAST_DIGITS, frames->count - 1);
    const int length = frames->count == 1
                           ? snprintf(path, PATH_MAX, "%s", frames->path)
                           : snprintf(path, PATH_MAX, "%.*s-%0*d%s", (int)(ending - frames->path),
                                      frames->path, digits, frame, ending);
    if (length >= PATH_MAX)
        return OB_FAIL(error, OB_BAD_INPUT, "--output: the path is too long; choose a shorter one");
    return OB_OK;
}

static ob_status write_all(const render_frames *frames, ob_picture *picture, cli_report *report,
                           ob_error *error)
{
    json_t *listed = json_array();
    json_object_set_new(cli_report_json(report), "frames", listed);
    char first[PATH_MAX], path[PATH_MAX] = "";
    OB_TRY(name_frame(frames, 0, first, error));
    for (int frame = 0; frame < frames->count; frame++) {
        double seconds = 0;
        cli_report_progress(report, "frames", frame, frames->count);
        OB_TRY(name_frame(frames, frame, path, error));
        OB_TRY(frames->draw(frames->context, frame, picture, &seconds, error));
        OB_TRY(ob_png_write(path, picture, error));
        json_array_append_new(listed, json_pack("{so so}", "file", ob_json_text(path), "time",
                                                ob_json_number(seconds)));
    }
    if (frames->count == 1)
        cli_report_line(report, "Wrote %s, %d x %d pixels", path, frames->width, frames->height);
    else
        cli_report_line(report, "Wrote %d frames of %d x %d pixels, %s to %s", frames->count,
                        frames->width, frames->height, first, path);
    return OB_OK;
}

ob_status render_write_frames(const render_frames *frames, cli_report *report, ob_error *error)
{
    if (frames->count > MAX_FRAMES)
        return OB_FAIL(error, OB_BAD_INPUT, "--time gives %d frames; give render at most %d",
                       frames->count, MAX_FRAMES);
    ob_picture picture;
    OB_TRY(ob_picture_create(frames->width, frames->height, (ob_colour){0}, &picture, error));
    const ob_status status = write_all(frames, &picture, report, error);
    ob_picture_destroy(&picture);
    return status;
}
