#include "cli/junit.h"

#include <stdlib.h>
#include <string.h>

bool cli_junit_add(json_t *tests, const char *class_name, const char *name, cli_verdict verdict,
                   const char *message)
{
    json_t *test = json_pack("{so so si so}", "classname", ob_json_text(class_name), "name",
                             ob_json_text(name), "verdict", (int)verdict, "message",
                             ob_json_text(message ? message : ""));
    return json_array_append_new(tests, test) == 0;
}

static cli_verdict verdict_of(const json_t *test)
{
    return (cli_verdict)json_integer_value(json_object_get(test, "verdict"));
}

static const char *text_of(const json_t *test, const char *key)
{
    return json_string_value(json_object_get(test, key));
}

static void write_escaped(const char *text, FILE *stream)
{
    for (const char *c = text; *c; c++) {
        if (strchr("<>&\"\t\n\r", *c))
            fprintf(stream, "&#%d;", *c);
        else if ((unsigned char)*c < ' ') /* XML has no way to hold these */
            fprintf(stream, "\\x%02x", *c);
        else
            fputc(*c, stream);
    }
}

/* How many words this one starts, if it is a report's option; else 0. */
static int report_words(const char *word)
{
    static const char *const options[] = {"--json", "--csv", "--junit"};
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (strlen(options[i]) == length && strncmp(word, options[i], length) == 0)
            return word[length] ? 1 : 2;
    return 0;
}

/* A JSON string, or NULL when out of memory. */
static json_t *describe_run(char *const *words)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    for (int skipped = 0, shown = 0; *words; words++) {
        skipped = skipped > 1 ? 1 : report_words(*words);
        if (!skipped)
            fprintf(stream, "%s%s", shown++ ? " " : "", *words);
    }
    json_t *run = fclose(stream) == 0 ? ob_json_text(text) : NULL;
    free(text);
    return run;
}

/* How many cases so far have had this one's name, itself included; 0 when out of memory. */
static json_int_t count_name(json_t *seen, const json_t *test)
{
    json_t *key = json_sprintf("%s\n%s", text_of(test, "classname"), text_of(test, "name"));
    const char *name = json_string_value(key);
    const json_int_t count = json_integer_value(json_object_get(seen, name)) + 1;
    const bool is_kept = json_object_set_new(seen, name, json_integer(count)) == 0;
    json_decref(key);
    return is_kept ? count : 0;
}

static void write_test(const json_t *test, json_int_t repeat, const char *command, const char *run,
                       FILE *stream)
{
    const char *message = text_of(test, "message");
    fputs("    <testcase classname=\"", stream);
    write_escaped(text_of(test, "classname"), stream);
    fputs("\" name=\"", stream);
    write_escaped(text_of(test, "name"), stream);
    if (repeat > 1)
        fprintf(stream, " #%" JSON_INTEGER_FORMAT, repeat);
    fputs(*run ? " [" : "", stream);
    write_escaped(run, stream);
    fputs(*run ? "]\">" : "\">", stream);
    if (verdict_of(test) == CLI_SKIPPED) {
        fputs("<skipped message=\"", stream);
        write_escaped(message, stream);
        fputs("\"/>", stream);
    } else if (verdict_of(test) == CLI_FAILED) {
        /* Some servers show only the attribute, and others only the body. */
        fputs("<failure message=\"", stream);
        write_escaped(message, stream);
        fputs("\">", stream);
        write_escaped(*message ? message : text_of(test, "name"), stream);
        fprintf(stream, "\nFrom: ocean-bench %s ", command);
        write_escaped(run, stream);
        fputs("</failure>", stream);
    } else if (*message) {
        fputs("<system-out>", stream);
        write_escaped(message, stream);
        fputs("</system-out>", stream);
    }
    fputs("</testcase>\n", stream);
}

bool cli_junit_write(const json_t *tests, const char *command, char *const *words, FILE *stream)
{
    size_t failed = 0, skipped = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        failed += verdict_of(json_array_get(tests, i)) == CLI_FAILED;
        skipped += verdict_of(json_array_get(tests, i)) == CLI_SKIPPED;
    }
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"ocean-bench %s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n",
            command, json_array_size(tests), failed, skipped);
    json_t *run = describe_run(words), *seen = json_object();
    bool is_whole = run && seen;
    for (size_t i = 0; is_whole && i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        const json_int_t repeat = count_name(seen, test);
        write_test(test, repeat, command, json_string_value(run), stream);
        is_whole = repeat > 0;
    }
    fputs("  </testsuite>\n</testsuites>\n", stream);
    json_decref(run);
    json_decref(seen);
    return is_whole;
}
