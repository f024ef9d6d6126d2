public_include = include_directories('../include')

# What needs neither a device nor a binary format.
core_deps = [
  libm,
  openmp,
  dependency('jansson', version: '>=2.13'),
  dependency('zlib'),
  dependency('threads'),
  cc.find_library('dl', required: false),
  declare_dependency(include_directories: ['.', public_include]),
]
# libnetcdf is loaded when a file needs it, and the build needs nothing of it.
netcdf_sources = files('io/netcdf/file.c', 'io/spectra/netcdf.c', 'io/spectra/netcdf_axes.c',
  'io/spectra/netcdf_layout.c')
core_lib = static_library('ob_core',
  files(
    'api/boundary.c',
    'api/state.c',
    'core/embedded.c',
    'core/error.c',
    'core/file_guard.c',
    'core/memory.c',
    'core/number.c',
    'core/option.c',
    'core/option_parse.c',
    'core/text.c',
    'core/times.c',
    'io/atomic_file.c',
    'io/components/columns.c',
    'io/components/read.c',
    'io/components/write.c',
    'io/extension.c',
    'io/binary_file.c',
    'io/json.c',
    'io/netcdf/classic.c',
    'io/optional_library.c',
    'io/points_file.c',
    'io/series_file.c',
    'io/spectra/bins.c',
    'io/spectra/choice.c',
    'io/spectra/csv.c',
    'io/spectra/csv_columns.c',
    'io/spectra/csv_labels.c',
    'io/spectra/foreign.c',
    'io/spectra/ndbc.c',
    'io/spectra/ndbc_directions.c',
    'io/spectra/ndbc_rows.c',
    'io/spectra/spread.c',
    'io/spectra/swan.c',
    'io/spectra/swan_header.c',
    'io/spectra/swan_time.c',
    'io/spectra/table.c',
    'io/spectrum_file.c',
    'io/staged_folder.c',
    'io/text/cells.c',
    'io/text/file.c',
    'io/text/iso_time.c',
    'io/text/lines.c',
    'io/text/table.c',
    'io/text/wrapped_cells.c',
    'io/tuning_file.c',
    'norms/digest.c',
    'norms/norms.c',
    'norms/tolerance.c',
    'params/conventions.c',
    'params/faults.c',
    'params/fields.c',
    'params/optics.c',
    'params/params.c',
    'params/probe.c',
    'params/probe_options.c',
    'params/run.c',
    'params/shore.c',
    'params/shore_check.c',
    'params/shore_presets/classics.c',
    'params/shore_presets/coasts.c',
    'params/shore_presets/presets.c',
    'params/surf.c',
    'params/surface.c',
    'params/surface_options.c',
    'scenario/entries.c',
    'scenario/idle.c',
    'scenario/ini_read.c',
    'scenario/ini_write.c',
    'scenario/json_write.c',
    'scenario/keys.c',
    'scenario/scenario.c',
    'scenario/source.c',
  ),
  get_option('netcdf').allowed() ? netcdf_sources : files('io/spectra/netcdf_absent.c'),
  presets_c,
  dependencies: core_deps)
core_dep = declare_dependency(link_with: core_lib, dependencies: core_deps)

device_deps = [core_dep, dependency('OpenCL')]
device_lib = static_library('ob_device',
  files(
    'cl/buffer.c',
    'cl/device.c',
    'cl/discover.c',
    'cl/launch.c',
    'cl/program.c',
    'cl/trace.c',
    'fft/planner.c',
    'fft/transform.c',
    'fft/twiddles.c',
    'optics/beach.c',
    'optics/open_sea.c',
    'optics/points.c',
    'optics/scene.c',
    'optics/waves.c',
    'sea/components.c',
    'sea/direct.c',
    'sea/dispersion.c',
    'sea/draw.c',
    'sea/ensemble/ensemble.c',
    'sea/ensemble/tally.c',
    'sea/fused.c',
    'sea/pairing.c',
    'sea/given.c',
    'sea/packed.c',
    'sea/probe/advice.c',
    'sea/probe/arrangement.c',
    'sea/probe/hull.c',
    'sea/probe/instrument.c',
    'sea/probe/lists.c',
    'sea/probe/plan.c',
    'sea/probe/plan_waves.c',
    'sea/probe/sampler.c',
    'sea/probe/scatter.c',
    'sea/probe/selection.c',
    'sea/probe/series.c',
    'sea/probe/stream.c',
    'sea/probe/tables.c',
    'sea/probe/terms.c',
    'sea/rates.c',
    'sea/readback.c',
    'sea/rings.c',
    'sea/sea.c',
    'sea/spectrum.c',
    'sea/stages.c',
    'sea/state.c',
    'sea/surface/foam.c',
    'sea/surface/points.c',
    'sea/surface/sampling.c',
    'sea/surface/surface.c',
    'sea/system.c',
    'sea/table.c',
    'sea/tuning.c',
    'shore/dispersion.c',
    'shore/edges.c',
    'shore/launches.c',
    'shore/planes.c',
    'shore/readings.c',
    'shore/shore.c',
    'shore/stepping.c',
    'surf/launches.c',
    'surf/section.c',
    'surf/step.c',
    'surf/stepping.c',
    'surf/surf.c',
  ),
  kernel_files,
  dependencies: device_deps)
