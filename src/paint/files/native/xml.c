#include "paint/files/xml.h"

#include "base/error.h"

#include <expat.h>

typedef struct parsing {
    XML_Parser parser;
    orr_xml_events events;
    orr_status status; /* expat may still call after it is stopped */
} parsing;

static void heed(parsing *job, orr_status status) {
    job->status = status;
    if (status != ORR_OK)
        XML_StopParser(job->parser, XML_FALSE);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    parsing *job = user;
    if (job->status == ORR_OK)
        heed(job, job->events.start(job->events.user, name, attributes));
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    const parsing *job = user;
    if (job->status == ORR_OK)
        job->events.end(job->events.user);
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public,
                               int declares) {
    (void)name, (void)system, (void)public;
    parsing *job = user;
    if (declares)
        heed(job, job->events.declarations(job->events.user));
}

orr_status orr_xml_parse(orr_span xml, orr_xml_events events, uint64_t *line, orr_error *error) {
    parsing job = {.parser = XML_ParserCreateNS(NULL, '|'), .events = events};
    if (!job.parser)
        return ORR_OUT_OF_MEMORY(error);
    XML_SetUserData(job.parser, &job);
    XML_SetElementHandler(job.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(job.parser, on_doctype);
    if (XML_Parse(job.parser, xml.data, (int)xml.size, XML_TRUE) != XML_STATUS_OK &&
        job.status == ORR_OK)
        job.status = ORR_FAIL(error, ORR_BAD_DATA, "it is not sound XML (%s)",
                              XML_ErrorString(XML_GetErrorCode(job.parser)));
    *line = XML_GetCurrentLineNumber(job.parser);
    XML_ParserFree(job.parser);
    return job.status;
}
