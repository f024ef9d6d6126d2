/* Order statistics, which a few disturbed samples cannot move. */
#ifndef OB_TIMING_STATISTICS_H
#define OB_TIMING_STATISTICS_H

enum { MAX_SAMPLES = 200 };

typedef struct {
    int count;
    double us[MAX_SAMPLES];
} samples;

/* Interpolated; NAN when there are no samples. */
double samples_quantile(const samples *taken, double fraction);
double samples_median(const samples *taken);

/* The interquartile range over the median. */
double samples_spread(const samples *taken);

#endif
