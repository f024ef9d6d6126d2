/* The diagnosis of a port that started from the golden h0. */
#pragma once

#include "diagnose/result.h"
#include "diagnose/samples/port.h"

/* The input must be a square of the golden's N. Call dg_input_measure() and dg_result_start()
 * before, and dg_result_finish() after. */
ob_status dg_diagnose_golden(const dg_input *input, const dg_golden *golden, dg_result *result,
                             ob_error *error);
