#include "outputs.h"

#include "arrays.h"
#include "device.h"
#include "terminal.h"

#include "base/size.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Sides in pixels: a video is kept large enough to see, and small enough to encode quickly. */
enum { VIDEO_ENLARGED_TO = 512, VIDEO_REDUCED_TO = 1024 };

const cli_option cli_output_options[] = {
    {"out", "FILE", ".png, .gif, .mp4, .rle, .npy, or .npz for a checkpoint"},
    {"save", "cells=FILE", "the last cells alone: .npy, .png or .rle"},
    {"stats", "FILE.csv", "the population at the start and every --every steps"},
    {"scale", "N", "draw each cell N pixels wide, or a volume N times as large"},
    {"reduce", "N", "scale down past N x N pixels (4096; video 1024)"},
    {"slices", NULL, "draw a 3D world's layers side by side"},
    {"slice", "Z", "draw one layer of a 3D world"},
    {"fps", "N", "frames a second of a video (25)"},
    {0},
};

static const struct {
    const char *extension;
    cli_output form;
    bool suits_field;
} formats[] = {
    {".png", {.product = ORR_WRITE_PNG}, true},
    {".npy", {.product = ORR_WRITE_ARRAY}, true},
    {".rle", {.product = ORR_WRITE_RLE}, true},
    {".npz", {.product = ORR_WRITE_CHECKPOINT}, false},
    {".gif", {.kind = CLI_VIDEO, .product = ORR_WRITE_PNG, .format = ORR_VIDEO_GIF}, false},
    {".mp4", {.kind = CLI_VIDEO, .product = ORR_WRITE_PNG, .format = ORR_VIDEO_MP4}, false},
};

static orr_status add(cli_outputs *outputs, cli_output output, orr_error *error) {
    /* The last place is kept for a checkpoint at the memory limit. */
    if (outputs->count == CLI_MOST_OUTPUTS - 1)
        return ORR_FAIL(error, ORR_INVALID, "the limit is %d outputs", CLI_MOST_OUTPUTS - 1);
    for (size_t i = 0; i < outputs->count; i++)
        if (strcmp(outputs->list[i].path, output.path) == 0)
            return ORR_FAIL(error, ORR_INVALID, "%s is named as an output twice", output.path);
    outputs->list[outputs->count++] = output;
    return ORR_OK;
}

static orr_status add_by_extension(cli_outputs *outputs, const char *path, bool is_field,
                                   orr_error *error) {
    for (size_t i = 0; i < ORR_COUNT(formats); i++) {
        if (cli_has_extension(path, formats[i].extension) &&
            (formats[i].suits_field || !is_field)) {
            cli_output output = formats[i].form;
            output.path = path;
            output.is_field = is_field;
            if (is_field && output.product == ORR_WRITE_ARRAY)
                output.product = ORR_WRITE_CELLS;
            return add(outputs, output, error);
        }
    }
    orr_error_set(error, ORR_INVALID, "%s: the extension says what to write, and must be one of",
                  path);
    for (size_t i = 0; i < ORR_COUNT(formats); i++)
        if (formats[i].suits_field || !is_field)
            orr_error_append(error, " %s", formats[i].extension);
    return ORR_INVALID;
}

/* Any name will do, such as /dev/stdout, but one that promises another format. */
static orr_status add_statistics(cli_outputs *outputs, const char *path, orr_error *error) {
    for (size_t i = 0; i < ORR_COUNT(formats); i++)
        if (cli_has_extension(path, formats[i].extension))
            return ORR_FAIL(error, ORR_INVALID,
                            "--stats %s: statistics are CSV; name a .csv, or use --out for a %s",
                            path, formats[i].extension);
    return add(outputs, (cli_output){.path = path, .kind = CLI_STATISTICS}, error);
}

static orr_status read_look(const cli_arguments *arguments, cli_outputs *outputs,
                            orr_error *error) {
    uint64_t zoom = 0, reduce = 0, layer = 0, rate = 0;
    ORR_TRY(cli_whole(arguments, "scale", 1, 1024, &zoom, error));
    ORR_TRY(cli_whole(arguments, "reduce", 1, 32768, &reduce, error));
    ORR_TRY(cli_whole(arguments, "slice", 0, ORR_MAX_SIDE - 1, &layer, error));
    ORR_TRY(cli_whole(arguments, "fps", 1, 240, &rate, error));
    outputs->frames_per_second = (uint32_t)rate;
    outputs->look = (orr_look){.projection = cli_count(arguments, "slice")    ? ORR_SHOW_LAYER
                                             : cli_count(arguments, "slices") ? ORR_SHOW_CELLS
                                                                              : ORR_SHOW_USUAL,
                               .layer = (uint32_t)layer,
                               .zoom = (uint32_t)zoom,
                               .reduce_to = (uint32_t)reduce};
    outputs->video_look = outputs->look;
    outputs->video_look.enlarge_to = VIDEO_ENLARGED_TO;
    outputs->video_look.reduce_to = reduce ? (uint32_t)reduce : VIDEO_REDUCED_TO;
    return ORR_OK;
}

