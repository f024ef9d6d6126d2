/* A user's own bed, child and initial surface, and where they lie. */
#include "core/memory.h"
#include "models/shore/elevations.h"

#include <float.h>
#include <string.h>

/* Two grids are the same if no cell is further off than this share of one. */
#define SAME_PLACE 0.01

/* The wave groups are laid out from x = y = 0, and cost more the further from there they are. */
#define GROUPS_REACH 1e4

typedef struct {
    const char *name, *prefix; /* of the file, and of its options */
    const ob_real_list *cell, *origin;
} bed_options;

/* Ground that is higher than it is wide, at coordinates that could be a longitude and a latitude.
 */
static bool looks_like_degrees(const ob_grid_file *file)
{
    const double width = file->nx * file->dx, length = file->ny * file->dy;
    double lowest = INFINITY, highest = -INFINITY;
    for (int cell = 0; cell < file->nx * file->ny; cell++) {
        lowest = fmin(lowest, file->values[cell]);
        highest = fmax(highest, file->values[cell]);
    }
    return !file->has_known_metres && file->x0 >= -181 && file->x0 + width <= 362 &&
           file->y0 >= -91 && file->y0 + length <= 92 && file->dx <= 1 &&
           fmax(highest - lowest, -lowest) > fmax(width, length);
}

static ob_status size_cells(const bed_options *given, const ob_grid_file *file, ob_shore_grid *grid,
                            ob_error *error)
{
    const ob_real_list *cell = given->cell;
    if (cell->count > 2 || (cell->count == 0 && !file->is_placed))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--%sbed needs --%scell METRES, or two sizes for x and y", given->prefix,
                       given->prefix);
    grid->dx = file->is_placed ? file->dx : cell->values[0];
    grid->dy = file->is_placed ? file->dy : cell->values[cell->count - 1];
    if (cell->count > 0 && (fabs(cell->values[0] / grid->dx - 1) > 1e-3 ||
                            fabs(cell->values[cell->count - 1] / grid->dy - 1) > 1e-3))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s has cells of %.10g by %.10g m; leave out --%scell, or resample it with "
                       "gdalwarp -tr",
                       given->name, grid->dx, grid->dy, given->prefix);
    return OB_OK;
}

static ob_status read_bed(const shore_request *request, const bed_options *given,
                          ob_shore_grid_id id, shore_scene *scene, ob_error *error)
{
    ob_shore_grid *grid = &scene->params.grids[id];
    ob_grid_file file;
    const ob_status status = ob_grid_file_read(given->name, OB_SHORE_MAX_CELLS, &file, error);
    grid->bed = scene->beds[id] = file.values;
    OB_TRY(status);
    grid->nx = file.nx;
    grid->ny = file.ny;
    OB_TRY(size_cells(given, &file, grid, error));
    const int count = given->origin->count;
    if (count != 2 && (count != 0 || (id == OB_SHORE_CHILD && !file.is_placed)))
        return OB_FAIL(error, OB_BAD_INPUT, "--%sbed needs --%sorigin X,Y", given->prefix,
                       given->prefix);
    grid->x0 = count ? given->origin->values[0] : file.x0 + scene->shift[0];
    grid->y0 = count ? given->origin->values[1] : file.y0 + scene->shift[1];
    if (id == OB_SHORE_PARENT) {
        scene->shift[0] = file.is_placed ? grid->x0 - file.x0 : 0;
        scene->shift[1] = file.is_placed ? grid->y0 - file.y0 : 0;
    }
    OB_TRY(shore_take_elevations(request, given->name, grid, NULL, &file, error));
    if (file.is_placed && given->cell->count == 0 && looks_like_degrees(&file))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s names no coordinate system, and its x and y look like degrees; with "
                       "-s_srs EPSG:4326 added, " OB_GRID_REPROJECT
                       ". If they are metres, say so with --%scell %.10g,%.10g",
                       given->name, given->prefix, grid->dx, grid->dy);
    if (file.is_mercator)
        ob_warn(request->call->warnings,
                "%s is in a Mercator projection, which stretches lengths, to twice at 60 degrees "
                "of latitude; " OB_GRID_REPROJECT,
                given->name);
    return OB_OK;
}

