subdir('spectra')


atomic_file_lib = static_library('ob_atomic_file', 'atomic_file.c', dependencies: core_dep)
atomic_file_dep = declare_dependency(link_with: atomic_file_lib, dependencies: core_dep)
