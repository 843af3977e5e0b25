#include "frameworks/junit/parameters.h"

#include "frameworks/surefire/provider_settings.h"
#include "jvm/java.h"
#include "jvm/settings.h"

/* Surefire has shown its own already, and adds more of them in some forks than in others. */
static void on_parameter_given(HookCall *call) {
    if (provider_settings_digest())
        return;
    Buffer line = {0};
    java_append_string(call->jni, call->arguments[0], &line);
    buffer_u8(&line, '=');
    java_append_string(call->jni, call->arguments[1], &line);
    if (line.failed)
        settings_lose_runner();
    else
        settings_add_of_runner(buffer_as_text(&line));
    buffer_release(&line);
}

const Hook PLATFORM_PARAMETER_HOOKS[] = {
    {"org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder", "configurationParameter",
     "(" JAVA_STRING JAVA_STRING, .enter = on_parameter_given},
    {0},
};
