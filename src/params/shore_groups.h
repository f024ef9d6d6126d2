/* The constants of the incident wave groups (docs/models/shore.md). */
#pragma once

#define OB_GROUPS_SLOPE 0.065       /* of the bed that sets the travel time */
#define OB_GROUPS_HOLD 38.0         /* m offshore, beyond which the wave speed is constant */
#define OB_GROUPS_ENTRY 48.0        /* m offshore, where a boundary samples the groups */
#define OB_GROUPS_RAMP 4.0          /* s, over which a boundary fades them in */
#define OB_GROUPS_DRIFT 1.7         /* m/s, of the envelope */
#define OB_GROUPS_ANGLE_JITTER 0.12 /* rad, either way */
#define OB_GROUPS_PERIOD_JITTER 0.15
#define OB_GROUPS_MIN_WIDTH 18.0 /* m */
#define OB_GROUPS_MAX_WIDTH 40.0

enum { OB_GROUPS_FAMILY_COUNT = 3 };

typedef struct {
    double angle;  /* rad */
    double window; /* s */
    double weight; /* m */
    double period; /* s */
} ob_groups_family;

extern const ob_groups_family ob_groups_families[OB_GROUPS_FAMILY_COUNT];
