/* From the source's frame to the one that is shown, by way of an expression. */
#include "lenses.h"

#include <orrery/read.h>
#include <orrery/reduce.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const orr_levels unit = {0, 1};

typedef struct calculation {
    const char *text;
    const orr_planes *picture;
    const orr_array_desc *grid;
    orr_planes values;
    orr_array *answer; /* a few numbers, to read */
} calculation;

/* Without a plane, `a` is unknown. */
static orr_expression expression_of(const calculation *job, orr_array *plane) {
    const orr_planes *picture = job->picture;
    orr_array *const *colours = picture->planes;
    return (orr_expression){
        job->text,
        {ORR_ARRAY(plane ? "a" : NULL, plane), ORR_ARRAY("r", colours[0]),
         ORR_ARRAY("g", colours[1 % picture->count]), ORR_ARRAY("b", colours[2 % picture->count]),
         ORR_INTEGER("w", picture->width), ORR_INTEGER("h", picture->height), ORR_GRID(job->grid)}};
}

static orr_status reply_answer(orr_array *answer) {
    orr_type type = orr_array_describe(answer)->type;
    union {
        float parts[2];
        int64_t whole;
    } value = {0};
    ORR_TRY(orr_read_now(orr_whole(answer), &value, orr_type_size(type)));
    char text[64];
    if (type == ORR_I64)
        snprintf(text, sizeof text, "%" PRId64, value.whole);
    else
        snprintf(text, sizeof text, type == ORR_C64 ? "%.7g%+.7gj" : "%.7g", value.parts[0],
                 value.parts[1]);
    reply_text(NULL, text);
    return ORR_OK;
}

static orr_status give_numbers(calculation *job, orr_type type, uint32_t count) {
    orr_context *ctx = studio_context();
    orr_array_desc desc = {.type = type == ORR_F32 || type == ORR_C64 ? type : ORR_I64};
    ORR_TRY(orr_array_create(ctx, &desc, &job->answer));
    reply_list("numbers");
    for (uint32_t i = 0; i < count; i++) {
        ORR_TRY(orr_calc(ctx, &(orr_calc_desc){expression_of(job, job->picture->planes[i]),
                                               orr_whole(job->answer)}));
        ORR_TRY(reply_answer(job->answer));
    }
    reply_end();
    return orr_lens_take_planes(shown_lens(), job->picture, unit);
}

/* Widens 0 and 1 to take in every finite value. */
static orr_status find_levels(calculation *job, orr_levels *levels) {
    orr_context *ctx = studio_context();
    float extremes[2 * ORR_MAX_CHANNELS];
    uint32_t count = 2 * job->values.count;
    ORR_TRY(orr_vector_create(ctx, ORR_F32, count, &job->answer));
    for (uint32_t i = 0; i < count; i++)
        ORR_TRY(orr_reduce(
            ctx, &(orr_reduce_desc){.op = i % 2 ? ORR_MAX : ORR_MIN,
                                    .value = {"where(isfinite(a), a, 0)",
                                              {ORR_ARRAY("a", job->values.planes[i / 2])}},
                                    .output = {job->answer, i, 1}}));
    ORR_TRY(orr_read_now(orr_whole(job->answer), extremes, count * sizeof *extremes));
    *levels = unit;
    for (uint32_t i = 0; i < count; i++)
        *levels = (orr_levels){fmin(levels->black, extremes[i]), fmax(levels->white, extremes[i])};
    return ORR_OK;
}

static orr_status give_picture(calculation *job, uint32_t count) {
    orr_context *ctx = studio_context();
    job->values =
        (orr_planes){.width = job->picture->width, .height = job->picture->height, .count = count};
    ORR_TRY(orr_planes_create(ctx, &job->values));
    for (uint32_t i = 0; i < count; i++)
        ORR_TRY(orr_calc(ctx, &(orr_calc_desc){expression_of(job, job->picture->planes[i]),
                                               orr_whole(job->values.planes[i])}));
    orr_levels levels;
    ORR_TRY(find_levels(job, &levels));
    reply_object("levels");
    reply_number("black", levels.black);
    reply_number("white", levels.white);
    reply_end();
    return orr_lens_take_planes(shown_lens(), &job->values, levels);
}

static orr_status describe(const calculation *job, orr_array *plane, orr_array_desc *result) {
    orr_expression expression = expression_of(job, plane);
    return orr_calc_describe(studio_context(), &expression, result);
}

/* What an expression needs shows in what it fails without. A grid that it does not need would
 * spread `2 + 2` over a picture. */
static orr_status calculate(calculation *job) {
    orr_array *plane = job->picture->planes[0];
    orr_array_desc result, unused;
    if (describe(job, plane, &result) != ORR_OK) {
        job->grid = orr_array_describe(plane);
        ORR_TRY(describe(job, plane, &result));
    }
    uint32_t count = describe(job, NULL, &unused) == ORR_OK ? 1 : job->picture->count;
    return result.rank == 0 ? give_numbers(job, result.type, count) : give_picture(job, count);
}

/* An expression that is refused leaves what was shown. One that is empty passes the frame on. */
ORR_EXPORT(develop) orr_status develop(const char *text) {
    calculation job = {.text = text};
    ORR_TRY(orr_lens_picture(source_lens(), &job.picture));
    reply_number("width", job.picture->width);
    reply_number("height", job.picture->height);
    orr_status status =
        text[0] ? calculate(&job) : orr_lens_take_planes(shown_lens(), job.picture, unit);
    orr_planes_destroy(&job.values);
    orr_array_destroy(job.answer);
    return status;
}