orr_status cli_outputs_read(const cli_arguments *arguments, cli_outputs *outputs,
                            orr_error *error) {
    *outputs = (cli_outputs){0};
    const char *text;
    for (size_t i = 0; (text = cli_nth(arguments, "out", i)) != NULL; i++)
        ORR_TRY(add_by_extension(outputs, text, false, error));
    for (size_t i = 0; (text = cli_nth(arguments, "save", i)) != NULL; i++) {
        cli_pair pair;
        ORR_TRY(cli_split("save", text, &pair, error));
        if (!orr_same_word(pair.name, "cells"))
            return ORR_FAIL(error, ORR_INVALID, "there is no field `%s`; an automaton's is `cells`",
                            pair.name);
        ORR_TRY(add_by_extension(outputs, pair.value, true, error));
    }
    for (size_t i = 0; (text = cli_nth(arguments, "stats", i)) != NULL; i++)
        ORR_TRY(add_statistics(outputs, text, error));
    return read_look(arguments, outputs, error);
}

bool cli_outputs_have(const cli_outputs *outputs, cli_output_kind kind) {
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->list[i].kind == kind)
            return true;
    return false;
}

bool cli_outputs_show_history(const cli_outputs *outputs) {
    for (const cli_output *output = outputs->list; output < outputs->list + outputs->count;
         output++)
        if (output->kind != CLI_STATISTICS && !output->is_field &&
            output->product != ORR_WRITE_CHECKPOINT)
            return true;
    return false;
}

/* The ffmpeg that the program was built beside, if it is still there; else NULL, for PATH's. */
static const char *find_ffmpeg(void) {
#ifdef ORRERY_FFMPEG
    FILE *program = fopen(ORRERY_FFMPEG, "rb");
    if (program) {
        fclose(program);
        return ORRERY_FFMPEG;
    }
#endif
    return NULL;
}

/* An output remembers a failed write, and reports it at the next and at the commit. */
static orr_status write_line(orr_output *file, orr_text *line, orr_error *error) {
    orr_text_add(line, "\n");
    orr_sink sink = orr_output_sink(file);
    orr_status status = orr_text_check(line, error);
    if (status == ORR_OK)
        status = sink.write(sink.user, line->data, line->size, error);
    orr_text_free(line);
    return status;
}

static orr_status open_one(const cli_outputs *outputs, cli_output *output, const orr_model *model,
                           orr_error *error) {
    if (output->kind == CLI_VIDEO)
        return orr_video_open(&(orr_video_desc){output->path, output->format,
                                                outputs->frames_per_second, find_ffmpeg()},
                              &output->video, error);
    ORR_TRY(orr_output_open(output->path, &output->file, error));
    if (output->kind == CLI_STILL)
        return ORR_OK;
    orr_text header = {0};
    orr_text_add(&header, "step");
    for (size_t i = 0; i < model->statistic_count; i++)
        orr_text_printf(&header, ",%s", model->statistics[i]);
    return write_line(output->file, &header, error);
}

static orr_look look_of(const cli_outputs *outputs, const cli_output *output) {
    orr_look look = output->kind == CLI_VIDEO ? outputs->video_look : outputs->look;
    if (output->is_field && look.projection == ORR_SHOW_USUAL)
        look.projection = ORR_SHOW_CELLS;
    /* A field is saved to be loaded again, so it is scaled only on request. */
    if (output->is_field && look.zoom == 0 && look.reduce_to == 0)
        look.zoom = 1;
    return look;
}

static void warn_of_lossy_field(const cli_output *output, orr_sim *sim) {
    const orr_rule *rule = &orr_automaton_describe(orr_sim_automaton(sim))->rule;
    if (output->is_field && output->product == ORR_WRITE_PNG &&
        (rule->states > 2 || rule->dimensions == 3))
        cli_note("%s will not load as these cells, since a picture is read as two states in 2D; "
                 "a .npy would",
                 output->path);
}

