/* Pictures and files of the epidemic. An automaton's shades lie on one ramp, which cannot show a
 * mixture of three states, so the colours are mixed here. */
#include "sim/epidemic/kind.h"

#include "base/size.h"

#include <orrery/epidemic.h>

#include <string.h>

const uint8_t orr_health_colours[][3] = {[ORR_SUSCEPTIBLE] = {24, 38, 74},
                                         [ORR_INFECTED] = {255, 112, 67},
                                         [ORR_RECOVERED] = {96, 190, 178}};

static orr_status read_cells(orr_sim *sim, orr_grid *cells) {
    orr_box frame;
    ORR_TRY(orr_frame_cells(sim, &frame));
    return orr_automaton_read(sim->automaton, 0, frame, ORR_SIR_PLANES, cells);
}

static orr_status reserve_picture(orr_sim *sim, const orr_look *look, orr_flat_desc *flat) {
    *flat = (orr_flat_desc){.width = (uint32_t)sim->values[ORR_SIR_WIDTH],
                            .height = (uint32_t)sim->values[ORR_SIR_HEIGHT]};
    orr_choose_scale(look, flat);
    orr_picture_size size = orr_flat_size(flat);
    ORR_TRY(orr_check_image_size(sim, size));
    return orr_reserve_bytes(sim, 3 * size.width * size.height, &sim->pixels);
}

/* The mean colour of a square of cells, as far as it lies in the grid. */
static void mix(const orr_grid *cells, uint32_t left, uint32_t top, uint32_t side, uint8_t *rgb) {
    uint32_t right = (uint32_t)orr_min((uint64_t)left + side, cells->width);
    uint32_t bottom = (uint32_t)orr_min((uint64_t)top + side, cells->height);
    uint64_t infected = 0, recovered = 0, all = (uint64_t)(right - left) * (bottom - top);
    for (uint32_t y = top; y < bottom; y++) {
        const uint32_t *low = orr_grid_row(cells, 0, y, 0), *high = orr_grid_row(cells, 1, y, 0);
        for (uint32_t x = left; x < right; x++) {
            infected += low[x / 32] >> x % 32 & 1;
            recovered += high[x / 32] >> x % 32 & 1;
        }
    }
    for (int c = 0; c < 3; c++) {
        uint64_t sum = (all - infected - recovered) * orr_health_colours[ORR_SUSCEPTIBLE][c] +
                       infected * orr_health_colours[ORR_INFECTED][c] +
                       recovered * orr_health_colours[ORR_RECOVERED][c];
        rgb[c] = (uint8_t)(all > 1 ? (sum + all / 2) / all : sum);
    }
}

orr_status orr_paint_epidemic(orr_sim *sim, const orr_look *look, orr_image *image) {
    orr_flat_desc flat;
    orr_grid cells;
    ORR_TRY(reserve_picture(sim, look, &flat));
    ORR_TRY(read_cells(sim, &cells));
    orr_picture_size size = orr_flat_size(&flat);
    uint32_t shrink = (uint32_t)orr_max(flat.shrink, 1);
    uint32_t zoom = shrink > 1 ? 1 : (uint32_t)orr_max(flat.zoom, 1);
    *image = (orr_image){(uint32_t)size.width, (uint32_t)size.height, 3, 8, sim->pixels.data};
    uint8_t *rgb = image->pixels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++, rgb += 3)
            mix(&cells, x / zoom * shrink, y / zoom * shrink, shrink, rgb);
    orr_grid_free(&cells);
    return ORR_OK;
}

static orr_status write_checkpoint(orr_sim *sim, orr_sink sink) {
    orr_epidemic_checkpoint checkpoint = {
        .moment = {.seed = sim->seed, .step = orr_automaton_step_number(sim->automaton)}};
    memcpy(checkpoint.moment.values, sim->values, sizeof sim->values);
    ORR_TRY(read_cells(sim, &checkpoint.cells));
    orr_status status = orr_epidemic_checkpoint_write(&checkpoint, sim->codecs, sink, sim->error);
    orr_grid_free(&checkpoint.cells);
    return status;
}

orr_status orr_can_write_epidemic(orr_sim *sim, const orr_request *request) {
    orr_flat_desc flat;
    orr_look look = orr_look_at_cells(request);
    ORR_TRY(orr_check_cells_request(sim, request));
    if (request->product == ORR_WRITE_RLE)
        return ORR_FAIL(sim->error, ORR_INVALID,
                        "RLE has no rule for an epidemic; write .npy or .npz");
    return request->product == ORR_WRITE_PNG ? reserve_picture(sim, &look, &flat) : ORR_OK;
}

orr_status orr_write_epidemic(orr_sim *sim, const orr_request *request, orr_sink sink) {
    return request->product == ORR_WRITE_CHECKPOINT ? write_checkpoint(sim, sink)
                                                    : orr_write_cells(sim, request, sink);
}
