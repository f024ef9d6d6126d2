/* The diagnosis of a port that started from the golden h0. */
#ifndef OB_DIAGNOSE_EXPLAIN_H
#define OB_DIAGNOSE_EXPLAIN_H

#include "diagnose/result.h"
#include "diagnose/samples/port.h"

/* N must be the golden's. `result` must have been started. */
ob_status dg_explain(dg_port *port, dg_result *result, ob_error *error);

#endif
