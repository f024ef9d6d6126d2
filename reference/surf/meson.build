surf_reference_deps = [model_dep, libm, openmp, declare_dependency(include_directories: '../..')]
surf_reference_lib = static_library('ob_surf_reference',
  files(
    'bubbles.c',
    'carry.c',
    'crests.c',
    'decay.c',
    'flow.c',
    'hermite.c',
    'inverse.c',
    'lanes.c',
    'lattice.c',
    'maps.c',
    'peel.c',
    'section.c',
    'surf.c',
    'traces.c',
    'track.c',
  ),
  dependencies: surf_reference_deps)
surf_reference_dep = declare_dependency(link_with: surf_reference_lib,
  dependencies: surf_reference_deps)
