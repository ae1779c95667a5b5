#include "paint/files/xml.h"

#include "base/error.h"
#include "paint/files/web/page.h"

#include <string.h>

typedef struct event {
    enum { FINISHED, START, END, DECLARATIONS } kind;
    uint32_t line;  /* even of a failure */
    uint32_t count; /* of texts, each ending in a NUL: a name, then attributes */
    char *texts;
} event;

FROM_PAGE(openXml) orr_status page_open_xml(const orr_span *xml, page_handle *, orr_error *error);
FROM_PAGE(nextXml) orr_status page_next_xml(page_handle parser, event *next, orr_error *error);

static orr_status start(const event *element, orr_xml_events events, orr_error *error) {
    const char **attributes = (const char **)calloc(element->count, sizeof *attributes);
    if (!attributes)
        return ORR_OUT_OF_MEMORY(error);
    const char *text = element->texts;
    for (uint32_t i = 0; i + 1 < element->count; i++)
        attributes[i] = text += strlen(text) + 1;
    orr_status status = events.start(events.user, element->texts, attributes);
    free((void *)attributes);
    return status;
}

orr_status orr_xml_parse(orr_span xml, orr_xml_events events, uint64_t *line, orr_error *error) {
    page_handle parser;
    ORR_TRY(page_open_xml(&xml, &parser, error));
    orr_status status;
    event next;
    do {
        next = (event){0};
        status = page_next_xml(parser, &next, error);
        *line = next.line;
        if (next.kind == START)
            status = start(&next, events, error);
        else if (next.kind == END)
            events.end(events.user);
        else if (next.kind == DECLARATIONS)
            status = events.declarations(events.user);
        free(next.texts);
    } while (status == ORR_OK && next.kind != FINISHED);
    page_release(parser);
    return status;
}
