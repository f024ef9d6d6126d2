/* The fields, in the order of src/params/fields.h, and how they are scaled and stored. */

enum { HEIGHT, DISP_X, DISP_Y, SLOPE_X, SLOPE_Y, DISP_XX, DISP_YY, DISP_XY, JACOBIAN, FIELD_COUNT };
enum { LINEAR_FIELDS = JACOBIAN };

/* Two fields that share a transform share its rounding error, so each goes in with an rms near 1.
 * Spectra are formed from whole mode numbers; `out` brings dk and the choppiness as well. */
typedef struct {
    real in[LINEAR_FIELDS], out[LINEAR_FIELDS];
} field_gains;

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

/* Indices count lanes. */
#if FP16_STORAGE
typedef half stored;
#define STORE(value, index, samples) LANED(vstore_half)(value, index, samples)
#else
typedef real stored;
#define STORE(value, index, samples) ((__global lane *)(samples))[index] = (value)
#endif
