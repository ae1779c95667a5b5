#include "io/native/program.h"

#include "base/error.h"
#include "io/native/system.h"

orr_status orr_program_run(const char *const *arguments, const char *output_path,
                           orr_error *error) {
    orr_draft output;
    orr_process *process = NULL;
    orr_status status = orr_draft_open(output_path, &output, error);
    if (status != ORR_OK) {
        orr_error_prepend(error, "%s: ", output_path);
        return status;
    }
    status = orr_process_start(arguments, output.handle, &process, error);
    if (status == ORR_OK)
        status = orr_process_finish(process, error);
    if (status == ORR_OK)
        status = orr_draft_publish(&output, error);
    if (status != ORR_OK)
        orr_error_prepend(error, "%s: ", arguments[0]);
    orr_process_free(process);
    orr_draft_close(&output);
    return status;
}
