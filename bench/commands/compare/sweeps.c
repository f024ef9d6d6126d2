/* `compare` for two sweep results: counts and errors always, times where they are comparable. */
#include "commands/compare/kinds.h"
#include "commands/compare/saved_sweep.h"
#include "core/memory.h"
#include "params/fields.h"

#include <math.h>
#include <string.h>

/* A doubt fails only under --strict. */
typedef enum { FINE, DOUBT, REGRESSION, OUTCOME_COUNT } outcome;

typedef struct {
    outcome outcome;
    const char *verdict;
    char reason[160];
} finding;

typedef struct {
    const cli_call *call;
    saved_sweep old, new;
    bool same_device;
    int counts[OUTCOME_COUNT], compared;
    int times_decided, times_undecided;
    double worst_undecided; /* the largest change among the ambiguous, in %, or NAN */
} comparison;

static const cli_column columns[] = {
    {"case", "case", true},
    {"old dispatches", "old_dispatches", false},
    {"new", "new_dispatches", false},
    {"old us", "old_us", false},
    {"new us", "new_us", false},
    {"change %", "change_percent", false},
    {"verdict", "verdict", true},
    {"reason", "reason", true},
    {0},
};

static double change_percent(const saved_case *old, const saved_case *new)
{
    return 100 * (samples_median(&new->times.frames) / samples_median(&old->times.frames) - 1);
}

static finding judge_time(comparison *both, const saved_case *old, const saved_case *new)
{
    const bool has_time[] = {old->times.frames.count > 0, new->times.frames.count > 0};
    if (!has_time[0] && !has_time[1])
        return (finding){FINE, "untimed", ""};
    both->times_undecided += !both->same_device || has_time[0] != has_time[1];
    if (!both->same_device)
        return (finding){DOUBT, "untimed", "times left out: the devices differ"};
    if (has_time[0] != has_time[1])
        return (finding){DOUBT, "untimed", "times left out: only one sweep has them"};
    const double threshold = ((const compare_settings *)both->call->settings)->threshold;
    const speed_verdict verdict = speed_judge(&old->times, &new->times, threshold / 100);
    both->times_decided += verdict != SPEED_AMBIGUOUS;
    if (verdict == SPEED_AMBIGUOUS) {
        both->times_undecided++;
        both->worst_undecided = fmax(both->worst_undecided, change_percent(old, new));
    }
    finding found = {FINE, speed_verdict_names[verdict], ""};
    if (verdict == SPEED_SLOWER || verdict == SPEED_AMBIGUOUS) {
        found.outcome = verdict == SPEED_SLOWER ? REGRESSION : DOUBT;
        snprintf(found.reason, sizeof found.reason,
                 verdict == SPEED_SLOWER ? "by more than %g %%" : "too noisy to tell within %g %%",
                 threshold);
    }
    return found;
}

static finding judge(comparison *both, const saved_case *old, const saved_case *new)
{
    if (!new)
        return (finding){REGRESSION, "missing", "only OLD has this case"};
    if (new->is_skipped)
        return (finding){DOUBT, "skipped", "NEW did not run it"};
    finding found = {REGRESSION, "wrong", "it failed verification"};
    if (!(new->rel_l2 <= new->rel_l2_limit))
        snprintf(found.reason, sizeof found.reason, "rel_l2 %.2e is beyond the tolerance of %.1e",
                 new->rel_l2, new->rel_l2_limit);
    if (!new->is_verified || !(new->rel_l2 <= new->rel_l2_limit))
        return found;
    if (!old)
        return (finding){DOUBT, "new", "only NEW has this case"};
    if (old->is_skipped)
        return (finding){DOUBT, "skipped", "OLD did not run it"};
    if (old->scenario && !json_equal(old->scenario, new->scenario))
        return (finding){DOUBT, "different", "NEW ran it with other settings"};
    if (new->judged && old->judged & ~new->judged) {
        found.verdict = "missing";
        snprintf(found.reason, sizeof found.reason, "only OLD's pipeline stores %s",
                 ob_fields_format(old->judged & ~new->judged).text);
        return found;
    }
    both->compared++;
    if (old->times.dispatches > 0 &&
        (new->times.dispatches > old->times.dispatches || new->times.dispatches <= 0))
        return (finding){REGRESSION, "more-dispatches",
                         "a frame takes more dispatches than it did, or they went uncounted"};
    found = judge_time(both, old, new);
    if (found.outcome != REGRESSION && new->has_claim && old->rel_l2_limit < new->rel_l2_limit) {
        found = (finding){DOUBT, "different", ""};
        snprintf(found.reason, sizeof found.reason, "its tolerance grew from %.1e to %.1e",
                 old->rel_l2_limit, new->rel_l2_limit);
    }
    return found;
}

