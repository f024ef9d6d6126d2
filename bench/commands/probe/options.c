#include "commands/probe/job.h"
#include "core/memory.h"
#include "io/points_file.h"
#include "params/ranges.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define OPTION(name, kind, member) OB_OPTION(name, kind, probe_settings, member)

const ob_option probe_options[] = {
    {OPTION("at", TEXTS, at), .value_name = "X,Y[,Z]",
     .help = "a probe, in m east and north; Z is the level of velocity and pressure, negative "
             "below the surface"},
    {OPTION("points", INPUT, points), .help = "a CSV file of probes: x, y and perhaps z"},
    {OPTION("output", OUTPUT, output), .letter = 'o', .help = "write the series to this HDF5 file"},
    {OPTION("synthesis", CHOICE, synthesis), .choices = ob_synthesis_names,
     .help = "read the tiled sea, or draw waves 1/duration apart in frequency"},
    {OPTION("follow", FLAG, follow), .help = "buoys that ride the water, instead of fixed gauges"},
    {OPTION("hull", REALS, hull_size), .min = 0.01, .max = 1000, .units = "m",
     .value_name = "LENGTH,BEAM", .help = "a moored boat at each point, instead of a gauge"},
    {OPTION("heading", REAL, heading), OB_BEARING_RANGE,
     .help =
         "where the bow points, clockwise from north; else " OB_AS_TEXT(OB_DEFAULT_HULL_HEADING)},
    {OPTION("hull-damping", REAL, damping), .max = 60, .units = "s",
     .help = "the time constant of the hull's response; else " OB_AS_TEXT(OB_DEFAULT_HULL_DAMPING)},
    {OPTION("hull-step-hz", REAL, step_hz), .min = 0.1, .max = 1000,
     .help = "the least number of the hull's steps a second; else " OB_AS_TEXT(
         OB_DEFAULT_HULL_STEP_HZ)},
    {OPTION("cheap-models", FLAG, cheap_models),
     .help = "also measure the error of one usual model of each of the next four kinds"},
    {OPTION("strongest", INTS, strongest), .min = 1, .max = INT_MAX,
     .help = "a cheap model of so many of the strongest waves"},
    {OPTION("variance-target", REALS, variance_target), .min = 0.001, .max = 1,
     .help = "a cheap model of the fewest waves that hold this share of the variance"},
    {OPTION("shortest-wavelength", REALS, shortest_wavelength), OB_LENGTH_RANGE,
     .help = "a cheap model of the waves that are this long or longer"},
    {OPTION("coarse-cascades", INTS, coarse_cascades), .min = 1, .max = OB_MAX_CASCADES,
     .help = "a cheap model of the first so many cascades"},
    {OPTION("cheap-waves", OUTPUT, cheap_waves),
     .help = "write the cheap models' waves to this CSV file"},
    {0},
};

static ob_status gather_points(const probe_settings *chosen, ob_point_list *list, ob_error *error)
{
    for (int i = 0; i < chosen->at.count; i++) {
        const ob_status status = ob_points_parse(chosen->at.values[i], list, error);
        if (status != OB_OK) {
            ob_error_prefix(error, "--at: ");
            return status;
        }
    }
    if (chosen->points)
        OB_TRY(ob_points_file_read(chosen->points, list, error));
    if (list->count == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "there is no probe; give --at X,Y or --points FILE");
    return OB_OK;
}

