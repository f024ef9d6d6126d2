#include "core/memory.h"
#include "models/surf/model.h"
#include "reference/surf/inverse.h"
#include "reference/surf/maps.h"
#include "surf/section.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PHASES = 54, POINTS = 60, COUNT = PHASES * POINTS, MOST_VALUES = 3 };

typedef struct {
    ob_section_query queries[COUNT];
    ob_section_answer answers[2][COUNT]; /* the device's and the reference's */
    double values[2][COUNT * MOST_VALUES];
} survey;

/* As the device will have it. */
static double single(double value)
{
    return (float)value;
}

/* Targets keep away from a branch's ends, where X' = 0 and the root is ill-conditioned, except for
 * a few that lie well beyond them. The underside is asked for only where it overhangs. */
static void aim_inverse(ob_section_query *query, int point)
{
    static const double ends[] = {0, REF_U_TIP, REF_U_WALL, 1};
    const double phase = query->front.phase;
    const ref_section section = ref_section_of(phase);
    const int branch = phase > 0.42 && phase < 0.88 ? point % 3 : point % 2 * OB_SURF_FLOOR;
    const double from = ref_section_at(&section, ends[branch]).at.x;
    const double to = ref_section_at(&section, ends[branch + 1]).at.x;
    const double share = point < 3 ? -0.2 : point < 6 ? 1.2 : 0.04 + 0.92 * point / POINTS;
    query->branch = branch;
    query->x = single(from + share * (to - from));
    query->steps = point < 6 ? 0 : point % 5 == 0 ? 8 : 2;
}

static ob_section_query query_of(int index)
{
    const int row = index / POINTS, point = index % POINTS;
    const double phase = single(row / (PHASES - 1.0));
    ob_section_query query = {
        {{1.875, -0.25, 0.125}, 0.75, single(fmax(0, phase - 0.02))},
        {{2, 0, 0.125}, 0.8125, phase},
        {{2.0625, 0.25, 0.0625}, 0.875, single(fmin(1, phase + 0.02))},
        .u = single((point + 0.1 + 0.8 * fmod(0.618034 * row, 1)) / POINTS),
        .material = {0.25 * point, -0.125 * row},
        .turn = 0.25 * (row - point),
        .centre = {5, -3},
    };
    aim_inverse(&query, point);
    return query;
}

static ref_breaker breaker_of(const ob_breaker *given)
{
    return (ref_breaker){
        {given->origin[0], given->origin[1], given->origin[2]}, given->height, given->phase};
}

static ob_section_answer reference_answer(const ob_section_query *query)
{
    const ref_section section = ref_section_of(query->front.phase);
    const ref_curve_point point = ref_section_at(&section, query->u);
    const ref_breaker before = breaker_of(&query->before), front = breaker_of(&query->front),
                      after = breaker_of(&query->after);
    const ref_vec3 normal = ref_breaker_normal(&before, &front, &after, query->u);
    const ref_pair pattern =
        ref_map_unturn((ref_pair){query->material[0], query->material[1]},
                       (ref_pair){query->centre[0], query->centre[1]}, query->turn);
    return (ob_section_answer){
        {point.at.x, point.at.y},
        {point.rate.x, point.rate.y},
        ref_section_invert(&section, (ob_surf_branch)query->branch, query->x, (int)query->steps),
        ref_section_landing(&section),
        {normal.x, normal.y, normal.z},
        {pattern.x, pattern.y},
    };
}

#define ANSWER(member)                                                                             \
#member, offsetof(ob_section_answer, member), sizeof((ob_section_answer *)0)->member

static void add_rows(survey *all, ob_format format, check_rows *rows)
{
    static const struct {
        const char *stage, *name;
        size_t offset, bytes;
        double largest;
    } parts[] = {
        {"section", ANSWER(point), 1e-6},   {"section", ANSWER(slope), 1e-5},
        {"section", ANSWER(normal), 1e-3},  {"inverse", ANSWER(inverse), 4e-6},
        {"inverse", ANSWER(landing), 1e-6}, {"pattern", ANSWER(pattern), 2e-6},
    };
    for (int i = 0; i < OB_COUNT(parts); i++) {
        const size_t count = parts[i].bytes / sizeof(double);
        for (int side = 0; side < 2; side++)
            for (size_t k = 0; k < COUNT; k++)
                memcpy(&all->values[side][k * count],
                       (const char *)&all->answers[side][k] + parts[i].offset,
                       count * sizeof(double));
        const check_request row = {
            parts[i].stage,
            parts[i].name,
            {all->values[0], true, all->values[1], COUNT * count, .storage = format},
            surf_tolerance_of(parts[i].largest, 1, format),
            .width = (int)(POINTS * count)};
        check_rows_add(rows, &row);
    }
}

ob_status surf_check_sections(ob_device *device, ob_precision precision, check_rows *rows,
                              ob_error *error)
{
    survey *all = NULL;
    OB_TRY(OB_ALLOCATE(all, 1, error));
    for (int i = 0; i < COUNT; i++) {
        all->queries[i] = query_of(i);
        all->answers[1][i] = reference_answer(&all->queries[i]);
    }
    const ob_status status =
        ob_surf_query_sections(device, precision, COUNT, all->queries, all->answers[0], error);
    if (status == OB_OK)
        add_rows(all, precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32, rows);
    free(all);
    return status;
}
