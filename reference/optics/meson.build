optics_reference_deps = [model_dep, libm, openmp, declare_dependency(include_directories: '../..')]
optics_reference_lib = static_library('ob_optics_reference',
  files(
    'absorption.c',
    'camera.c',
    'daylight.c',
    'filtered.c',
    'glints.c',
    'interface.c',
    'lobes.c',
    'march.c',
    'open_sea.c',
    'patterns.c',
    'picture.c',
    'refraction.c',
    'shading.c',
    'sky.c',
    'underwater.c',
    'waves.c',
  ),
  dependencies: optics_reference_deps)
optics_reference_dep = declare_dependency(link_with: optics_reference_lib,
  dependencies: optics_reference_deps)
