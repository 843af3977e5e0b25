#pragma once

/* What scopes used besides their calls. */

#include "record/recorder.h"

/* In place of a scope: each that a thread with none of its own may be working for. */
enum { EVERY_RUNNING_SCOPE = 0 };

/* Both give 0 for no subject: one that is new to the first, and one without memory to the second. The digest
 * of the first call stands. */
uint32_t recorder_find_subject(Recorder *recorder, SubjectKind kind, Text name);
uint32_t recorder_subject(Recorder *recorder, SubjectKind kind, Text name, uint64_t digest);

/* Writes each site once. */
void recorder_add_site(Recorder *recorder, const SiteRecord *site);

/* A scope that has closed stands for every running one, and id 0 for one that there was no memory for.
 * A read of what the scope has assigned does not count, unless another test is running too. */
void scope_use(Recorder *recorder, uint32_t scope, UseKind kind, const uint32_t *ids, uint32_t count);

/* For a use that concerns every test of the JVM. */
void scope_use_outside(Recorder *recorder, UseKind kind, uint32_t id);

/* For a use that shows only later: the scope may have closed. */
void scope_use_late(Recorder *recorder, uint32_t scope, UseKind kind, uint32_t id);

/* Credits a change to every open scope that has read or assigned `touched`. False if there is none. */
bool scopes_share_change(Recorder *recorder, uint32_t touched, UseKind kind, uint32_t changed);

/* Appends, as uint32_t, the subjects that the scope has read or assigned. Some may come twice. */
void scope_append_touched(Recorder *recorder, uint32_t scope, Buffer *out);

/* The open scope that a thread with this one, or with 0, works for. Gives 0 if there are several. */
uint32_t scope_at_work(Recorder *recorder, uint32_t scope);

/* Whether more than one test or class is running. */
bool scopes_overlap(Recorder *recorder);
