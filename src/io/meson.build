subdir('spectra')


atomic_file_lib = static_library('ob_atomic_file', 'atomic_file.c', dependencies: core_dep)
atomic_file_dep = declare_dependency(link_with: atomic_file_lib, dependencies: core_dep)

json_deps = [libm, dependency('jansson', version: '>=2.11'), core_dep]
json_lib = static_library('ob_json', 'json.c', dependencies: json_deps)
json_dep = declare_dependency(link_with: json_lib, dependencies: json_deps)
