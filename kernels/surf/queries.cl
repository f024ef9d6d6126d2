/* The section's functions for the host. src/surf/section.h describes these structures. */

typedef struct {
    real breakers[3][5];
    real u, x, branch, steps;
    real material[2], turn, centre[2];
} section_query;

typedef struct {
    real point[2], slope[2], inverse, landing, normal[3], pattern[2];
} section_answer;

INLINE breaker load_breaker(global const real *values)
{
    breaker front = {(real4)(values[0], values[1], values[2], 0), values[3], values[4]};
    return front;
}

kernel void surf_sections(global const section_query *queries, global section_answer *answers,
                          int count)
{
    if (get_global_id(0) >= count)
        return;
    global const section_query *query = queries + get_global_id(0);
    global section_answer *answer = answers + get_global_id(0);
    const breaker front = load_breaker(query->breakers[1]);
    const section shape = section_at(front.phase);
    const curve_point point = section_point(shape, query->u);
    const real4 normal = breaker_normal(load_breaker(query->breakers[0]), front,
                                        load_breaker(query->breakers[2]), query->u);
    vstore2(point.at, 0, answer->point);
    vstore2(point.slope, 0, answer->slope);
    answer->inverse = section_inverse(shape, (int)query->branch, query->x, (int)query->steps);
    answer->landing = section_landing(shape);
    vstore3(normal.xyz, 0, answer->normal);
    vstore2(pattern_point(vload2(0, query->material), query->turn, vload2(0, query->centre)), 0,
            answer->pattern);
}
