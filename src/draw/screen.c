/* Decides how much of the cells a frame can afford to read, and records it. */
#include "draw/screen.h"

#include "base/size.h"
#include "core/core.h"
#include "draw/raster.h"

#include <math.h>

extern const char orr_wgsl_screen[];

/* What one thread reads at most, however much of the world lies under its pixel. */
enum { MOST_ROWS_A_PIXEL = 128, MOST_COLUMNS_A_PIXEL = 8 };

typedef struct screen_params {
    orr_raster raster;
    orr_optics optics;
    float slope[4];
    uint32_t inks[3], colouring;
    uint32_t states, layer, skip[2];
    uint32_t rays, padding[3];
    uint32_t palette[256];
} screen_params;

/* The words that an adapter of a kind reads in a small part of a frame's time. */
static double words_a_frame(const orr_context *ctx) {
    orr_adapter_kind kind = orr_context_adapter(ctx)->kind;
    return kind == ORR_ADAPTER_DISCRETE ? 0x1p26 : kind == ORR_ADAPTER_CPU ? 0x1p21 : 0x1p23;
}

/* Odd, lest it fall in step with a pattern of stripes. */
static uint32_t skip_for(double wanted) {
    return (uint32_t)ceil(fmax(wanted, 1)) | 1;
}

static void choose_skips(const orr_context *ctx, screen_params *params) {
    const orr_optics *optics = &params->optics;
    double cells_a_pixel = 1 / (double)optics->scale, shown[2], under[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        double side = params->raster.size[axis];
        shown[axis] = fmin(side, optics->pixels[axis ^ optics->transposed] * cells_a_pixel);
        under[axis] = fmin(side, cells_a_pixel);
    }
    params->skip[0] = skip_for(under[0] / 32 / MOST_COLUMNS_A_PIXEL);
    double words = shown[0] / 32 / params->skip[0] * shown[1] * params->raster.planes;
    params->skip[1] =
        skip_for(fmax(fmin(words / words_a_frame(ctx), under[1]), under[1] / MOST_ROWS_A_PIXEL));
}

/* An endless plane has no ends to tie a gradient to, so there it spans the screen. */
static void slope_gradient(const orr_screen_desc *desc, const orr_stage *stage,
                           screen_params *params) {
    const orr_optics *optics = &params->optics;
    float axes = (float)(desc->graded[0] + desc->graded[1] + desc->graded[2]);
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!desc->graded[axis])
            continue;
        float low = 0, length = (float)stage->size[axis];
        if (!stage->solid && axis < 2 && stage->endless[axis]) {
            length = (float)optics->pixels[axis] / optics->scale;
            low = optics->centre[axis] - length / 2;
        } else if (!stage->solid && axis < 2) {
            low = optics->low[axis];
        }
        params->slope[axis] = 1 / (length * axes);
        params->slope[3] -= low * params->slope[axis];
    }
}

static void fill_palette(uint32_t *words) {
    orr_palette palette = orr_draw_palette();
    for (size_t shade = 0; shade < 256; shade++)
        words[shade] = orr_hex_colour(palette.rgb[shade]);
}

/* The cells on the longest line of sight. */
static uint64_t most_crossings(const orr_optics *optics, const uint32_t size[3]) {
    float length = INFINITY, a_unit = 0;
    for (int axis = 0; axis < 3; axis++) {
        length = fminf(length, (float)size[axis] / fabsf(optics->away[axis]));
        a_unit += fabsf(optics->away[axis]);
    }
    return (uint64_t)(length * a_unit) + 1;
}

/* On the bindings of `call` that the entry uses. */
static orr_status launch(orr_context *ctx, const char *entry, uint64_t threads,
                         const orr_dispatch_desc *call) {
    return orr_launch(ctx,
                      &(orr_kernel_desc){.name = "screen",
                                         .source = orr_wgsl_screen,
                                         .entry = entry,
                                         .includes = {orr_wgsl_raster, orr_wgsl_optics,
                                                      orr_wgsl_rays, orr_wgsl_threads}},
                      threads, call);
}

static orr_status cast_rays(orr_context *ctx, screen_params *params, orr_dispatch_desc *call) {
    const uint32_t *size = params->raster.size;
    uint64_t pixels = (uint64_t)params->raster.pixels[0] * params->raster.pixels[1];
    uint64_t bricks =
        orr_ceil_div(size[0], 32) * orr_ceil_div(size[1], 8) * orr_ceil_div(size[2], 8);
    call->bindings[2].name = "bricks";
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_BRICKS, ORR_U32, bricks, &call->bindings[2].view));
    ORR_TRY(launch(ctx, "lay_bricks", bricks, call));

    /* Most rays end early or miss, and neighbours read the same words. */
    double affordable = 32 * words_a_frame(ctx);
    uint64_t crossings = most_crossings(&params->optics, size);
    params->rays = 4;
    while (params->rays > 1 && (double)(pixels * params->rays) * (double)crossings > affordable)
        params->rays /= 2;
    uint64_t at_once = orr_ceil_div(ORR_CROSSINGS_A_SUBMISSION, crossings * params->rays);
    for (uint64_t done = 0; done < pixels; done += at_once) {
        if (done > 0)
            ORR_TRY(orr_submit_if_ours(ctx));
        params->raster.first_pixel_word = (uint32_t)done;
        ORR_TRY(launch(ctx, "solid", orr_min(at_once, pixels - done), call));
    }
    return ORR_OK;
}

orr_status orr_draw_screen(orr_context *ctx, const orr_screen_desc *desc, const orr_camera *camera,
                           orr_view pixels) {
    const orr_cells *cells = &desc->cells;
    orr_stage stage = desc->stage;
    for (int axis = 0; axis < 3; axis++) {
        stage.origin[axis] = cells->origin[axis];
        stage.size[axis] = cells->size[axis];
    }
    screen_params params = {.optics = orr_optics_of(camera, &stage),
                            .inks = {desc->inks[0], desc->inks[1], desc->inks[2]},
                            .colouring = desc->colouring,
                            .states = cells->states,
                            .layer = desc->layer};
    ORR_TRY(orr_raster_of(ctx, cells, (orr_picture_size){camera->width, camera->height},
                          &params.raster));
    slope_gradient(desc, &stage, &params);
    fill_palette(params.palette);
    orr_dispatch_desc call = {
        .bindings = {{"cells", orr_whole(cells->words.array)}, {"picture", pixels}},
        .params = &params,
        .params_size = sizeof params,
        .allow_unused = true};
    if (stage.solid)
        return cast_rays(ctx, &params, &call);
    choose_skips(ctx, &params);
    return launch(ctx, params.optics.scale >= 1 ? "near" : "far", pixels.count, &call);
}
