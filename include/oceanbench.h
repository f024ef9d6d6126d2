/* liboceanbench: the open sea of ocean-bench, on an OpenCL device, for C and C++.
 *
 * Units are metres, seconds and radians; x is east, y north and z up.
 *
 * A call that can fail returns a status, and then also fills `error` unless that is NULL. No other
 * pointer may be NULL unless its description says so. The library never prints, exits or installs a
 * signal handler, and keeps no pointer to an argument once a call has returned.
 *
 * There is no global state. Different handles may be used by different threads at once; one handle
 * needs one thread at a time. Long host loops use OpenMP.
 *
 * Structs that start with `size` gain members at their end in later versions. Zero is the default
 * of every member, so start from the struct's macro in C, or in C++ from
 *
 *     oceanbench_params params{};
 *     params.size = sizeof params;
 */
#ifndef OCEANBENCH_H
#define OCEANBENCH_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What cl_command_queue and cl_mem point to, so that only their users need OpenCL's headers. */
struct _cl_command_queue;
struct _cl_mem;

/* Of the library that is loaded, such as "0.2.0". */
const char *oceanbench_version(void);

typedef enum {
    OCEANBENCH_OK = 0,
    OCEANBENCH_BAD_INPUT = 1,
    OCEANBENCH_TOO_LARGE = 2, /* for the device or the host; nothing was allocated */
    OCEANBENCH_NO_MEMORY = 3,
    OCEANBENCH_DEVICE_FAILED = 4, /* or there is no such device */
    OCEANBENCH_CANCELLED = 5      /* by the caller's `progress` */
} oceanbench_status;

typedef struct {
    char message[2048]; /* the fault and what to change; it writes a key as an option: --tiles */
} oceanbench_error;

/* Displacements and their derivatives include the choppiness. */
typedef enum {
    OCEANBENCH_HEIGHT = 0,  /* m */
    OCEANBENCH_DISP_X = 1,  /* m */
    OCEANBENCH_DISP_Y = 2,  /* m */
    OCEANBENCH_SLOPE_X = 3, /* d height/dx */
    OCEANBENCH_SLOPE_Y = 4, /* d height/dy */
    OCEANBENCH_DISP_XX = 5, /* d disp_x/dx */
    OCEANBENCH_DISP_YY = 6, /* d disp_y/dy */
    OCEANBENCH_DISP_XY = 7, /* d disp_x/dy */
    OCEANBENCH_JACOBIAN = 8 /* of the horizontal displacement; 1 on a flat sea */
} oceanbench_field;

/* What a field or another result is called, in texts that the library owns. */
typedef struct {
    const char *name, *units, *long_name;
} oceanbench_column;

/* All NULL if there is no such field. */
oceanbench_column oceanbench_field_describe(oceanbench_field field);

/* Samples are floats or doubles. */
typedef enum { OCEANBENCH_FP32 = 0, OCEANBENCH_FP64 = 1 } oceanbench_precision;

/* Where an fp32 sea may keep fp16 halves, for speed at about a thousand times the error: in the
 * fields' buffer, and between the two passes of the transform. Reads still give floats. A
 * stored value beyond 65504 is infinite. */
enum { OCEANBENCH_HALF_STORAGE = 1, OCEANBENCH_HALF_INTERMEDIATE = 2 };

/* A scenario key and its value as on the command line, such as {"tiles", "512,96"}. Decimals take a
 * point, whatever the locale. `ocean-bench dump --help` lists the keys under Sea and Waves. */
typedef struct {
    const char *key, *value;
} oceanbench_setting;

typedef struct {
    size_t size;

    /* The sea state. */
    const char *scenario;               /* a preset or an INI file; NULL for the default sea */
    const oceanbench_setting *settings; /* override it; NULL, or a list that ends in {NULL, NULL} */

    /* Told, during the call, of what is doubtful, such as a key without effect or a grid that
     * cannot hold the sea. May be NULL. */
    void (*warn)(void *context, const char *message);
    void *warn_context;

    /* Where the sea runs: at most one of these two. With neither it takes the first GPU, else the
     * first device. A queue must be in order; the sea retains it and its context. */
    const char *device; /* "gpu", "cpu", an index or a part of a name */
    struct _cl_command_queue *queue;

    oceanbench_precision precision;
    int reserved; /* 0 */

    /* Only these are computed: 1 << field for each, or 0 for all. Queries and surfaces need all but
     * the Jacobian. */
    unsigned fields;
    unsigned halves; /* a sum of OCEANBENCH_HALF_ flags */
} oceanbench_params;

