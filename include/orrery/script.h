/* script.h: edits as text, a JSON object a line. Link orrery::drawing_files.
 *
 *   {"op":"canvas","width":800,"height":600}
 *   {"op":"stroke","points":[[10,10],[90,40,0.5]],"color":"#204080","size":6}
 *
 * An edit that is written reads back exactly, in every member that its kind reads. docs/paint.md
 * has the format. Messages give the line, and leave the script's name to the caller.
 *
 * In a page it needs the imports that drawing_files.h names. There a picture can only be a PNG
 * inside its line, and of two members with one name the last counts. */
#ifndef ORRERY_SCRIPT_H
#define ORRERY_SCRIPT_H

#include <orrery/edit.h>

ORR_BEGIN_DECLARATIONS

#define ORR_SCRIPT_VERSION 1
#define ORR_MAX_SCRIPT_LINE (64u << 20) /* bytes */

typedef struct orr_script orr_script;

/* Both are borrowed until it is closed. The pictures that it names are looked for beside `path`;
 * if that is NULL, it may name none. */
orr_status orr_script_open(orr_span text, const char *path, orr_script **script, orr_error *error);
/* Accepts NULL. */
void orr_script_close(orr_script *script);

typedef struct orr_script_state {
    uint32_t width, height; /* that its first line asks for, or 0 */
    uint64_t line;          /* the last that was read, from 1 */
    size_t offset;          /* of what is still unread */
} orr_script_state;

orr_script_state orr_script_describe(const orr_script *script);

/* The next edit, valid until the next call; then NULL. */
orr_status orr_script_next(orr_script *script, const orr_edit **edit, orr_error *error);

/* The first line, and any other. An image goes into the line, as a PNG. */
orr_status orr_script_write_canvas(uint32_t width, uint32_t height, orr_sink sink,
                                   orr_error *error);
orr_status orr_script_write(const orr_edit *edit, orr_sink sink, orr_error *error);

ORR_END_DECLARATIONS
#endif
