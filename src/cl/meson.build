cl_deps = [core_dep, dependency('OpenCL')]
cl_lib = static_library('ob_cl',
  files(
    'buffer.c',
    'device.c',
    'discover.c',
    'launch.c',
    'program.c',
    'trace.c',
  ),
  kernel_files,
  dependencies: cl_deps)
cl_dep = declare_dependency(link_with: cl_lib, dependencies: cl_deps)
