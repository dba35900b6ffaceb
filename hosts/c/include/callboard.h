/* Callboard's C interface. Made by cbindgen from src/lib.rs: change that, and not this. */

#ifndef CALLBOARD_H
#define CALLBOARD_H

/**
 * One playthrough of a story. A handle is never used again for another, and does not point to anything.
 */
typedef struct CallboardDrama CallboardDrama;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Starts a drama. `options` is JSON, such as `{"story": "haunt", "seed": 3}`.
 *
 * Gives a handle, or null if it fails.
 *
 * # Safety
 * `options` must be null, or a string that ends in a zero byte.
 */
CallboardDrama *callboard_open(const char *options);

/**
 * Answers one JSON-RPC request or batch. A bad request gets a JSON-RPC error, and a notification an empty string.
 *
 * Gives the reply, which lasts until the next call on this handle and must not be freed, or null if it fails.
 *
 * # Safety
 * `request` must be null, or a string that ends in a zero byte.
 */
const char *callboard_ask(CallboardDrama *drama, const char *request);

/**
 * Ends a drama, and frees all that it holds.
 *
 * Gives 0, or -1 if the handle is null or was closed already.
 */
int callboard_close(CallboardDrama *drama);

/**
 * Why this thread's latest call failed, or an empty string if it did not. The text lasts until the thread next opens,
 * asks or closes, and must not be freed.
 */
const char *callboard_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CALLBOARD_H */
