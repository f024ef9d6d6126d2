#include "cli/arguments.h"

#include "core/memory.h"
#include "core/text.h"
#include "params/fields.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 256 };

typedef struct {
    const cli_command *command;
    const ob_warnings *warnings;
    cli_arguments *arguments;
    char **next;
    int scenario_option_count, given_count;
    ob_setting given[MAX_OPTIONS]; /* each option once, with its last value */
} parser;

static const ob_option *find_option(const parser *in, const char *spelling, const cli_group **group)
{
    const cli_groups *all = &in->arguments->groups;
    for (*group = all->groups; *group < all->groups + all->count; (*group)++)
        for (const ob_option *option = (*group)->options; option->name; option++)
            if (spelling[1] == '-'
                    ? strcmp(spelling + 2, option->name) == 0
                    : option->letter && spelling[1] == option->letter && !spelling[2])
                return option;
    return NULL;
}

static ob_status unknown_option(const parser *in, const char *spelling, ob_error *error)
{
    const cli_groups *all = &in->arguments->groups;
    ob_suggestion suggestion = {.word = spelling + strspn(spelling, "-")};
    for (int i = 0; i < all->count; i++)
        for (const ob_option *option = all->groups[i].options; option->name; option++)
            ob_suggestion_offer(&suggestion, option->name);
    if (suggestion.nearest)
        ob_error_set(error, "did you mean --%s?", suggestion.nearest);
    else if (in->command->model)
        ob_error_set(error, "see ocean-bench %s --model %s --help", in->command->name,
                     in->command->model);
    else
        ob_error_set(error, "see ocean-bench %s --help", in->command->name);
    ob_error_prefix(error, "unknown option %s for %s; ", spelling, in->command->name);
    return OB_BAD_INPUT;
}

static int given_index(const parser *in, const ob_option *option)
{
    int index = 0;
    while (index < in->given_count && in->given[index].name != option->name)
        index++;
    return index;
}

static void note_given(parser *in, const ob_option *option, const char *value)
{
    const int index = given_index(in, option);
    const char *earlier = in->given[index].value;
    if (!earlier)
        in->given_count++;
    else if (option->kind != OB_OPTION_TEXTS && strcmp(earlier, value) != 0)
        ob_warn(in->warnings, "--%s is given twice; %s replaces %s", option->name, value, earlier);
    in->given[index] = (ob_setting){option->name, value};
}

static ob_status find_value(parser *in, const ob_option *option, const char *equals,
                            const char **value, ob_error *error)
{
    if (option->kind == OB_OPTION_FLAG) {
        *value = "";
        return equals ? OB_FAIL(error, OB_BAD_INPUT, "--%s takes no value; give it alone",
                                option->name)
                      : OB_OK;
    }
    /* One dash may start a value: a negative number, or standard output. */
    if (!equals && (!*in->next || strncmp(*in->next, "--", 2) == 0))
        return OB_FAIL(error, OB_BAD_INPUT, "--%s needs a value: %s", option->name, option->help);
    *value = equals ? equals + 1 : *in->next++;
    return OB_OK;
}

/* Keeps the list for the command, and leaves its first wind in `*value` for the scenario. */
static ob_status take_winds(parser *in, const ob_option *wind, const char **value, ob_error *error)
{
    ob_option list = *wind;
    list.kind = OB_OPTION_REALS;
    list.offset = 0;
    ob_real_list *winds = &in->arguments->shared.call.winds;
    const ob_status status = ob_option_parse(&list, *value, winds, error);
    if (status != OB_OK)
        ob_error_prefix(error, "--wind: ");
    in->arguments->first_wind = ob_number_format(winds->values[0]);
    *value = in->arguments->first_wind.text;
    return status;
}

/* Further points may follow one --gauge or --at. No option, preset or likely file looks so. */
static bool is_point(const char *word)
{
    return word && strchr(word, ',') && !word[strspn(word, "0123456789+-.,eE")];
}

static ob_status take_option(parser *in, const char *word, ob_error *error)
{
    char spelling[80];
    snprintf(spelling, sizeof spelling, "%.*s", (int)strcspn(word, "="), word);
    const cli_group *group = NULL;
    const ob_option *option = find_option(in, spelling, &group);
    if (!option)
        return unknown_option(in, spelling, error);
    const char *value = NULL;
    OB_TRY(find_value(in, option, strchr(word, '='), &value, error));
    note_given(in, option, value);
    if ((in->command->groups & CLI_WINDS) && strcmp(option->name, "wind") == 0)
        OB_TRY(take_winds(in, option, &value, error));
    if (group->is_scenario) {
        in->arguments->scenario_options[in->scenario_option_count++] =
            (ob_setting){option->name, value};
        return OB_OK;
    }
    ob_status status = ob_option_parse(option, value, group->settings, error);
    while (status == OB_OK && option->kind == OB_OPTION_TEXTS && is_point(*in->next))
        status = ob_option_parse(option, *in->next++, group->settings, error);
    if (status != OB_OK)
        ob_error_prefix(error, "--%s: ", option->name);
    return status;
}

