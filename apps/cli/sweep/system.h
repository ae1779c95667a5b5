/* What a sweep asks of the operating system beyond io/native/system.h, and in its manner: messages
 * give only the reason. */
#ifndef CLI_SWEEP_SYSTEM_H
#define CLI_SWEEP_SYSTEM_H

#include "io/native/system.h"

/* Opens a regular file to read and write, and makes it if there is none. */
orr_status cli_open_to_update(const char *path, orr_handle *handle, bool *made, orr_error *error);

typedef enum cli_lock { CLI_LOCK_OURS, CLI_LOCK_TAKEN, CLI_LOCK_UNAVAILABLE } cli_lock;

/* Never waits, and keeps no reader out. The lock lasts until the process ends, however it does, or
 * closes any handle of the file. */
cli_lock cli_try_lock(orr_handle handle);

orr_status cli_flush_to_disk(orr_handle handle, orr_error *error);
void cli_sleep(unsigned milliseconds);

/* A function of a shared library, or NULL. The library stays loaded. */
void *cli_load_symbol(const char *library, const char *symbol, orr_error *error);

#endif