static ob_status read_sites(probe_job *job, ob_error *error)
{
    ob_point_list list = {0};
    ob_status status = gather_points(job->chosen, &list, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(job->sites, list.count, error);
    const double depth = job->call->scenario->sea.depth;
    size_t clamped = 0;
    for (size_t i = 0; i < list.count && status == OB_OK; i++) {
        const double *at = list.xyz[i];
        job->sites[i].probe = (ob_probe){at[0], at[1], at[2], job->chosen->follow};
        clamped += at[2] > 0 || at[2] < -depth;
    }
    if (clamped > 0)
        ob_warn(job->call->warnings,
                "%zu of %zu levels are above still water or below the bed, and are read there "
                "instead; Z is negative below the surface",
                clamped, list.count);
    job->setup.sites = job->sites;
    job->setup.site_count = list.count;
    free(list.xyz);
    return status;
}

static double given_or(double given, double usual)
{
    return isnan(given) ? usual : given;
}

static ob_status read_hull(probe_job *job, ob_error *error)
{
    const probe_settings *chosen = job->chosen;
    job->fields = ob_probe_fields;
    job->field_count = OB_PROBE_FOLDED + 1;
    if (chosen->hull_size.count == 0) {
        if (isnan(chosen->heading) && isnan(chosen->damping) && isnan(chosen->step_hz))
            return OB_OK;
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--heading, --hull-damping and --hull-step-hz need --hull LENGTH,BEAM");
    }
    if (chosen->hull_size.count != 2)
        return OB_FAIL(error, OB_BAD_INPUT, "--hull: write LENGTH,BEAM in m, such as 8,3");
    if (chosen->follow)
        return OB_FAIL(error, OB_BAD_INPUT, "a hull is moored; give --hull or --follow, not both");
    const ob_hull_params usual = ob_hull_params_default();
    job->hull = (ob_hull_params){chosen->hull_size.values[0],
                                 chosen->hull_size.values[1],
                                 given_or(chosen->heading, usual.heading),
                                 given_or(chosen->damping, usual.damping),
                                 given_or(chosen->step_hz, usual.step_hz),
                                 usual.model};
    job->setup.hull = &job->hull;
    job->fields = ob_hull_fields;
    job->field_count = OB_HULL_FIELD_COUNT;
    return OB_OK;
}

static ob_real_list as_reals(const ob_int_list *list)
{
    ob_real_list reals = {.count = list->count};
    for (int i = 0; i < list->count; i++)
        reals.values[i] = list->values[i];
    return reals;
}

static void read_cheap_models(probe_job *job)
{
    const probe_settings *chosen = job->chosen;
    const struct {
        const char *option;
        ob_real_list limits;
        double usual;
    } kinds[CHEAP_KINDS] = {
        [OB_KEEP_STRONGEST] = {"strongest", as_reals(&chosen->strongest), OB_DEFAULT_STRONGEST},
        [OB_KEEP_VARIANCE] = {"variance-target", chosen->variance_target,
                              OB_DEFAULT_VARIANCE_TARGET},
        [OB_KEEP_WAVELENGTHS] = {"shortest-wavelength", chosen->shortest_wavelength,
                                 OB_DEFAULT_SHORTEST_WAVELENGTH},
        [OB_KEEP_CASCADES] = {"coarse-cascades", as_reals(&chosen->coarse_cascades), 1},
    };
    for (ob_keep keep = 0; keep <= OB_KEEP_CASCADES; keep++) {
        const ob_real_list *limits = &kinds[keep].limits;
        for (int i = 0; i < (limits->count ? limits->count : chosen->cheap_models); i++)
            job->cheap[job->cheap_count++] = (probe_cheap){
                .option = kinds[keep].option,
                .model = {keep, limits->count ? limits->values[i] : kinds[keep].usual}};
    }
}

static double duration_of(const ob_times *times)
{
    const int stride = times->is_range && times->count > 1 ? times->count - 1 : 1;
    double earliest = INFINITY, latest = -INFINITY;
    for (int i = 0; i < times->count; i += stride) {
        earliest = fmin(earliest, ob_times_seconds(times, i));
        latest = fmax(latest, ob_times_seconds(times, i));
    }
    return latest - earliest;
}

ob_status probe_read_options(probe_job *job, ob_error *error)
{
    OB_TRY(read_hull(job, error));
    OB_TRY(read_sites(job, error));
    read_cheap_models(job);
    job->duration = duration_of(&job->call->scenario->time);
    if (job->chosen->synthesis != OB_SYNTHESIS_RECORD)
        return OB_OK;
    if (job->duration == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--synthesis record needs a duration; give --time 0:10800:0.1 or the like");
    if (job->call->scenario->sea.waves != OB_WAVES_FFT)
        ob_warn(job->call->warnings, "waves has no effect with --synthesis record");
    return OB_OK;
}
