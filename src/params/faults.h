/* The mistakes that ports of the pipeline make. */
#pragma once

typedef enum {
    OB_FAULT_NON_FINITE,
    OB_FAULT_TRANSPOSED,
    OB_FAULT_FLIP_X,
    OB_FAULT_FLIP_Y,
    OB_FAULT_SHIFTED,
    OB_FAULT_CHECKERBOARD,
    OB_FAULT_GAIN,
    OB_FAULT_DC_OFFSET,
    OB_FAULT_TIME_REVERSED,
    OB_FAULT_CHOP_SIGN,
    OB_FAULT_MIRROR_INDEX,
    OB_FAULT_NYQUIST_LEAK,
    OB_FAULT_DISPERSION,
    OB_FAULT_PHASE_PRECISION,
    OB_FAULT_CHANNELS_SWAPPED,
    OB_FAULT_INCONSISTENT_FIELDS,
    OB_FAULT_UNEXPLAINED,
    OB_FAULT_SPECTRUM_SHAPE,
    OB_FAULT_CASCADE_OVERLAP,
    OB_FAULT_CASCADE_GAP,
    OB_FAULT_SHARED_NOISE,
    OB_FAULT_NOT_HERMITIAN,
    OB_FAULT_POINT_SYMMETRIC,
    OB_FAULT_HALF_BIN,
    OB_FAULT_STORAGE_PRECISION,
    OB_FAULT_CLIPPED,
    OB_FAULT_REPEATED_EDGE,
    OB_FAULT_JACOBIAN_SIGN,
    OB_FAULT_COUNT,
} ob_fault;

typedef struct {
    const char *id;
    const char *symptom;     /* what one sees */
    const char *remedy;      /* what to change in the shader */
    const char *declared_by; /* the option that makes it a convention, or NULL */
} ob_fault_info;

extern const ob_fault_info ob_faults[OB_FAULT_COUNT];
