/* A JSON object of options, and "frames": [{"time": 1.5, "files": ["a.exr", "b.exr"]}, ...]. */
#include "commands/check/job.h"
#include "core/number.h"
#include "scenario/source.h"

#include <unistd.h>

/* Paths start from the manifest's folder. A part after a + is one only if no file has the + in its
 * name. */
static json_t *beside(const char *manifest, const char *path, bool may_be_joined)
{
    const char *slash = strrchr(manifest, '/');
    const int folder = slash && *path != '/' ? (int)(slash + 1 - manifest) : 0;
    json_t *whole = json_sprintf("%.*s%s", folder, manifest, path);
    const char *plus = may_be_joined && whole && access(json_string_value(whole), F_OK) != 0
                           ? strchr(path, '+')
                           : NULL;
    json_t *joined =
        plus ? json_sprintf("%.*s%.*s", folder, manifest, (int)(plus - path), path) : NULL;
    for (; plus && joined; plus = strchr(plus + 1, '+')) {
        json_t *before = joined;
        joined = json_sprintf("%s+%.*s%.*s", json_string_value(before),
                              slash && plus[1] != '/' ? (int)(slash + 1 - manifest) : 0, manifest,
                              (int)strcspn(plus + 1, "+"), plus + 1);
        json_decref(before);
    }
    if (joined)
        json_decref(whole);
    return joined ? joined : whole;
}

/* Gives the text of a new string, which lasts as long as the job. */
static ob_status keep(check_job *job, json_t *string, const char **text, ob_error *error)
{
    *text = json_string_value(string);
    return json_array_append_new(job->manifest, string) == 0
               ? OB_OK
               : OB_FAIL(
                     error, OB_BAD_INPUT,
                     "give a text, a number or a list of them, in a folder whose name is UTF-8");
}

/* A list becomes its items between commas. */
static json_t *as_text(const json_t *value)
{
    json_t *text = json_string("");
    for (size_t i = 0; text && i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        json_t *before = text;
        text = json_is_string(item) || json_is_number(item)
                   ? json_sprintf("%s%s%s", json_string_value(before), i ? "," : "",
                                  json_is_string(item)
                                      ? json_string_value(item)
                                      : ob_number_format(json_number_value(item)).text)
                   : NULL;
        json_decref(before);
    }
    return text;
}

static ob_status take_option(check_job *job, const char *name, const json_t *value, ob_error *error)
{
    const ob_option *option = ob_option_find(job->call->command->options, name);
    char *settings = (char *)&job->chosen;
    for (const cli_option_table *table = job->call->command->tables; !option && table->options;
         table++)
        if ((option = ob_option_find(table->options, name)))
            settings += table->offset;
    if (!option || option->kind == OB_OPTION_OUTPUT || option->kind == OB_OPTION_TIMES ||
        strcmp(name, "manifest") == 0)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "a manifest takes \"frames\", and check's options but for --time and the outputs");
    if (ob_option_is_set(option, settings) && option->kind != OB_OPTION_TEXTS)
        return OB_OK;
    if (option->kind == OB_OPTION_FLAG)
        return !json_is_boolean(value) ? OB_FAIL(error, OB_BAD_INPUT, "give true or false")
               : json_is_true(value)   ? ob_option_parse(option, "", settings, error)
                                       : OB_OK;
    const char *text;
    OB_TRY(keep(job, as_text(value), &text, error));
    if (option->kind == OB_OPTION_INPUT ||
        (strcmp(name, "scenario") == 0 && !ob_preset_exists(text)))
        OB_TRY(keep(job, beside(job->chosen.manifest, text, false), &text, error));
    return ob_option_parse(option, text, settings, error);
}

static ob_status take_frames(check_job *job, const json_t *frames, ob_error *error)
{
    json_t *times = json_array();
    json_array_append_new(job->manifest, times);
    for (size_t f = 0; f < json_array_size(frames); f++) {
        json_t *time = NULL, *files = NULL;
        const bool is_read = json_unpack(json_array_get(frames, f), "{so so !}", "time", &time,
                                         "files", &files) == 0;
        const size_t count = json_array_size(files);
        if (!is_read || !json_is_number(time) || count == 0 ||
            count * f != (size_t)job->sources.count || count * (f + 1) > OB_MAX_TEXTS)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "frame %zu needs just a \"time\" in seconds and a list of \"files\" as "
                           "long as the other frames', with up to %d files in all",
                           f, OB_MAX_TEXTS);
        json_array_append(times, time);
        for (size_t i = 0; i < count; i++) {
            const char *path = json_string_value(json_array_get(files, i));
            OB_TRY(keep(job, path ? beside(job->chosen.manifest, path, true) : NULL,
                        &job->sources.values[job->sources.count++], error));
        }
    }
    const char *text;
    OB_TRY(keep(job, as_text(times), &text, error));
    return job->sources.count
               ? ob_times_parse(text, &job->chosen.time, error)
               : OB_FAIL(error, OB_BAD_INPUT,
                         "give a list such as [{\"time\": 0, \"files\": [\"a.exr\"]}]");
}

ob_status check_read_manifest(check_job *job, ob_error *error)
{
    if (job->sources.count || job->chosen.time.count)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--manifest lists the files and their times; leave out FILE and --time");
    json_t *root, *value;
    OB_TRY(ob_json_load(job->chosen.manifest, &root, error));
    job->manifest = json_pack("[o]", root);
    const char *name = "frames";
    ob_status status = take_frames(job, json_object_get(root, name), error);
    for (void *entry = json_object_iter(root); entry && status == OB_OK;
         entry = json_object_iter_next(root, entry)) {
        name = json_object_iter_key(entry);
        value = json_object_iter_value(entry);
        status = strcmp(name, "frames") == 0 ? OB_OK : take_option(job, name, value, error);
    }
    if (status != OB_OK)
        ob_error_prefix(error, "%s: \"%s\": ", job->chosen.manifest, name);
    return status;
}