static bool lies_on(double first, double step, int count, double due_first, double due_step)
{
    return fabs(first - due_first) + fabs(step - due_step) * (count - 1) <= SAME_PLACE * due_step;
}

ob_status shore_read_map(const char *name, const shore_scene *scene, ob_grid_file *file,
                         ob_error *error)
{
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    OB_TRY(ob_grid_file_read(name, OB_SHORE_MAX_CELLS, file, error));
    if (file->nx != grid->nx || file->ny != grid->ny)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s has the shape (%d, %d); it must have the bed's, (%d, %d)", name,
                       file->ny, file->nx, grid->ny, grid->nx);
    const double x0 = grid->x0 - scene->shift[0], y0 = grid->y0 - scene->shift[1];
    if (file->is_placed && !(lies_on(file->x0, file->dx, file->nx, x0, grid->dx) &&
                             lies_on(file->y0, file->dy, file->ny, y0, grid->dy)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s has cells of %g by %g m from %.10g,%.10g, and the bed of %g by %g m "
                       "from %.10g,%.10g; resample it to the bed's grid, as gdalwarp -te -tr does",
                       name, file->dx, file->dy, file->x0, file->y0, grid->dx, grid->dy, x0, y0);
    return OB_OK;
}

static ob_status read_depths(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const char *name = request->chosen->level;
    ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    ob_grid_file file;
    const ob_status status = shore_read_map(name, scene, &file, error);
    grid->depth = scene->depths[OB_SHORE_PARENT] = file.values;
    OB_TRY(status);
    OB_TRY(shore_take_elevations(request, name, grid, grid->bed, &file, error));
    for (int cell = 0; cell < grid->nx * grid->ny; cell++)
        file.values[cell] = (float)fmax(0, file.values[cell] - grid->bed[cell]);
    return OB_OK;
}

static int nearest(double place, int count)
{
    return (int)fmax(0, fmin(round(place), count - 1));
}

static int parent_cell_over(const ob_shore_grid *parent, const ob_shore_grid *child, int i, int j)
{
    const int column = nearest((child->x0 + i * child->dx - parent->x0) / parent->dx, parent->nx);
    const int row = nearest((child->y0 + j * child->dy - parent->y0) / parent->dy, parent->ny);
    return row * parent->nx + column;
}

/* The child starts from the level of the nearest parent cell. Where that is land it starts from
 * still water, and where it is dry below still water, dry. */
static ob_status fill_child(const ob_shore_grid *parent, ob_shore_grid *child, double **depths,
                            ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*depths, (size_t)child->nx * child->ny, error));
    child->depth = *depths;
    for (int j = 0, cell = 0; j < child->ny; j++) {
        for (int i = 0; i < child->nx; i++, cell++) {
            const int over = parent_cell_over(parent, child, i, j);
            const double level = parent->depth[over] + parent->bed[over];
            const double if_dry = level < 0 ? -INFINITY : 0;
            (*depths)[cell] =
                (float)fmax(0, (parent->depth[over] > 0 ? level : if_dry) - child->bed[cell]);
        }
    }
    return OB_OK;
}

static ob_status read_child(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    const bed_options given = {chosen->child_bed, "child-", &chosen->child_cell,
                               &chosen->child_origin};
    scene->params.grid_count = 2;
    OB_TRY(read_bed(request, &given, OB_SHORE_CHILD, scene, error));
    return chosen->level ? fill_child(&scene->params.grids[OB_SHORE_PARENT],
                                      &scene->params.grids[OB_SHORE_CHILD],
                                      &scene->depths[OB_SHORE_CHILD], error)
                         : OB_OK;
}

