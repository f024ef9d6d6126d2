/* From GLSL to other languages, through SPIR-V. It needs no device. */
#pragma once

#include "core/error.h"

typedef enum { OB_INTO_HLSL, OB_INTO_MSL } ob_translation;

/* `name` ends in .comp, .vert or .frag. Every resource keeps its binding's number. The caller frees
 * `*translated`. */
ob_status ob_shader_translate(const char *name, const char *glsl, ob_translation into,
                              char **translated, ob_error *error);
