/* The files of an export. Each shader stands alone, since many engines have no #include. */
#include "commands/export/export.h"
#include "core/memory.h"
#include "core/number.h"
#include "io/atomic_file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INCLUDES = 32 };

ob_status export_compose(ob_staged_folder *folder, const char *name, export_composer *compose,
                         const void *context, ob_error *error)
{
    ob_path staged;
    ob_atomic_file *file = NULL;
    OB_TRY(ob_staged_folder_add(folder, name, &staged, error));
    OB_TRY(ob_atomic_file_begin(staged.text, &file, error));
    compose(context, ob_atomic_file_stream(file));
    return ob_atomic_file_commit(&file, error);
}

typedef struct {
    const void *bytes;
    size_t size;
} contents;

static void print_contents(const void *context, FILE *stream)
{
    const contents *given = context;
    fwrite(given->bytes, 1, given->size, stream);
}

ob_status export_write(ob_staged_folder *folder, const char *name, const void *bytes, size_t size,
                       ob_error *error)
{
    return export_compose(folder, name, print_contents, &(contents){bytes, size}, error);
}

ob_path export_file_name(const export_language *language, const char *source)
{
    const char *stage = language->ending ? strstr(source, ".comp") : NULL;
    ob_path name;
    snprintf(name.text, sizeof name.text, "%.*s%s",
             (int)(stage ? (size_t)(stage - source) : strlen(source)), source,
             language->ending ? language->ending : "");
    return name;
}

typedef struct {
    const export_job *job;
    const json_t *defines;
    FILE *stream;
    int n, points; /* of the transforms */
    const char *included[MOST_INCLUDES];
    int count;
} joiner;

static const char *source_text(const export_language *language, const char *name, size_t length)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%.*s", language->folder, (int)length, name);
    return ob_embedded_text(ob_shader_files, path);
}

/* The end of a WGSL loop over a transform's points, from its text; 0 for any other loop. */
static int loop_end(const joiner *j, const char *text)
{
    int last_radix = j->n;
    while (last_radix > j->points)
        last_radix /= j->points;
    const struct {
        const char *text;
        int value;
    } ends[] = {{"POINTS;", j->points},
                {"POINTS / 2;", j->points / 2},
                {"LAST_RADIX;", last_radix},
                {"BUTTERFLIES;", j->points / last_radix}};
    for (int i = 0; i < OB_COUNT(ends); i++)
        if (strncmp(text, ends[i].text, strlen(ends[i].text)) == 0)
            return ends[i].value;
    return 0;
}

/* Prints a line, or each turn of such a loop if one starts there. Returns the length it used. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the loops are nested
static size_t print_unrolled(const joiner *j, const char *line)
{
    const size_t length = strcspn(line, "\n");
    const int indent = (int)strspn(line, " ");
    char name = 0, first = 0, closing[32];
    int matched = 0;
    sscanf(line + indent, "for (var %c = %cu; %*c < %n", &name, &first, &matched);
    const int end = matched > 0 ? loop_end(j, line + indent + matched) : 0;
    if (end == 0) {
        fprintf(j->stream, "%.*s\n", (int)length, line);
        return length;
    }
    snprintf(closing, sizeof closing, "\n%*s}", indent, "");
    const char *last = strstr(line, closing) + strlen(closing);
    for (int i = first - '0'; i < end; i++) {
        fprintf(j->stream, "%*s{ let %c = %du;\n", indent, "", name, i);
        for (const char *inner = line + length + 1; inner < last;)
            inner += print_unrolled(j, inner) + 1;
    }
    return (size_t)(last - line);
}

/* The length of what a conditional line takes out, itself included; 0 for any other line. */
static size_t conditional_length(const joiner *j, const char *line)
{
    char name[32];
    const char *last = line;
    if (!j->job->language->lacks_preprocessor || *line != '#')
        return 0;
    if (sscanf(line, "#if %31s", name) == 1 &&
        json_number_value(json_object_get(j->defines, name)) == 0)
        last = strstr(line, "#else");
    else if (strncmp(line, "#else", strlen("#else")) == 0)
        last = strstr(line, "#endif");
    return (size_t)(strchrnul(last, '\n') - line);
}

// NOLINTNEXTLINE(misc-no-recursion): no file goes in twice
static void print_joined(joiner *j, const char *text)
{
    static const char directive[] = "#include \"";
    for (int i = 0; i < j->count; i++)
        if (j->included[i] == text)
            return;
    if (j->count == MOST_INCLUDES)
        return;
    j->included[j->count++] = text;
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        const char *name =
            strncmp(text, directive, strlen(directive)) ? NULL : text + strlen(directive);
        const char *inner = name ? source_text(j->job->language, name, strcspn(name, "\"")) : NULL;
        if (inner) {
            fputc('\n', j->stream);
            print_joined(j, inner);
        } else if (!(length = conditional_length(j, text))) {
            length = print_unrolled(j, text);
        }
    }
}

static void print_specialised(const export_job *job, const char *text, const json_t *defines,
                              FILE *stream)
{
    if (strncmp(text, "#version", strlen("#version")) == 0) {
        const size_t length = strcspn(text, "\n") + 1;
        fwrite(text, 1, length, stream);
        text += length;
    }
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach ((json_t *)defines, name, value)
        fprintf(stream, job->language->define_format, name,
                ob_number_format(json_number_value(value)).text);
    fputc('\n', stream);
    const int points = (int)json_number_value(json_object_get(defines, "RADIX"));
    print_joined(&(joiner){job, defines, stream, job->scenario->sea.n, points, .count = 0}, text);
}

ob_status export_shader(const export_job *job, const char *source, const json_t *defines,
                        ob_error *error)
{
    const export_language *language = job->language;
    char *text = NULL, *translated = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream)
        print_specialised(job, source_text(language, source, strlen(source)), defines, stream);
    ob_status status =
        stream && fclose(stream) == 0 ? OB_OK : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    if (status == OB_OK && language->translate)
        status = language->translate(source, text, &translated, error);
    const char *written = translated ? translated : text;
    if (status == OB_OK)
        status = export_write(job->folder, export_file_name(language, source).text, written,
                              strlen(written), error);
    free(text);
    free(translated);
    return status;
}

static void print_members(const json_t *container, FILE *stream)
{
    const bool is_object = json_is_object(container);
    void *member = json_object_iter((json_t *)container);
    fputc(is_object ? '{' : '[', stream);
    for (size_t i = 0; is_object ? member != NULL : i < json_array_size(container); i++) {
        fprintf(stream, "%s\n    ", i ? "," : "");
        if (is_object)
            fprintf(stream, "\"%s\": ", json_object_iter_key(member));
        json_dumpf(is_object ? json_object_iter_value(member) : json_array_get(container, i),
                   stream, JSON_ENCODE_ANY);
        member = json_object_iter_next((json_t *)container, member);
    }
    fprintf(stream, "\n  %c", is_object ? '}' : ']');
}

void export_print_description(const void *description, FILE *stream)
{
    const char *key = NULL, *before = "{";
    const json_t *value = NULL;
    json_object_foreach ((json_t *)description, key, value) {
        fprintf(stream, "%s\n  \"%s\": ", before, key);
        if (json_is_object(value) || json_is_array(value))
            print_members(value, stream);
        else
            json_dumpf(value, stream, JSON_ENCODE_ANY);
        before = ",";
    }
    fputs("\n}\n", stream);
}
