"""Bakes Blender's Ocean modifier to EXR: blender -b --factory-startup -P bake.py -- FOLDER"""

import os
import sys
import time

import bpy

FRAMES = 3
SECONDS_A_FRAME = 0.5

folder = os.path.abspath(sys.argv[sys.argv.index("--") + 1])
bpy.ops.mesh.primitive_plane_add()
ocean = bpy.context.object.modifiers.new("Ocean", "OCEAN")
ocean.resolution = ocean.viewport_resolution = 12  # 12 x 12 = 144 samples a side
ocean.spatial_size = 100
ocean.wind_velocity = 7
ocean.wave_alignment = 1
ocean.damping = 1
ocean.filepath = folder
ocean.frame_start, ocean.frame_end = 1, FRAMES
for frame in range(1, FRAMES + 1):
    ocean.time = frame * SECONDS_A_FRAME
    ocean.keyframe_insert("time", frame=frame)

# The bake is a background job, and Blender would quit without waiting for it.
bpy.ops.object.ocean_bake(modifier="Ocean")
last = os.path.join(folder, f"disp_{FRAMES:04}.exr")
for _ in range(60):
    was_there = os.path.exists(last)
    time.sleep(1)
    if was_there:
        break
else:
    sys.exit(f"Blender did not write {last}")
