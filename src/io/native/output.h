/* What video needs of an output, beyond files.h. */
#ifndef ORR_IO_NATIVE_OUTPUT_H
#define ORR_IO_NATIVE_OUTPUT_H

#include <orrery/files.h>

#include "io/native/system.h"

const orr_draft *orr_output_draft(const orr_output *output);
/* Dooms the output, and gives the first cause so far in `error`, with the path in front. */
orr_status orr_output_fail(orr_output *output, const orr_error *cause, orr_error *error);
/* Gives that failure again, if there was one. */
orr_status orr_output_check(const orr_output *output, orr_error *error);

#endif
