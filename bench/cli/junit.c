#include "cli/junit.h"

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

static void write_escaped(const json_t *test, const char *key, FILE *stream)
{
    for (const char *c = json_string_value(json_object_get(test, key)); *c; c++) {
        if (strchr("<>&\"\t\n\r", *c))
            fprintf(stream, "&#%d;", *c);
        else if ((unsigned char)*c < ' ') /* XML has no way to hold these */
            fprintf(stream, "\\x%02x", *c);
        else
            fputc(*c, stream);
    }
}

static void write_attribute(const json_t *test, const char *key, FILE *stream)
{
    fprintf(stream, " %s=\"", key);
    write_escaped(test, key, stream);
    fputc('"', stream);
}

static void write_test(const json_t *test, FILE *stream)
{
    fputs("    <testcase", stream);
    write_attribute(test, "classname", stream);
    write_attribute(test, "name", stream);
    fputc('>', stream);
    if (verdict_of(test) != CLI_PASSED) {
        fputs(verdict_of(test) == CLI_FAILED ? "<failure" : "<skipped", stream);
        write_attribute(test, "message", stream);
        fputs("/>", stream);
    } else if (json_string_length(json_object_get(test, "message")) > 0) {
        fputs("<system-out>", stream);
        write_escaped(test, "message", stream);
        fputs("</system-out>", stream);
    }
    fputs("</testcase>\n", stream);
}

void cli_junit_write(const json_t *tests, const char *command, FILE *stream)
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
    for (size_t i = 0; i < json_array_size(tests); i++)
        write_test(json_array_get(tests, i), stream);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
