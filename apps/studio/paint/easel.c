/* The drawing itself: edits go in as lines of a script, and its description comes out. */
#include "paint/easel.h"

#include "paint/views.h"
#include "shared/bridge.h"

#include <orrery/compose.h>
#include <orrery/region.h>
#include <orrery/script.h>

#include <stdlib.h>
#include <string.h>

static orr_canvas *canvas;

orr_canvas *easel_canvas(void) {
    return canvas;
}

void easel_adopt(orr_canvas *adopted) {
    views_close();
    orr_canvas_destroy(canvas);
    canvas = adopted;
}

orr_status easel_each_edit(const char *text, orr_status (*take)(const orr_edit *edit)) {
    orr_script *script;
    const orr_edit *edit;
    ORR_TRY(orr_script_open((orr_span){text, strlen(text)}, NULL, &script, studio_error()));
    orr_status status = ORR_OK;
    while (status == ORR_OK &&
           (status = orr_script_next(script, &edit, studio_error())) == ORR_OK && edit)
        status = take(edit);
    orr_script_close(script);
    return status;
}

static void reply_layer(const orr_layer *layer) {
    reply_object(NULL);
    reply_number("id", layer->id);
    reply_number("depth", layer->depth);
    reply_flag("isGroup", layer->is_group);
    reply_flag("still", layer->still);
    reply_text("name", layer->name);
    reply_number("x", layer->x);
    reply_number("y", layer->y);
    reply_number("opacity", layer->opacity);
    reply_flag("hidden", layer->hidden);
    reply_flag("isolated", layer->isolated);
    reply_number("blend", layer->blend);
    reply_end();
}

ORR_EXPORT(describe) orr_status describe(void) {
    orr_canvas_state state = orr_canvas_describe(canvas);
    reply_number("width", state.width);
    reply_number("height", state.height);
    reply_number("layer", state.layer);
    reply_number("frame", state.frame);
    reply_flag("hasSelection", state.has_selection);
    reply_number("undoSteps", state.undo_steps);
    reply_number("redoSteps", state.redo_steps);
    reply_number("version", (double)state.version);
    reply_list("layers");
    for (uint32_t i = 0; i < state.layer_count; i++)
        reply_layer(orr_canvas_layer(canvas, i));
    reply_end();
    reply_list("durations");
    for (uint32_t i = 0; i < state.frame_count; i++)
        reply_number(NULL, orr_canvas_duration(canvas, i));
    reply_end();
    return ORR_OK;
}

ORR_EXPORT(create) orr_status create(uint32_t width, uint32_t height) {
    orr_canvas *made;
    ORR_TRY(orr_canvas_create(studio_context(),
                              &(orr_canvas_desc){.width = width, .height = height}, &made));
    easel_adopt(made);
    return describe();
}

static orr_status apply_edit(const orr_edit *edit) {
    return orr_canvas_apply(canvas, edit);
}

ORR_EXPORT(apply) orr_status apply(const char *script) {
    ORR_TRY(easel_each_edit(script, apply_edit));
    return describe();
}

ORR_EXPORT(tidy) orr_status tidy(void) {
    return orr_canvas_tidy(canvas, false);
}

ORR_EXPORT(pick) orr_status pick(int32_t x, int32_t y, bool all_layers) {
    orr_pick *ticket;
    orr_picked picked;
    ORR_TRY(orr_pick_begin(canvas, x, y, all_layers, &ticket));
    orr_status status = orr_pick_take(ticket, true, &picked);
    orr_pick_release(ticket);
    if (status == ORR_OK)
        reply_bytes("colour", &picked.colour, sizeof picked.colour);
    return status;
}

/* What was cut or copied, as a PNG unless it is all transparent, and where it lay. */
ORR_EXPORT(clipboard) orr_status clipboard(void) {
    orr_region_ticket *ticket;
    orr_image image = {0};
    orr_rect place = {0};
    ORR_TRY(orr_region_ask_clipboard(canvas, &ticket));
    orr_status status = orr_region_wait(ticket);
    if (status == ORR_OK)
        status = orr_region_take_image(ticket, &image, &place);
    orr_region_release(ticket);
    if (status == ORR_OK && image.pixels)
        status = orr_web_codecs()->png_write_image(&image, reply_sink("png"), studio_error());
    free(image.pixels);
    reply_number("x", place.x);
    reply_number("y", place.y);
    reply_number("width", place.width);
    reply_number("height", place.height);
    return status;
}
