// The system's threads, mutexes and conditions: POSIX's.
#ifndef MN_THREAD_POSIX_H
#define MN_THREAD_POSIX_H

// No _POSIX_C_SOURCE: on macOS and the BSDs it hides the count of processors.
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <unistd.h>

typedef pthread_t thread;
typedef void *thread_result;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define THREAD_CALL

static inline long processors_online(void) { return sysconf(_SC_NPROCESSORS_ONLN); }

static inline bool thread_start(thread *t, thread_result (*run)(void *), void *argument) {
    return pthread_create(t, NULL, run, argument) == 0;
}

static inline void thread_join(thread t) { pthread_join(t, NULL); }
static inline void thread_yield(void) { sched_yield(); }

static inline void mutex_init(mutex *m) { pthread_mutex_init(m, NULL); }
static inline void mutex_release(mutex *m) { pthread_mutex_destroy(m); }
static inline void mutex_lock(mutex *m) { pthread_mutex_lock(m); }
static inline void mutex_unlock(mutex *m) { pthread_mutex_unlock(m); }

static inline void condition_init(condition *c) { pthread_cond_init(c, NULL); }
static inline void condition_release(condition *c) { pthread_cond_destroy(c); }
static inline void condition_wake_all(condition *c) { pthread_cond_broadcast(c); }
static inline void condition_wait(condition *c, mutex *m) { pthread_cond_wait(c, m); }

#endif
