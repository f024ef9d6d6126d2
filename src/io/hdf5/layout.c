#include "io/hdf5/layout.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

int ob_h5_layout_find(const ob_h5_layout *layout, const char *name)
{
    for (int i = 0; i < layout->count; i++)
        if (strcmp(layout->variables[i].name, name) == 0)
            return i;
    return -1;
}

void ob_h5_layout_add(ob_h5_layout *layout, const char *prefix, const ob_h5_row *row)
{
    assert(layout->count < OB_H5_MAX_VARIABLES);
    ob_h5_variable variable = {.row = *row, .shape = {1, {row->length}}, .axes = {layout->count}};
    snprintf(variable.name, sizeof variable.name, "%s%s", prefix, row->name);
    variable.row.name = NULL;
    for (int i = 0; i < OB_H5_MAX_RANK && row->axes[i]; i++) {
        const int axis = ob_h5_layout_find(layout, row->axes[i]);
        assert(axis >= 0);
        variable.row.axes[i] = NULL;
        variable.axes[i] = axis;
        variable.shape.lengths[i] = layout->variables[axis].row.length;
        variable.shape.rank = i + 1;
    }
    layout->variables[layout->count++] = variable;
}

bool ob_h5_layout_grows(const ob_h5_layout *layout, int index)
{
    return layout->variables[layout->variables[index].axes[0]].row.grows;
}

size_t ob_h5_shape_count(const ob_h5_shape *shape)
{
    size_t count = 1;
    for (int i = 0; i < shape->rank; i++)
        count *= shape->lengths[i];
    return count;
}

double ob_h5_layout_bytes(const ob_h5_layout *layout)
{
    double bytes = 0;
    for (int i = 0; i < layout->count; i++) {
        const ob_h5_variable *variable = &layout->variables[i];
        bytes += (double)ob_h5_shape_count(&variable->shape) *
                 (variable->row.type == OB_H5_FLOAT64 ? 8 : 4);
    }
    return bytes;
}
