#include "commands/probe/job.h"
#include "core/memory.h"
#include "io/components_file.h"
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
    {OPTION("write-components", OUTPUT, write_components),
     .help = "write the sea's waves to this .Comp or CSV file"},
    {0},
};

static const ob_option cheap_options[] = {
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

const cli_option_table probe_option_tables[] = {
    {"Theory and probes", ob_theory_options, offsetof(probe_settings, probes)},
    {NULL, ob_probe_options, offsetof(probe_settings, probes)},
    {"Cheap models", cheap_options, 0},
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
    for (size_t i = 0; i < list.count && status == OB_OK; i++) {
        const double *at = list.xyz[i];
        job->sites[i].probe = (ob_probe){at[0], at[1], at[2], job->chosen->probes.follow};
    }
    job->setup.sites = job->sites;
    job->setup.site_count = list.count;
    free(list.xyz);
    return status;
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
    const char *written = job->chosen->write_components;
    OB_TRY(ob_probe_plan_read(&job->chosen->probes, &job->call->scenario->sea,
                              duration_of(&job->call->scenario->time), job->call->warnings,
                              &job->plan, error));
    OB_TRY(read_sites(job, error));
    read_cheap_models(job);
    probe_advise_on_options(job);
    if (job->plan.design.theory == OB_THEORY_STREAM && (written || job->cheap_count > 0))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the harmonics of --theory stream are no free waves; leave out %s",
                       written ? "--write-components" : "the cheap models");
    if (written && job->plan.params->loop_period > 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--write-components: a loop moves the frequencies and keeps the "
                       "wavelengths, which a list cannot say; set --loop-period none");
    return written ? ob_components_file_check(written, error) : OB_OK;
}
