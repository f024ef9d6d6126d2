#include "reference/optics/beach/tables.h"

#include "reference/surf/inverse.h"

#include <stdbool.h>

#define NODES_PER_UNIT 24
#define HALF_WIDTH 3.0
#define LOWEST (-0.25)
#define HIGHEST 1.25

/* The two nodes around a coordinate, as multiples of the table's step, and their weights. */
typedef struct {
    double node[2], weight[2];
} span;

static span span_of(double value, double low, double high, int nodes_per_unit)
{
    const double scaled = ref_clamp(value, low, high) * nodes_per_unit, below = floor(scaled);
    return (span){{below, ceil(scaled)}, {1 - (scaled - below), scaled - below}};
}

static span phase_span(double phase)
{
    return span_of(phase, 0, 1, REF_TABLE_PHASES);
}

static span x_span(double x)
{
    return span_of(x, -HALF_WIDTH, HALF_WIDTH, NODES_PER_UNIT);
}

ref_point ref_tables_node(int column, int row)
{
    return (ref_point){(double)column / NODES_PER_UNIT - HALF_WIDTH,
                       (double)row / NODES_PER_UNIT + LOWEST};
}

void ref_tables_fill(ref_tables *tables)
{
    for (int k = 0; k <= REF_TABLE_PHASES; k++) {
        const ref_section section = ref_section_of((double)k / REF_TABLE_PHASES);
        for (int j = 0; j <= REF_TABLE_CHORDS; j++)
            tables->outlines[k][j] = ref_section_at(&section, (double)j / REF_TABLE_CHORDS).at;
    }
}

static double signed_distance(const ref_point *outline, double x, double y)
{
    const double plumb = ref_clamp(x, -2.999, 2.999);
    double nearest = INFINITY;
    bool inside = false;
    for (int j = 0; j < REF_TABLE_CHORDS; j++) {
        const ref_point a = outline[j], b = outline[j + 1], chord = {b.x - a.x, b.y - a.y};
        if ((a.x > plumb) != (b.x > plumb) && a.y + chord.y * (plumb - a.x) / chord.x > y)
            inside = !inside;
        const double along = (x - a.x) * chord.x + (y - a.y) * chord.y;
        const double length2 = chord.x * chord.x + chord.y * chord.y;
        const double t = along <= 0 ? 0 : along >= length2 ? 1 : along / length2;
        const double squared =
            ref_square(a.x + t * chord.x - x) + ref_square(a.y + t * chord.y - y);
        if (squared < nearest)
            nearest = squared;
    }
    return inside ? -sqrt(nearest) : sqrt(nearest);
}

double ref_tables_distance(const ref_tables *tables, ref_point at, double phase)
{
    const span p = phase_span(phase), x = x_span(at.x);
    const span y = span_of(at.y, LOWEST, HIGHEST, NODES_PER_UNIT);
    double sum = at.y - ref_clamp(at.y, LOWEST, HIGHEST);
    for (int corner = 0; corner < 8; corner++) {
        const int i = corner % 2, j = corner / 2 % 2, k = corner / 4;
        const double weight = x.weight[i] * y.weight[j] * p.weight[k];
        if (weight > 0)
            sum += weight * signed_distance(tables->outlines[(int)p.node[k]],
                                            x.node[i] / NODES_PER_UNIT, y.node[j] / NODES_PER_UNIT);
    }
    return sum;
}

ref_point ref_tables_tip(const ref_tables *tables, double phase)
{
    const span p = phase_span(phase);
    const long tip = lround(REF_U_TIP * REF_TABLE_CHORDS);
    const ref_point a = tables->outlines[(int)p.node[0]][tip];
    const ref_point b = tables->outlines[(int)p.node[1]][tip];
    return (ref_point){ref_mix(a.x, b.x, p.weight[1]), ref_mix(a.y, b.y, p.weight[1])};
}

static double branch_height(const ref_section *section, ob_surf_branch branch, double x)
{
    return ref_section_at(section, ref_section_invert(section, branch, x, 6)).at.y;
}

ref_overhang ref_tables_overhang(double x, double phase)
{
    const span p = phase_span(phase), across = x_span(x);
    ref_overhang sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const ref_section section = ref_section_of(p.node[corner / 2] / REF_TABLE_PHASES);
        const double tip = ref_section_base(&section, REF_U_TIP).at.x;
        const double wall = ref_section_base(&section, REF_U_WALL).at.x;
        if (tip - wall <= 0.05)
            continue;
        const double weight = p.weight[corner / 2] * across.weight[corner % 2];
        const double node = across.node[corner % 2] / NODES_PER_UNIT;
        const double within = ref_clamp(node, wall + 0.02, tip - 0.02);
        sum.back += weight * branch_height(&section, OB_SURF_BACK, within);
        sum.under += weight * branch_height(&section, OB_SURF_UNDERSIDE, within);
        sum.floor += weight * branch_height(&section, OB_SURF_FLOOR, within);
        sum.lip += weight * ref_smoothstep(0, 0.15, fmin(node - wall, tip + 0.15 - node));
    }
    return sum;
}