#define OCEANBENCH_PARAMS(...)                                                                     \
    (&(oceanbench_params){.size = sizeof(oceanbench_params), __VA_ARGS__})

/* Checks a sea state without a device, and writes it as the text of an INI file that spells out the
 * defaults and serves from any folder. `size` is the room at `text`; 64 KiB is ample. */
oceanbench_status oceanbench_resolve(const oceanbench_params *params, char *text, size_t size,
                                     oceanbench_error *error);

/* Owned by its handle, and kept up to date. Later versions add members at the end. */
typedef struct {
    int n, cascades;
    size_t samples;                  /* of one field: cascades * n * n */
    const double *tile_sizes;        /* m, for each cascade; sample i lies at i/n of the tile */
    const double *omega_max;         /* rad/s, for each cascade: its highest frequency */
    oceanbench_precision precision;  /* of the samples */
    const char *device;              /* its name; NULL for the reference */
    struct _cl_command_queue *queue; /* borrowed; NULL for the reference */
    unsigned fields, halves;         /* as in the params, with 0 fields spelled out */
} oceanbench_info;

typedef struct oceanbench_sea oceanbench_sea;

/* Compiles the kernels, which can take seconds. NULL `params` are the defaults. After a failure
 * `*sea` is NULL. */
oceanbench_status oceanbench_sea_create(const oceanbench_params *params, oceanbench_sea **sea,
                                        oceanbench_error *error);

/* Waits for the queue, and clears the handle. A NULL pointer or handle is ignored. */
void oceanbench_sea_destroy(oceanbench_sea **sea);

/* NULL for a NULL sea. */
const oceanbench_info *oceanbench_sea_info(const oceanbench_sea *sea);

/* Replaces the whole sea state, without compiling; `n`, `cascades`, `waves` and `wave-count` must
 * stay the same. Of `params`, only the sea state and `warn` are used. Evaluate again before
 * reading. After OCEANBENCH_BAD_INPUT the sea is as it was; after any other failure, destroy it. */
oceanbench_status oceanbench_sea_set_state(oceanbench_sea *sea, const oceanbench_params *params,
                                           oceanbench_error *error);

/* The same, but changes only the keys in the `settings` of `params`, whose `scenario` must be NULL.
 * A spectrum file is read again only for `spectrum-file`, `record`, `location` or `tail`. */
oceanbench_status oceanbench_sea_update(oceanbench_sea *sea, const oceanbench_params *params,
                                        oceanbench_error *error);

/* h0 is [cascade][mode_y][mode_x][re, im] in m, always in doubles, with k = 0 at [n/2][n/2]. A mode
 * is the wave 2 |h0| cos(k.x - omega t + arg h0). `bytes` is twice the info's `samples` in doubles.
 * Waits. */
oceanbench_status oceanbench_sea_read_h0(oceanbench_sea *sea, double *h0, size_t bytes,
                                         oceanbench_error *error);

/* Puts your own amplitudes in place of an FFT sea's, whatever its bands. They must be zero at k = 0
 * and on the Nyquist lines, which are each cascade's first row and column. Evaluate again before
 * reading. They stay until oceanbench_sea_set_state(); an update may meanwhile change only
 * `choppiness`, `depth`, `gravity`, `surface-tension` and `loop-period`. Fails as those two do. */
oceanbench_status oceanbench_sea_write_h0(oceanbench_sea *sea, const double *h0, size_t bytes,
                                          oceanbench_error *error);

/* The height variance that each mode holds on average over seeds, in m2; 2 |h0|^2 of your own
 * amplitudes. It is laid out like h0, with one double a mode. Waits. */
oceanbench_status oceanbench_sea_read_variance(oceanbench_sea *sea, double *variance, size_t bytes,
                                               oceanbench_error *error);

/* Queues the fields of every cascade, and returns without waiting. Times may come in any order,
 * lie within 10 years of 0, and are rounded to 2^-20 s. */
oceanbench_status oceanbench_sea_evaluate(oceanbench_sea *sea, double seconds,
                                          oceanbench_error *error);

/* Where a cascade's field lies on the device: n x n samples, [y][x], from `*offset` bytes on;
 * halves with OCEANBENCH_HALF_STORAGE. The buffer is borrowed and stays the same until the sea is
 * destroyed. Work that you put on the sea's queue after oceanbench_sea_evaluate() sees that frame.
 */
