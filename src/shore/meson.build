shore_lib = static_library('ob_shore',
  files(
    'edges.c',
    'launches.c',
    'planes.c',
    'readings.c',
    'shore.c',
    'stepping.c',
  ),
  dependencies: [cl_dep, model_dep])
shore_dep = declare_dependency(link_with: shore_lib, dependencies: [cl_dep, model_dep])