static ob_status take_positional(parser *in, const char *word, ob_error *error)
{
    ob_text_list *list = &in->arguments->shared.call.arguments;
    if ((in->command->groups & CLI_SCENARIO) && !in->arguments->scenario_source)
        in->arguments->scenario_source = word;
    else if (list->count < in->command->max_arguments && list->count < OB_MAX_TEXTS)
        list->values[list->count++] = word;
    else
        return OB_FAIL(error, OB_BAD_INPUT,
                       "'%s' is one argument too many; write lists with commas and no spaces, and "
                       "see ocean-bench %s --help",
                       word, in->command->name);
    return OB_OK;
}

static ob_status recall_options(parser *in, ob_error *error)
{
    const char *source = in->arguments->scenario_source, *name = NULL;
    json_t *given = json_object(), *recalled = in->arguments->recalled = json_object(),
           *value = NULL;
    for (int i = 0; i < in->given_count; i++)
        json_object_set_new(given, in->given[i].name, ob_json_text(in->given[i].value));
    const ob_status status = in->command->recall(source, given, recalled, error);
    json_decref(given);
    OB_TRY(status);
    json_object_foreach (recalled, name, value) {
        char spelling[80];
        snprintf(spelling, sizeof spelling, "--%s", name);
        const cli_group *group = NULL;
        const ob_option *option = find_option(in, spelling, &group);
        if (option && given_index(in, option) == in->given_count &&
            ob_option_parse(option, json_string_value(value), group->settings, error) != OB_OK) {
            ob_error_prefix(error, "%s: attribute %s: ", source, name);
            return OB_BAD_INPUT;
        }
    }
    return OB_OK;
}

static ob_status check_complete(const parser *in, ob_error *error)
{
    const cli_command *command = in->command;
    const cli_call *call = &in->arguments->shared.call;
    if (call->arguments.count < command->min_arguments)
        return OB_FAIL(error, OB_BAD_INPUT, "%s needs %s, as in: %s", command->name,
                       command->arguments, command->example);
    const cli_groups *all = &in->arguments->groups;
    for (int i = 0; i < all->count; i++)
        for (const ob_option *option = all->groups[i].options; option->name; option++)
            if (option->required && given_index(in, option) == in->given_count)
                return OB_FAIL(error, OB_BAD_INPUT, "%s needs --%s, as in: %s", command->name,
                               option->name, command->example);
    if (call->plans.count > 1 && !(command->groups & CLI_LISTS))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--plan: this command takes one value; lists are for verify and sweep");
    return OB_OK;
}

static ob_status prepare(const cli_command *command, char **words, cli_arguments *arguments,
                         ob_error *error)
{
    *arguments = (cli_arguments){.shared = cli_shared_default(command)};
    size_t word_count = 0;
    while (words[word_count])
        word_count++;
    OB_TRY(OB_ALLOCATE(arguments->scenario_options, word_count + 1, error));
    arguments->settings = cli_settings_create(command, error);
    if (!arguments->settings)
        return OB_NO_MEMORY;
    arguments->groups = cli_groups_of(command, arguments->settings, &arguments->shared, NULL);
    const char *device = getenv("OCEAN_DEVICE");
    if (device && *device)
        arguments->shared.call.device.choice = device;
    return OB_OK;
}

ob_status cli_arguments_parse(const cli_command *command, char **words, const ob_warnings *warnings,
                              cli_arguments *arguments, ob_error *error)
{
    OB_TRY(prepare(command, words, arguments, error));
    parser in = {.command = command, .warnings = warnings, .arguments = arguments, .next = words};
    bool options_ended = false;
    while (*in.next) {
        const char *word = *in.next++;
        if (options_ended || word[0] != '-' || !word[1])
            OB_TRY(take_positional(&in, word, error));
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            OB_TRY(take_option(&in, word, error));
    }
    if (command->recall && arguments->scenario_source)
        OB_TRY(recall_options(&in, error));
    cli_call *call = &arguments->shared.call;
    arguments->shared.paths.words = words;
    call->settings = arguments->settings;
    call->common_settings = cli_common_settings(command, arguments->settings);
    call->scenario_source = arguments->scenario_source;
    call->warnings = warnings;
    call->run.plan = (ob_plan)call->plans.values[0];
    call->run.left_out = ob_fields_left_out(&arguments->shared.fields);
    return check_complete(&in, error);
}

void cli_arguments_release(cli_arguments *arguments)
{
    free(arguments->settings);
    free(arguments->scenario_options);
    json_decref(arguments->recalled);
}
