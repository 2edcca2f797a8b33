// The system's threads, mutexes and conditions: those of Windows.
#ifndef MN_THREAD_WINDOWS_H
#define MN_THREAD_WINDOWS_H

#include <stdbool.h>
#include <windows.h>

typedef HANDLE thread;
typedef DWORD thread_result;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define THREAD_CALL WINAPI

// Those of this process's group, at most 64, which is where its new threads run.
static inline long processors_online(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (long)info.dwNumberOfProcessors;
}

static inline bool thread_start(thread *t, LPTHREAD_START_ROUTINE run, void *argument) {
    *t = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *t != NULL;
}

static inline void thread_join(thread t) { WaitForSingleObject(t, INFINITE), CloseHandle(t); }
static inline void thread_yield(void) { SwitchToThread(); }

static inline void mutex_init(mutex *m) { InitializeSRWLock(m); }
static inline void mutex_release(mutex *m) { (void)m; }
static inline void mutex_lock(mutex *m) { AcquireSRWLockExclusive(m); }
static inline void mutex_unlock(mutex *m) { ReleaseSRWLockExclusive(m); }

static inline void condition_init(condition *c) { InitializeConditionVariable(c); }
static inline void condition_release(condition *c) { (void)c; }
static inline void condition_wake_all(condition *c) { WakeAllConditionVariable(c); }

static inline void condition_wait(condition *c, mutex *m) {
    SleepConditionVariableSRW(c, m, INFINITE, 0);
}

#endif
