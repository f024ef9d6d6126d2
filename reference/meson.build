reference_deps = [core_dep, model_dep, openmp, fftw,
  declare_dependency(include_directories: '..')]
reference_lib = static_library('ob_reference',
  files(
    'sea/bands.c',
    'sea/cheap.c',
    'sea/components.c',
    'sea/dispersion.c',
    'sea/draw.c',
    'sea/foam.c',
    'sea/frame.c',
    'sea/geometry.c',
    'sea/hull.c',
    'sea/jonswap.c',
    'sea/modes.c',
    'sea/noise.c',
    'sea/phillips.c',
    'sea/philox.c',
    'sea/probe.c',
    'sea/quadrature.c',
    'sea/schedule.c',
    'sea/spectrum.c',
    'sea/spreading.c',
    'sea/statistics.c',
    'sea/stencil.c',
    'sea/sums.c',
    'sea/surface.c',
    'sea/table.c',
    'sea/transform.c',
    'sea/variance.c',
  ),
  dependencies: reference_deps)
reference_dep = declare_dependency(link_with: reference_lib, dependencies: reference_deps)

subdir('api')

if not with_program
  subdir_done()
endif

subdir('shore')
subdir('surf')
subdir('optics')
