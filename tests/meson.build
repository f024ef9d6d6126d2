check = dependency('check')
test_args = ['-DTEST_SOURCE_DIR="@0@"'.format(meson.project_source_root())]
test_support_lib = static_library('test_support', 'support/main.c', 'support/data.c',
  c_args: test_args, dependencies: [check, core_dep])
test_dep = declare_dependency(link_with: test_support_lib, dependencies: [check, core_dep],
  include_directories: '.', compile_args: test_args)

program_env = {
  'OCEAN_BENCH': ocean_bench.full_path(),
  'ALLOW_NO_DEVICE': get_option('allow_no_device').to_string(),
  'PYTHONPATH': meson.current_source_dir() / 'cli',
  'PYTHONDONTWRITEBYTECODE': '1',
  # Tests run side by side, so idle threads must not spin.
  'OMP_WAIT_POLICY': 'passive',
}
host_test = {'env': program_env, 'depends': ocean_bench, 'timeout': 300}

# A test that needs an OpenCL device runs through this script and joins the suite `device`. All
# others also run under the sanitizers. The first run on PoCL is mostly compilation. The suite
# `slow` has those that share no compiled kernel with the rest, and `quickstart test` leaves it out.
with_device = find_program('support/with_device')
device_test = host_test + {'timeout': 900}
under_oclgrind = files('support/under_oclgrind.py')

# Distributions install h5py and xarray for their own Python, which may not be first on the PATH.
system_python = find_program('/usr/bin/python3', 'python3')

subdir('harness')
subdir('mutation')
subdir('device')
subdir('sea')
subdir('reference')
subdir('reference_shore')
subdir('shore')
subdir('reference_surf')
subdir('reference_optics')
subdir('spectra')
subdir('input')
subdir('output')
subdir('cli')
subdir('golden')
subdir('check')
subdir('fuzz')
subdir('peers')
subdir('stats')
subdir('surface')
subdir('probe')
subdir('bake')
subdir('library')
subdir('python')
subdir('surf')
subdir('optics')
subdir('shaders')
subdir('manual')
subdir('layout')
subdir('released')
