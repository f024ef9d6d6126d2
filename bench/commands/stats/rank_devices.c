#include "cli/ranks.h"
#include "commands/stats/parts.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    uLong task; /* a checksum */
    cli_rank rank;
    ob_device_info device;
} rank_task;

static uLong add_reals(uLong sum, const double *values, int count)
{
    return count ? crc32_z(sum, (const Bytef *)values, (size_t)count * sizeof *values) : sum;
}

/* A file of one name may hold another spectrum on another node. */
static uLong add_table(uLong sum, const ob_spectrum_table *table)
{
    const int directions = table->direction_count;
    sum = add_reals(sum, table->frequency, table->frequency_count);
    sum = add_reals(sum, table->direction, directions);
    return add_reals(sum, table->density, table->frequency_count * (directions ? directions : 1));
}

static ob_status sum_task(const cli_call *call, int members, uLong *sum, ob_error *error)
{
    char *scenario = json_dumps(json_object_get(cli_report_json(call->report), "scenario"), 0);
    if (!scenario)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    *sum = crc32_z((uLong)members, (const Bytef *)scenario, strlen(scenario));
    free(scenario);
    *sum = crc32_z(*sum, (const Bytef *)&call->run, sizeof call->run);
    *sum = add_reals(*sum, call->winds.values, call->winds.count);
    const ob_sea_params *sea = &call->scenario->sea;
    for (int i = 0; i < sea->system_count; i++)
        if (sea->systems[i].table)
            *sum = add_table(*sum, sea->systems[i].table);
    return OB_OK;
}

static ob_status compare_ranks(const rank_task *tasks, int count, const ob_warnings *warnings,
                               ob_error *error)
{
    const ob_device_info *first = &tasks->device;
    const rank_task *odd = NULL;
    for (const rank_task *each = tasks; each < tasks + count; each++) {
        if (each->task != tasks->task)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "rank %d on %s has another sea or other options; give every rank the "
                           "same command line and the same files",
                           each->rank.index, each->rank.node);
        fprintf(stderr, "ocean-bench: rank %d on %s takes device %d: %s\n", each->rank.index,
                each->rank.node, each->device.index, each->device.name);
        if (strcmp(each->device.name, first->name) != 0 ||
            strcmp(each->device.driver, first->driver) != 0)
            odd = each;
    }
    if (odd)
        ob_warn(warnings,
                "rank %d has %s with driver %s, unlike rank 0, so the last bits depend on the "
                "number of ranks: choose one kind with --device",
                odd->rank.index, odd->device.name, odd->device.driver);
    return OB_OK;
}

ob_status stats_match_ranks(const cli_call *call, const ob_device_info *device, int members,
                            const double *options, int option_count, const ob_warnings *warnings,
                            ob_error *error)
{
    rank_task own = {.rank = *cli_ranks_own(), .device = *device}, *all = NULL;
    if (own.rank.count == 1)
        return OB_OK;
    const int gathered = own.rank.index == 0 ? own.rank.count : 0;
    OB_TRY(sum_task(call, members, &own.task, error));
    own.task = add_reals(own.task, options, option_count);
    OB_TRY(OB_ALLOCATE(all, gathered, error));
    cli_ranks_gather(&own, sizeof own, all);
    const ob_status status = compare_ranks(all, gathered, members ? warnings : NULL, error);
    free(all);
    return status;
}
