/* A world through a camera, drawn between the legs of a run. */
#ifndef ORR_MODEL_VIEWER_H
#define ORR_MODEL_VIEWER_H

#include <orrery/camera.h>
#include <orrery/world.h>

typedef struct orr_outlook {
    orr_camera camera; /* whose screen is not empty */
    bool solid;        /* else the layer, flat */
    uint32_t layer;
    uint32_t hidden_fields, hidden_species;
} orr_outlook;

/* Records a frame of the first replica at the last step recorded. The pixels keep what they had if
 * the recording stands within a step or before the first, or if the GPU halts before the frame. */
orr_status orr_world_render(orr_world *world, const orr_outlook *outlook, orr_array *pixels);

#endif
