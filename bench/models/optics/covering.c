/* The optics' cases of `verify --all`. Their seas have one N and one number of cascades, so that
 * they share their programs, and their cameras are near the origin, where fp32 is at its best. */
#include "core/memory.h"
#include "models/optics/options.h"

const char *const optics_features[] = {"the optical functions",
                                       "the sea from the air",
                                       "the sea from below",
                                       "a sea bed",
                                       "deep water",
                                       "the ggx lobe",
                                       "the sun's disc",
                                       "a sun at the horizon",
                                       "close-ups",
                                       "a flat sea",
                                       "several rays a pixel",
                                       "waves stored in fp16",
                                       "the beach",
                                       "a breaker from its front",
                                       "sparse lanes",
                                       NULL};

uint64_t optics_exercised(const optics_inputs *inputs)
{
    if (!inputs)
        return 1;
    const ob_picture_params *picture = &inputs->picture;
    const ob_camera *camera = &picture->camera;
    const bool is_beach = inputs->look.view == VIEW_BEACH, is_above = camera->position[2] > 0;
    const ref_vec3 ahead = ref_direction(camera->heading, camera->pitch);
    const ref_vec3 sun = ref_direction(picture->sun_azimuth, picture->sun_elevation);
    const uint64_t reached[] = {
        false,
        !is_beach && is_above,
        !is_above,
        !is_beach && isfinite(inputs->sea.depth),
        !is_beach && isinf(inputs->sea.depth),
        picture->lobe == OB_LOBE_GGX,
        is_above && ref_dot(ahead, sun) > cos(camera->fov * M_PI / 360),
        picture->sun_elevation < 1,
        camera->fov < 15 && ahead.z < -0.5,
        !is_beach && inputs->sea.systems[0].hs == 0,
        picture->samples > 1,
        inputs->config.run.storage == OB_STORAGE_FP16,
        is_beach,
        is_beach && ahead.x > 0.5,
        is_beach && inputs->lanes < PRESCRIBED_LANES,
    };
    _Static_assert(OB_COUNT(reached) + 1 == OB_COUNT(optics_features), "a bit for each feature");
    uint64_t bits = 0;
    for (int i = 0; i < OB_COUNT(reached); i++)
        bits |= reached[i] << i;
    return bits;
}

#define WAVES "--n 32 --tiles 24,5 --band-edge 3 --tp 2.6 --spreading donelan --from 240 "
#define FOAM "--foam-samples 64 --foam-step-hz 2 --foam-lifetime 0.5 --foam-threshold 0.92 "
#define ONE_RAY "--size 56x36 --samples 1 "
#define SEA "--cases sea " WAVES FOAM
#define BEACH "--cases beach --hs 0.1 " WAVES

#define LOOK(...) (&(const optics_variation){.look = __VA_ARGS__})

/* Those that find the most come first, and the sea's before the beach's, whose program is larger.
 */
