presets = files(
  'calm.ini',
  'shallow.ini',
  'storm.ini',
  'three-tiles.ini',
  'two-tiles.ini',
)
presets_c = custom_target('presets', output: 'presets.c', input: presets,
  command: [embed, '--symbol', 'ob_presets', '--root', meson.current_source_dir()])
