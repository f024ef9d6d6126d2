/* What there is to compare in two dumps of a model other than the sea: every variable of OLD,
 * within the tolerance that OLD states, and exactly where it states none. */
#include "commands/compare/pair.h"
#include "core/memory.h"
#include "scenario/dump/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond any file that this program writes. */
#define MOST_VALUES 1e13
enum { LONGEST_ROW = 100000, MOST_FRAMES = OB_MAX_TIMES };

typedef struct {
    dump_pair *pair;
    ob_status status;
    ob_error *error;
} survey;

static ob_status require_same_scenario(dump_pair *pair, ob_error *error)
{
    if (!ob_dump_has_model(pair->files[NEW]))
        return OB_FAIL(error, OB_BAD_INPUT, "only the second is of the open sea");
    char *model = NULL;
    OB_TRY(ob_h5_get_text(pair->files[NEW], NULL, "model", &model, error));
    ob_status status = ob_dump_require_text(pair->files[OLD], "model", model, error);
    free(model);
    OB_TRY(status);
    json_t *other = NULL;
    OB_TRY(ob_dump_get_object(pair->files[OLD], "scenario", &pair->scenario, error));
    status = ob_dump_get_object(pair->files[NEW], "scenario", &other, error);
    if (status == OB_OK)
        status = ob_dump_require_equal(pair->scenario, other, error);
    json_decref(other);
    return status;
}

static ob_status read_times(const ob_h5_reader *file, double **times, size_t *count,
                            ob_error *error)
{
    ob_h5_type type;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(file, "time", &type, &shape, error));
    if (shape.rank != 1 || shape.lengths[0] > MOST_FRAMES)
        return OB_FAIL(error, OB_BAD_INPUT, "time is no list of up to %d times", MOST_FRAMES);
    *count = shape.lengths[0];
    OB_TRY(OB_ALLOCATE(*times, *count, error));
    return ob_h5_read(file, "time", (ob_h5_span){0, *count}, *times, error);
}

static ob_status require_same_times(dump_pair *pair, ob_error *error)
{
    double *others = NULL;
    size_t count = 0;
    OB_TRY(read_times(pair->files[OLD], &pair->times, &pair->frames, error));
    ob_status status = read_times(pair->files[NEW], &others, &count, error);
    if (status == OB_OK && pair->frames != count)
        status =
            OB_FAIL(error, OB_BAD_INPUT, "there are %zu times against %zu", pair->frames, count);
    for (size_t i = 0; status == OB_OK && i < pair->frames; i++)
        if (pair->times[i] != others[i])
            status = OB_FAIL(error, OB_BAD_INPUT, "time %zu is %.15g s against %.15g s", i,
                             pair->times[i], others[i]);
    free(others);
    return status;
}

static ob_status read_shape(const ob_h5_reader *file, const char *name, ob_h5_shape *shape,
                            ob_error *error)
{
    ob_h5_type type;
    OB_TRY(ob_h5_inspect(file, name, &type, shape, error));
    double count = 1;
    for (int i = 0; i < shape->rank; i++)
        count *= (double)shape->lengths[i];
    if (count < 1 || count > MOST_VALUES ||
        (shape->rank > 1 && shape->lengths[shape->rank - 1] > LONGEST_ROW))
        return OB_FAIL(error, OB_BAD_INPUT, "%s has a shape that no dump has", name);
    return OB_OK;
}

static ob_status read_tolerance(const ob_h5_reader *file, const char *name, ob_tolerance *tolerance,
                                ob_error *error)
{
    double limits[3];
    OB_TRY(ob_h5_get_triple(file, name, "tolerance", limits, error));
    for (int i = 0; i < OB_COUNT(limits); i++)
        if (!isfinite(limits[i]) || limits[i] < 0)
            return OB_FAIL(error, OB_BAD_INPUT, "the tolerance of %s holds %g", name, limits[i]);
    *tolerance = (ob_tolerance){limits[0], limits[1], .rms_floor = limits[2]};
    return OB_OK;
}

static ob_status take_variable(dump_pair *pair, const char *name, ob_error *error)
{
    if (pair->count == OB_H5_MAX_VARIABLES || strlen(name) >= OB_H5_NAME_SIZE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "they have more variables, or longer names, than a dump has");
    ob_h5_variable *variable = &pair->layout.variables[pair->layout.count++];
    const ob_h5_shape *shape = &variable->shape;
    snprintf(variable->name, sizeof variable->name, "%s", name);
    OB_TRY(read_shape(pair->files[OLD], name, &variable->shape, error));
    quantity found = {QUANTITY_COORDINATE, .parts = {variable}};
    if (ob_h5_has_attribute(pair->files[OLD], name, "tolerance")) {
        const bool has_frames = shape->rank >= 3 && shape->lengths[0] == pair->frames;
        found.kind = has_frames ? QUANTITY_SURFACE : QUANTITY_TABLE;
        OB_TRY(read_tolerance(pair->files[OLD], name, &found.tolerance, error));
    }
    return dump_pair_offer(pair, found, error);
}

static void take_if_in_both(const char *name, void *context)
{
    survey *all = context;
    if (all->status == OB_OK && ob_h5_has_variable(all->pair->files[NEW], name))
        all->status = take_variable(all->pair, name, all->error);
}

static ob_status take_all(dump_pair *pair, ob_error *error)
{
    OB_TRY(require_same_scenario(pair, error));
    OB_TRY(require_same_times(pair, error));
    survey all = {pair, OB_OK, error};
    OB_TRY(ob_h5_list(pair->files[OLD], take_if_in_both, &all, error));
    return all.status;
}

ob_status dump_pair_take_model(dump_pair *pair, ob_error *error)
{
    for (int side = 0; side < SIDES; side++)
        OB_TRY(ob_dump_check_format(pair->files[side], error));
    const ob_status status = take_all(pair, error);
    if (status != OB_OK)
        ob_error_prefix(error,
                        "%s and %s are not of one scenario: ", ob_h5_reader_path(pair->files[OLD]),
                        ob_h5_reader_path(pair->files[NEW]));
    return status;
}
