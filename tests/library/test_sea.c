/* liboceanbench on a device, through its public header alone. */
#include "library/calls.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>

#define SECONDS 12.3

static oceanbench_error error;
static float actual[SAMPLES];
static int programs_created;

/* Stands in front of the loader's function, to count compilations. */
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    __typeof__(clCreateProgramWithSource) *loaders = dlsym(RTLD_NEXT, __func__);
    programs_created++;
    return loaders(context, count, strings, lengths, errcode_ret);
}

static bool matches_reference(oceanbench_sea *sea, const oceanbench_params *params)
{
    static double expected[SAMPLES], doubles[SAMPLES];
    const oceanbench_info *info = oceanbench_sea_info(sea);
    const bool is_double = info->precision == OCEANBENCH_FP64;
    void *samples = is_double ? (void *)doubles : (void *)actual;
    oceanbench_reference *reference = NULL;
    ASSERT_DONE(oceanbench_reference_create(params, &reference, &error));
    ASSERT_DONE(oceanbench_sea_evaluate(sea, SECONDS, &error));
    bool pass = true;
    for (oceanbench_field field = 0; field <= OCEANBENCH_JACOBIAN; field++) {
        oceanbench_verdict verdict;
        ASSERT_DONE(oceanbench_sea_read(sea, field, samples,
                                        is_double ? sizeof doubles : sizeof actual, &error));
        ASSERT_DONE(oceanbench_reference_read(reference, SECONDS, field, expected, sizeof expected,
                                              &error));
        const oceanbench_comparison *comparison =
            OCEANBENCH_COMPARISON(.actual = samples, .expected = expected, .samples = SAMPLES,
                                  .precision = info->precision, .field = field,
                                  .cascades = CASCADES, .seconds = SECONDS,
                                  .omega_max = info->omega_max);
        ASSERT_DONE(oceanbench_compare(comparison, &verdict, &error));
        pass &= verdict.pass;
    }
    oceanbench_reference_destroy(&reference);
    return pass;
}

TEST(a_new_state_compiles_nothing_and_a_refused_one_changes_nothing)
{
    const oceanbench_params *first = OCEANBENCH_PARAMS(.settings = SETTINGS({"wind", "9"}));
    const oceanbench_params *second =
        OCEANBENCH_PARAMS(.scenario = "storm",
                          .settings = SETTINGS({"cascades", "3"}, {"bands", "overlap"}));
    oceanbench_sea *sea = NULL;
    ASSERT_DONE(oceanbench_sea_create(first, &sea, &error));
    ck_assert(matches_reference(sea, first) && !matches_reference(sea, second));
    const int at_first = programs_created;
    ASSERT_DONE(oceanbench_sea_set_state(sea, second, &error));
    ASSERT_REFUSED(oceanbench_sea_read(sea, 0, actual, sizeof actual, &error), "no frame yet");
    ck_assert(matches_reference(sea, second) && oceanbench_sea_info(sea)->tile_sizes[0] == 3072);
    ck_assert(at_first > 0 && programs_created == at_first);

    ASSERT_REFUSED(oceanbench_sea_set_state(sea, NULL, &error), "n = 256");
    const oceanbench_params *direct = OCEANBENCH_PARAMS(.settings = SETTINGS({"waves", "sines"}));
    ASSERT_REFUSED(oceanbench_sea_set_state(sea, direct, &error), "needs a new sea");
    ck_assert(matches_reference(sea, second));
    oceanbench_sea_destroy(&sea);
    ck_assert_ptr_null(sea);
}

TEST(a_direct_sum_in_fp64_matches_the_reference)
{
    const oceanbench_params *params = OCEANBENCH_PARAMS(.settings = SETTINGS({"waves", "gerstner"}),
                                                        .precision = OCEANBENCH_FP64);
    oceanbench_sea *sea = NULL;
    if (oceanbench_sea_create(params, &sea, &error) != OCEANBENCH_OK)
        ck_assert_msg(strstr(error.message, "has no fp64"), "%s", error.message);
    else
        ck_assert(matches_reference(sea, params));
    oceanbench_sea_destroy(&sea);
}

