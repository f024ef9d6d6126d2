/* The options, and how they go together. */
#include "sea/probe/plan.h"

#include "params/ranges.h"

#define DEGREE (M_PI / 180)
#define MAX_CURRENT 20 /* m/s */

#define REFUSE_IF(condition, ...)                                                                  \
    OB_TRY((condition) ? OB_FAIL(error, OB_BAD_INPUT, __VA_ARGS__) : OB_OK)

const char *const ob_wave_source_names[] = {"tiles", "record", "components", "regular"};

static double given_or(double given, double usual)
{
    return isnan(given) ? usual : given;
}

static int chosen_or(int chosen, int usual)
{
    return chosen == OB_NOT_CHOSEN ? usual : chosen;
}

static ob_status read_current(ob_probe_plan *plan, ob_error *error)
{
    const ob_real_list *current = &plan->chosen->current;
    if (current->count == 0)
        return OB_OK;
    REFUSE_IF(current->count != 2 || current->values[0] < 0 || current->values[0] > MAX_CURRENT,
              "--current: write SPEED,TOWARDS, as in 1.5,90, with 0 to %d m/s", MAX_CURRENT);
    REFUSE_IF(plan->design.theory == OB_THEORY_CHOPPY,
              "--current needs --theory linear, second-order or stream");
    plan->design.current_x = current->values[0] * sin(current->values[1] * DEGREE);
    plan->design.current_y = current->values[0] * cos(current->values[1] * DEGREE);
    return OB_OK;
}

static ob_status read_theory(ob_probe_plan *plan, ob_error *error)
{
    static const ob_stretching usual[] = {[OB_THEORY_LINEAR] = OB_STRETCHING_WHEELER,
                                          [OB_THEORY_SECOND_ORDER] = OB_STRETCHING_EXTRAPOLATED,
                                          [OB_THEORY_STREAM] = OB_STRETCHING_NONE};
    const ob_probe_settings *chosen = plan->chosen;
    const ob_theory theory = chosen_or(chosen->theory, OB_THEORY_CHOPPY);
    const bool is_second = theory == OB_THEORY_SECOND_ORDER, is_stream = theory == OB_THEORY_STREAM;
    plan->design = (ob_design_params){theory, chosen_or(chosen->stretching, (int)usual[theory]),
                                      .cutoff = chosen->pair_cutoff};
    REFUSE_IF(chosen->stretching != OB_NOT_CHOSEN && theory != OB_THEORY_LINEAR && !is_second,
              "--stretching needs --theory linear or second-order");
    REFUSE_IF(is_second && plan->design.stretching == OB_STRETCHING_WHEELER,
              "--stretching wheeler would count the second order twice; use extrapolated, or "
              "--theory linear");
    REFUSE_IF(!isnan(chosen->pair_cutoff) && !is_second,
              "--pair-cutoff needs --theory second-order");
    REFUSE_IF(is_stream && chosen->regular.count == 0,
              "--theory stream is one regular wave; give --regular H,T");
    OB_TRY(read_current(plan, error));
    REFUSE_IF((is_second || is_stream || chosen->current.count > 0) &&
                  (plan->params->surface_tension > 0 || plan->params->loop_period > 0),
              "%s holds for exact gravity waves; set --surface-tension 0 and --loop-period none",
              is_second   ? "the second order"
              : is_stream ? "the stream function"
                          : "a current");
    return OB_OK;
}

static bool is_long_crested(const ob_sea_params *params)
{
    for (int i = 0; i < params->system_count; i++)
        if (params->systems[i].spreading == OB_LONG_CRESTED)
            return true;
    return false;
}

static ob_status read_given_source(ob_probe_plan *plan, ob_error *error)
{
    const ob_probe_settings *chosen = plan->chosen;
    const char *option = chosen->components ? "--components" : "--regular";
    plan->source = chosen->components ? OB_FROM_COMPONENTS : OB_FROM_REGULAR;
    plan->period = given_or(chosen->record_length, 0);
    REFUSE_IF(chosen->components && chosen->regular.count > 0,
              "give --components or --regular, not both");
    REFUSE_IF(chosen->synthesis != OB_NOT_CHOSEN, "%s gives the waves; leave out --synthesis",
              option);
    REFUSE_IF(plan->params->loop_period > 0, "%s gives the frequencies; set --loop-period none",
              option);
    REFUSE_IF(!chosen->components &&
                  (chosen->regular.count != 2 || chosen->regular.values[0] > OB_MAX_HS ||
                   chosen->regular.values[1] < 0.01),
              "--regular: write H,T, as in 15,14, with up to %d m and from 0.01 s", OB_MAX_HS);
    return OB_OK;
}

