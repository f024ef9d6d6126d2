/* What the EXR reader and writer share in their use of OpenEXR's C core. */
#pragma once

#include "core/error.h"

#include <openexr.h>

/* The channels that come first in a texture, in their order. */
#define OB_EXR_COLOURS "RGBA"

/* Silences the library, which keeps its first complaint in `cause`. */
exr_context_initializer_t ob_exr_settings(ob_error *cause);

/* Channel `index` of a chunk is a plane of floats in `floats`, with rows of the chunk's width. */
float *ob_exr_bind(exr_coding_channel_info_t *channel, float *floats, int index);

#define OB_EXR_TRY(call)                                                                           \
    do {                                                                                           \
        const exr_result_t tried_ = (call);                                                        \
        if (tried_ != EXR_ERR_SUCCESS)                                                             \
            return tried_;                                                                         \
    } while (0)
