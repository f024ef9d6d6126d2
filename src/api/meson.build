public_include = include_directories('../../include')
boundary_deps = [scenario_dep, declare_dependency(include_directories: public_include)]
boundary_lib = static_library('ob_boundary', 'boundary.c', dependencies: boundary_deps)
boundary_dep = declare_dependency(link_with: boundary_lib, dependencies: boundary_deps)

# Both libraries take these. The first number of the version is the soname's, and rises only when a
# program that was built earlier would break.
public_library = {
  'version': '0.1.0',
  'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  'link_depends': files('exports.map'),
  'install': true,
}

oceanbench_lib = shared_library('oceanbench', files('compare.c', 'frame.c', 'sea.c'),
  dependencies: [boundary_dep, surface_dep, compare_dep], kwargs: public_library)
oceanbench_dep = declare_dependency(link_with: oceanbench_lib, include_directories: public_include)
meson.override_dependency('oceanbench', oceanbench_dep)
install_headers('../../include/oceanbench.h')
pkgconfig.generate(oceanbench_lib, description: 'Verified FFT ocean waves on an OpenCL device')
