/* A plan's list of waves. */
#include "io/components_file.h"
#include "sea/probe/arrangement.h"
#include "sea/probe/lists.h"
#include "sea/probe/plan.h"
#include "sea/probe/terms.h"

#define DEGREE (M_PI / 180)

ob_status ob_probe_plan_create_sea(const ob_probe_plan *plan, ob_device *device,
                                   ob_precision precision, ob_sea **sea, ob_error *error)
{
    /* The staged plan is the quickest to build. */
    const ob_sea_config config = {
        .run = {.plan = OB_PLAN_STAGED, .precision = precision, .layout = OB_LAYOUT_MINIMAL}};
    return ob_sea_create(device, plan->params, &config, sea, error);
}

static ob_status list_given(ob_probe_plan *plan, ob_listed_wave *waves, size_t count,
                            ob_error *error)
{
    if (plan->period == 0)
        OB_TRY(ob_listed_period(waves, count, &plan->period, error));
    if (plan->period > 0)
        OB_TRY(ob_listed_snap(waves, count, plan->period, error));
    return ob_components_listed(plan->params, waves, count, &plan->waves, error);
}

static ob_status list_file(ob_probe_plan *plan, ob_error *error)
{
    ob_wave_list file = {0};
    OB_TRY(ob_components_file_read(plan->chosen->components, &file, error));
    const ob_status status = list_given(plan, file.items, file.count, error);
    ob_wave_list_free(&file);
    return status;
}

static ob_status list_in_still_water(ob_probe_plan *plan, ob_sea *sea, ob_error *error)
{
    const double *regular = plan->chosen->regular.values;
    switch (plan->source) {
    case OB_FROM_TILES:
        break;
    case OB_FROM_RECORD:
        return ob_components_record(plan->params, plan->period, &plan->waves, error);
    case OB_FROM_COMPONENTS:
        return list_file(plan, error);
    case OB_FROM_REGULAR:
        return list_given(plan,
                          &(ob_listed_wave){2 * M_PI / regular[1], regular[0] / 2,
                                            (270 - plan->params->systems[0].from) * DEGREE, 0},
                          1, error);
    }
    if (!ob_probe_plan_needs_sea(plan))
        return ob_components_draw(plan->params, &plan->waves, error);
    return ob_components_of_sea(sea, &plan->waves, error);
}

/* The waves on their current, with their Hs and the cut-off. */
static ob_status list_waves(ob_probe_plan *plan, ob_sea *sea, const ob_warnings *warnings,
                            ob_error *error)
{
    OB_TRY(list_in_still_water(plan, sea, error));
    const double blocked = plan->chosen->current.count > 0
                               ? ob_components_on_current(plan->params, &plan->design, &plan->waves)
                               : 0;
    if (blocked == 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--current: no wave of this sea can travel against it; lower its speed");
    if (blocked > 0)
        ob_warn(warnings,
                "the current blocks short waves that travel against it, which hold %.2g %% of the "
                "variance; they are left out",
                100 * blocked);
    plan->hs = 4 * sqrt(ob_components_variance(&plan->waves));
    if (isnan(plan->chosen->pair_cutoff))
        plan->design.cutoff = sqrt(2 * plan->params->gravity / plan->hs);
    return OB_OK;
}

static ob_status check_pairs(double paired, bool repeats, ob_error *error)
{
    const double most = repeats ? OB_MAX_PAIRED : OB_MAX_SUMMED_PAIRED;
    if (paired <= most)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the second order would pair about %.0f waves, and the limit is %.0f%s", paired,
                   most,
                   repeats ? ": shorten the record, or lower --pair-cutoff"
                           : " unless their frequencies are those of a record: use one, or lower "
                             "--pair-cutoff");
}

/* Drawing a very long record takes a minute, so a short one shows first if it has too many pairs.
 */
static ob_status foresee_pairs(const ob_probe_plan *plan, ob_error *error)
{
    const double trial_seconds = 1000, margin = 2;
    if (plan->design.theory != OB_THEORY_SECOND_ORDER || plan->source != OB_FROM_RECORD ||
        plan->period < 100 * trial_seconds)
        return OB_OK;
    ob_probe_plan trial = *plan;
    trial.period = trial_seconds;
    const ob_status status = list_waves(&trial, NULL, NULL, error);
    const double paired =
        (double)ob_paired_count(&trial.design, &trial.waves) * plan->period / trial_seconds;
    ob_probe_plan_free(&trial);
    OB_TRY(status);
    return paired > margin * OB_MAX_PAIRED ? check_pairs(paired, true, error) : OB_OK;
}

static ob_status focus(ob_probe_plan *plan, ob_error *error)
{
    ob_components *list = &plan->waves;
    if (plan->hs == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "--focus: a flat sea has no waves to focus");
    for (size_t i = 0; i < list->count && plan->source != OB_FROM_RECORD; i++)
        list->expected[i] = pow(list->items[i].amplitude, 2) / 2;
    ob_components_focus(&plan->focus, list);
    return OB_OK;
}

ob_status ob_probe_plan_waves(ob_probe_plan *plan, ob_sea *sea, const ob_warnings *warnings,
                              ob_error *error)
{
    ob_probe_plan_free(plan);
    OB_TRY(foresee_pairs(plan, error));
    OB_TRY(list_waves(plan, sea, warnings, error));
    if (plan->source == OB_FROM_REGULAR)
        plan->hs = plan->chosen->regular.values[0];
    if (plan->has_focus)
        OB_TRY(focus(plan, error));
    for (size_t i = 0; i < plan->waves.count && plan->design.theory != OB_THEORY_CHOPPY; i++)
        plan->waves.items[i].steepness = 0;
    if (plan->design.theory != OB_THEORY_STREAM)
        return check_pairs((double)ob_paired_count(&plan->design, &plan->waves), plan->period > 0,
                           error);
    const ob_component linear = plan->waves.items[0];
    ob_components_free(&plan->waves);
    return ob_stream_solve(plan->params, &plan->design, &linear, &plan->stream, &plan->waves,
                           error);
}

void ob_probe_plan_free(ob_probe_plan *plan)
{
    ob_components_free(&plan->waves);
}