static void report_case(comparison *both, const saved_case *old, const saved_case *new)
{
    cli_report *report = both->call->report;
    const finding found = judge(both, old, new);
    const bool fails =
        found.outcome == REGRESSION ||
        (found.outcome == DOUBT && ((const compare_settings *)both->call->settings)->strict);
    const saved_case *sides[] = {old, new}, *either = old ? old : new;
    double dispatches[2], us[2];
    for (int i = 0; i < 2; i++) {
        dispatches[i] =
            sides[i] && sides[i]->times.dispatches ? (double)sides[i]->times.dispatches : NAN;
        us[i] = sides[i] && both->same_device ? samples_median(&sides[i]->times.frames) : NAN;
    }
    both->counts[found.outcome]++;

    const double cells[] = {dispatches[0], dispatches[1], us[0], us[1], 100 * (us[1] / us[0] - 1)};
    cli_cell_text(report, "%s", either->name);
    for (int i = 0; i < OB_COUNT(cells); i++)
        cli_cell_optional(report, i < 2 ? "%.0f" : "%.1f", cells[i]);
    cli_cell_text(report, "%s", found.verdict);
    cli_cell_text(report, "%s", found.reason);

    char message[256];
    snprintf(message, sizeof message, "%s: %s", found.verdict, found.reason);
    cli_report_test(report, "compare", either->name,
                    fails                    ? CLI_FAILED
                    : found.outcome == DOUBT ? CLI_SKIPPED
                                             : CLI_PASSED,
                    found.outcome == FINE ? NULL : message);
    json_t *object = json_copy(either->key);
    json_object_update_new(object,
                           json_pack("{s:s, s:s, s:b, s:o, s:o}", "verdict", found.verdict,
                                     "reason", found.reason, "pass", !fails, "old_us",
                                     ob_json_number(us[0]), "new_us", ob_json_number(us[1])));
    json_array_append_new(json_object_get(cli_report_json(report), "cases"), object);
}

/* The tiles in use end where the most cascades do, so only those in both lists count. */
static bool same_tiles(const json_t *old, const json_t *new)
{
    for (size_t i = 0; i < json_array_size(old) && i < json_array_size(new); i++)
        if (!json_equal(json_array_get(old, i), json_array_get(new, i)))
            return false;
    return true;
}

/* The keys that list the cases are judged case by case instead. */
static bool note_other_scenario(const comparison *both)
{
    static const char listing[] = " n cascades bands waves wave-count ";
    json_t *old = json_object_get(both->old.root, "scenario");
    const json_t *new = json_object_get(both->new.root, "scenario");
    bool differs = !json_object_get(old, "systems") != !json_object_get(new, "systems");
    if (differs)
        ob_warn(both->call->warnings, "only one of the two sweeps ran with [system] sections");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (old, key, value) {
        char word[64];
        snprintf(word, sizeof word, " %s ", key);
        const json_t *other = json_object_get(new, key);
        if (strstr(listing, word) || !other ||
            (strcmp(key, "tiles") == 0 ? same_tiles(value, other) : json_equal(value, other)))
            continue;
        ob_warn(both->call->warnings, "the two sweeps ran with different values of %s", key);
        differs = true;
    }
    return differs;
}

/* Gives the JSON its keys, and the last line its ending. */
static void sum_up_times(const comparison *both, char *ending, size_t size)
{
    const bool only_undecided = both->times_undecided > 0 && both->times_decided == 0;
    json_object_update_new(cli_report_json(both->call->report),
                           json_pack("{si si sb}", "times_decided", both->times_decided,
                                     "times_undecided", both->times_undecided, "only_undecided",
                                     only_undecided));
    const int used =
        snprintf(ending, size, "%s",
                 only_undecided ? "; no time was decided, so this says nothing of speed" : "");
    if (both->worst_undecided > 0)
        snprintf(ending + used, size - used, "; an ambiguous time rose by %.0f %%",
                 both->worst_undecided);
}

static bool compare_cases(comparison *both)
{
    cli_report *report = both->call->report;
    both->same_device = strcmp(both->old.device, both->new.device) == 0;
    json_object_update_new(cli_report_json(report),
                           json_pack("{s:s, s:s, s:s, s:b, s:[]}", "kind", "sweeps", "old_device",
                                     both->old.device, "new_device", both->new.device,
                                     "same_device", both->same_device, "cases"));
    json_object_set(cli_report_json(report), "scenario",
                    json_object_get(both->new.root, "scenario"));
    if (both->same_device)
        cli_report_line(report, "Device: %s", both->new.device);
    else
        cli_report_line(report,
                        "Devices: %s, then %s. Counts and errors are compared; times are left out.",
                        both->old.device, both->new.device);
    const bool strict = ((const compare_settings *)both->call->settings)->strict;
    if (note_other_scenario(both)) {
        both->counts[DOUBT]++;
        cli_report_test(report, "compare", "scenario", strict ? CLI_FAILED : CLI_SKIPPED,
                        "the two sweeps ran different scenarios");
    }

    cli_table_begin(report, columns);
    for (const saved_case *old = both->old.cases; old < both->old.cases + both->old.count; old++)
        report_case(both, old, saved_sweep_find(&both->new, old));
    for (const saved_case *new = both->new.cases; new < both->new.cases + both->new.count; new ++)
        if (!saved_sweep_find(&both->old, new))
            report_case(both, NULL, new);
    cli_table_end(report);

    const bool pass =
        both->compared > 0 && both->counts[REGRESSION] == 0 && !(strict && both->counts[DOUBT] > 0);
    if (both->compared == 0)
        cli_report_test(report, "compare", "cases in common", CLI_FAILED,
                        "nothing could be compared");
    char times[160];
    sum_up_times(both, times, sizeof times);
    cli_report_line(report,
                    "%s: %d cases compared; %d regressions; %d ambiguous, skipped or left out%s%s",
                    pass ? "PASS" : "FAIL", both->compared, both->counts[REGRESSION],
                    both->counts[DOUBT], strict ? ", which --strict does not allow" : "", times);
    return pass;
}

ob_status compare_sweeps(const cli_call *call, bool *pass, ob_error *error)
{
    comparison both = {.call = call, .worst_undecided = NAN};
    ob_status status = saved_sweep_read(call->arguments.values[0], &both.old, error);
    if (status == OB_OK)
        status = saved_sweep_read(call->arguments.values[1], &both.new, error);
    if (status == OB_OK)
        *pass = compare_cases(&both);
    saved_sweep_destroy(&both.old);
    saved_sweep_destroy(&both.new);
    return status;
}
