#include "configure.h"
#include "io/tuning_file.h"
#include "sweep/result.h"

static json_t *samples_json(const samples *taken)
{
    json_t *list = json_array();
    for (int i = 0; i < taken->count; i++)
        json_array_append_new(list, json_real(taken->us[i]));
    return list;
}

static json_t *kernels_json(const sweep_result *result)
{
    json_t *list = json_array();
    for (int i = 0; result->profile.is_plausible && i < result->profile.count; i++) {
        const ob_kernel_time *kernel = &result->profile.kernels[i];
        json_array_append_new(
            list, json_pack("{s:s, s:I, s:f}", "name", kernel->name, "dispatches",
                            (json_int_t)(kernel->dispatches / result->profiled_frames), "us",
                            1e6 * kernel->seconds / (double)result->profiled_frames));
    }
    return list;
}

static void add_timing(const sweep_result *result, json_t *object)
{
    if (result->variant)
        json_object_set_new(object, "variant", json_string(result->variant));
    json_object_set_new(object, "spread", ob_json_number(samples_spread(&result->times)));
    json_object_set_new(object, "stopped_by", json_string(result->settled ? "noise" : "time"));
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        json_object_set_new(object, control_keys[kind], samples_json(&result->controls[kind]));
    json_object_set_new(object, "kernels", kernels_json(result));
    json_object_set_new(object, "overhead_us", ob_json_number(result->overhead_us));
    json_object_set_new(object, "bound_by", ob_json_text(sweep_bound_by(result)));
    json_object_set_new(object, "build_us", ob_json_number(1e6 * result->build_seconds));
    json_object_set_new(object, "latency_us", ob_json_number(result->latency_us));
    json_object_set_new(object, "readback_us", ob_json_number(result->readback_us));
    json_object_set_new(object, "state_change_us", ob_json_number(result->state_change_us));
}

/* Zero stands for what was skipped or cannot be counted. */
static json_t *count_json(size_t count)
{
    return count == 0 ? json_null() : json_integer((json_int_t)count);
}

static json_t *case_json(const sweep *done, const sweep_result *result)
{
    const ob_run *run = &result->config.run;
    json_t *object = bench_case_json(&result->params, &result->config);
    json_object_set_new(object, "dispatches", count_json((size_t)result->dispatches));
    json_object_set_new(object, "frame_us", ob_json_number(samples_median(&result->times)));
    json_object_set_new(object, "samples_us", samples_json(&result->times));
    json_object_set_new(object, "floor_us", ob_json_number(sweep_floor_us(done, result)));
    json_object_set_new(object, "device_bytes", count_json(result->device_bytes));
    json_object_set_new(object, "rel_l2", ob_json_number(result->rel_l2));
    json_object_set_new(object, "rel_l2_limit", ob_json_number(result->rel_l2_limit));
    json_object_set_new(object, "verified", json_boolean(result->is_verified));
    json_object_set_new(object, "skipped", json_boolean(result->is_skipped));
    if (!result->is_verified)
        json_object_set_new(object, "reason", ob_json_text(result->message));
    if (!result->is_skipped && !result->config.peer && !result->config.is_direct &&
        run->plan == OB_PLAN_FUSED) {
        const ob_tuning_entry entry = {result->params.n, run->precision, run->storage, run->shape,
                                       result->config.tuning};
        json_object_set_new(object, "tuning", ob_tuning_entry_to_json(&entry));
    }
    if (result->points.count > 0)
        json_object_set_new(object, "points", sweep_points_json(&result->points));
    if (result->times.count > 0)
        add_timing(result, object);
    return object;
}

void sweep_to_json(const sweep *done, json_t *root)
{
    if (done->is_timed) {
        json_object_set_new(root, "copy_gb_per_s",
                            ob_json_number(done->yardsticks.copy_bytes_per_us / 1e3));
        json_object_set_new(root, "empty_dispatch_us",
                            ob_json_number(done->yardsticks.dispatch_us));
    }
    json_t *cases = json_array();
    for (int i = 0; i < done->count; i++)
        json_array_append_new(cases, case_json(done, &done->results[i]));
    json_object_set_new(root, "cases", cases);
}
