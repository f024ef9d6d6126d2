model_deps = [core_dep]
model_lib = static_library('ob_model',
  files(
    'conventions.c',
    'faults.c',
    'fields.c',
    'optics.c',
    'params.c',
    'probe.c',
    'run.c',
    'shore.c',
    'shore_check.c',
    'surf.c',
    'surface.c',
    'surface_options.c',
  ),
  dependencies: model_deps)
model_dep = declare_dependency(link_with: model_lib, dependencies: model_deps)
