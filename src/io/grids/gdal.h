/* GDAL, loaded at the first need because it brings a hundred libraries with it. Its C interface is
 * stable, and declaring these few calls here spares a build its development packages. Every handle
 * is a void pointer. */
#pragma once

#include "io/grids/formats.h"

#include <stddef.h>

enum { OB_GDAL_RASTER = 0x02, OB_GDAL_ARRAYS = 0x10 }; /* ways to open a file */
enum { OB_GDAL_FLOAT64 = 7 };

// clang-format off
#define GDAL_CALLS(X)                                                                              \
    X(void, CPLErrorReset, (void))                                                                 \
    X(const char *, CPLGetLastErrorMsg, (void))                                                    \
    X(void, CPLQuietErrorHandler, (int, int, const char *))                                        \
    X(void *, CPLSetErrorHandler, (void (*)(int, int, const char *)))                              \
    X(void, CPLSetConfigOption, (const char *, const char *))                                      \
    X(void, CSLDestroy, (char **))                                                                 \
    X(void, GDALRegister_AAIGrid, (void))                                                          \
    X(void, GDALRegister_GTiff, (void))                                                            \
    X(void, GDALRegister_XYZ, (void))                                                              \
    X(void *, GDALOpenEx, (const char *, unsigned, const char *const *, const char *const *,       \
                           const char *const *))                                                   \
    X(void, GDALClose, (void *))                                                                   \
    X(void *, GDALGetDatasetDriver, (void *))                                                      \
    X(const char *, GDALGetDriverShortName, (void *))                                              \
    X(const char *, GDALGetMetadataItem, (void *, const char *, const char *))                     \
    X(int, GDALGetRasterXSize, (void *))                                                           \
    X(int, GDALGetRasterYSize, (void *))                                                           \
    X(int, GDALGetRasterCount, (void *))                                                           \
    X(int, GDALGetGCPCount, (void *))                                                              \
    X(int, GDALGetGeoTransform, (void *, double *))                                                \
    X(void *, GDALGetSpatialRef, (void *))                                                         \
    X(void *, GDALGetRasterBand, (void *, int))                                                    \
    X(void *, GDALGetMaskBand, (void *))                                                           \
    X(int, GDALGetRasterDataType, (void *))                                                        \
    X(int, GDALDataTypeIsComplex, (int))                                                           \
    X(void *, GDALGetRasterColorTable, (void *))                                                   \
    X(double, GDALGetRasterScale, (void *, int *))                                                 \
    X(double, GDALGetRasterOffset, (void *, int *))                                                \
    X(const char *, GDALGetRasterUnitType, (void *))                                               \
    X(int, GDALRasterIO, (void *, int, int, int, int, int, void *, int, int, int, int, int))       \
    X(void *, GDALDatasetGetRootGroup, (void *))                                                   \
    X(void, GDALGroupRelease, (void *))                                                            \
    X(char **, GDALGroupGetMDArrayNames, (void *, char **))                                        \
    X(void *, GDALGroupOpenMDArray, (void *, const char *, char **))                               \
    X(void, GDALMDArrayRelease, (void *))                                                          \
    X(size_t, GDALMDArrayGetDimensionCount, (void *))                                              \
    X(void **, GDALMDArrayGetDimensions, (void *, size_t *))                                       \
    X(void, GDALReleaseDimensions, (void **, size_t))                                              \
    X(const char *, GDALDimensionGetName, (void *))                                                \
    X(uint64_t, GDALDimensionGetSize, (void *))                                                    \
    X(void *, GDALDimensionGetIndexingVariable, (void *))                                          \
    X(void *, GDALMDArrayGetMask, (void *, char **))                                               \
    X(double, GDALMDArrayGetScale, (void *, int *))                                                \
    X(double, GDALMDArrayGetOffset, (void *, int *))                                               \
    X(const char *, GDALMDArrayGetUnit, (void *))                                                  \
    X(void *, GDALMDArrayGetSpatialRef, (void *))                                                  \
    X(void *, GDALMDArrayGetAttribute, (void *, const char *))                                     \
    X(const char *, GDALAttributeReadAsString, (void *))                                           \
    X(void, GDALAttributeRelease, (void *))                                                        \
    X(void *, GDALExtendedDataTypeCreate, (int))                                                   \
    X(void, GDALExtendedDataTypeRelease, (void *))                                                 \
    X(int, GDALMDArrayRead, (void *, const uint64_t *, const size_t *, const int64_t *,            \
                             const ptrdiff_t *, void *, void *, const void *, size_t))             \
    X(int, OSRIsGeographic, (void *))                                                              \
    X(double, OSRGetLinearUnits, (void *, char **))                                                \
    X(const char *, OSRGetAttrValue, (void *, const char *, int))                                  \
    X(void, OSRDestroySpatialReference, (void *))
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration
#define GDAL_MEMBER(result, name, parameters) result(*name) parameters;
extern struct ob_gdal_calls {
    GDAL_CALLS(GDAL_MEMBER)
} gdal;

/* Loads GDAL if need be. Close the dataset with gdal.GDALClose. */
ob_status ob_gdal_open(const char *path, unsigned way, void **dataset, ob_error *error);

/* A failure, with GDAL's account of it. */
ob_status ob_gdal_fail_to_read(ob_error *error);

/* Refuses a coordinate system that is not in metres. NULL is an unknown one. */
ob_status ob_gdal_take_system(void *system, ob_grid_file *grid, ob_error *error);
