#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/help.h"
#include "cli/models.h"
#include "cli/ranks.h"
#include "cli/threads.h"
#include "cli/warnings.h"
#include "core/file_guard.h"
#include "core/text.h"
#include "io/staged_folder.h"
#include "scenario/dump/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_PASSED, EXIT_NOT_PASSED, EXIT_BAD_INPUT, EXIT_CANNOT_RUN };

static ob_status run_and_report(const cli_command *command, cli_arguments *arguments, bool *pass,
                                ob_error *error)
{
    cli_shared *shared = &arguments->shared;
    cli_call *call = &shared->call;
    const bool is_silent = cli_ranks_own()->index > 0;
    OB_TRY(cli_report_open(call->report, command->name, is_silent ? NULL : &shared->paths, error));
    if (call->scenario)
        json_object_set_new(cli_report_json(call->report), "scenario",
                            ob_scenario_to_json(call->scenario));
    if (command->model)
        json_object_set_new(cli_report_json(call->report), "model", json_string(command->model));
    OB_TRY(command->run(call, pass, error));
    OB_TRY(cli_warnings_report(call->warnings, cli_is_strict(&arguments->groups), call->report,
                               error));
    return cli_report_finish(call->report, pass, error);
}

static bool has_long_crested_file(const ob_scenario *scenario)
{
    for (int i = 0; i < scenario->sea.system_count; i++)
        if (scenario->systems[i].measured && scenario->systems[i].measured->is_long_crested)
            return true;
    return false;
}

/* Release the arguments and the scenario even after a failure. */
static ob_status prepare_call(const cli_command *command, char **words, const ob_warnings *warned,
                              cli_arguments *arguments, ob_scenario **scenario, ob_error *error)
{
    OB_TRY(cli_arguments_parse(command, words, warned, arguments, error));
    if (!(command->groups & CLI_SCENARIO))
        return OB_OK;
    ob_path implied = {""};
    if (!arguments->scenario_source && command->implied_scenario)
        OB_TRY(command->implied_scenario(&arguments->shared.call, &implied, error));
    ob_scenario_request request = {
        .source = *implied.text ? implied.text : arguments->scenario_source,
        .defaults = command->scenario_defaults,
        .options = arguments->scenario_options,
        .allow_lists = command->groups & CLI_LISTS,
        .allow_long_crested = command->groups & CLI_LONG_CRESTED,
    };
    OB_TRY(ob_dump_load_scenario(&request, warned, scenario, error));
    arguments->shared.call.scenario = *scenario;
    if (has_long_crested_file(*scenario) && command->needs_grid &&
        command->needs_grid(&arguments->shared.call)) {
        request.allow_long_crested = false;
        ob_scenario_destroy(scenario);
        OB_TRY(ob_dump_load_scenario(&request, warned, scenario, error));
        arguments->shared.call.scenario = *scenario;
    }
    return OB_OK;
}

static ob_status run_command(const cli_program *program, const cli_command *command, char **words,
                             const ob_warnings *warnings, bool *pass, ob_error *error)
{
    OB_TRY(cli_ranks_start(command->name, command->groups & CLI_RANKS, warnings, error));
    cli_arguments arguments;
    cli_report report = {0};
    ob_scenario *scenario = NULL;
    ob_status status = prepare_call(command, words, warnings, &arguments, &scenario, error);
    arguments.shared.call.program = program;
    arguments.shared.call.report = &report;
    arguments.shared.call.device.turn = cli_ranks_own()->index_on_node;
    if (status == OB_OK && cli_ranks_own()->index == 0)
        status = cli_outputs_check(&arguments, error);
    cli_ranks_defer_to_first_failure(status != OB_OK);
    *pass = false;
    if (status == OB_OK)
        status = run_and_report(command, &arguments, pass, error);
    cli_report_close(&report);
    ob_scenario_destroy(&scenario);
    cli_arguments_release(&arguments);
    return status;
}

static ob_status find_command(const cli_command *const *commands, const char *name,
                              const cli_command **command, ob_error *error)
{
    ob_suggestion suggestion = {.word = name};
    for (; *commands; commands++) {
        *command = *commands;
        if (strcmp((*command)->name, name) == 0)
            return OB_OK;
        ob_suggestion_offer(&suggestion, (*command)->name);
    }
    if (suggestion.nearest)
        return OB_FAIL(error, OB_BAD_INPUT, "unknown command '%s'; did you mean %s?", name,
                       suggestion.nearest);
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "unknown command '%s'; the command comes first, and ocean-bench --help lists them", name);
}

