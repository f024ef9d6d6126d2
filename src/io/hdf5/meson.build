hdf5_library = dependency('hdf5', language: 'c', version: '>=1.10.7', include_type: 'system')

# pkg-config leaves out the high-level library, which Debian also renames.
hdf5_high_level = cc.find_library('hdf5_serial_hl', required: false)
if not hdf5_high_level.found()
  hdf5_high_level = cc.find_library('hdf5_hl')
endif

hdf5_deps = [atomic_file_dep, hdf5_library, hdf5_high_level]
hdf5_lib = static_library('ob_hdf5',
  files(
    'layout.c',
    'library.c',
    'reader.c',
    'writer.c',
  ),
  dependencies: hdf5_deps)
hdf5_dep = declare_dependency(link_with: hdf5_lib, dependencies: hdf5_deps)

dump_file_deps = [hdf5_dep, scenario_dep]
dump_file_lib = static_library('ob_dump_file',
  files(
    'dump_layout.c',
    'dump_model.c',
    'dump_read.c',
    'dump_spectrum.c',
    'dump_surface.c',
    'dump_write.c',
  ),
  dependencies: dump_file_deps)
dump_file_dep = declare_dependency(link_with: dump_file_lib, dependencies: dump_file_deps)
