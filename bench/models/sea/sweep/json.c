#include "io/tuning_file.h"
#include "models/sea/configure.h"
#include "models/sea/sweep/result.h"

static void add_timing(const sweep_result *result, json_t *object)
{
    if (result->variant)
        json_object_set_new(object, "variant", json_string(result->variant));
    timed_add_details(&result->timed, object);
    json_object_set_new(object, "overhead_us", ob_json_number(result->overhead_us));
    json_object_set_new(object, "bound_by", ob_json_text(sweep_bound_by(result)));
    json_object_set_new(object, "build_us", ob_json_number(1e6 * result->build_seconds));
    json_object_set_new(object, "latency_us", ob_json_number(result->latency_us));
    json_object_set_new(object, "readback_us", ob_json_number(result->readback_us));
    json_object_set_new(object, "state_change_us", ob_json_number(result->state_change_us));
}

static json_t *case_json(const sweep *done, const sweep_result *result)
{
    const ob_run *run = &result->config.run;
    json_t *object = bench_case_json(&result->params, &result->config);
    timed_add_keys(&result->timed, sweep_floor_us(done, result), object);
    if (!result->timed.is_skipped && !result->config.peer && !result->config.is_direct &&
        run->plan == OB_PLAN_FUSED) {
        const ob_tuning_entry entry = {result->params.n, run->precision, run->storage, run->shape,
                                       result->config.tuning};
        json_object_set_new(object, "tuning", ob_tuning_entry_to_json(&entry));
    }
    if (result->points.count > 0)
        json_object_set_new(object, "points", sweep_points_json(&result->points));
    if (result->timed.times.count > 0)
        add_timing(result, object);
    return object;
}

void sweep_to_json(const sweep *done, json_t *root)
{
    if (done->is_timed)
        timed_add_yardsticks(&done->yardsticks, root);
    json_t *cases = json_array();
    for (int i = 0; i < done->count; i++)
        json_array_append_new(cases, case_json(done, &done->results[i]));
    json_object_set_new(root, "cases", cases);
}
