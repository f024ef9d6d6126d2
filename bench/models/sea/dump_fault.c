#include "models/sea/dump_fault.h"

#include "core/memory.h"
#include "models/sea/hooks.h"

#include <math.h>
#include <stdlib.h>

/* Below this a change is of the order of fp32 tolerances. */
static const double least_visible_change = 1e-5;

ob_status dump_fault_choose(const char *id, int n, dump_fault *fault, ob_error *error)
{
    const char *ids[OB_FAULT_COUNT + 1] = {0};
    for (int i = 0; i < OB_FAULT_COUNT; i++)
        ids[i] = ob_faults[i].id;
    ob_int_list chosen = {0};
    OB_TRY(sea_parse_names("fault", id, ids, &chosen, error));
    if (chosen.count != 1)
        return OB_FAIL(error, OB_BAD_INPUT, "--fault: a dump holds one fault; name one");
    if (chosen.values[0] == OB_FAULT_REPEATED_EDGE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--fault: a dump has N samples a side, so it cannot hold repeated-edge; "
                       "choose another");
    *fault = (dump_fault){.id = chosen.values[0]};
    return ob_host_require(ref_frame_bytes(n) + faulty_port_bytes(n) + 5 * sizeof(double) * n * n,
                           error);
}

void dump_fault_release(dump_fault *fault)
{
    faulty_port_destroy(&fault->port);
    free(fault->planes);
}

static double change_of(const double *faulty, const double *clean, double rest_value, size_t count)
{
    double change = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        change += (faulty[i] - clean[i]) * (faulty[i] - clean[i]);
        size += (clean[i] - rest_value) * (clean[i] - rest_value);
    }
    return isnan(change) ? INFINITY : change > 0 ? sqrt(change / size) : 0;
}

ob_status dump_fault_compute(dump_fault *fault, const ob_sea_params *params, faulty_frame frame,
                             ob_field field, const void **samples, ob_error *error)
{
    const size_t count = (size_t)params->n * params->n;
    if (!fault->planes) {
        OB_TRY(faulty_port_create(params, &fault->port, error));
        OB_TRY(OB_ALLOCATE(fault->planes, 2 * count, error));
    }
    OB_TRY(faulty_port_field(fault->port, &frame, field, fault->planes, error));
    frame.fault = OB_FAULT_COUNT;
    OB_TRY(faulty_port_field(fault->port, &frame, field, fault->planes + count, error));
    fault->change = fmax(fault->change, change_of(fault->planes, fault->planes + count,
                                                  ob_fields[field].rest_value, count));
    *samples = fault->planes;
    return OB_OK;
}

void dump_fault_summarise(const dump_fault *fault, const cli_call *call)
{
    const ob_fault_info *info = &ob_faults[fault->id];
    cli_report_line(call->report, "Fault:  %s: %s (rel_l2 up to %.2g)", info->id, info->symptom,
                    fault->change);
    json_object_set_new(cli_report_json(call->report), "fault", json_string(info->id));
    if (fault->change < least_visible_change)
        ob_warn(call->warnings,
                "--fault %s changes these fields by only %.1g of their rms, so a gate may pass "
                "them; write more fields, or a later time such as --time 3600",
                info->id, fault->change);
}
