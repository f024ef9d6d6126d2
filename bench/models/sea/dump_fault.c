#include "models/sea/dump_fault.h"

#include "cli/interrupt.h"
#include "core/memory.h"
#include "models/sea/faulty_port.h"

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
    OB_TRY(dump_parse_names("fault", id, ids, &chosen, error));
    if (chosen.count != 1)
        return OB_FAIL(error, OB_BAD_INPUT, "--fault: a dump holds one fault; name one");
    *fault = (dump_fault){.id = chosen.values[0]};
    return ob_host_require(
        dump_host_bytes(n, true) + faulty_port_bytes(n) + 2 * sizeof(double) * n * n, error);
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

/* `planes` has room for two. */
static ob_status write_frames(const dump_source *source, faulty_port *port, faulty_frame clean,
                              double *planes, ob_error *error)
{
    const ob_scenario *scenario = source->call->scenario;
    const size_t count = (size_t)scenario->sea.n * scenario->sea.n;
    for (int frame = 0; frame < scenario->time.count; frame++) {
        clean.ticks = ob_times_tick(&scenario->time, frame);
        faulty_frame faulty = clean;
        faulty.fault = source->fault->id;
        const ob_h5_span span = {((size_t)frame * scenario->sea.cascades + clean.cascade) * count,
                                 count};
        for (ob_field field = 0; field < OB_FIELD_COUNT; field++) {
            if (!source->fields[field])
                continue;
            const ob_field_info *info = &ob_fields[field];
            OB_TRY(dump_interrupt_check(error));
            faulty_port_field(port, &faulty, field, planes);
            faulty_port_field(port, &clean, field, planes + count);
            source->fault->change = fmax(
                source->fault->change, change_of(planes, planes + count, info->rest_value, count));
            OB_TRY(ob_h5_write(source->writer, info->name, span, OB_H5_FLOAT64, planes, error));
        }
    }
    return OB_OK;
}

ob_status dump_fault_write(const dump_source *source, int cascade, const double complex *h0,
                           ob_error *error)
{
    const ob_sea_params *params = &source->call->scenario->sea;
    if (cascade == 0)
        ob_h5_put_text(source->writer, NULL, "fault", ob_faults[source->fault->id].id);
    faulty_port *port = NULL;
    double *planes = NULL;
    ob_status status = faulty_port_create(params, &port, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(planes, (size_t)2 * params->n * params->n, error);
    if (status == OB_OK)
        status = write_frames(source, port, (faulty_frame){OB_FAULT_COUNT, cascade, h0, 0}, planes,
                              error);
    free(planes);
    faulty_port_destroy(&port);
    return status;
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