// clang-format off
const model_covering_case optics_covering[] = {
    {"optics-functions", "--cases functions", NULL},
    {"optics-open-sea", SEA "--hs 0.5 --size 40x24 --samples 2",
     LOOK("camera=1.3,-2.2,2.5 heading=250 pitch=-14 fov=80 sun=262,17 turbidity=3 exposure=1.1")},
    {"optics-snells-window", SEA ONE_RAY "--hs 0.4 --depth 4",
     LOOK("camera=0.6,1.1,-2 heading=200 pitch=18 fov=110 sun=215,40")},
    {"optics-shallows", SEA ONE_RAY "--hs 0.3 --depth 1.5",
     LOOK("camera=-0.7,0.4,2 heading=70 pitch=-45 fov=60 sun=80,50 lobe=ggx roughness=0.1")},
    {"optics-ripples", SEA ONE_RAY "--tiles 2,0.4 --tp 0.75 --hs 0.04 --depth 0.25",
     LOOK("camera=0.1,0.1,0.3 heading=45 pitch=-9 fov=16 sun=200,50 exposure=3")},
    {"optics-sea-bed", SEA ONE_RAY "--hs 0.2 --depth 1.2",
     LOOK("camera=0.2,0.3,-0.95 heading=30 pitch=-6 fov=16 sun=300,65")},
    {"optics-sun", SEA "--hs 0.5 --size 24x16 --samples 3",
     LOOK("camera=0,0,0.6 heading=100 pitch=36 fov=4 sun=101,36.5 exposure=0.2")},
    {"optics-deep", SEA ONE_RAY "--hs 0.5",
     LOOK("view=underwater heading=262 pitch=30 fov=70 sun=264,8 turbidity=0.5 exposure=3")},
    {"optics-whitecaps", SEA ONE_RAY "--hs 1.4 --foam-threshold 0.9 --foam-rate 40",
     LOOK("camera=1,2,3.5 heading=60 pitch=-75 fov=70 sun=240,60 exposure=0.6")},
    {"optics-folds", SEA ONE_RAY "--hs 0.6 --choppiness 6 --foam-rate 0 --depth 2",
     LOOK("camera=2,1,5 heading=60 pitch=-70 fov=70 sun=55,60 roughness=0.3")},
    {"optics-glints", SEA ONE_RAY "--hs 0.1 --depth 0.8 --foam-threshold 1.02",
     LOOK("camera=0.3,0.2,2.5 heading=0 pitch=-82 fov=14 sun=0,80 roughness=0.02 exposure=0.8")},
    {"optics-awash", SEA ONE_RAY "--hs 0.5 --depth 0.15",
     LOOK("camera=0.5,3,0.02 heading=130 pitch=-5 fov=70")},
    {"optics-horizon", SEA ONE_RAY "--hs 0.5",
     LOOK("camera=0,0,400 heading=10 pitch=-0.307 fov=2 sun=10.3,0 turbidity=0 exposure=2")},
    {"optics-calm", SEA "--hs 0.006 --size 16x12 --samples 1",
     LOOK("camera=0,0,0.1 pitch=-25 fov=30 sun=250,5 exposure=4")},
    {"optics-specks", SEA "--hs 0.2 --size 24x16 --samples 1",
     LOOK("camera=0,0,-1 heading=0 pitch=-60 fov=3.5 sun=180,60")},
    {"optics-flat", SEA "--hs 0 --depth 2 --size 16x12 --samples 4", LOOK("fov=60 sun=250,10")},
    {"optics-waterline", SEA "--hs 0 --size 16x12 --samples 1", LOOK("camera=0,0,0 fov=60")},
    {"optics-fp16", SEA "--hs 0.5 --size 16x12 --samples 1",
     LOOK("camera=0,0,3 pitch=-30", .stores_fp16 = true)},
    {"optics-breakers", BEACH ONE_RAY,
     LOOK("camera=-1.5,12,1.3 heading=95 pitch=-10 fov=75 sun=100,18")},
    {"optics-tunnel", BEACH "--size 40x26 --samples 2",
     LOOK("camera=2.9,5.5,0.6 heading=22 pitch=-4 fov=34 sun=50,30")},
    {"optics-bore", BEACH ONE_RAY,
     LOOK("camera=4,16.5,1.9 heading=60 pitch=-50 fov=75 sun=100,50")},
    {"optics-whitewater", BEACH ONE_RAY,
     LOOK("camera=3.6,0.5,0.6 heading=40 pitch=-50 fov=30 sun=200,40 exposure=0.8")},
    {"optics-coast", BEACH ONE_RAY,
     LOOK("camera=24,-4,5 heading=320 pitch=-5 fov=80 sun=170,55", .lanes = 9)},
    {"optics-thin-water", BEACH ONE_RAY,
     LOOK("camera=-0.45,13,0.25 heading=90 pitch=-45 fov=60 sun=90,50 roughness=0.02 exposure=0.5")},
    {"optics-sand", BEACH ONE_RAY,
     LOOK("camera=-1.3,0.4,0.18 heading=260 pitch=-17 fov=40 sun=200,60")},
    {"optics-swash", BEACH ONE_RAY,
     LOOK("camera=-2.2,17,0.9 heading=100 pitch=-35 fov=50 sun=110,35 lobe=ggx")},
    {"optics-offshore", BEACH ONE_RAY,
     LOOK("camera=15,8,11 heading=85 pitch=-2.9 fov=7 sun=85,2 turbidity=0.3 exposure=0.7")},
    {"optics-grazed-sand", BEACH "--size 24x16 --samples 1",
     LOOK("camera=-1.3,0.4,0.18 heading=260 pitch=0 fov=4 sun=200,60")},
    {"optics-grains", BEACH "--size 16x12 --samples 1",
     LOOK("camera=-1.3,0.4,0.18 heading=260 pitch=-60 fov=80 sun=200,60")},
    {"optics-under-a-bore", BEACH "--size 12x8 --samples 1",
     LOOK("camera=11.6,8,0.1 heading=270 pitch=-30")},
    {0},
};
// clang-format on
