/* The findings and remarks of all cascades, as text, JSON and JUnit. */
#include "commands/check/job.h"

/* "cascades 0, 2", from a bit each. */
static dg_text name_cascades(const check_job *job, unsigned cascades)
{
    dg_text list = {""};
    for (int c = 0; c < job->cascades.count; c++)
        if (cascades >> c & 1)
            dg_append(&list, ", ", dg_format("%d", job->cascades.indices[c]).text);
    return dg_format("cascade%s %s", cascades & (cascades - 1) ? "s" : "", list.text);
}

/* " of" the cascades that have this very finding, or nothing. */
static dg_text places_of(const check_job *job, const dg_finding *finding)
{
    unsigned having = 0;
    for (int c = 0; c < job->cascades.count; c++)
        for (int i = 0; i < job->results[c].finding_count; i++) {
            const dg_finding *other = &job->results[c].findings[i];
            having |=
                (unsigned)(other->fault == finding->fault && other->channels == finding->channels &&
                           other->is_accepted == finding->is_accepted &&
                           strcmp(other->detail.text, finding->detail.text) == 0)
                << c;
        }
    return job->cascades.count > 1 && having ? dg_format(" of %s", name_cascades(job, having).text)
                                             : (dg_text){""};
}

static bool is_listed(const json_t *list, const json_t *entry)
{
    bool has = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        bool is_same = true;
        for (const char *const *key = (const char *const[]){"id", "detail", "channels", NULL}; *key;
             key++)
            is_same &= json_equal(json_object_get(json_array_get(list, i), *key),
                                  json_object_get(entry, *key));
        has |= is_same;
    }
    return has;
}

/* What several cascades have is printed once, with the largest share. */
static void report_finding(const check_job *job, int cascade, const dg_finding *finding,
                           json_t *list)
{
    cli_report *report = job->call->report;
    const ob_fault_info *fault = &ob_faults[finding->fault];
    const bool is_joint = cascade == job->cascades.count;
    json_t *channels = json_array();
    dg_text names = dg_format("%s", is_joint ? "the cascades" : "");
    for (int c = 0; !is_joint && c < job->cascades.inputs[cascade].channel_count; c++) {
        if (!(finding->channels >> c & 1))
            continue;
        const char *name = job->cascades.inputs[cascade].channels[c].name;
        dg_append(&names, ", ", name);
        json_array_append_new(channels, json_string(name));
    }
    json_t *entry =
        json_pack("{ss ss so ss sf so}", "id", fault->id, "detail", finding->detail.text,
                  "channels", channels, "remedy", fault->remedy, "share", finding->share, "cascade",
                  is_joint ? json_null() : json_integer(job->cascades.indices[cascade]));
    if (isfinite(finding->value))
        json_object_set_new(entry, "value", json_real(finding->value));
    if (*finding->option.text)
        json_object_set_new(entry, "option", json_string(finding->option.text));
    cli_report_test(
        report, "check",
        dg_format("%s in %s%s", fault->id, names.text, check_place(job, cascade).text).text,
        finding->is_accepted ? CLI_SKIPPED : CLI_FAILED, finding->detail.text);
    if (!is_listed(list, entry)) {
        cli_report_line(report, "\n%s%s in %s%s: %s.", finding->is_accepted ? "accepted: " : "",
                        fault->id, names.text, places_of(job, finding).text, finding->detail.text);
        cli_report_line(report, "  Share of the variance: %.2g.", finding->share);
        cli_report_line(report, "  Fix: %s.", fault->remedy);
        if (*finding->option.text)
            cli_report_line(report, "  If it is meant, declare it with %s", finding->option.text);
    }
    json_array_append_new(list, entry);
}

/* Merges the results' sorted lists. Among equal shares those of all cascades together go first. */
static json_t *report_findings(const check_job *job, bool accepted)
{
    json_t *list = json_array();
    int next[OB_MAX_LAYERS + 1] = {0};
    for (;;) {
        int best = -1;
        for (int turn = 0; turn <= job->cascades.count; turn++) {
            const int i = turn ? turn - 1 : job->cascades.count;
            if (next[i] < job->results[i].finding_count &&
                (best < 0 || job->results[i].findings[next[i]].share >
                                 job->results[best].findings[next[best]].share))
                best = i;
        }
        if (best < 0)
            return list;
        const dg_finding *finding = &job->results[best].findings[next[best]++];
        if (finding->is_accepted == accepted)
            report_finding(job, best, finding, list);
    }
}

static bool has_remark(const dg_remarks *remarks, const char *line)
{
    bool has = false;
    for (int i = 0; i < remarks->count; i++)
        has |= strcmp(remarks->lines[i].text, line) == 0;
    return has;
}

/* A line is given once, with the cascades that have it unless all do. */
static json_t *report_remarks(const check_job *job, bool are_notes)
{
    json_t *list = json_array();
    const int count = job->cascades.count;
    for (int c = 0; c <= count; c++) {
        const dg_remarks *remarks =
            are_notes ? &job->results[c].notes : &job->results[c].undecidable;
        for (int i = 0; i < remarks->count; i++) {
            const char *text = remarks->lines[i].text;
            unsigned having = 0;
            for (int k = 0; c < count && k < count; k++)
                having |=
                    (unsigned)has_remark(
                        are_notes ? &job->results[k].notes : &job->results[k].undecidable, text)
                    << k;
            if (having & ((1U << c) - 1))
                continue;
            const dg_text line =
                having == 0 || having == (1U << count) - 1
                    ? remarks->lines[i]
                    : dg_format("in %s, %s", name_cascades(job, having).text, text);
            cli_report_line(job->call->report, "%s%s: %s", json_array_size(list) ? "" : "\n",
                            are_notes ? "note" : "undecidable", line.text);
            json_array_append_new(list, json_string(line.text));
        }
    }
    return list;
}

void check_report_findings(const check_job *job)
{
    json_t *root = cli_report_json(job->call->report);
    json_object_set_new(root, "faults", report_findings(job, false));
    json_object_set_new(root, "accepted", report_findings(job, true));
    json_object_set_new(root, "notes", report_remarks(job, true));
    json_object_set_new(root, "undecidable", report_remarks(job, false));
}
