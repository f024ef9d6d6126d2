/* How the fields are scaled and stored. FP16_STORAGE stores them as halves, and LEFT_OUT has a
 * bit for each that is not stored at all. */
#include "sea/layout.h"

#ifndef LEFT_OUT
#define LEFT_OUT 0
#endif
#ifndef FP16_STORAGE
#define FP16_STORAGE 0
#endif
#define STORED_FIELDS ((1 << FIELD_COUNT) - 1 - LEFT_OUT)

INLINE bool is_stored(int field)
{
    return field != NO_FIELD && STORED_FIELDS >> field & 1;
}

/* How many arrays lie before a field's in the frame. */
INLINE int field_slot(int cascade, int field)
{
    if (LEFT_OUT)
        return cascade * popcount(STORED_FIELDS) + popcount(STORED_FIELDS & ((1 << field) - 1));
    return cascade * FIELD_COUNT + field;
}

/* The size of a field's spectrum over that of H, at mode (n, m) with reach = coth(k d)/|(n, m)|. */
INLINE real field_weight(int field, real n, real m, real reach)
{
    switch (field) {
    case HEIGHT:
        return 1;
    case DISP_X:
        return n * reach;
    case DISP_Y:
        return m * reach;
    case SLOPE_X:
        return n;
    case SLOPE_Y:
        return m;
    case DISP_XX:
        return -n * n * reach;
    case DISP_YY:
        return -m * m * reach;
    default:
        return -n * m * reach;
    }
}

/* These change sign with k, and their spectra carry a factor i. */
INLINE bool field_is_odd(int field)
{
    return field >= DISP_X && field <= SLOPE_Y;
}

/* Indices count bundles. */
#if FP16_STORAGE
typedef half stored;
#define STORE(value, index, samples) BUNDLED(vstore_half)(value, index, samples)
#else
typedef real stored;
#define STORE(value, index, samples) ((__global bundle *)(samples))[index] = (value)
#endif