/* Without choppiness a position on every cascade's grid has the sum of their samples. */
static void assert_points_on_grid(oceanbench_sea *sea, const char *tiles, double step, size_t count)
{
    ASSERT_DONE(oceanbench_sea_set_state(
        sea, OCEANBENCH_PARAMS(.settings = SETTINGS({"tiles", tiles}, {"choppiness", "0"})),
        &error));
    ASSERT_DONE(oceanbench_sea_evaluate(sea, SECONDS, &error));
    const double positions[] = {step, 0, 0, step};
    oceanbench_point points[2];
    ASSERT_DONE(oceanbench_sea_query(sea, count, positions, points, &error));
    for (size_t i = 0; i < count; i++) {
        const oceanbench_point *point = &points[i];
        const double values[] = {
            [OCEANBENCH_HEIGHT] = point->height,
            [OCEANBENCH_SLOPE_X] = -point->normal[0] / point->normal[2],
            [OCEANBENCH_SLOPE_Y] = -point->normal[1] / point->normal[2],
        };
        for (oceanbench_field field = 0; field <= OCEANBENCH_SLOPE_Y; field++) {
            ASSERT_DONE(oceanbench_sea_read(sea, field, actual, sizeof actual, &error));
            double sum = 0;
            for (int cascade = 0; cascade < CASCADES; cascade++)
                sum += actual[cascade * N * N + ((i ? N : 1) << cascade)];
            ASSERT_NEAR(values[field], sum, 1e-6);
        }
        ASSERT_NEAR(point->min_stretch, 1, 1e-6);
    }
}

TEST(queries_follow_the_tiles_and_bad_arguments_are_refused)
{
    oceanbench_sea *sea = NULL;
    ASSERT_DONE(oceanbench_sea_create(OCEANBENCH_PARAMS(.settings = SETTINGS({"seed", "1"})), &sea,
                                      &error));
    assert_points_on_grid(sea, "256,128,64", 8, 2);
    assert_points_on_grid(sea, "128,64,32", 4, 2);
    assert_points_on_grid(sea, "128,64,32", 4, 1);

    const double position[] = {0, NAN};
    oceanbench_point point;
    cl_mem buffer = NULL;
    size_t offset = 0;
    ASSERT_REFUSED(oceanbench_sea_query(sea, 1, position, &point, &error), "not finite");
    ASSERT_REFUSED(oceanbench_sea_query(sea, 0, position, &point, &error), "count is 0");
    ASSERT_REFUSED(oceanbench_sea_query(sea, 1, NULL, &point, &error), "positions must not");
    ASSERT_REFUSED(oceanbench_sea_query(sea, 1, position, NULL, &error), "points must not");
    ASSERT_REFUSED(oceanbench_sea_evaluate(sea, 4e8, &error), "10 years");
    ASSERT_REFUSED(oceanbench_sea_read(sea, 0, actual, 2 * sizeof actual, &error), "floats");
    ASSERT_REFUSED(oceanbench_sea_read(sea, 0, NULL, sizeof actual, &error), "samples must not");
    ASSERT_REFUSED(oceanbench_sea_read(sea, 9, actual, sizeof actual, &error), "no field 9");
    ASSERT_REFUSED(oceanbench_sea_buffer(sea, 3, 0, &buffer, &offset, &error), "no cascade 3");
    ASSERT_REFUSED(oceanbench_sea_buffer(sea, 0, 0, NULL, &offset, &error), "buffer must not");
    oceanbench_sea_destroy(&sea);
    ck_assert_int_eq(oceanbench_sea_create(OCEANBENCH_PARAMS(.device = "abacus"), &sea, &error),
                     OCEANBENCH_DEVICE_FAILED);
}

static cl_command_queue create_queue(cl_command_queue_properties properties)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    ck_assert_int_eq(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    ck_assert_int_eq(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_SUCCESS);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, properties, NULL);
    clReleaseContext(context);
    return queue;
}

TEST(the_callers_queue_is_retained_and_sees_the_frame)
{
    cl_command_queue queue = create_queue(0);
    oceanbench_params *params =
        OCEANBENCH_PARAMS(.settings = SETTINGS({"seed", "5"}), .queue = queue, .device = "cpu");
    oceanbench_sea *sea = NULL;
    ASSERT_REFUSED(oceanbench_sea_create(params, &sea, &error), "leave device NULL");
    params->device = NULL;
    ASSERT_DONE(oceanbench_sea_create(params, &sea, &error));
    ck_assert_ptr_eq(oceanbench_sea_info(sea)->queue, queue);
    cl_mem buffer = NULL;
    size_t offset = 0;
    float own[N * N];
    ASSERT_DONE(oceanbench_sea_buffer(sea, 1, OCEANBENCH_JACOBIAN, &buffer, &offset, &error));
    ASSERT_DONE(oceanbench_sea_evaluate(sea, SECONDS, &error));
    ck_assert_int_eq(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, sizeof own, own, 0, NULL, NULL),
        CL_SUCCESS);
    clReleaseCommandQueue(queue);
    ck_assert(matches_reference(sea, params));
    ck_assert_mem_eq(own, actual + N * N, sizeof own);
    oceanbench_sea_destroy(&sea);

    /* A device need not offer such a queue. */
    params->queue = create_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    if (params->queue)
        ASSERT_REFUSED(oceanbench_sea_create(params, &sea, &error), "out of order");
}
