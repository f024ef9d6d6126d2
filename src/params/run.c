#include "params/run.h"

#include <stddef.h>

const char *const ob_plan_names[] = {"staged", "local", "fused", NULL};
const char *const ob_precision_names[] = {"fp32", "fp64", NULL};
const char *const ob_storage_names[] = {"native", "fp16", NULL};
const char *const ob_layout_names[] = {"full", "minimal", NULL};
const char *const ob_shape_names[] = {"auto", "gpu", "cpu", NULL};
