/* Warnings where a plan's theory or hull is outside its range. */
#include "sea/dispersion.h"
#include "sea/probe/plan.h"
#include "sea/probe/terms.h"

#define MOST_URSELL 26
#define MOST_SHORT_SHARE 0.1
#define LEAST_PAIRED_SHARE 0.5

/* From its crest to the next trough, a NewWave is at least so many crests high. */
#define FOCUS_HEIGHT 1.5

/* The highest wave of a period is up to this much longer than the linear one. */
#define LENGTHENING 1.2

static void advise_on_levels(const ob_probe_plan *plan, const ob_site *sites, size_t count,
                             const ob_warnings *warnings)
{
    const bool is_choppy = plan->design.theory == OB_THEORY_CHOPPY;
    size_t clamped = 0;
    for (size_t i = 0; i < count; i++)
        clamped += (is_choppy && sites[i].probe.z > 0) || sites[i].probe.z < -plan->params->depth;
    if (clamped > 0)
        ob_warn(warnings,
                "%zu of %zu levels are %sbelow the bed, and are read there instead; Z is negative "
                "below the surface",
                clamped, count, is_choppy ? "above still water or " : "");
}

static void advise_on_period(const ob_probe_plan *plan, const ob_warnings *warnings)
{
    const bool is_record = plan->source == OB_FROM_RECORD;
    if ((is_record || plan->source == OB_FROM_COMPONENTS) && plan->period > 0 &&
        plan->duration > plan->period * (1 + 1e-6))
        ob_warn(warnings, "the times span %g s, and the sea repeats after %g s: %s", plan->duration,
                plan->period, is_record ? "raise --record-length" : "the list holds no more");
}

/* At the mean frequency, as the moving water sees it. */
static double mean_wavelength(const ob_probe_plan *plan)
{
    double moment = 0;
    for (size_t i = 0; i < plan->waves.count; i++) {
        const ob_component *wave = &plan->waves.items[i];
        moment += pow(wave->amplitude, 2) / 2 * ob_sigma(&plan->design, wave);
    }
    return 2 * M_PI / ob_wavenumber(plan->params, moment / ob_components_variance(&plan->waves));
}

static void advise_on_theory(const ob_probe_plan *plan, const ob_warnings *warnings)
{
    const double depth = plan->params->depth, wavelength = mean_wavelength(plan);
    /* A storm's highest crest is about its Hs, so a higher focus stands for a higher sea. */
    const double crest = fabs(plan->focus.crest);
    const double ursell = fmax(plan->hs, crest) * wavelength * wavelength / pow(depth, 3);
    const double highest = ob_breaking_height(LENGTHENING * wavelength, depth);
    if (plan->design.theory == OB_THEORY_SECOND_ORDER && ursell > MOST_URSELL)
        ob_warn(warnings,
                "the Ursell number is %.3g, and above %d the second order overstates crests and "
                "raises false ones in the troughs: check the highest wave with --theory stream",
                ursell, MOST_URSELL);
    const double height = plan->source == OB_FROM_REGULAR ? plan->hs : FOCUS_HEIGHT * crest;
    if (height > highest)
        ob_warn(warnings,
                "a %s of %g m would break at this period and depth; --theory stream gives the "
                "limit",
                plan->has_focus ? "crest" : "wave", plan->has_focus ? crest : height);
}

static void advise_on_cutoff(const ob_probe_plan *plan, const ob_warnings *warnings)
{
    double paired = 0;
    for (size_t i = 0; i < plan->waves.count; i++)
        if (ob_is_paired(&plan->design, &plan->waves.items[i]))
            paired += pow(plan->waves.items[i].amplitude, 2) / 2;
    const double share = paired / ob_components_variance(&plan->waves);
    if (share < LEAST_PAIRED_SHARE)
        ob_warn(warnings,
                "the waves up to %.3g rad/s hold only %.0f %% of the variance, and the rest stay "
                "linear: raise --pair-cutoff, which is in rad/s",
                plan->design.cutoff, 100 * share);
}

static void advise_on_hull(const ob_probe_plan *plan, const ob_warnings *warnings)
{
    double shorter = 0;
    for (size_t i = 0; i < plan->waves.count; i++) {
        const ob_component *wave = &plan->waves.items[i];
        if (hypot(wave->kx, wave->ky) * plan->hull.length > 2 * M_PI)
            shorter += pow(wave->amplitude, 2) / 2;
    }
    const double share = shorter / ob_components_variance(&plan->waves);
    if (share > MOST_SHORT_SHARE)
        ob_warn(warnings,
                "waves shorter than the hull hold %.0f %% of the variance, and five points cannot "
                "average them out: use --hull-model waterplane",
                100 * share);
}

void ob_probe_plan_advise(const ob_probe_plan *plan, const ob_site *sites, size_t site_count,
                          const ob_warnings *warnings)
{
    advise_on_period(plan, warnings);
    advise_on_levels(plan, sites, site_count, warnings);
    if (ob_components_variance(&plan->waves) == 0 || plan->design.theory == OB_THEORY_STREAM)
        return;
    advise_on_theory(plan, warnings);
    if (plan->design.theory == OB_THEORY_SECOND_ORDER)
        advise_on_cutoff(plan, warnings);
    if (plan->has_hull && plan->hull.model == OB_HULL_FIVE_POINT)
        advise_on_hull(plan, warnings);
}
