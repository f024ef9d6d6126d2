#include "io/hdf5/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

hid_t ob_h5_file_access(void)
{
    /* A file whose closing failed stays half open, and the exit handler would crash on it. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* Files are renamed into place whole, and network file systems often have no locks. */
    H5Pset_file_locking(access, false, true);
    return access;
}

static herr_t note_innermost(unsigned depth, const H5E_error2_t *entry, void *context)
{
    static const char marker[] = "errno = ";
    if (depth > 0 || !entry->desc)
        return 0;
    ob_h5_cause *cause = context;
    /* A failed system call comes with addresses and the temporary file's name. */
    const char *number = strstr(entry->desc, marker);
    snprintf(cause->text, sizeof cause->text, "%s",
             number ? strerror((int)strtol(number + strlen(marker), NULL, 10)) : entry->desc);
    return 0;
}

ob_h5_cause ob_h5_last_cause(void)
{
    ob_h5_cause cause = {"the HDF5 library failed"};
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note_innermost, &cause);
    return cause;
}

static bool select_box(hid_t space, ob_h5_span span)
{
    hsize_t lengths[H5S_MAX_RANK], start[H5S_MAX_RANK], count[H5S_MAX_RANK];
    for (int i = H5Sget_simple_extent_dims(space, lengths, NULL) - 1; i >= 0; i--) {
        count[i] = span.count < lengths[i] ? span.count : lengths[i];
        if (count[i] == 0 || span.count % count[i] != 0)
            return false;
        start[i] = span.first % lengths[i];
        span.first /= lengths[i];
        span.count /= count[i];
    }
    return span.first == 0 && span.count == 1 &&
           H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL) >= 0 &&
           H5Sselect_valid(space) > 0;
}

hid_t ob_h5_select(hid_t dataset, ob_h5_span span)
{
    const hid_t space = H5Dget_space(dataset);
    if (select_box(space, span))
        return space;
    H5Sclose(space);
    return H5I_INVALID_HID;
}

hid_t ob_h5_text_type(void)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}