device_dep = declare_dependency(link_with: device_lib, dependencies: device_deps)

# Both public libraries take these. The first number of the version is the soname's, and rises only
# when a program that was built earlier would break.
public_library = {
  'version': '0.2.0',
  'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'api/exports.map',
  'link_depends': files('api/exports.map'),
  'install': true,
}

oceanbench_lib = shared_library('oceanbench',
  files(
    'api/advice.c',
    'api/change.c',
    'api/compare.c',
    'api/frame.c',
    'api/probes.c',
    'api/query.c',
    'api/sea.c',
    'api/surface.c',
  ),
  dependencies: device_dep, kwargs: public_library)
oceanbench_dep = declare_dependency(link_with: oceanbench_lib, include_directories: public_include)
meson.override_dependency('oceanbench', oceanbench_dep)
install_headers('../include/oceanbench.h')
pkgconfig.generate(oceanbench_lib, description: 'Verified FFT ocean waves on an OpenCL device')

if not with_program
  subdir_done()
endif

hdf5 = dependency('hdf5', language: 'c', version: '>=1.10.7', include_type: 'system')
# Meson adds the high-level library that lies beside it, which pkg-config leaves out.
assert(cc.has_function('H5DSset_scale', dependencies: hdf5),
  'this HDF5 lacks its high-level library, libhdf5_hl; install that beside libhdf5')
openexr = dependency('OpenEXR', version: '>=3.1', required: get_option('exr'),
  include_type: 'system')

# The binary formats, which only the program needs.
formats_deps = [
  core_dep,
  hdf5,
  openexr,
  dependency('libpng', version: '>=1.6', include_type: 'system'),
]
exr_sources = files('io/texture/exr_file.c', 'io/texture/exr_read.c', 'io/texture/exr_write.c')
# GDAL is loaded when a file needs it, and the build needs nothing of it.
gdal_sources = files('io/grids/gdal.c', 'io/grids/netcdf.c', 'io/grids/raster.c')
formats_lib = static_library('ob_formats',
  files(
    'io/grid_file.c',
    'io/grids/npy.c',
    'io/hdf5/dump_format.c',
    'io/hdf5/layout.c',
    'io/hdf5/library.c',
    'io/hdf5/reader.c',
    'io/hdf5/writer.c',
    'io/picture.c',
    'io/png.c',
    'io/png_image.c',
    'io/texture/hdf5.c',
    'io/texture/npy.c',
    'io/texture/npy_header.c',
    'io/texture/open.c',
    'io/texture/pixels.c',
    'io/texture/png.c',
    'io/texture/raw.c',
    'io/texture/texture.c',
    'scenario/dump/layout.c',
    'scenario/dump/model.c',
    'scenario/dump/read.c',
    'scenario/dump/spectrum.c',
    'scenario/dump/surface.c',
    'scenario/dump/write.c',
  ),
  openexr.found() ? exr_sources : files('io/texture/exr_absent.c'),
  get_option('gdal').allowed() ? gdal_sources : files('io/grids/gdal_absent.c'),
  dependencies: formats_deps)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)

# Only the headers of these are used, so that the program starts without them.
vulkan_headers = []
foreach name : ['vulkan', 'spirv-cross-c-shared']
  found = dependency(name, required: get_option('vulkan'), include_type: 'system')
  if found.found()
    vulkan_headers += found.partial_dependency(compile_args: true, includes: true)
  endif
endforeach
with_vulkan = vulkan_headers.length() == 2

pipeline_deps = [device_dep, shaders_include]
pipeline_lib = static_library('ob_pipeline',
  files(
    'pipeline/expression.c',
    'pipeline/passes.c',
    'pipeline/pipeline.c',
    'pipeline/reading.c',
    'pipeline/resources.c',
    'pipeline/sea_state.c',
  ),
  with_vulkan ? files(
    'vulkan/compile.c',
    'vulkan/device.c',
    'vulkan/libraries.c',
    'vulkan/programs.c',
    'vulkan/recording.c',
    'vulkan/reflect.c',
    'vulkan/runner.c',
    'vulkan/storage.c',
    'vulkan/translate.c',
  ) : files('vulkan/absent.c'),
  shader_files,
  dependencies: pipeline_deps + vulkan_headers)
pipeline_dep = declare_dependency(link_with: pipeline_lib, dependencies: pipeline_deps)
