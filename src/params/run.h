/* How a sea is computed, as opposed to which sea it is. */
#pragma once

typedef enum { OB_PLAN_STAGED, OB_PLAN_LOCAL, OB_PLAN_FUSED, OB_PLAN_COUNT } ob_plan;
typedef enum { OB_FP32, OB_FP64 } ob_precision;
typedef enum { OB_STORAGE_NATIVE, OB_STORAGE_FP16 } ob_storage;
typedef enum { OB_LAYOUT_FULL, OB_LAYOUT_MINIMAL } ob_layout;

/* The fused plan's kernels: work-groups that share a line, or vectors across lines. */
typedef enum { OB_SHAPE_AUTO, OB_SHAPE_GPU, OB_SHAPE_CPU } ob_shape;

/* Users' names for the values above, each list ending in NULL. */
extern const char *const ob_plan_names[],
    *const ob_precision_names[], *const ob_storage_names[], *const ob_layout_names[],
                                                                *const ob_shape_names[];

typedef struct {
    ob_plan plan;
    ob_precision precision;
    ob_storage storage;
    ob_layout layout;
    ob_shape shape;
    ob_storage intermediate; /* between the fused plan's passes */
    unsigned left_out;       /* a bit for each ob_field that is not asked for */
} ob_run;