static bool has_option(char **words, const char *option)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, option) == 0)
            return true;
    return false;
}

static ob_status dispatch(const cli_program *program, char **words, bool *pass, ob_error *error)
{
    if (has_option(words, "--version")) {
        puts("ocean-bench " OB_VERSION);
        return OB_OK;
    }
    if (strcmp(words[0], "--man-page") == 0)
        return cli_man_page(program, error);
    if (strcmp(words[0], "--bash-completion") == 0)
        return cli_bash_completion(program, error);
    const bool help_command = strcmp(words[0], "help") == 0;
    const bool wants_help = help_command || has_option(words, "--help") || has_option(words, "-h");
    words += help_command;
    if (wants_help && (!words[0] || words[0][0] == '-')) {
        cli_help_program(program->commands, stdout);
        return OB_OK;
    }
    const cli_command *command = NULL;
    OB_TRY(find_command(program->commands, words[0], &command, error));
    cli_command chosen;
    OB_TRY(cli_choose_model(program, words + 1, command, &chosen, error));
    if (wants_help)
        return cli_help_command(program, command, &chosen, error);
    const ob_warnings warnings = cli_warnings_create();
    const ob_status status = run_command(program, &chosen, words + 1, &warnings, pass, error);
    cli_warnings_destroy(&warnings);
    return status;
}

ob_status cli_call_within(const cli_call *outer, const char *name, const char *model,
                          const char *words,
                          ob_status (*work)(const cli_call *call, void *context, ob_error *error),
                          void *context, ob_error *error)
{
    char text[1024], *list[sizeof text / 2 + 1], *rest = NULL;
    snprintf(text, sizeof text, "--model %s %s", model, words);
    for (int i = 0; (list[i] = strtok_r(i == 0 ? text : NULL, " ", &rest)); i++)
        continue;
    const cli_command *named = NULL;
    cli_command command;
    OB_TRY(find_command(outer->program->commands, name, &named, error));
    OB_TRY(cli_choose_model(outer->program, list, named, &command, error));
    cli_arguments arguments;
    ob_scenario *scenario = NULL;
    ob_status status = prepare_call(&command, list, NULL, &arguments, &scenario, error);
    arguments.shared.call.program = outer->program;
    arguments.shared.call.report = outer->report;
    if (status == OB_OK)
        status = work(&arguments.shared.call, context, error);
    ob_scenario_destroy(&scenario);
    cli_arguments_release(&arguments);
    return status;
}

/* Otherwise an output file could take a closed stream's number, and receive its text. Writes to a
 * stream that is opened for reading still fail. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

static int fail(ob_status status, ob_error *error)
{
    const cli_rank *rank = cli_ranks_own();
    if (rank->count > 1)
        ob_error_prefix(error, "rank %d on %s: ", rank->index, rank->node);
    cli_print_diagnostic("error", error->message);
    const int code = status == OB_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_CANNOT_RUN;
    cli_ranks_abort(code);
    return code;
}

static bool is_running;

/* Nothing of ours calls exit(). LLVM does, inside a driver, when it cannot write a kernel. */
static void report_early_exit(void)
{
    if (!is_running)
        return;
    ob_atomic_file_remove_temporaries();
    ob_staged_folder_abandon();
    fflush(stdout);
    cli_print_diagnostic(
        "error", "the OpenCL driver or another library ended the program, so nothing more was "
                 "written. A driver does that when the disk under its kernel cache is full: "
                 "free some space, or set XDG_CACHE_HOME (or POCL_CACHE_DIR) to another folder");
    _exit(EXIT_CANNOT_RUN);
}

int cli_main(const cli_program *program, int argc, char **argv)
{
    cli_threads_limit_spinning(argv);
    fill_closed_streams();
    ob_file_guard_start();
    cli_watch_json_memory();
    ob_atomic_file_handle_signals();
    if (argc < 2) {
        cli_help_program(program->commands, stderr);
        return EXIT_BAD_INPUT;
    }
    ob_error error = {""};
    bool pass = true;
    atexit(report_early_exit);
    is_running = true;
    ob_status status = dispatch(program, argv + 1, &pass, &error);
    is_running = false;
    if (status == OB_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status =
            OB_FAIL(&error, OB_WRITE_FAILED, "cannot write standard output: %s", strerror(errno));
    if (status != OB_OK)
        return fail(status, &error);
    cli_ranks_leave();
    return pass ? EXIT_PASSED : EXIT_NOT_PASSED;
}
