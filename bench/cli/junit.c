/* Test cases as JUnit XML. */
#include "cli/report_files.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *class_name, *name, *message;
    int verdict;
} test_case;

static test_case test_at(const cli_report *report, size_t index)
{
    test_case test = {0};
    json_unpack(json_array_get(report->tests, index), "[ssis]", &test.class_name, &test.name,
                &test.verdict, &test.message);
    return test;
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

/* How many cases so far have had this one's name, itself included. */
static json_int_t count_name(json_t *seen, const test_case *test)
{
    json_t *key = json_sprintf("%s\n%s", test->class_name, test->name);
    const json_int_t count = json_integer_value(json_object_get(seen, json_string_value(key))) + 1;
    json_object_set_new(seen, json_string_value(key), json_integer(count));
    json_decref(key);
    return count;
}

static void write_test(const test_case *test, json_int_t repeat, const char *command,
                       const char *run, FILE *stream)
{
    const char *message = test->message;
    fputs("    <testcase classname=\"", stream);
    write_escaped(test->class_name, stream);
    fputs("\" name=\"", stream);
    write_escaped(test->name, stream);
    if (repeat > 1)
        fprintf(stream, " #%" JSON_INTEGER_FORMAT, repeat);
    fputs(*run ? " [" : "", stream);
    write_escaped(run, stream);
    fputs(*run ? "]\">" : "\">", stream);
    if (test->verdict == CLI_SKIPPED) {
        fputs("<skipped message=\"", stream);
        write_escaped(message, stream);
        fputs("\"/>", stream);
    } else if (test->verdict == CLI_FAILED) {
        /* Some servers show only the attribute, and others only the body. */
        fputs("<failure message=\"", stream);
        write_escaped(message, stream);
        fputs("\">", stream);
        write_escaped(*message ? message : test->name, stream);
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

void cli_junit_write(const cli_report *report)
{
    const size_t total = json_array_size(report->tests);
    size_t counts[CLI_SKIPPED + 1] = {0};
    for (size_t i = 0; i < total; i++)
        counts[test_at(report, i).verdict]++;
    FILE *stream = report->junit.stream;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"ocean-bench %s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n",
            report->command, total, counts[CLI_FAILED], counts[CLI_SKIPPED]);
    json_t *run = describe_run(report->words), *seen = json_object();
    cli_note_memory(run != NULL);
    for (size_t i = 0; run && i < total; i++) {
        const test_case test = test_at(report, i);
        write_test(&test, count_name(seen, &test), report->command, json_string_value(run), stream);
    }
    fputs("  </testsuite>\n</testsuites>\n", stream);
    json_decref(run);
    json_decref(seen);
}
