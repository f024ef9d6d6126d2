/* The section's functions for the host. */
#include "surf/fields.cl"
#include "surf/section.cl"

INLINE breaker load_breaker(global const ob_breaker *given)
{
    breaker front = {(real4)(vload3(0, given->origin), 0), given->height, given->phase};
    return front;
}

kernel void surf_sections(global const ob_section_query *queries, global ob_section_answer *answers,
                          int count)
{
    if (get_global_id(0) >= count)
        return;
    global const ob_section_query *query = queries + get_global_id(0);
    global ob_section_answer *answer = answers + get_global_id(0);
    const breaker front = load_breaker(&query->front);
    const section shape = section_at(front.phase);
    const curve_point point = section_point(shape, query->u);
    const real4 normal =
        breaker_normal(load_breaker(&query->before), front, load_breaker(&query->after), query->u);
    vstore2(point.at, 0, answer->point);
    vstore2(point.slope, 0, answer->slope);
    answer->inverse = section_inverse(shape, (int)query->branch, query->x, (int)query->steps);
    answer->landing = section_landing(shape);
    vstore3(normal.xyz, 0, answer->normal);
    vstore2(pattern_point(vload2(0, query->material), query->turn, vload2(0, query->centre)), 0,
            answer->pattern);
}
