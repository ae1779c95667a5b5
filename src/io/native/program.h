/* Running another program to its end, without a shell. */
#ifndef ORR_IO_NATIVE_PROGRAM_H
#define ORR_IO_NATIVE_PROGRAM_H

#include <orrery/status.h>

/* `arguments` begin with the program and end with NULL. What it prints becomes a file. */
orr_status orr_program_run(const char *const *arguments, const char *output_path, orr_error *error);

#endif
