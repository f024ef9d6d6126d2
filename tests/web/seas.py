"""Small seas that between them reach every branch of the shaders."""

FILES = {
    "table.csv": "frequency,direction,density\n"
    + "".join(
        f"{f},{direction},{1e-4 * (1 + (7 * i + direction // 20) % 5)}\n"
        for i, f in enumerate([0.15, 0.22, 0.3, 0.5, 0.7])
        for direction in [20, 100, 170, 260, 330]
    ),
    "plain.csv": "frequency,density\n0.1,0\n0.25,0.3\n0.4,0.1\n0.9,0.01\n",
    "systems.ini": """
        n = 64
        tiles = 64,32
        band-edge = 3
        depth = 4
        surface-tension = 0.074
        choppiness = 1.3
        seed = 12345678901234567890
        [system a]
        spectrum = tma
        wind = 6
        spreading = hasselmann
        [system b]
        spectrum = pm
        wind = 5
        from = 33
        spreading = donelan
        [system c]
        wind = 5
        from = 140
        spreading = mitsuyasu
        [system d]
        wind = 4
        spreading = cos2s
        spread = 2.5
        [system e]
        spectrum = phillips
        wind = 4
        damping = 0.05
        from = 200
        [system f]
        spectrum-file = table.csv
        tail = f5
        [system g]
        spectrum-file = plain.csv
        spreading = isotropic
        """,
    "plain.ini": """
        n = 64
        tiles = 100
        spreading = hasselmann
        seed = 12345678901234567890
        """,
    "loop.ini": """
        n = 64
        tiles = 64,32,16
        bands = overlap
        amplitudes = fixed
        loop-period = 37.3
        spectrum = phillips
        sides = 1
        wind = 5
        """,
}

# Folders, and what is exported into them.
EXPORTS = {
    "page": ["--n", 64, "--tiles", "100,20", "--wind", 7],
    "plain": ["plain.ini", "--storage", "fp32"],
    "systems": ["systems.ini", "--storage", "fp32"],
    "loop": ["loop.ini", "--storage", "fp32", "--up", "y"],
}
