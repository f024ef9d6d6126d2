/* Spectra in netCDF, in a build without that feature. */
#include "io/spectra/formats.h"

ob_status ob_netcdf_spectrum_read(const char *path, ob_reading *reading, ob_error *error)
{
    (void)reading;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: this build reads no netCDF; build with -Dnetcdf=enabled", path);
}
