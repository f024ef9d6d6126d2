oceanbench_reference_lib = shared_library('oceanbench-reference', 'reference.c',
  dependencies: [boundary_dep, reference_dep], kwargs: public_library)
oceanbench_reference_dep = declare_dependency(link_with: oceanbench_reference_lib,
  include_directories: public_include)
meson.override_dependency('oceanbench-reference', oceanbench_reference_dep)
install_headers('../../include/oceanbench-reference.h')
pkgconfig.generate(oceanbench_reference_lib,
  description: 'The double-precision reference of liboceanbench; links FFTW (GPL)')
