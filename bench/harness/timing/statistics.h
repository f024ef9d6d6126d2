/* Order statistics, which a few disturbed samples cannot move. */
#pragma once

enum { MAX_SAMPLES = 200 };

typedef struct {
    int count;
    double us[MAX_SAMPLES];
} time_samples;

/* Fixed work that is timed in turn with the frames, to show how busy the machine was. A short
 * dispatch feels the driver and the scheduler; a long one feels what else the cores are doing. */
typedef enum { SHORT_CONTROL, LONG_CONTROL, CONTROL_COUNT } control_kind;

/* Their keys in a sweep's JSON. */
extern const char *const control_keys[CONTROL_COUNT];

/* Interpolated; NAN when there are no samples. */
double samples_quantile(const time_samples *taken, double fraction);
double samples_median(const time_samples *taken);

/* The interquartile range over the median. */
double samples_spread(const time_samples *taken);