oceanbench_status oceanbench_sea_buffer(const oceanbench_sea *sea, int cascade,
                                        oceanbench_field field, struct _cl_mem **buffer,
                                        size_t *offset, oceanbench_error *error);

/* Waits for the latest frame and copies a field, [cascade][y][x]. `bytes` must be exactly its size:
 * the info's `samples` in the sea's precision. */
oceanbench_status oceanbench_sea_read(oceanbench_sea *sea, oceanbench_field field, void *samples,
                                      size_t bytes, oceanbench_error *error);

/* The same for all of the sea's fields at once, [cascade][field][y][x], in one transfer unless they
 * are stored as halves.
 */
oceanbench_status oceanbench_sea_read_frame(oceanbench_sea *sea, void *samples, size_t bytes,
                                            oceanbench_error *error);

typedef struct {
    double height;      /* m */
    double normal[3];   /* of unit length */
    double min_stretch; /* negative where the surface folds, and so has no single height */
} oceanbench_point;

/* The surface of all cascades above `count` fixed positions, [count][x, y] in m, in the latest
 * frame. Waits. The first query compiles. */
oceanbench_status oceanbench_sea_query(oceanbench_sea *sea, size_t count, const double *positions,
                                       oceanbench_point *points, oceanbench_error *error);

/* Queries that run while you do other work. Each handle holds one batch, so keep two or three to
 * read one frame's while the next are on their way. It shares its sea's one thread at a time, and
 * must be destroyed before that sea. */
typedef struct oceanbench_query oceanbench_query;

/* Velocities take a second sea on the device, and a second frame at each time that is queried. */
enum { OCEANBENCH_QUERY_VELOCITY = 1 };

/* For batches of up to `capacity` positions. `flags` is 0 or the one above. Compiles. */
oceanbench_status oceanbench_query_create(oceanbench_sea *sea, size_t capacity, unsigned flags,
                                          oceanbench_query **query, oceanbench_error *error);

/* Waits for its batch, and clears the handle. A NULL pointer or handle is ignored. */
void oceanbench_query_destroy(oceanbench_query **query);

/* Queues a batch as oceanbench_sea_query() would, in the sea's latest frame. It waits only if this
 * handle's last batch is still running, or if this is its first since the state changed. */
oceanbench_status oceanbench_query_submit(oceanbench_query *query, size_t count,
                                          const double *positions, oceanbench_error *error);

/* Sets `*is_ready` to 1 if reading would not wait, else to 0. */
oceanbench_status oceanbench_query_poll(oceanbench_query *query, int *is_ready,
                                        oceanbench_error *error);

/* Waits for the batch, whose `count` this must be; later frames and states do not change it.
 * `velocities` is NULL, or [count][x, y, z] in m/s for the water at the surface there. */
oceanbench_status oceanbench_query_read(oceanbench_query *query, size_t count,
                                        oceanbench_point *points, double *velocities,
                                        oceanbench_error *error);

/* All cascades summed on a window of the world. It belongs to its sea as a query does, and to the
 * sea's present state. */
typedef struct oceanbench_surface oceanbench_surface;

