/* Hm0 and mean direction of records in the public files of docs/guide/testing.md. NumPy gave them,
 * with central differences for the bins' widths, no tail, and negative densities counted as 0. */
#ifndef OB_TESTS_SUPPORT_PUBLIC_SPECTRA_H
#define OB_TESTS_SUPPORT_PUBLIC_SPECTRA_H

#include "core/memory.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    const char *file, *index, *time; /* NULL for a file without times */
    double hm0, from;                /* m; degrees clockwise from north, or NAN */
} public_record;

static const public_record public_records[] = {
    {"ndbc/41010.data_spec", "0", "2020-06-08T03:50", 1.11885, 158.61701},
    {"ndbc/41010.data_spec", "1", "2020-06-08T02:50", 1.13706, 156.02128},
    {"ndbc/41010.data_spec", "2", "2020-06-08T01:50", 1.10198, 152.23571},
    {"ndbc/41010.data_spec", "3", "2020-06-08T00:50", 1.15110, 149.76131},
    {"ndbc/41010.data_spec", "4", "2020-06-07T23:50", 1.26174, 150.59038},
    {"ndbc/41010.data_spec", "5", "2020-06-07T22:50", 1.18723, 153.79377},
    {"ndbc/41010.data_spec", "6", "2020-06-07T21:50", 1.22337, 153.50486},
    {"ndbc/41010.data_spec", "7", "2020-06-07T20:50", 1.15906, 143.73009},
    {"ndbc/41010.data_spec", "8", "2020-06-07T19:50", 1.18014, 147.28134},
    {"ndbc/41010.data_spec", "9", "2020-06-07T18:50", 1.19024, 139.54223},
    {"ndbc/41010.data_spec", "10", "2020-06-07T17:50", 1.10177, 136.22674},
    {"ndbc/41010.data_spec", "11", "2020-06-07T16:50", 1.13635, 147.95805},
    {"ndbc/41010.data_spec", "12", "2020-06-07T15:50", 1.07124, 145.33734},
    {"ndbc/41010.data_spec", "13", "2020-06-07T14:50", 1.18364, 144.13915},
    {"ndbc/41010.data_spec", "14", "2020-06-07T13:50", 1.21124, 149.10510},
    {"ndbc/41010w2019part.txt", "0", "2019-02-06T00:40", 1.90226, 27.32884},
    {"ndbc/41010w2019part.txt", "1", "2019-02-06T01:40", 1.98504, 31.91755},
    {"ndbc/41010w2019part.txt", "2", "2019-02-06T02:40", 1.74086, 33.77333},
    {"ndbc/41010w2019part.txt", "3", "2019-02-06T03:40", 1.55029, 35.09765},
    {"ndbc/41010w2019part.txt", "4", "2019-02-06T04:40", 1.49452, 38.19052},
    {"ndbc/41010w2019part.txt", "5", "2019-02-06T05:40", 1.42506, 39.96274},
    {"ndbc/41010w2019part.txt", "6", "2019-02-06T07:40", 1.33581, 38.67589},
    {"ndbc/41010w2019part.txt", "7", "2019-02-06T08:40", 1.36667, 42.25648},
    {"ndbc/41010w2019part.txt", "8", "2019-02-06T09:40", 1.17149, 41.04201},
    {"ndbc/41010w2019part.txt", "9", "2019-02-06T10:40", 1.22874, 48.38941},
    {"ndbc/41010w2019part.txt", "10", "2019-02-06T11:40", 1.17992, 47.92929},
    {"ndbc/41010w2019part.txt", "11", "2019-02-06T12:40", 1.11068, 40.74943},
    {"ndbc/41010w2019part.txt", "12", "2019-02-06T13:40", 1.02147, 40.89089},
    {"ndbc/41010w2019part.txt", "13", "2019-02-06T14:40", 0.97724, 49.02331},
    {"ndbc/41010w2019part.txt", "14", "2019-02-06T15:40", 0.98934, 47.97927},
    {"ndbc/44004w2000.txt", "0", "2000-01-01T00:00", 1.28934, NAN},
    {"ndbc/44004w2000.txt", "1", "2000-01-01T01:00", 1.75499, NAN},
    {"ndbc/44004w2000.txt", "2", "2000-01-01T02:00", 1.72604, NAN},
    {"swan/swanfile.spec", "0", "2016-10-11T00:00", 1.71641, 250.05178},
    {"swan/swanfile.spec", "1", "2016-10-12T00:00", 2.76237, 264.06815},
    {"swan/swanfile.spec", "2", "2016-10-13T00:00", 2.92570, 255.91786},
    {"swan/swanfile.spec", "3", "2016-10-14T00:00", 2.67361, 266.85139},
    {"swan/swanfile.spec", "4", "2016-10-15T00:00", 4.25957, 254.10846},
    {"swan/a11.sp2", "0", NULL, 1.1272, 270 - 163.49},
};

#endif
