/* The variables of a file in netCDF's model: each is an axis, or lies along named axes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { OB_H5_MAX_RANK = 4, OB_H5_MAX_VARIABLES = 128, OB_H5_NAME_SIZE = 64 };

typedef enum { OB_H5_INT32, OB_H5_FLOAT32, OB_H5_FLOAT64 } ob_h5_type;

typedef struct {
    int rank;
    size_t lengths[OB_H5_MAX_RANK];
} ob_h5_shape;

/* Elements in row-major order that form a box: part of a row, whole rows, whole planes... */
typedef struct {
    size_t first, count;
} ob_h5_span;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows are written in this order
typedef struct {
    const char *name, *units, *long_name;
    ob_h5_type type;
    const char *axes[OB_H5_MAX_RANK]; /* slowest first; none for a variable that is an axis */
    const char *coordinates;          /* auxiliary coordinates, between spaces, or NULL */
    size_t length;                    /* of an axis; at least 1 */
    bool grows; /* an axis that is only as long as what has been written; it must come first */
    double tolerance[3]; /* for `compare`: rel_l2, max_over_rms and the floor of the rms; or 0 */
} ob_h5_row;

typedef struct {
    char name[OB_H5_NAME_SIZE];
    ob_h5_row row; /* without its name and its axes' names, which need not last */
    ob_h5_shape shape;
    int axes[OB_H5_MAX_RANK]; /* positions in the layout */
} ob_h5_variable;

/* Start from {0}. */
typedef struct {
    int count;
    ob_h5_variable variables[OB_H5_MAX_VARIABLES];
} ob_h5_layout;

/* Adds `prefix` + the row's name. Its axes must have been added; its other texts are borrowed. */
void ob_h5_layout_add(ob_h5_layout *layout, const char *prefix, const ob_h5_row *row);

/* A position in the layout, or -1. */
int ob_h5_layout_find(const ob_h5_layout *layout, const char *name);

/* Whether the variable lies along an axis that grows, or is one. */
bool ob_h5_layout_grows(const ob_h5_layout *layout, int index);

/* Of the data alone. */
double ob_h5_layout_bytes(const ob_h5_layout *layout);

size_t ob_h5_shape_count(const ob_h5_shape *shape);
