probe_lib = static_library('ob_probe',
  files(
    'hull.c',
    'instrument.c',
    'sampler.c',
    'scatter.c',
    'selection.c',
    'tables.c',
  ),
  dependencies: sea_dep)
probe_dep = declare_dependency(link_with: probe_lib, dependencies: sea_dep)
