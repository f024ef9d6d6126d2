/* The contents that a description asks of the scenario. h0 and the noise are the reference's. */
#include "core/memory.h"
#include "models/sea/pipeline/side.h"
#include "pipeline/sea_state.h"
#include "reference/sea/noise.h"
#include "reference/sea/reference.h"

#include <stdlib.h>

static ob_status fill_state(const pipeline_side *side, const ob_resource *resource, void *contents,
                            ob_error *error)
{
    if (resource->fill == OB_FILL_SEA)
        OB_TRY(ob_shader_sea(side->params, contents, error));
    else
        ob_shader_spectra(side->params, contents);
    return ob_runner_write(side->runner, resource, 0, contents, error);
}

static ob_status draw_modes(const pipeline_side *side, ob_fill fill, int cascade,
                            double complex *modes, ob_error *error)
{
    const ob_sea_params *params = side->params;
    if (fill != OB_FILL_NOISE)
        return ref_modes(params, cascade, side->plane, modes, error);
    uint32_t *words = (uint32_t *)side->plane;
    ref_noise(params, cascade, words);
    for (int i = 0; i < params->n * params->n; i++)
        modes[i] = ref_xi(params->amplitudes, words[2 * i], words[2 * i + 1]);
    return OB_OK;
}

static ob_status fill_modes(const pipeline_side *side, const ob_resource *resource,
                            double complex *modes, float *texels, ob_error *error)
{
    const int n = side->params->n, channels = resource->format->channels;
    for (int cascade = 0; cascade < side->params->cascades; cascade++) {
        OB_TRY(draw_modes(side, resource->fill, cascade, modes, error));
        for (int channel = 0; channel < channels; channel++) {
            for (int i = 0; i < n * n; i++) {
                const int mirror = (n - i / n) % n * n + (n - i % n) % n;
                const double complex value = channel < 2 ? modes[i] : conj(modes[mirror]);
                side->plane[i] = channel % 2 ? cimag(value) : creal(value);
            }
            ob_conventions_to_port(&side->pipeline->conventions, OB_PORT_H0, OB_HEIGHT, n,
                                   side->plane);
            for (int i = 0; i < n * n; i++)
                texels[(size_t)i * channels + channel] = (float)side->plane[i];
        }
        OB_TRY(ob_runner_write(side->runner, resource, cascade, texels, error));
    }
    return OB_OK;
}

ob_status pipeline_fill(const pipeline_side *side, ob_error *error)
{
    ob_status status = OB_OK;
    for (int i = 0; i < side->pipeline->resource_count && status == OB_OK; i++) {
        const ob_resource *resource = &side->pipeline->resources[i];
        if (resource->fill == OB_FILL_NONE)
            continue;
        const bool is_state = resource->fill == OB_FILL_SEA || resource->fill == OB_FILL_SPECTRA;
        const size_t count = is_state ? 1 : (size_t)side->params->n * side->params->n;
        void *contents = ob_calloc(resource->layer_bytes, 1, error);
        double complex *modes = ob_calloc(count, sizeof *modes, error);
        status = !contents || !modes ? OB_NO_MEMORY
                 : is_state          ? fill_state(side, resource, contents, error)
                                     : fill_modes(side, resource, modes, contents, error);
        free(contents);
        free(modes);
    }
    return status;
}
