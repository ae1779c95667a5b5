/* chart.h: a bar chart, drawn on the GPU from the memory that a sort left. Link orrery::draw;
 * examples/sort_and_draw.c is a whole program.
 *
 *   orr_array_create(ctx, &(orr_array_desc){ORR_U8, 3, {700, 1200, 4}}, &picture);
 *   orr_sort(ctx, &(orr_sort_desc){.keys = prices, .order = ranking, .keep_keys = true});
 *   orr_draw_bars(ctx, &(orr_bars_desc){
 *       .values = prices, .order = ranking, .high = 39.5, .title = "Price"}, picture);
 *
 * Bars stand left to right, each in one flat colour, and negative ones hang from the zero line. A
 * NaN leaves a gap marked with a cross; a bar that passes the axis, as an infinite one does, is cut
 * off with a break. Where bars outnumber pixels, a column shows the mean colour of its bars, solid
 * as far as all of them reach and pale as far as any does.
 *
 * Text is UTF-8. The font has ASCII, common currency signs and an ellipsis; Latin letters lose
 * their accents, and anything else is a box. */
#ifndef ORRERY_CHART_H
#define ORRERY_CHART_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

#define ORR_CHART_MIN_SIDE 200
#define ORR_CHART_MAX_SIDE 8192
/* With more bars than this, no bar is asked for its text. */
#define ORR_CHART_MAX_LABELS 256

/* Text for the bar at `rank`, from 0 on the left, or NULL. It need only last until the next call,
 * and may be asked for more than once. */
typedef const char *orr_bar_text(void *user, uint64_t rank);

typedef struct orr_bars_desc {
    /* Views may start anywhere, and each must fit a binding. */
    orr_view values; /* ORR_F32, one for each record */
    /* ORR_U32: the record of each bar, which may be fewer than the records. With no array, the
     * values are drawn as they lie. An index past the values counts as NaN. */
    orr_view order;
    /* ORR_U32, 0xRRGGBB for each record. With no array, a record has a colour of its own by its
     * index, so it keeps that wherever it is sorted to. */
    orr_view colors;

    /* The least and greatest finite value, which orr_reduce can find. The axis is widened to round
     * numbers and, unless `omit_zero`, to zero. */
    double low, high;
    bool omit_zero; /* for dates, say: bars rise from the foot of the axis */

    /* The rest is optional. */
    const char *title, *subtitle;
    orr_bar_text *label;   /* under a bar, turned or cut to fit; without room, ranks are shown */
    orr_bar_text *caption; /* at a bar's end, such as its value, if there is room for all */
    /* Words a tick of the value axis, in place of the plain number. It is copied at once. */
    const char *(*tick)(void *user, double value);
    void *user;
} orr_bars_desc;

/* The picture is ORR_U8, shaped (height, width, 4): opaque RGBA, rows from the top. Text is sized
 * to suit it; 1200 x 700 is a good start. */
orr_status orr_draw_bars(orr_context *ctx, const orr_bars_desc *desc, orr_array *picture);

ORR_END_DECLARATIONS
#endif
