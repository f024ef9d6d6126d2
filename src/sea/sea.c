#include "core/memory.h"
#include "sea/internal.h"
#include "sea/peer.h"

#include <stdlib.h>

void ob_sea_define_precision(const ob_sea *sea, ob_program_spec *spec, int width)
{
    ob_program_define(spec, "FP64", ob_sea_is_double(sea));
    ob_program_define(spec, "BUNDLE", width);
}

void ob_sea_define_storage(const ob_sea *sea, ob_program_spec *spec)
{
    ob_program_define(spec, "FP16_STORAGE", sea->config.run.storage == OB_STORAGE_FP16);
    ob_program_define(spec, "LEFT_OUT", sea->config.run.left_out);
}

/* Fits the plan to the device and sizes its buffers. */
static ob_status lay_out(ob_sea *sea, size_t host_bytes, size_t sizes[OB_SEA_BUFFER_COUNT + 1],
                         ob_error *error)
{
    const ob_sea_peer *peer = sea->config.peer;
    if (ob_sea_is_double(sea) && sea->config.run.storage == OB_STORAGE_FP16)
        return OB_FAIL(error, OB_BAD_INPUT, "--storage fp16 goes with --precision fp32 only");
    if (ob_sea_is_double(sea) && sea->config.run.intermediate == OB_STORAGE_FP16)
        return OB_FAIL(error, OB_BAD_INPUT, "--intermediate fp16 goes with --precision fp32 only");
    if (ob_sea_is_double(sea) && !sea->device->info.has_fp64)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s has no fp64: use --precision fp32 or another --device",
                       sea->device->info.name);
    sea->config.is_direct = sea->params.waves != OB_WAVES_FFT;
    if (peer && sea->config.is_direct)
        return OB_FAIL(error, OB_BAD_INPUT, "a peer goes with --waves fft only");
    if (peer || sea->config.is_direct || ob_sea_is_fused(sea))
        sea->config.run.layout = OB_LAYOUT_FULL;
    if (!ob_sea_is_fused(sea))
        sea->config.run.intermediate = OB_STORAGE_NATIVE;
    for (int field = 0; field < OB_FIELD_COUNT && sea->config.run.left_out; field++)
        if (ob_sea_stored_fields(sea) >> field & 1 && !ob_sea_has_field(sea, field))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--fields: the minimal layout has no %s; use --layout full",
                           ob_fields[field].name);
    OB_TRY(ob_rates_check(&sea->params, error));
    if (sea->config.is_direct)
        host_bytes += ob_direct_size(sea, sizes);
    else if (ob_sea_is_fused(sea))
        ob_fused_size(sea, sizes);
    else
        OB_TRY(ob_packed_size(sea, sizes, error));
    if (!sea->config.is_direct)
        ob_state_size(sea, sizes);
    sizes[OB_FIELDS] = ob_sea_field_slot(sea, sea->params.cascades, OB_HEIGHT) *
                       ob_sea_samples(sea) * ob_sea_stored_bytes(sea);
    sizes[OB_SEA_BUFFER_COUNT] = peer ? peer->device_bytes(sea) : 0;
    /* The staging area, and one cascade's rates while they are made. */
    host_bytes += ob_sea_samples(sea) * (2 * ob_sea_real_bytes(sea) + 4);
    host_bytes += peer ? peer->host_bytes(sea) : 0;
    return ob_buffers_require(sea->device, sizes, OB_SEA_BUFFER_COUNT + 1, host_bytes, error);
}

ob_status ob_sea_require(ob_device *device, const ob_sea_params *params,
                         const ob_sea_config *config, size_t host_bytes, ob_error *error)
{
    ob_sea trial = {.device = device, .params = *params, .config = *config};
    size_t sizes[OB_SEA_BUFFER_COUNT + 1] = {0};
    return lay_out(&trial, host_bytes, sizes, error);
}

