#include "core/clock.h"
#include "io/tuning_file.h"
#include "models/sea/hooks.h"
#include "peers/peers.h"

#include <math.h>

#define WAIT_SECONDS 0.1

enum { MOST_REPEATS = 21 };

typedef struct {
    ob_sea *sea;
    const ob_sea_params *params;
} waiting;

static ob_status one_frame(void *context, int repeat, ob_error *error)
{
    ob_sea *sea = ((waiting *)context)->sea;
    OB_TRY(ob_sea_enqueue_frame(sea, repeat, error));
    return ob_sea_finish(sea, error);
}

static ob_status read_frame(void *context, int repeat, ob_error *error)
{
    ob_sea *sea = ((waiting *)context)->sea;
    const ob_sea_params *params = ((waiting *)context)->params;
    (void)repeat;
    const void *unused = NULL;
    for (int cascade = 0; cascade < params->cascades; cascade++)
        for (int field = 0; field < OB_FIELD_COUNT; field++)
            if (ob_sea_has_field(sea, field))
                OB_TRY(ob_sea_view_field(sea, cascade, field, &unused, error));
    return OB_OK;
}

/* Any change short of the depth or the tiles rebuilds the same things: V, the noise and h0. */
static ob_status change_state(void *context, int repeat, ob_error *error)
{
    ob_sea *sea = ((waiting *)context)->sea;
    const ob_sea_params *params = ((waiting *)context)->params;
    ob_sea_params changed = *params;
    changed.seed += (uint64_t)repeat + 1;
    changed.systems[0].from += repeat + 1;
    OB_TRY(ob_sea_set_state(sea, &changed, error));
    return ob_sea_finish(sea, error);
}

ob_status sea_median_wait(sea_waited_for *action, void *context, double *us, ob_error *error)
{
    time_samples taken = {0};
    const double deadline = ob_clock_seconds() + WAIT_SECONDS;
    do {
        const double start = ob_clock_seconds();
        OB_TRY(action(context, taken.count, error));
        taken.us[taken.count++] = 1e6 * (ob_clock_seconds() - start);
    } while (taken.count < MOST_REPEATS && ob_clock_seconds() < deadline);
    *us = samples_median(&taken);
    return OB_OK;
}

ob_status sea_measure(const model_case *current, model_variant *variant, ob_error *error)
{
    const ob_sea_params *params = &sea_case_of(current)->params;
    const ob_sea_config *config = variant->config;
    const ob_run *run = &config->run;
    ob_sea *sea = sea_of(variant);
    variant->timed.device_bytes = ob_sea_device_bytes(sea);
    const size_t real = run->precision == OB_FP64 ? sizeof(double) : sizeof(float);
    size_t bytes = 2 * real;
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        if (ob_sea_has_field(sea, field))
            bytes += run->storage == OB_STORAGE_FP16 ? sizeof(uint16_t) : real;
    variant->timed.fields_floor_bytes = (double)bytes * params->n * params->n * params->cascades;
    if (ob_sea_config_is_fused(config)) {
        const ob_tuning_entry entry = {params->n,  run->precision, run->storage,
                                       run->shape, config->tuning, run->intermediate};
        json_object_set_new(variant->keys, "tuning", ob_tuning_entry_to_json(&entry));
    }
    if (config->peer)
        peer_describe(sea, variant->keys);
    if (!current->run->timer || current->run->purpose != RUN_SWEEP)
        return OB_OK;
    waiting waited = {sea, params};
    double latency = NAN, readback = NAN, change = NAN;
    OB_TRY(sea_median_wait(one_frame, &waited, &latency, error));
    if (!config->peer) {
        OB_TRY(sea_median_wait(read_frame, &waited, &readback, error));
        OB_TRY(sea_median_wait(change_state, &waited, &change, error));
    }
    json_object_update_new(variant->keys,
                           json_pack("{so so so}", "latency_us", ob_json_number(latency),
                                     "readback_us", ob_json_number(readback), "state_change_us",
                                     ob_json_number(change)));
    return OB_OK;
}
