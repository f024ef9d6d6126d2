core_deps = [libm, declare_dependency(include_directories: src_include)]
core_lib = static_library('ob_core',
  files(
    'embedded.c',
    'error.c',
    'memory.c',
    'number.c',
    'option.c',
    'option_parse.c',
    'text.c',
    'times.c',
  ),
  dependencies: core_deps)
core_dep = declare_dependency(link_with: core_lib, dependencies: core_deps)