static ob_status read_source(ob_probe_plan *plan, const ob_warnings *warnings, ob_error *error)
{
    const ob_probe_settings *chosen = plan->chosen;
    const ob_sea_params *params = plan->params;
    if (chosen->components || chosen->regular.count > 0)
        return read_given_source(plan, error);
    const char *needs_record = !isnan(chosen->record_length) ? "--record-length"
                               : chosen->current.count > 0   ? "--current"
                               : is_long_crested(params) ? "a long-crested sea (--spreading none)"
                                                         : NULL;
    const bool is_usually_tiles = plan->design.theory == OB_THEORY_CHOPPY && !needs_record;
    if (chosen_or(chosen->synthesis, is_usually_tiles ? OB_SYNTHESIS_TILES : OB_SYNTHESIS_RECORD) ==
        OB_SYNTHESIS_TILES) {
        REFUSE_IF(needs_record, "%s is not possible on tiles; use --synthesis record",
                  needs_record);
        plan->period = params->loop_period;
        return OB_OK;
    }
    plan->source = OB_FROM_RECORD;
    plan->period = given_or(chosen->record_length, plan->duration);
    REFUSE_IF(plan->period == 0, "a record needs a duration; give --time 0:10800:0.1 or the like, "
                                 "or --record-length");
    if (params->waves != OB_WAVES_FFT)
        ob_warn(warnings, "waves has no effect with --synthesis record");
    return OB_OK;
}

static ob_status read_focus(ob_probe_plan *plan, ob_error *error)
{
    const ob_real_list *focus = &plan->chosen->focus;
    plan->has_focus = focus->count > 0;
    REFUSE_IF(plan->chosen->constrained && !plan->has_focus,
              "--constrained needs --focus CREST,TIME");
    if (!plan->has_focus)
        return OB_OK;
    REFUSE_IF((focus->count != 2 && focus->count != 4) || fabs(focus->values[0]) > OB_MAX_HS ||
                  fabs(focus->values[1]) > OB_MAX_SECONDS,
              "--focus: write CREST,TIME or CREST,TIME,X,Y, as in 12,300, within %d m and 10 years",
              OB_MAX_HS);
    REFUSE_IF(plan->source == OB_FROM_REGULAR, "give --focus or --regular, not both");
    const bool has_place = focus->count == 4;
    plan->focus = (ob_focus){focus->values[0], focus->values[1], has_place ? focus->values[2] : 0,
                             has_place ? focus->values[3] : 0, plan->chosen->constrained};
    return OB_OK;
}

static ob_status read_hull(ob_probe_plan *plan, ob_error *error)
{
    const ob_probe_settings *chosen = plan->chosen;
    plan->has_hull = chosen->hull_size.count > 0;
    if (!plan->has_hull) {
        REFUSE_IF(!isnan(chosen->heading) || !isnan(chosen->damping) || !isnan(chosen->step_hz) ||
                      chosen->hull_model != OB_NOT_CHOSEN,
                  "--hull-model, --heading, --hull-damping and --hull-step-hz need --hull "
                  "LENGTH,BEAM");
        return OB_OK;
    }
    REFUSE_IF(chosen->hull_size.count != 2, "--hull: write LENGTH,BEAM in m, such as 8,3");
    REFUSE_IF(chosen->follow, "a hull is moored; give --hull or --follow, not both");
    REFUSE_IF(plan->design.theory != OB_THEORY_CHOPPY && plan->design.theory != OB_THEORY_LINEAR,
              "a hull floats on the first order; use --theory linear");
    REFUSE_IF(chosen->stretching != OB_NOT_CHOSEN,
              "a hull feels the surface and not the flow; leave out --stretching");
    const ob_hull_params usual = ob_hull_params_default();
    plan->hull = (ob_hull_params){chosen->hull_size.values[0],
                                  chosen->hull_size.values[1],
                                  given_or(chosen->heading, usual.heading),
                                  given_or(chosen->damping, usual.damping),
                                  given_or(chosen->step_hz, usual.step_hz),
                                  chosen_or(chosen->hull_model, (int)usual.model)};
    return OB_OK;
}

ob_status ob_probe_plan_read(const ob_probe_settings *chosen, const ob_sea_params *params,
                             double duration, const ob_warnings *warnings, ob_probe_plan *plan,
                             ob_error *error)
{
    *plan = (ob_probe_plan){.chosen = chosen, .params = params, .duration = duration};
    OB_TRY(read_theory(plan, error));
    OB_TRY(read_hull(plan, error));
    OB_TRY(read_source(plan, warnings, error));
    REFUSE_IF(chosen->follow && plan->design.theory != OB_THEORY_CHOPPY,
              "--follow needs --theory choppy, the only one that displaces the water sideways");
    return read_focus(plan, error);
}

bool ob_probe_plan_needs_sea(const ob_probe_plan *plan)
{
    return plan->source == OB_FROM_TILES && plan->params->waves == OB_WAVES_FFT;
}

void ob_probe_plan_apply(const ob_probe_plan *plan, ob_instrument_setup *setup)
{
    setup->params = plan->params;
    setup->hull = plan->has_hull ? &plan->hull : NULL;
    setup->design = plan->design;
    setup->stream = plan->design.theory == OB_THEORY_STREAM ? &plan->stream : NULL;
    setup->period = plan->params->loop_period > 0 ? plan->params->loop_period : plan->period;
}
