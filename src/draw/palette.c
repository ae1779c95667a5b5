#include <orrery/draw.h>

orr_palette orr_draw_palette(void) {
    /* Night blue to warm white, brighter all the way, so that it also reads in grey. */
    static const struct {
        int shade, rgb[3];
    } stops[] = {{0, {11, 14, 26}},
                 {52, {44, 54, 122}},
                 {132, {36, 138, 170}},
                 {200, {140, 214, 186}},
                 {255, {255, 246, 214}}};
    orr_palette palette;
    for (int shade = 0, next = 1; shade < 256; shade++) {
        next += shade > stops[next].shade;
        int before = stops[next].shade - shade, after = shade - stops[next - 1].shade;
        for (int c = 0; c < 3; c++)
            palette.rgb[shade][c] =
                (uint8_t)((stops[next - 1].rgb[c] * before + stops[next].rgb[c] * after) /
                          (before + after));
    }
    return palette;
}
