/* Prints the seconds that COUNT frames of side N take from C, in the quickest way that it has. */
#include <oceanbench.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static oceanbench_status time_frames(oceanbench_sea *sea, long count, oceanbench_error *error)
{
    const size_t bytes =
        (OCEANBENCH_JACOBIAN + 1) * oceanbench_sea_info(sea)->samples * sizeof(float);
    float *frame = malloc(bytes);
    oceanbench_status status = OCEANBENCH_OK;
    double start = 0;
    for (long i = -count / 10; i < count && !status; i++) {
        start = i == 0 ? now() : start;
        status = oceanbench_sea_evaluate(sea, 0.1 * (double)i, error);
        if (!status)
            status = oceanbench_sea_read_frame(sea, frame, bytes, error);
    }
    printf("%.6f\n", now() - start);
    free(frame);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const oceanbench_setting settings[] = {{"n", argv[1]}, {NULL, NULL}};
    const char *device = getenv("OCEAN_DEVICE");
    oceanbench_sea *sea = NULL;
    oceanbench_error error;
    const int failed =
        oceanbench_sea_create(OCEANBENCH_PARAMS(.settings = settings, .device = device), &sea,
                              &error) ||
        time_frames(sea, strtol(argv[2], NULL, 10), &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    oceanbench_sea_destroy(&sea);
    return failed;
}
