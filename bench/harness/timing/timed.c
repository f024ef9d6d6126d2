#include "harness/timing/timed.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

#define PROFILE_SECONDS 0.1

enum { MOST_PROFILED_FRAMES = 20 };

ob_status timed_profile(ob_device *device, contender *traced, timed_case *timed, ob_error *error)
{
    timed->profiled_frames = (long)fmin(ceil(1e6 * PROFILE_SECONDS / samples_median(&timed->times)),
                                        MOST_PROFILED_FRAMES);
    double seconds = 0;
    OB_TRY(ob_trace_begin(device, error));
    const ob_status status = contender_run(traced, timed->profiled_frames, &seconds, error);
    ob_error later;
    const ob_status ended = ob_trace_end(device, &timed->profile, status == OB_OK ? error : &later);
    return status == OB_OK ? ended : status;
}

static json_t *samples_json(const samples *taken)
{
    json_t *list = json_array();
    for (int i = 0; i < taken->count; i++)
        json_array_append_new(list, json_real(taken->us[i]));
    return list;
}

/* Zero stands for what was skipped or cannot be counted. */
static json_t *count_json(size_t count)
{
    return count == 0 ? json_null() : json_integer((json_int_t)count);
}

void timed_add_verdict(const timed_case *timed, json_t *object)
{
    json_object_set_new(object, "dispatches", count_json((size_t)timed->dispatches));
    json_object_set_new(object, "samples_us", samples_json(&timed->times));
    json_object_set_new(object, "device_bytes", count_json(timed->device_bytes));
    json_object_set_new(object, "rel_l2", ob_json_number(timed->rel_l2));
    json_object_set_new(object, "rel_l2_limit", ob_json_number(timed->rel_l2_limit));
    json_object_set_new(object, "verified", json_boolean(timed->is_verified));
    json_object_set_new(object, "skipped", json_boolean(timed->is_skipped));
    if (!timed->is_verified)
        json_object_set_new(object, "reason", ob_json_text(timed->message));
}

void timed_add_keys(const timed_case *timed, double floor_us, json_t *object)
{
    json_object_set_new(object, "frame_us", ob_json_number(samples_median(&timed->times)));
    json_object_set_new(object, "floor_us", ob_json_number(floor_us));
    timed_add_verdict(timed, object);
}

static double kernel_us(const timed_case *timed, int index)
{
    return 1e6 * timed->profile.kernels[index].seconds / (double)timed->profiled_frames;
}

static const char *stopped_by(const timed_case *timed)
{
    return timed->times.count == 0 ? NULL : timed->settled ? "noise" : "time";
}

void timed_add_noise(const timed_case *timed, json_t *object)
{
    json_object_set_new(object, "spread", ob_json_number(samples_spread(&timed->times)));
    json_object_set_new(object, "stopped_by", ob_json_text(stopped_by(timed)));
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        json_object_set_new(object, control_keys[kind], samples_json(&timed->controls[kind]));
}

void timed_add_details(const timed_case *timed, json_t *object)
{
    timed_add_noise(timed, object);
    json_t *list = json_array();
    for (int i = 0; timed->profile.is_plausible && i < timed->profile.count; i++) {
        const ob_kernel_time *kernel = &timed->profile.kernels[i];
        json_array_append_new(list,
                              json_pack("{s:s, s:I, s:f}", "name", kernel->name, "dispatches",
                                        (json_int_t)(kernel->dispatches / timed->profiled_frames),
                                        "us", kernel_us(timed, i)));
    }
    json_object_set_new(object, "kernels", list);
}

void timed_add_yardsticks(const yardsticks *measured, json_t *root)
{
    json_object_set_new(root, "copy_gb_per_s", ob_json_number(measured->copy_bytes_per_us / 1e3));
    json_object_set_new(root, "empty_dispatch_us", ob_json_number(measured->dispatch_us));
}

void timed_count_cells(const timed_case *timed, cli_report *report)
{
    const double bytes = timed->is_skipped ? NAN : (double)timed->device_bytes;
    cli_cell_optional(report, "%.0f", timed->dispatches ? (double)timed->dispatches : NAN);
    cli_cell_optional(report, "%.1f", bytes / OB_MIB);
    cli_cell_optional(report, "%.0f", bytes);
    cli_cell_optional(report, "%.2e", timed->rel_l2);
    cli_cell_text(report, "%s", timed->is_skipped ? "skipped" : timed->is_verified ? "yes" : "NO");
}

void timed_time_cells(const timed_case *timed, const yardsticks *measured, double floor_us,
                      cli_report *report)
{
    const double frame = samples_median(&timed->times);
    cli_cell_optional(report, "%.1f", frame);
    cli_cell_optional(report, "%.1f", 100 * samples_spread(&timed->times));
    if (isnan(frame))
        cli_cell_empty(report);
    else
        cli_cell_text(report, "%s", stopped_by(timed));
    cli_cell_optional(report, "%.1f", floor_us);
    cli_cell_optional(report, "%.2f", frame / floor_us);
    cli_cell_optional(report, "%.1f", measured->copy_bytes_per_us / 1e3 * floor_us / frame);
}

void timed_kernels_cell(const timed_case *timed, cli_report *report)
{
    char kernels[512] = "";
    for (int i = 0; i < timed->profile.count; i++) {
        const size_t used = strlen(kernels);
        snprintf(kernels + used, sizeof kernels - used, "%s%s %.1f", i ? ", " : "",
                 timed->profile.kernels[i].name, kernel_us(timed, i));
    }
    if (timed->profile.is_plausible)
        cli_cell_text(report, "%s", kernels);
    else if (timed->dispatches)
        cli_cell_text(report, "event times disagree with the host clock");
    else
        cli_cell_empty(report);
}

void timed_explain(const timed_case *timed, const char *name, cli_report *report)
{
    if (!timed->is_verified)
        cli_report_line(report, "%s %s: %s", timed->is_skipped ? "SKIPPED" : "FAIL", name,
                        timed->message);
}