typedef struct {
    size_t size;

    /* Those of `dump --surface`, such as {"window-width", "200"}; NULL, or a list that ends in
     * {NULL, NULL}. Only `surface-fields` brings the costly velocity_z, jacobian_fd and foam. */
    const oceanbench_setting *options;

    /* Told of the foam's steps during a read, which anything but 0 cancels. May be NULL. Unlike
     * other arguments, these two are kept. */
    int (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
} oceanbench_surface_request;

/* Sample [j][i] rests at (east + i width/nx, north + j height/ny). Owned by its handle; later
 * versions add members at the end. */
typedef struct {
    int column_count;
    const oceanbench_column *columns;
    int nx, ny;
    double east, north, width, height;
} oceanbench_surface_description;

/* Compiles. A NULL request is the defaults. After a failure `*surface` is NULL. */
oceanbench_status oceanbench_surface_create(oceanbench_sea *sea,
                                            const oceanbench_surface_request *request,
                                            oceanbench_surface **surface, oceanbench_error *error);
void oceanbench_surface_destroy(oceanbench_surface **surface);

/* NULL for a NULL surface. */
const oceanbench_surface_description *
oceanbench_surface_describe(const oceanbench_surface *surface);

/* Evaluates the sea at that time, waits, and copies [column][y][x] in the sea's precision. Foam
 * goes on from the last read if that was shortly before, and otherwise spins up. */
oceanbench_status oceanbench_surface_read(oceanbench_surface *surface, double seconds,
                                          void *samples, size_t bytes, oceanbench_error *error);

/* Time series at points, as `ocean-bench probe` gives them: gauges, buoys and hulls in the choppy
 * sea, and the linear, second-order and stream-function theories with their kinematics. */
typedef struct {
    size_t size;

    /* That command's options by name, such as {"theory", "second-order"}; a flag's value is "".
     * NULL, or a list that ends in {NULL, NULL}. */
    const oceanbench_setting *options;

    size_t point_count;   /* up to 100,000 */
    const double *points; /* [point][x, y, z] in m; z is the level of the kinematics */
    size_t time_count;
    const double *times; /* s, in any order */

    /* Called on the reading thread, about once a second or more often, with how many of the times
     * are done. Anything but 0 cancels the read. May be NULL. The handle keeps both. */
    int (*progress)(void *context, size_t done, size_t total);
    void *progress_context;

    /* NULL, or a sea whose present state, h0, queue and precision serve instead of the params'. It
     * may change or go once the probes are made. */
    oceanbench_sea *sea;
} oceanbench_probe_request;

#define OCEANBENCH_PROBE_REQUEST(...)                                                              \
    (&(oceanbench_probe_request){.size = sizeof(oceanbench_probe_request), __VA_ARGS__})

/* The names of those options, counted from 0; NULL past the last. */
const char *oceanbench_probe_option(int index);

/* Owned by its handle. Later versions add members, and columns, at the end. */
typedef struct {
    int column_count;
    const oceanbench_column *columns;
    size_t time_count, point_count;
    size_t waves;        /* in the sea's list */
    const double *times; /* s, rounded to 2^-20 s */
    oceanbench_precision precision;
    const char *device, *theory;
} oceanbench_probes_description;

typedef struct oceanbench_probes oceanbench_probes;

/* Makes the waves and compiles the kernels. The params' `fields` and `halves` play no part, and
 * their sea may be long-crested. After a failure `*probes` is NULL. */
oceanbench_status oceanbench_probes_create(const oceanbench_params *params,
                                           const oceanbench_probe_request *request,
                                           oceanbench_probes **probes, oceanbench_error *error);

/* Clears the handle. A NULL pointer or handle is ignored. */
void oceanbench_probes_destroy(oceanbench_probes **probes);

/* NULL for NULL probes. */
const oceanbench_probes_description *oceanbench_probes_describe(const oceanbench_probes *probes);

/* Computes the series into `values`, [column][time][point], of exactly `bytes` in the description's
 * precision. After OCEANBENCH_CANCELLED they are incomplete, and may be read again. */
oceanbench_status oceanbench_probes_read(oceanbench_probes *probes, void *values, size_t bytes,
                                         oceanbench_error *error);

/* One field of a frame against the values that it should have, both [cascade][sample]. */
typedef struct {
    size_t size;
    const void *actual;
    const double *expected;
    size_t samples;                 /* of all cascades together */
    oceanbench_precision precision; /* of `actual`; it chooses the tolerance */
    oceanbench_field field;
    int cascades; /* 0 means 1 */
    int reserved; /* 0 */

    /* In fp64 the tolerance grows with the phase. */
    double seconds;
    const double *omega_max; /* from the info; NULL allows nothing for the phase */

    unsigned halves;  /* from the info; they take the tolerances of fp16 */
    int reserved_too; /* 0 */
} oceanbench_comparison;

#define OCEANBENCH_COMPARISON(...)                                                                 \
    (&(oceanbench_comparison){.size = sizeof(oceanbench_comparison), __VA_ARGS__})

/* The figures are those of the cascade that is worst against its tolerance. They are relative to
 * the rms of its expected values, and NaN if any value is not finite. */
typedef struct {
    int pass; /* 1 if every cascade is within its tolerance, else 0 */
    int cascade;
    size_t worst; /* the index, into the whole array, of its largest error */
    double rel_l2, max_over_rms, max_ulp;
    double rel_l2_limit, max_over_rms_limit;
} oceanbench_verdict;

/* Judges as the end-to-end stage of `ocean-bench verify` does. It needs no device. OCEANBENCH_OK
 * only says that there is a verdict; after any other status `pass` is 0. */
oceanbench_status oceanbench_compare(const oceanbench_comparison *comparison,
                                     oceanbench_verdict *verdict, oceanbench_error *error);

#ifdef __cplusplus
}
#endif

#endif
