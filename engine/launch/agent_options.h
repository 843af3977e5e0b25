#pragma once

#include "base/error.h"

/* The agent's option string; starts zeroed. */
typedef struct {
    char *text;
} AgentOptions;

void agent_options_add(AgentOptions *options, const char *key, const char *value);

/* A user's KEY=VALUE. Refuses the keys that the command sets itself, more of them if it has a plan. */
bool agent_options_add_setting(AgentOptions *options, const char *setting, bool has_plan, Error *error);
bool agent_options_have(const AgentOptions *options, const char *key);
void agent_options_release(AgentOptions *options);
