package_env = program_env + {'PYTHONPATH': meson.project_build_root() / 'python'}

# A program that loads a sanitized library must be sanitized too.
if get_option('b_sanitize') == 'none'
  # One process, since importing xarray takes longer than most of the tests.
  test('python', with_device,
    args: [system_python.full_path(), '-m', 'unittest', 'discover', meson.current_source_dir()],
    suite: ['python', 'device'], timeout: device_test['timeout'], env: package_env,
    depends: python_package)
endif

benchmark('python_frames', system_python,
  args: [files('frame_cost.py'),
         executable('frame_cost', 'frame_cost.c', dependencies: oceanbench_dep)],
  suite: 'python', env: package_env, depends: python_package, timeout: 0)
