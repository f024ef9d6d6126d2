openexr = dependency('OpenEXR', version: '>=3.1', required: get_option('exr'),
  include_type: 'system')

texture_deps = [dump_file_dep, openexr]
texture_lib = static_library('ob_texture',
  files('hdf5.c', 'npy.c', 'npy_grid.c', 'npy_header.c', 'open.c', 'pixels.c', 'raw.c', 'texture.c'),
  openexr.found() ? files('exr_file.c', 'exr_read.c', 'exr_write.c') : files('exr_absent.c'),
  dependencies: texture_deps)
texture_dep = declare_dependency(link_with: texture_lib, dependencies: texture_deps)
