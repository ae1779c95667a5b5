/* A file of lines that only ever grows, and that a later process can go on with.
 *
 * A mark vouches for the file's start, which is not written again. Whatever lies past the mark, a
 * torn line or whole ones, is compared with the lines as they are added anew. So nothing is ever
 * cut off or overwritten, and a file that holds anything else is refused as it is. */
#ifndef CLI_SWEEP_BOOK_H
#define CLI_SWEEP_BOOK_H

#include "sha256.h"
#include "system.h"

#include "base/text.h"

#include <orrery/codecs.h>

typedef struct cli_mark {
    uint64_t bytes;
    cli_digest sha256;
} cli_mark;

/* Start from {0}. */
typedef struct cli_book {
    const char *path; /* NULL unless it is open */
    orr_handle handle;
    bool made;
    uint64_t found;         /* bytes that it held when opened */
    uint64_t passed, lines; /* bytes and lines that it is known to hold rightly */
    orr_text pending;
    cli_sha256 sum;    /* of the passed and the pending */
    cli_sha256 marked; /* the same, at the last cli_book_mark */
} cli_book;

/* Makes the file if need be, and locks it. The path must outlive the book. */
orr_status cli_book_open(cli_book *book, const char *path, orr_error *error);
/* Removes a file that was made and is still empty. */
void cli_book_close(cli_book *book);

/* Goes to a mark within the file, and refuses one that is not as the mark says. */
orr_status cli_book_resume(cli_book *book, const cli_mark *mark, orr_error *error);

orr_status cli_book_add(cli_book *book, const orr_text *line, orr_error *error);
/* Notes a place that a later process could go on from. */
void cli_book_mark(cli_book *book);
/* Hands what is pending to the file system. */
orr_status cli_book_flush(cli_book *book, orr_error *error);
/* Puts all on the disk, and gives the last place noted. */
orr_status cli_book_secure(cli_book *book, cli_mark *mark, orr_error *error);

/* Is there still something in the file that has not been compared? */
bool cli_book_is_behind(const cli_book *book);
/* Once all is added and flushed, refuses a file that goes on. */
orr_status cli_book_check_end(const cli_book *book, orr_error *error);

/* Sends the file's first bytes to a sink. */
orr_status cli_book_read(cli_book *book, uint64_t bytes, orr_sink sink, orr_error *error);

#endif
