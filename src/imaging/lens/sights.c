/* What a lens gives: the transforms of its frame, and their colours. */
#include "state.h"

extern const char orr_wgsl_lens_sights[];

/* As in lens_sights.wgsl. */
typedef struct parameters {
    uint32_t size[2], is_filtered, padding;
} parameters;

/* Each entry point takes what it needs of these. */
static orr_status launch(const orr_lens *lens, const char *entry, const orr_planes *planes,
                         bool is_filtered, orr_array *pixels) {
    const orr_lens_memory *memory = &lens->memory;
    parameters params = {.size = {planes->width, planes->height}, .is_filtered = is_filtered};
    orr_array *const *colours = planes->planes;
    orr_dispatch_desc call = {
        .bindings = {{"red", orr_whole(colours[0])},
                     {"green", orr_whole(colours[1 % planes->count])},
                     {"blue", orr_whole(colours[2 % planes->count])},
                     {"gain", orr_whole(is_filtered ? memory->gain : colours[0])},
                     {memory->magnitudes ? "shades" : NULL, orr_whole(memory->magnitudes)},
                     {pixels ? "pixels" : NULL, orr_whole(pixels)}},
        .params = &params,
        .params_size = sizeof params,
        .allow_unused = true};
    return orr_lens_launch(lens, orr_wgsl_lens_sights, entry,
                           (uint64_t)planes->width * planes->height, &call);
}

static orr_status update_magnitudes(orr_lens *lens) {
    if (lens->fresh.magnitudes)
        return ORR_OK;
    orr_lens_memory *memory = &lens->memory;
    const orr_planes *picture = &memory->picture;
    orr_spectrum_desc desc = {
        .rank = 2, .shape = {picture->height, picture->width}, .complete = true};
    if (!memory->spectrum)
        ORR_TRY(orr_spectrum_create(lens->ctx, &desc, &memory->spectrum));
    orr_view signal = orr_whole(picture->planes[0]);
    ORR_TRY(orr_vector_reserve(lens->ctx, ORR_F32, signal.count, &memory->magnitudes));
    if (picture->count > 1) {
        ORR_TRY(launch(lens, "brightness", picture, false, NULL));
        signal = orr_whole(memory->magnitudes);
    }
    ORR_TRY(orr_spectrum_take(memory->spectrum, signal, (orr_view){0}));
    ORR_TRY(
        orr_spectrum_draw(memory->spectrum, (orr_spectrum_look){.white = 1}, memory->magnitudes));
    lens->fresh.magnitudes = true;
    return ORR_OK;
}

static orr_status update_result(orr_lens *lens) {
    if (lens->fresh.result)
        return ORR_OK;
    orr_lens_memory *memory = &lens->memory;
    const orr_planes *picture = &memory->picture;
    orr_fft_desc desc = {.rank = 2, .shape = {picture->height, picture->width}, .real = true};
    if (!memory->plan)
        ORR_TRY(orr_fft_create(lens->ctx, &desc, &memory->plan));
    if (memory->result.count == 0) {
        orr_planes result = {
            .width = picture->width, .height = picture->height, .count = picture->count};
        ORR_TRY(orr_planes_create(lens->ctx, &result));
        memory->result = result;
    }
    ORR_TRY(orr_lens_update_gain(lens));
    for (uint32_t i = 0; i < picture->count; i++)
        ORR_TRY(orr_fft_convolve(memory->plan,
                                 &(orr_convolve_desc){.input = orr_whole(picture->planes[i]),
                                                      .output = orr_whole(memory->result.planes[i]),
                                                      .spectrum = orr_whole(memory->gain)}));
    lens->fresh.result = true;
    return ORR_OK;
}

static orr_status colour(orr_lens *lens, orr_lens_sight sight, orr_array *pixels) {
    const orr_lens_memory *memory = &lens->memory;
    bool is_filtered = sight != ORR_LENS_PICTURE && !orr_lens_is_clear(lens);
    if (sight == ORR_LENS_SPECTRUM) {
        ORR_TRY(update_magnitudes(lens));
        if (is_filtered)
            ORR_TRY(orr_lens_update_gain(lens));
        return launch(lens, "spectrum", &memory->picture, is_filtered, pixels);
    }
    if (is_filtered)
        ORR_TRY(update_result(lens));
    return launch(lens, "planes", is_filtered ? &memory->result : &memory->picture, is_filtered,
                  pixels);
}

orr_status orr_lens_pixels(orr_lens *lens, orr_lens_sight sight, orr_array **pixels) {
    ORR_TRY(orr_lens_check_taken(lens));
    if (!pixels || (unsigned)sight >= ORR_LENS_SIGHTS)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID,
                        "a lens shows its picture, its spectrum or its result");
    const orr_planes *picture = &lens->memory.picture;
    orr_array **kept = &lens->memory.sights[sight];
    if (!*kept)
        ORR_TRY(orr_array_create(
            lens->ctx, &(orr_array_desc){ORR_U32, 2, {picture->height, picture->width}}, kept));
    if (!lens->fresh.sights[sight])
        ORR_TRY(colour(lens, sight, *kept));
    lens->fresh.sights[sight] = true;
    *pixels = *kept;
    return ORR_OK;
}

orr_status orr_lens_render(orr_lens *lens, orr_lens_sight sight, const orr_camera *camera,
                           orr_pane pane) {
    orr_array *pixels;
    ORR_TRY(orr_lens_pixels(lens, sight, &pixels));
    orr_show_desc desc = {.picture = orr_whole(pixels),
                          .width = lens->memory.picture.width,
                          .height = lens->memory.picture.height,
                          .flare = sight == ORR_LENS_SPECTRUM};
    return orr_show(lens->ctx, &desc, camera, pane);
}

orr_status orr_lens_picture(orr_lens *lens, const orr_planes **picture) {
    ORR_TRY(orr_lens_check_taken(lens));
    if (!picture)
        return ORR_FAIL(orr_error_of(lens->ctx), ORR_INVALID, "a lens was given a NULL");
    *picture = &lens->memory.picture;
    return ORR_OK;
}

orr_status orr_lens_result(orr_lens *lens, const orr_planes **result) {
    ORR_TRY(orr_lens_picture(lens, result));
    if (orr_lens_is_clear(lens))
        return ORR_OK;
    *result = &lens->memory.result;
    return update_result(lens);
}
