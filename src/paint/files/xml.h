/* XML as a run of events, from the host's parser. Text between elements is passed over. */
#ifndef ORR_PAINT_FILES_XML_H
#define ORR_PAINT_FILES_XML_H

#include <orrery/codecs.h>

/* A failure ends the parsing, and is passed on. */
typedef struct orr_xml_events {
    /* A name in a namespace is that, a `|`, and the local name. `attributes` has each name and then
     * its value, and ends with NULL. */
    orr_status (*start)(void *user, const char *name, const char **attributes);
    void (*end)(void *user);
    /* A DOCTYPE has declarations of its own, none of which has taken effect yet. */
    orr_status (*declarations)(void *user);
    void *user;
} orr_xml_events;

/* Of less than 2 GiB. `line` gets the one at which it stopped. */
orr_status orr_xml_parse(orr_span xml, orr_xml_events events, uint64_t *line, orr_error *error);

#endif
