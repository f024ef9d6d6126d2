/* A case's device sides against its reference: model.h gives the order. */
#pragma once

#include "harness/model.h"

/* Each time costs a record of all its rows. */
enum { MAX_VERIFIED_TIMES = 1000 };

/* Called for some verified variants while their sides exist. Those that were refused have none. */
typedef ob_status batch_visitor(model_case *current, model_variant *variants, int count,
                                ob_error *error);

/* Fills in each variant's rows or its refusal. They share the device in as few batches as its
 * memory allows, and the reference is computed once a batch. `use_batch` may be NULL. */
ob_status model_verify(model_case *current, batch_visitor *use_batch, ob_error *error);

bool model_variant_passes(const model_variant *variant);

/* Its frames, for timing. */
timed_job model_timed_job(const model_case *current, const model_variant *variant);
