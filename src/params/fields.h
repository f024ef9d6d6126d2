/* The nine fields of a frame. */
#pragma once

#include "core/option.h"

#include <stdbool.h>

typedef enum {
    OB_HEIGHT,
    OB_DISP_X,
    OB_DISP_Y,
    OB_SLOPE_X,
    OB_SLOPE_Y,
    OB_DISP_XX,
    OB_DISP_YY,
    OB_DISP_XY,
    OB_JACOBIAN,
    OB_FIELD_COUNT,
} ob_field;

/* All but the Jacobian are linear in h0, and so have a spectrum. */
enum { OB_LINEAR_FIELD_COUNT = OB_JACOBIAN };

typedef struct {
    const char *name, *units, *long_name;
    double rest_value; /* on a flat sea; errors are relative to the departure from it */
    bool in_minimal_layout;
} ob_field_info;

extern const ob_field_info ob_fields[OB_FIELD_COUNT];

/* Ends in NULL. */
extern const char *const ob_field_names[OB_FIELD_COUNT + 1];

/* Sets of fields have a bit for each. */
enum {
    OB_ALL_FIELDS = (1 << OB_FIELD_COUNT) - 1,
    OB_LINEAR_FIELDS = (1 << OB_LINEAR_FIELD_COUNT) - 1,
    OB_DERIVATIVES = 1 << OB_DISP_XX | 1 << OB_DISP_YY | 1 << OB_DISP_XY,
};

/* The linear fields that must be transformed to give a set. */
static inline unsigned ob_fields_transformed(unsigned set)
{
    return (set & OB_LINEAR_FIELDS) | (set >> OB_JACOBIAN & 1 ? OB_DERIVATIVES : 0);
}

/* Those that a list of ob_field does not name; none if it is empty. */
unsigned ob_fields_left_out(const ob_int_list *list);

typedef struct {
    char text[96];
} ob_fields_text;

/* The set as --fields takes it. */
ob_fields_text ob_fields_format(unsigned set);
