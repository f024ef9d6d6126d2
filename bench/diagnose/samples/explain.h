/* The diagnosis of a port that started from the golden h0. */
#pragma once

#include "diagnose/result.h"
#include "diagnose/samples/port.h"

/* N must be the golden's. `result` must have been started. */
ob_status dg_explain(dg_port *port, dg_result *result, ob_error *error);
