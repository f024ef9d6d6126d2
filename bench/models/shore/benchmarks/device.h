#ifndef OB_BENCH_MODELS_SHORE_BENCHMARKS_DEVICE_H
#define OB_BENCH_MODELS_SHORE_BENCHMARKS_DEVICE_H

#include "models/shore/benchmarks/benchmarks.h"
#include "shore/shore.h"

typedef struct {
    ob_device *device;
    ob_shore_config config;
} shore_device_choice;

/* Borrows the choice. */
shore_solver shore_device_solver(shore_device_choice *choice);

#endif
