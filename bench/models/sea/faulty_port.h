/* A port of the pipeline with one mistake in it: a full complex transform a field, in double. */
#pragma once

#include "core/error.h"
#include "params/faults.h"
#include "params/fields.h"
#include "params/params.h"

#include <complex.h>
#include <stddef.h>

typedef struct faulty_port faulty_port;

size_t faulty_port_bytes(int n);

/* Borrows `params`. Destroy the handle also after a failure. */
ob_status faulty_port_create(const ob_sea_params *params, faulty_port **port, ob_error *error);
void faulty_port_destroy(faulty_port **port);

typedef struct {
    ob_fault fault; /* OB_FAULT_COUNT for none */
    int cascade;
    const double complex *h0; /* a centred mode array */
    int64_t ticks;
} faulty_frame;

/* Into N x N samples. */
ob_status faulty_port_field(faulty_port *port, const faulty_frame *given, ob_field field,
                            double *samples, ob_error *error);