static ob_status build(ob_sea *sea, ob_error *error)
{
    size_t sizes[OB_SEA_BUFFER_COUNT + 1] = {0};
    OB_TRY(lay_out(sea, 0, sizes, error));
    for (int i = 0; i < OB_SEA_BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(sea->device, sizes[i], &sea->buffers[i], error));
    if (sea->config.is_direct) {
        OB_TRY(ob_direct_prepare(sea, error));
        return ob_direct_build(sea, error);
    }
    OB_TRY(ob_sea_is_fused(sea) ? ob_fused_prepare(sea, error) : ob_packed_prepare(sea, error));
    OB_TRY(ob_state_build(sea, error));
    return sea->config.peer ? sea->config.peer->create(sea, error) : OB_OK;
}

ob_status ob_sea_create(ob_device *device, const ob_sea_params *params, const ob_sea_config *config,
                        ob_sea **sea, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*sea, 1, error));
    **sea = (ob_sea){.device = device, .params = *params, .config = *config};
    const ob_status status = build(*sea, error);
    if (status != OB_OK)
        ob_sea_destroy(sea);
    return status;
}

void ob_sea_destroy(ob_sea **sea)
{
    ob_sea *ending = *sea;
    if (!ending)
        return;
    clFinish(ending->device->queue);
    if (ending->peer_state)
        ending->config.peer->destroy(ending);
    ob_launch_clear(&ending->frame);
    for (int i = 0; i < OB_SEA_BUFFER_COUNT; i++)
        ob_buffer_destroy(ending->device, &ending->buffers[i]);
    free(ending);
    *sea = NULL;
}

static bool same_dispersion(const ob_sea_params *a, const ob_sea_params *b)
{
    bool same = a->depth == b->depth && a->gravity == b->gravity &&
                a->surface_tension == b->surface_tension && a->loop_period == b->loop_period;
    for (int i = 0; i < a->cascades; i++)
        same &= a->tiles[i] == b->tiles[i];
    return same;
}

ob_status ob_sea_set_state(ob_sea *sea, const ob_sea_params *params, ob_error *error)
{
    if (params->n != sea->params.n || params->cascades != sea->params.cascades || sea->config.peer)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a peer, another N or another number of cascades needs a new sea");
    if (params->waves != sea->params.waves || ob_wave_count(params) != ob_wave_count(&sea->params))
        return OB_FAIL(error, OB_BAD_INPUT, "another kind or number of waves needs a new sea");
    OB_TRY(ob_rates_check(params, error));
    sea->has_rates &= same_dispersion(params, &sea->params);
    sea->params = *params;
    sea->has_given_h0 = false;
    if (ob_sea_is_fused(sea))
        OB_TRY(ob_fused_follow_bands(sea, error));
    return sea->config.is_direct ? ob_direct_build(sea, error) : ob_state_build(sea, error);
}

const ob_sea_config *ob_sea_get_config(const ob_sea *sea)
{
    return &sea->config;
}

const char *ob_sea_config_name(const ob_sea_config *config)
{
    if (config->is_direct)
        return "direct";
    return config->peer ? config->peer->name : ob_plan_names[config->run.plan];
}

size_t ob_sea_device_bytes(const ob_sea *sea)
{
    size_t bytes = sea->config.peer ? sea->config.peer->device_bytes(sea) : 0;
    for (int i = 0; i < OB_SEA_BUFFER_COUNT; i++)
        bytes += sea->buffers[i].bytes;
    return bytes;
}

bool ob_sea_has_field(const ob_sea *sea, ob_field field)
{
    return ob_sea_stored_fields(sea) >> field & 1 &&
           (sea->config.run.layout == OB_LAYOUT_FULL || ob_fields[field].in_minimal_layout);
}

ob_status ob_sea_require_fields(const ob_sea *sea, unsigned needed, const char *user,
                                ob_error *error)
{
    const unsigned missing = needed & sea->config.run.left_out;
    if (!missing)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "--fields leaves out %s, without which there can be no %s",
                   ob_fields_format(missing).text, user);
}

ob_status ob_sea_enqueue_frame(ob_sea *sea, int64_t ticks, ob_error *error)
{
    if (sea->config.peer)
        return sea->config.peer->enqueue(sea, ticks, error);
    return ob_launch_enqueue(sea->device, &sea->frame, 0, sea->frame.count, ticks, error);
}

ob_status ob_sea_finish(ob_sea *sea, ob_error *error)
{
    return sea->config.peer ? sea->config.peer->finish(sea, error)
                            : ob_device_finish(sea->device, error);
}
