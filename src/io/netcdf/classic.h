/* libnetcdf reads zeros beyond the end of a classic file, as if a download had not stopped. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Whether the stream is a classic netCDF file that ends before its header says it does. */
bool ob_netcdf_is_cut_short(FILE *stream);
