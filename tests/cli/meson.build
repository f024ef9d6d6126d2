cli_env = {'OCEAN_BENCH': ocean_bench.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}

# The frame is tested through commands that need no device.
frame_fixture = executable('frame_fixture', 'frame_fixture.c', dependencies: cli_dep)
foreach name : ['options', 'outputs', 'scenario_files']
  test(name, python, args: files('test_@0@.py'.format(name)), suite: 'cli', depends: frame_fixture,
    env: cli_env + {'OCEAN_BENCH': frame_fixture.full_path()})
endforeach