orr_status cli_outputs_open(cli_outputs *outputs, orr_context *ctx, orr_sim *sim,
                            orr_error *error) {
    for (cli_output *output = outputs->list; output < outputs->list + outputs->count; output++) {
        orr_look look = look_of(outputs, output);
        /* A picture of a history will be as tall as a video's frame. */
        if (!output->is_field)
            look.frame = outputs->video_look.frame;
        orr_status status = output->kind == CLI_STATISTICS
                                ? ORR_OK
                                : orr_sim_can_write(sim, output->product, &look);
        if (status != ORR_OK)
            return ORR_FAIL(error, status, "%s: %s", output->path, orr_message(ctx));
        ORR_TRY(open_one(outputs, output, orr_sim_model(sim), error));
        warn_of_lossy_field(output, sim);
    }
    return ORR_OK;
}

void cli_outputs_add_row(cli_outputs *outputs, const orr_model *model, uint64_t step,
                         const double *values) {
    for (size_t i = 0; i < outputs->count && outputs->failure.status == ORR_OK; i++) {
        if (outputs->list[i].kind != CLI_STATISTICS)
            continue;
        orr_text row = {0};
        orr_text_printf(&row, "%" PRIu64, step);
        for (size_t column = 0; column < model->statistic_count; column++)
            orr_text_printf(&row, ",%.17g", values[column]);
        write_line(outputs->list[i].file, &row, &outputs->failure);
    }
}

void cli_outputs_add_frame(cli_outputs *outputs, orr_context *ctx, orr_sim *sim) {
    orr_picture frame;
    if (cli_outputs_have(outputs, CLI_VIDEO) && outputs->failure.status == ORR_OK)
        cli_from(ctx, orr_sim_draw(sim, &outputs->video_look, &frame), &outputs->failure);
    for (size_t i = 0; i < outputs->count && outputs->failure.status == ORR_OK; i++)
        if (outputs->list[i].video)
            orr_video_add(outputs->list[i].video, &frame, &outputs->failure);
}

const cli_output *cli_outputs_ensure_checkpoint(cli_outputs *outputs, uint64_t step, char *name,
                                                size_t room) {
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->list[i].product == ORR_WRITE_CHECKPOINT)
            return &outputs->list[i];
    snprintf(name, room, "orrery-step-%" PRIu64 ".npz", step);
    FILE *taken;
    for (unsigned copy = 2; (taken = fopen(name, "rb")) != NULL; copy++) {
        fclose(taken);
        snprintf(name, room, "orrery-step-%" PRIu64 "-%u.npz", step, copy);
    }
    outputs->list[outputs->count] = (cli_output){.path = name, .product = ORR_WRITE_CHECKPOINT};
    return &outputs->list[outputs->count++];
}

static orr_status write_still(const cli_outputs *outputs, cli_output *output, orr_context *ctx,
                              orr_sim *sim, orr_error *error) {
    if (!output->file)
        ORR_TRY(orr_output_open(output->path, &output->file, error));
    orr_look look = look_of(outputs, output);
    orr_status status = cli_from(
        ctx, orr_sim_write(sim, output->product, &look, orr_output_sink(output->file)), error);
    return cli_about(output->path, status, error);
}

static orr_status finish_one(const cli_outputs *outputs, cli_output *output, orr_context *ctx,
                             orr_sim *sim, orr_error *error) {
    if (output->kind == CLI_STILL)
        ORR_TRY(write_still(outputs, output, ctx, sim, error));
    cli_output ended = *output;
    output->file = NULL;
    output->video = NULL;
    return ended.video ? orr_video_commit(ended.video, error)
                       : orr_output_commit(ended.file, error);
}

orr_status cli_outputs_finish(cli_outputs *outputs, orr_context *ctx, orr_sim *sim,
                              orr_error *error) {
    for (size_t i = 0; i < outputs->count; i++) {
        orr_error cause;
        cli_output *output = &outputs->list[i];
        output->published = finish_one(outputs, output, ctx, sim, &cause) == ORR_OK;
        if (output->published)
            continue;
        if (outputs->failure.status == ORR_OK)
            outputs->failure = cause;
        else if (strcmp(cause.message, outputs->failure.message) != 0)
            cli_note("%s", cause.message);
    }
    if (outputs->failure.status != ORR_OK)
        *error = outputs->failure;
    return outputs->failure.status;
}

void cli_outputs_discard(cli_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++) {
        orr_output_discard(outputs->list[i].file);
        orr_video_discard(outputs->list[i].video);
    }
    outputs->count = 0;
}
