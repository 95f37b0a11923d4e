/* Stands in for the server in a build without libmicrohttpd. */
#include "base/error.h"
#include "server/server.h"

LavStatus server_run(LavWorkspace *workspace, const ServerSettings *settings, LavError **err) {
    (void)workspace;
    (void)settings;
    *err = NULL;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE,
                    "Install libmicrohttpd (Debian: libmicrohttpd-dev), and build Lavish again.",
                    "this build cannot serve");
}
