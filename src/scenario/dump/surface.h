/* The combined surface in a dump, as docs/guide/surface.md lays it out. */
#pragma once

#include "io/hdf5/reader.h"
#include "io/hdf5/writer.h"
#include "params/surface_options.h"

#define OB_DUMP_SURFACE_PREFIX "surface_"

/* The axes north and east. */
void ob_dump_add_window(ob_h5_layout *layout, const ob_window *window);

/* The axes' values, an attribute an option, and all options together as the attribute `surface`. */
ob_status ob_dump_write_surface_settings(ob_h5_writer *writer, const ob_surface_settings *settings,
                                         ob_error *error);

bool ob_dump_has_surface(const ob_h5_reader *reader);
ob_status ob_dump_read_surface_settings(const ob_h5_reader *reader, ob_surface_settings *settings,
                                        ob_error *error);