/* Over dry ground below still water the rim takes the parent's ground for a level. */
void shore_warn_of_dry_rim(const shore_scene *scene, bool has_tide, const ob_warnings *warnings)
{
    double lowest = 0;
    for (int i = 0; has_tide && i < scene->series.count; i++)
        lowest = fmin(lowest, scene->series.levels[i]);
    const ob_shore_grid *parent = &scene->params.grids[OB_SHORE_PARENT];
    const ob_shore_grid *child = &scene->params.grids[OB_SHORE_CHILD];
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        for (int along = 0; along < shore_side_length(child, side); along++) {
            const int cell = shore_cell_by_side(child, side, OB_SHORE_RIM - 1, along);
            const int i = cell % child->nx, j = cell / child->nx;
            const int over = parent_cell_over(parent, child, i, j);
            const double ground = parent->bed[over];
            if (ground >= 0 || (ground < lowest && !(parent->depth && parent->depth[over] == 0)))
                continue;
            ob_warn(warnings,
                    "the child grid's rim is or falls dry below still water, as at x = %.10g m, y "
                    "= %.10g m, and then feeds the child's hollows with water from nowhere; move "
                    "the child, or lower --still-level below that ground and give --initial-level",
                    child->x0 + i * child->dx, child->y0 + j * child->dy);
            return;
        }
    }
}

/* A child's cell takes the value of the nearest parent cell. */
static ob_status read_friction(const char *name, shore_scene *scene, ob_error *error)
{
    ob_shore_grid *parent = &scene->params.grids[OB_SHORE_PARENT];
    ob_shore_grid *child = &scene->params.grids[OB_SHORE_CHILD];
    ob_grid_file file;
    const ob_status status = shore_read_map(name, scene, &file, error);
    parent->manning_map = scene->frictions[OB_SHORE_PARENT] = file.values;
    OB_TRY(status);
    for (size_t cell = 0; cell < shore_cell_count(parent); cell++)
        file.values[cell] = (float)file.values[cell];
    if (scene->params.grid_count == 1)
        return OB_OK;
    OB_TRY(OB_ALLOCATE(scene->frictions[OB_SHORE_CHILD], shore_cell_count(child), error));
    child->manning_map = scene->frictions[OB_SHORE_CHILD];
    for (int j = 0, cell = 0; j < child->ny; j++)
        for (int i = 0; i < child->nx; i++, cell++)
            scene->frictions[OB_SHORE_CHILD][cell] =
                file.values[parent_cell_over(parent, child, i, j)];
    return OB_OK;
}

/* The shore counts from its first cell. The surf and the wave groups hold positions themselves. */
static ob_status check_distance(const shore_request *request, const ob_shore_grid *grid,
                                ob_error *error)
{
    const char *incident = request->chosen->incident;
    const double distance = fmax(fabs(grid->x0), fabs(grid->y0));
    if (incident && strcmp(incident, "groups") == 0 && distance > GROUPS_REACH)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--incident groups needs a grid within %g m of 0,0; add --origin 0,0",
                       GROUPS_REACH);
    if (request->call->model && strcmp(request->call->model, "surf") == 0 &&
        request->call->run.precision == OB_FP32 &&
        distance * FLT_EPSILON > 1e-3 * fmin(grid->dx, grid->dy))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "fp32 cannot place the surf's fronts and bubbles %.10g m from 0,0; add "
                       "--precision fp64 or --origin 0,0",
                       distance);
    return OB_OK;
}

ob_status shore_scene_read_coast(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    const ob_shore_grid *parent = &scene->params.grids[OB_SHORE_PARENT];
    const bed_options given = {chosen->bed, "", &chosen->cell, &chosen->origin};
    OB_TRY(read_bed(request, &given, OB_SHORE_PARENT, scene, error));
    OB_TRY(check_distance(request, parent, error));
    if (chosen->level)
        OB_TRY(read_depths(request, scene, error));
    bool has_water = false;
    for (int cell = 0; cell < parent->nx * parent->ny; cell++)
        has_water |= parent->depth ? parent->depth[cell] > 0 : parent->bed[cell] < 0;
    if (!has_water && !chosen->tide)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s lies above the water everywhere; give elevations, which are negative "
                       "under still water, and not depths, or set --still-level",
                       chosen->bed);
    if (chosen->child_bed)
        OB_TRY(read_child(request, scene, error));
    return chosen->manning_map ? read_friction(chosen->manning_map, scene, error) : OB_OK;
}
