/* The parts of `export`. */
#pragma once

#include "core/embedded.h"
#include "pipeline/pipeline.h"
#include "scenario/scenario.h"

/* The files of shaders/. */
extern const ob_embedded_file ob_shader_files[];

typedef struct {
    const char *name;
    const char *folder;           /* of shaders/, with its sources and their pipeline.json */
    const char *const *samplings; /* the sources for vertex and fragment shaders; ends in NULL */
    const char *define_format;    /* of a line that gives a name its value */
    bool lacks_preprocessor;      /* so `export` settles each `#if NAME`, which may not nest */

    /* From the specialised source to what is written, and that file's ending; or both NULL. */
    ob_status (*translate)(const char *name, const char *source, char **translated,
                           ob_error *error);
    const char *ending;

    /* Writes whatever else the folder holds, scenario.ini included. */
    ob_status (*write_more)(const ob_scenario *scenario, ob_staged_folder *folder, ob_error *error);

    const char *notes; /* for the folder's page: how it binds, and where it has been run */
} export_language;

typedef struct {
    const export_language *language;
    const ob_scenario *scenario;
    bool is_fp16;
    unsigned fields;       /* a bit for each linear ob_field that is stored */
    ob_pipeline *pipeline; /* of the exported description */
    ob_staged_folder *folder;
} export_job;

enum { EXPORT_FP16, EXPORT_FP32 };

typedef struct {
    int language, storage, intermediate, up;
    ob_int_list fields;
    const char *output;
} export_choices;

/* description.c: fits the sources' description to the choices, and makes a new one for the folder.
 */
void export_specialise(json_t *description, const export_choices *chosen, unsigned fields);
json_t *export_description(const export_job *job, const ob_pipeline *source);

/* command.c */
ob_status export_scenario(const ob_scenario *scenario, ob_staged_folder *folder, ob_error *error);

/* web.c: the module, the page, the sea state and the reference's vectors. */
ob_status export_web_files(const ob_scenario *scenario, ob_staged_folder *folder, ob_error *error);

/* files.c */
ob_status export_write(ob_staged_folder *folder, const char *name, const void *bytes, size_t size,
                       ob_error *error);

/* Writes what `compose` prints. */
typedef void export_composer(const void *context, FILE *stream);
ob_status export_compose(ob_staged_folder *folder, const char *name, export_composer *compose,
                         const void *context, ob_error *error);

/* What the source of that name is called in the export. */
ob_path export_file_name(const export_language *language, const char *source);

/* Puts in the defines and the includes, and translates it. */
ob_status export_shader(const export_job *job, const char *source, const json_t *defines,
                        ob_error *error);

/* An export_composer of a JSON object, with a line for each resource and each pass. */
void export_print_description(const void *description, FILE *stream);

/* page.c: an export_composer of the job. */
void export_print_page(const void *job, FILE *stream);
