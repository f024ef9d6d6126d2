test('includes', python, args: files('test_includes.py'), suite: ['layout', 'scripts'])
