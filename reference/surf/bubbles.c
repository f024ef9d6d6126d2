#include "reference/surf/decay.h"
#include "reference/surf/peel.h"
#include "reference/surf/stages.h"

#include <math.h>

typedef struct {
    ref_pair at;
    ref_bubble rise;
    double radius;
} bubble;

static double draw(int number, int which)
{
    static const uint32_t multipliers[] = {0xd1b54a33, 0xabc98389, 0x8cb92ba7};
    return (((uint32_t)(number + 1) * multipliers[which]) >> 8) * 0x1p-24;
}

static bubble released(const ref_step *step, int number)
{
    const int front = number / OB_SURF_BUBBLES;
    const double height = step->now[OB_SURF_FRONT_HEIGHT][front];
    const double across = step->now[OB_SURF_FRONT_POSITION][front] +
                          step->lanes.landward * height * (0.55 + 2 * draw(number, 0));
    const ref_pair at = ref_lanes_point(&step->lanes, front / OB_SURF_SLOTS, across);
    const double depth = ref_step_sample(step, step->water.depth, at);
    return (bubble){
        .at = at,
        .rise.height = fmax(depth - height * draw(number, 2), depth / 10),
        .radius = 0.5e-3 * pow(10, draw(number, 1)),
    };
}

static bubble remembered(const ref_step *step, int number)
{
    const double *const *old = step->old;
    return (bubble){{old[OB_SURF_BUBBLE_X][number], old[OB_SURF_BUBBLE_Y][number]},
                    {old[OB_SURF_BUBBLE_HEIGHT][number], old[OB_SURF_BUBBLE_SPEED][number]},
                    old[OB_SURF_BUBBLE_RADIUS][number]};
}

static void move(const ref_step *step, int number, bubble from, double time)
{
    double *const *now = step->now;
    /* Water that converges over a level bed rises, the faster the higher it is. */
    const double upwelling =
        -from.rise.height * ref_step_sample(step, now[OB_SURF_DIVERGENCE], from.at);
    const ref_bubble rise = ref_bubble_advance(from.rise, from.radius, upwelling, time);
    const ref_pair drift =
        ref_lattice_sample_vectors(&step->lattice, ref_step_velocity(step), from.at);
    const ref_pair to = {from.at.x + time * drift.x, from.at.y + time * drift.y};
    const double height = fmax(0, rise.height);
    if (height >= ref_step_sample(step, step->water.depth, to))
        return;
    now[OB_SURF_BUBBLE_X][number] = to.x;
    now[OB_SURF_BUBBLE_Y][number] = to.y;
    now[OB_SURF_BUBBLE_HEIGHT][number] = height;
    now[OB_SURF_BUBBLE_SPEED][number] = rise.velocity;
    now[OB_SURF_BUBBLE_RADIUS][number] = from.radius;
}

void ref_stage_bubbles(const ref_step *step)
{
    const double phase_rate = (1 - REF_PHASE_LANDED) / REF_COLLAPSE_TIME;
    for (int number = 0; number < ref_step_fronts(step) * OB_SURF_BUBBLES; number++) {
        const int front = number / OB_SURF_BUBBLES;
        const double phase = step->now[OB_SURF_FRONT_PHASE][front];
        const double due = REF_PHASE_LANDED +
                           (1 - REF_PHASE_LANDED) * (number % OB_SURF_BUBBLES) / OB_SURF_BUBBLES;
        if (step->now[OB_SURF_FRONT_LAST_PHASE][front] <= due && due < phase && phase < 1)
            move(step, number, released(step, number), fmin(step->dt, (phase - due) / phase_rate));
        else if (step->old[OB_SURF_BUBBLE_RADIUS][number] > 0)
            move(step, number, remembered(step, number), step->dt);
    }
}
