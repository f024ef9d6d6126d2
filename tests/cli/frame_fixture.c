/* The program's frame around commands that show what they were given. */
#include "cli/command.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *label, *output;
    int rows, status;
    bool fail, fail_test, wait;
    ob_text_list points;
} settings;

static const ob_option options[] = {
    {OB_OPTION("label", TEXT, settings, label), .help = "a text for every report"},
    {OB_OPTION("output", OUTPUT, settings, output), .letter = 'o', .help = "a file"},
    {OB_OPTION("rows", INT, settings, rows), .max = 1e9, .help = "rows of the table"},
    {OB_OPTION("status", INT, settings, status), .max = OB_WRITE_FAILED, .help = "to end with"},
    {OB_OPTION("fail", FLAG, settings, fail), .help = "do not pass"},
    {OB_OPTION("fail-test", FLAG, settings, fail_test), .help = "report a failed test case"},
    {OB_OPTION("wait", FLAG, settings, wait), .help = "wait for a signal"},
    {OB_OPTION("at", TEXTS, settings, points), .help = "a point"},
    {0},
};

static const settings defaults = {.label = "sea", .rows = 2};

static void put_texts(json_t *root, const char *key, const ob_text_list *list)
{
    json_t *array = json_array();
    for (int i = 0; i < list->count; i++)
        json_array_append_new(array, ob_json_text(list->values[i]));
    json_object_set_new(root, key, array);
}

static ob_status put_call(const cli_call *call, json_t *root, ob_error *error)
{
    put_texts(root, "at", &((const settings *)call->settings)->points);
    put_texts(root, "arguments", &call->arguments);
    json_object_set_new(root, "infinity", ob_json_number(INFINITY));
    json_object_set_new(root, "run",
                        json_pack("{si ss ss so si}", "plans", call->plans.count, "plan",
                                  ob_plan_names[call->run.plan], "precision",
                                  ob_precision_names[call->run.precision], "device",
                                  ob_json_text(call->device.choice), "max_work_group",
                                  call->device.max_work_group));
    if (!call->scenario)
        return OB_OK;
    char *ini = NULL;
    OB_TRY(ob_scenario_to_ini(call->scenario, &ini, error));
    json_object_set_new(root, "ini", ob_json_text(ini));
    free(ini);
    return OB_OK;
}

static ob_status write_table(cli_report *report, const settings *own, ob_error *error)
{
    static const cli_column columns[] = {
        {"label", "label", true}, {"row", "row", false}, {"third", "third", false},
        {NULL, "blank", false},   {"note", NULL, true},  {0},
    };
    cli_table_begin(report, columns);
    for (int row = 0; row < own->rows; row++) {
        OB_TRY(cli_report_check(report, error));
        cli_report_progress(report, "rows", row, own->rows);
        cli_cell_text(report, "%s", own->label);
        cli_cell_integer(report, -1000LL * row);
        cli_cell_number(report, "%.2f", row / 3.0);
        cli_cell_empty(report);
        cli_cell_text(report, "ok");
    }
    cli_table_end(report);
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    static const ob_device_info device = {.name = "Paper", .platform = "Desk", .driver = "1.0"};
    const settings *own = call->settings;
    cli_report_device(call->report, &device);
    if (own->wait)
        pause();
    OB_TRY(put_call(call, cli_report_json(call->report), error));
    OB_TRY(write_table(call->report, own, error));
    cli_report_test(call->report, "fixture", own->label, own->fail_test ? CLI_FAILED : CLI_PASSED,
                    own->label);
    cli_report_test(call->report, "fixture", "left out", CLI_SKIPPED, NULL);
    *pass = !own->fail;
    return OB_FAIL(error, (ob_status)own->status, "as asked");
}

#define FIXTURE(command_name)                                                                      \
    .name = (command_name), .summary = "Show what was given",                                      \
    .example = "ocean-bench " command_name " --rows 3", .options = options, .defaults = &defaults, \
    .settings_size = sizeof defaults, .run = run

enum { GROUPS = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_CSV | CLI_JUNIT };

int main(int argc, char **argv)
{
    static const ob_setting times[] = {{"time", "0,1.5,100"}, {0}};
    static const cli_command single = {FIXTURE("single"), .groups = GROUPS};
    static const cli_command lists = {FIXTURE("lists"), .groups = GROUPS | CLI_LISTS,
                                      .scenario_defaults = times};
    static const cli_command pair = {FIXTURE("pair"), .arguments = "OLD NEW", .min_arguments = 2,
                                     .max_arguments = 2};
    static const cli_command *const commands[] = {&single, &lists, &pair, NULL};
    return cli_main(&(cli_program){.commands = commands}, argc, argv);
}
