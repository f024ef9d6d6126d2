#include "params/conventions.h"

const ob_conventions ob_our_conventions = {OB_UP_Z,      OB_TIME_MINUS, 1,    false,
                                           OB_DC_CENTRE, false,         false};
const char *const ob_up_names[] = {"z", "y", NULL};
const char *const ob_time_sign_names[] = {"-", "+", NULL};
const char *const ob_dc_names[] = {"centre", "corner", NULL};

static int declared_or(int declared, int fallback)
{
    return declared == OB_UNDECLARED ? fallback : declared;
}

ob_conventions ob_conventions_resolve(const ob_conventions *declared,
                                      const ob_conventions *fallback)
{
    return (ob_conventions){
        .up = declared_or(declared->up, fallback->up),
        .time_sign = declared_or(declared->time_sign, fallback->time_sign),
        .scale = isnan(declared->scale) ? fallback->scale : declared->scale,
        .flip_y = declared->flip_y || fallback->flip_y,
        .dc = declared_or(declared->dc, fallback->dc),
        .transpose = declared->transpose || fallback->transpose,
        .no_coth = declared->no_coth || fallback->no_coth,
    };
}

const char *ob_conventions_field_name(const ob_conventions *port, ob_field field)
{
    static const char *const with_y_up[OB_FIELD_COUNT] = {
        [OB_DISP_Y] = "disp_z",
        [OB_SLOPE_Y] = "slope_z",
        [OB_DISP_YY] = "disp_zz",
        [OB_DISP_XY] = "disp_xz",
    };
    return port->up == OB_UP_Y && with_y_up[field] ? with_y_up[field] : ob_fields[field].name;
}

int64_t ob_conventions_ticks(const ob_conventions *port, int64_t ticks)
{
    return port->time_sign == OB_TIME_PLUS ? -ticks : ticks;
}

static void swap_values(double *first, double *second, int count)
{
    for (int i = 0; i < count; i++) {
        const double held = first[i];
        first[i] = second[i];
        second[i] = held;
    }
}

static void flip_rows(int n, double *plane)
{
    for (int y = 0; y < n / 2; y++)
        swap_values(plane + y * n, plane + (n - 1 - y) * n, n);
}

static void transpose(int n, double *plane)
{
    for (int y = 0; y < n; y++)
        for (int x = 0; x < y; x++)
            swap_values(plane + y * n + x, plane + x * n + y, 1);
}

/* This and the next are their own inverses. */
static void move_dc(ob_port_stage stage, int n, double *plane)
{
    for (int y = 0; stage < OB_PORT_ROWS && y < n; y++)
        swap_values(plane + y * n, plane + y * n + n / 2, n / 2);
    if (stage < OB_PORT_COLUMNS)
        swap_values(plane, plane + n * n / 2, n * n / 2);
}

static void alternate_signs(ob_port_stage stage, int n, double *plane)
{
    if (stage != OB_PORT_ROWS && stage != OB_PORT_COLUMNS)
        return;
    for (int y = 0; y < n; y++)
        for (int x = stage == OB_PORT_COLUMNS && y % 2 ? 0 : 1; x < n; x += 2)
            plane[y * n + x] = -plane[y * n + x];
}

static void exchange_dc_and_scale(const ob_conventions *port, ob_port_stage stage, ob_field field,
                                  double factor, int n, double *plane)
{
    if (port->dc == OB_DC_CORNER)
        move_dc(stage, n, plane);
    else
        alternate_signs(stage, n, plane);
    for (int i = 0; stage > OB_PORT_H0 && field != OB_JACOBIAN && i < n * n; i++)
        plane[i] *= factor;
}

void ob_conventions_to_port(const ob_conventions *port, ob_port_stage stage, ob_field field, int n,
                            double *plane)
{
    exchange_dc_and_scale(port, stage, field, port->scale, n, plane);
    if (port->transpose)
        transpose(n, plane);
    if (port->flip_y)
        flip_rows(n, plane);
}

void ob_conventions_from_port(const ob_conventions *port, ob_port_stage stage, ob_field field,
                              int n, double *plane)
{
    if (port->flip_y)
        flip_rows(n, plane);
    if (port->transpose)
        transpose(n, plane);
    exchange_dc_and_scale(port, stage, field, 1 / port->scale, n, plane);
}

void ob_conventions_order_from_port(const ob_conventions *port, int columns, int rows,
                                    const double *stored, double *plane)
{
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            plane[port->transpose ? x * rows + y : y * columns + x] =
                stored[(port->flip_y ? rows - 1 - y : y) * columns + x];
}
