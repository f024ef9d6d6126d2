#include "harness/timing/keys.h"

#include "io/json.h"

#include <math.h>

static json_t *samples_json(const time_samples *taken)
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

void timed_add_verdict(const timed_case *timed, const check_rows *rows, const char *headline,
                       const char *refusal, json_t *object)
{
    const check_row *largest = check_rows_largest(rows, (check_filter){.stage = headline});
    largest = refusal ? NULL : largest ? largest : check_rows_largest(rows, ALL_ROWS);
    const bool is_verified = !refusal && check_rows_pass(rows, ALL_ROWS);
    json_object_update_new(
        object,
        json_pack("{so so so so so sb sb}", "dispatches", count_json((size_t)timed->dispatches),
                  "samples_us", samples_json(&timed->times), "device_bytes",
                  count_json(timed->device_bytes), "rel_l2",
                  ob_json_number(largest ? largest->verdict.rel_l2 : NAN), "rel_l2_limit",
                  ob_json_number(largest ? largest->tolerance.rel_l2 : NAN), "verified",
                  is_verified, "skipped", refusal != NULL));
    char failure[640];
    check_rows_describe(rows, ALL_ROWS, failure, sizeof failure);
    if (!is_verified)
        json_object_set_new(object, "reason", ob_json_text(refusal ? refusal : failure));
}

void timed_add_noise(const timed_case *timed, json_t *object)
{
    const char *stopped_by = timed->times.count == 0 ? NULL : timed->settled ? "noise" : "time";
    json_object_set_new(object, "spread", ob_json_number(samples_spread(&timed->times)));
    json_object_set_new(object, "stopped_by", ob_json_text(stopped_by));
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        json_object_set_new(object, control_keys[kind], samples_json(&timed->controls[kind]));
}

static json_t *ratio_json(double amount, double per)
{
    return ob_json_number(amount > 0 && per > 0 ? amount / per : NAN);
}

void timed_add_frame(const timed_case *timed, const frame_timer *timer, json_t *object)
{
    const double us = samples_median(&timed->times);
    json_object_update_new(
        object, json_pack("{so so so so}", "frame_us", ob_json_number(us), "floor_us",
                          ratio_json(timed->floor_bytes, timer ? timer->copy_bytes_per_us : 0),
                          "updates_per_s", ratio_json(timed->updates, 1e-6 * us),
                          "real_time_factor", ratio_json(timed->simulated_seconds, 1e-6 * us)));
    if (timed->fields_floor_bytes > 0)
        json_object_set_new(
            object, "fields_floor_us",
            ratio_json(timed->fields_floor_bytes, timer ? timer->copy_bytes_per_us : 0));
    if (timed->times.count == 0)
        return;
    timed_add_noise(timed, object);
    json_t *list = json_array();
    for (int i = 0; timed->profile.is_plausible && i < timed->profile.count; i++) {
        const ob_kernel_time *kernel = &timed->profile.kernels[i];
        json_array_append_new(
            list, json_pack("{ss sI sf}", "name", kernel->name, "dispatches",
                            (json_int_t)(kernel->dispatches / timed->profiled_frames), "us",
                            1e6 * kernel->seconds / (double)timed->profiled_frames));
    }
    json_object_set_new(object, "kernels", list);
    json_object_set_new(object, "build_us", ob_json_number(1e6 * timed->build_seconds));
}
