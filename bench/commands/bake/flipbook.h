/* What the files of the `bake` command share. docs/guide/bake.md describes the folder. */
#ifndef OB_BENCH_COMMANDS_BAKE_FLIPBOOK_H
#define OB_BENCH_COMMANDS_BAKE_FLIPBOOK_H

#include "cli/command.h"
#include "io/staged_folder.h"
#include "params/surface.h"
#include "sea/sea.h"

enum { BAKE_EXR, BAKE_PNG };
enum { BAKE_DISPLACEMENT, BAKE_NORMAL, BAKE_FOAM, BAKE_MAP_COUNT };
enum { BAKE_MAX_CHANNELS = 3 };

/* Users' names for the formats and the maps, ending in NULL. */
extern const char *const bake_format_names[], *const bake_map_names[];

typedef struct {
    const char *output;
    int frames, format, up;
    ob_int_list maps;
    bool is_atlas;
    int columns, gutter; /* negative unless given */
    ob_foam_params foam;
} bake_settings;

/* A file holds columns x rows cells, each a frame with a gutter round it. */
typedef struct {
    const cli_call *call;
    const bake_settings *chosen;
    const ob_sea_params *params; /* of one tile */
    int columns, rows, gutter;
    ob_device *device;
    ob_sea *sea;
    ob_staged_folder *folder;
} flipbook;

static inline int flipbook_cell_side(const flipbook *book)
{
    return book->params->n + 2 * book->gutter;
}

/* What bake_write_map() holds at most. */
size_t bake_host_bytes(const flipbook *book);

/* Writes every frame of one map, and adds how to read it to the object `described`. */
ob_status bake_write_map(const flipbook *book, int map, json_t *described, ob_error *error);

#endif
