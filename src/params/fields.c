#include "params/fields.h"

#include <stdio.h>

const ob_field_info ob_fields[OB_FIELD_COUNT] = {
    [OB_HEIGHT] = {"height", "m", "surface elevation", 0, true},
    [OB_DISP_X] = {"disp_x", "m", "eastward displacement", 0, true},
    [OB_DISP_Y] = {"disp_y", "m", "northward displacement", 0, true},
    [OB_SLOPE_X] = {"slope_x", "1", "derivative of height along x", 0, true},
    [OB_SLOPE_Y] = {"slope_y", "1", "derivative of height along y", 0, true},
    [OB_DISP_XX] = {"disp_xx", "1", "derivative of disp_x along x", 0, false},
    [OB_DISP_YY] = {"disp_yy", "1", "derivative of disp_y along y", 0, false},
    [OB_DISP_XY] = {"disp_xy", "1", "derivative of disp_x along y", 0, false},
    [OB_JACOBIAN] = {"jacobian", "1", "Jacobian of the horizontal displacement", 1, false},
};

const char *const ob_field_names[OB_FIELD_COUNT + 1] = {"height",  "disp_x",  "disp_y",
                                                        "slope_x", "slope_y", "disp_xx",
                                                        "disp_yy", "disp_xy", "jacobian"};

unsigned ob_fields_left_out(const ob_int_list *list)
{
    unsigned rest = list->count > 0 ? OB_ALL_FIELDS : 0;
    for (int i = 0; i < list->count; i++)
        rest &= ~(1U << list->values[i]);
    return rest;
}

ob_fields_text ob_fields_format(unsigned set)
{
    ob_fields_text list = {"all"};
    for (int field = 0, used = 0; field < OB_FIELD_COUNT && set != OB_ALL_FIELDS; field++)
        if (set >> field & 1)
            used += snprintf(list.text + used, sizeof list.text - (size_t)used, "%s%s",
                             used ? "," : "", ob_fields[field].name);
    return list;
}
